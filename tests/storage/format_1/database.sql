CREATE DOMAIN public.bigint_list AS bigint[];
CREATE DOMAIN public.boolean_list AS boolean[];
CREATE DOMAIN public.text_list AS text[];
CREATE DOMAIN public.uuid_list AS uuid[];
CREATE TABLE public.accounts (
    account_key uuid NOT NULL,
    version bigint NOT NULL,
    entry_count bigint NOT NULL,
    earning_entry_count bigint NOT NULL,
    lifetime_purchases bigint NOT NULL,
    lifetime_refunds bigint NOT NULL,
    merged_into_key uuid,
    erased boolean NOT NULL,
    consented boolean NOT NULL,
    has_shortfalls boolean NOT NULL,
    has_waiting_grants boolean NOT NULL,
    account_id text,
    currencies text[],
    paid bigint[],
    free bigint[],
    debt bigint[],
    CONSTRAINT nothing_is_negative CHECK (((0 <= ALL (paid)) AND (0 <= ALL (free)) AND (0 <= ALL (debt))))
)
WITH (fillfactor='70');
CREATE VIEW public.balances AS
 SELECT a.account_key,
    a.account_id,
        CASE (get_byte(uuid_send(a.account_key), 15) % 2)
            WHEN 0 THEN 'PRODUCTION'::text
            ELSE 'SANDBOX'::text
        END AS environment,
    b.currency,
    (b.paid + b.free) AS available,
    b.debt,
    b.paid,
    b.free
   FROM public.accounts a,
    LATERAL UNNEST(a.currencies, a.paid, a.free, a.debt) b(currency, paid, free, debt);
CREATE TABLE public.catalogs (
    version bigint NOT NULL,
    digest uuid NOT NULL,
    content text NOT NULL,
    create_time timestamp with time zone NOT NULL,
    caller text
);
CREATE TABLE public.earning_entries (
    account_key uuid NOT NULL,
    number bigint NOT NULL,
    delta bigint NOT NULL,
    balance_after bigint NOT NULL,
    create_time timestamp with time zone NOT NULL,
    event_key uuid,
    requester_key uuid,
    request_key uuid,
    purchase_key uuid,
    transaction_key uuid,
    kind smallint NOT NULL,
    currency text NOT NULL COLLATE pg_catalog."C",
    caller text
);
CREATE TABLE public.earnings (
    account_key uuid NOT NULL,
    earned_micros bigint NOT NULL,
    reversed_micros bigint NOT NULL,
    paid_micros bigint NOT NULL,
    currency text NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT earnings_check CHECK (((reversed_micros >= 0) AND (reversed_micros <= earned_micros))),
    CONSTRAINT earnings_paid_micros_check CHECK ((paid_micros >= 0))
)
WITH (fillfactor='70');
CREATE TABLE public.entries (
    account_key uuid NOT NULL,
    number bigint NOT NULL,
    delta bigint NOT NULL,
    balance_after bigint NOT NULL,
    create_time timestamp with time zone NOT NULL,
    event_key uuid,
    requester_key uuid,
    request_key uuid,
    purchase_key uuid,
    transaction_key uuid,
    kind smallint NOT NULL,
    currency text NOT NULL COLLATE pg_catalog."C",
    caller text,
    draw_sources uuid[],
    draw_unix_micros bigint[],
    draw_paid boolean[],
    draw_amounts bigint[]
);
CREATE TABLE public.events (
    event_key uuid NOT NULL,
    purchase_key uuid,
    account_key uuid,
    ordinal bigint NOT NULL,
    event_time timestamp with time zone NOT NULL,
    receive_time timestamp with time zone NOT NULL,
    quantity bigint,
    start_time timestamp with time zone,
    expire_time timestamp with time zone,
    grace_expire_time timestamp with time zone,
    price_micros bigint,
    refunded_quantity bigint,
    refunded_milli_percent bigint,
    respond_by_time timestamp with time zone,
    store smallint NOT NULL,
    environment smallint NOT NULL,
    type smallint NOT NULL,
    outcome smallint NOT NULL,
    access_only boolean NOT NULL,
    keep_access boolean NOT NULL,
    from_receipt boolean NOT NULL,
    acknowledged boolean NOT NULL,
    app_id text NOT NULL,
    event_id text NOT NULL,
    store_type text,
    transaction_id text,
    item_id text,
    order_id text,
    replaces_purchase_id text,
    product_id text,
    price_currency text,
    country text,
    response_token text,
    caller text,
    entry_account_keys uuid[],
    entry_numbers bigint[],
    earning_account_keys uuid[],
    earning_numbers bigint[],
    raw_payload bytea
)
WITH (toast_tuple_target='4000');
ALTER TABLE ONLY public.events ALTER COLUMN raw_payload SET STORAGE EXTERNAL;
CREATE TABLE public.extra_transactions (
    purchase_key uuid NOT NULL,
    transaction_key uuid NOT NULL,
    owner_key uuid,
    named_account_key uuid,
    quantity bigint,
    start_time timestamp with time zone,
    expire_time timestamp with time zone,
    grace_expire_time timestamp with time zone,
    lot_time timestamp with time zone,
    price_micros bigint,
    catalog_version bigint NOT NULL,
    environment smallint NOT NULL,
    waits_for smallint NOT NULL,
    access_only boolean NOT NULL,
    transaction_id text COLLATE pg_catalog."C",
    item_id text,
    order_id text COLLATE pg_catalog."C",
    product_id text,
    price_currency text,
    term_event_keys uuid[],
    refund_event_keys uuid[],
    revoked boolean NOT NULL,
    cut_refunds boolean NOT NULL,
    cut_time timestamp with time zone,
    settled_time timestamp with time zone,
    refunded_part bigint NOT NULL,
    refunded_whole bigint NOT NULL,
    access_units bigint NOT NULL
)
WITH (fillfactor='90');
CREATE TABLE public.feed (
    last_position bigint NOT NULL,
    create_time timestamp with time zone NOT NULL,
    kinds smallint[] NOT NULL,
    account_keys uuid[] NOT NULL,
    numbers bigint[] NOT NULL,
    purchase_keys uuid[] NOT NULL,
    transaction_keys uuid[] NOT NULL,
    other_keys uuid[] NOT NULL
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY public.feed ALTER COLUMN kinds SET STATISTICS 0;
ALTER TABLE ONLY public.feed ALTER COLUMN kinds SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.feed ALTER COLUMN account_keys SET STATISTICS 0;
ALTER TABLE ONLY public.feed ALTER COLUMN account_keys SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.feed ALTER COLUMN numbers SET STATISTICS 0;
ALTER TABLE ONLY public.feed ALTER COLUMN numbers SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.feed ALTER COLUMN purchase_keys SET STATISTICS 0;
ALTER TABLE ONLY public.feed ALTER COLUMN purchase_keys SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.feed ALTER COLUMN transaction_keys SET STATISTICS 0;
ALTER TABLE ONLY public.feed ALTER COLUMN transaction_keys SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.feed ALTER COLUMN other_keys SET STATISTICS 0;
ALTER TABLE ONLY public.feed ALTER COLUMN other_keys SET STORAGE EXTERNAL;
CREATE TABLE public.head (
    one boolean NOT NULL,
    feed_position bigint NOT NULL,
    catalog_version bigint NOT NULL,
    names_revision bigint NOT NULL,
    CONSTRAINT head_one_check CHECK (one)
);
CREATE TABLE public.holdings (
    account_key uuid NOT NULL,
    until_time timestamp with time zone NOT NULL,
    source_key uuid NOT NULL,
    start_time timestamp with time zone,
    expire_time timestamp with time zone,
    count bigint NOT NULL,
    exchanged bigint NOT NULL,
    fingerprint uuid,
    kind smallint NOT NULL,
    name text NOT NULL
);
CREATE TABLE public.lots (
    account_key uuid NOT NULL,
    lot_time timestamp with time zone NOT NULL,
    source_key uuid NOT NULL,
    remaining bigint NOT NULL,
    paid boolean NOT NULL,
    currency text NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT lots_remaining_check CHECK ((remaining > 0))
)
WITH (fillfactor='90');
CREATE TABLE public.names_in_use (
    is_product boolean NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.passes (
    account_key uuid NOT NULL,
    start_time timestamp with time zone NOT NULL,
    source_key uuid NOT NULL,
    units bigint NOT NULL,
    product_id text NOT NULL,
    CONSTRAINT passes_units_check CHECK ((units > 0))
);
CREATE TABLE public.purchases (
    purchase_key uuid NOT NULL,
    transaction_key uuid,
    owner_key uuid,
    named_account_key uuid,
    quantity bigint,
    start_time timestamp with time zone,
    expire_time timestamp with time zone,
    grace_expire_time timestamp with time zone,
    lot_time timestamp with time zone,
    price_micros bigint,
    catalog_version bigint NOT NULL,
    environment smallint NOT NULL,
    waits_for smallint NOT NULL,
    access_only boolean NOT NULL,
    transaction_id text COLLATE pg_catalog."C",
    item_id text,
    order_id text COLLATE pg_catalog."C",
    product_id text,
    price_currency text,
    term_event_keys uuid[],
    refund_event_keys uuid[],
    revoked boolean NOT NULL,
    cut_refunds boolean NOT NULL,
    cut_time timestamp with time zone,
    settled_time timestamp with time zone,
    refunded_part bigint NOT NULL,
    refunded_whole bigint NOT NULL,
    access_units bigint NOT NULL,
    version bigint NOT NULL,
    event_count bigint NOT NULL,
    transaction_count bigint NOT NULL,
    has_extra_transactions boolean NOT NULL,
    has_refund_requests boolean NOT NULL,
    names_owner boolean NOT NULL,
    acknowledgement_settled boolean NOT NULL,
    store smallint NOT NULL,
    first_event_keys uuid[],
    first_transaction_key uuid,
    assigned_account_key uuid,
    claimant_account_key uuid,
    last_owner_key uuid,
    replaces_key uuid,
    replaces_event_key uuid,
    purchase_id text NOT NULL,
    replaced_by_keys uuid[]
)
WITH (fillfactor='90');
CREATE TABLE public.refund_requests (
    purchase_key uuid NOT NULL,
    transaction_key uuid NOT NULL,
    event_key uuid NOT NULL,
    named_account_key uuid,
    account_key uuid,
    event_time timestamp with time zone NOT NULL,
    respond_by_time timestamp with time zone NOT NULL,
    environment smallint NOT NULL,
    state smallint NOT NULL,
    answered boolean NOT NULL
);
CREATE TABLE public.requests (
    account_key uuid NOT NULL,
    request_key uuid NOT NULL,
    fingerprint uuid,
    create_time timestamp with time zone NOT NULL,
    first_entry bigint NOT NULL,
    entry_count bigint NOT NULL,
    quantity bigint NOT NULL,
    status_code bigint NOT NULL,
    kind smallint NOT NULL,
    request_id text,
    reason text,
    caller text,
    product_id text,
    currencies text[],
    deltas bigint[],
    answer bytea
);
CREATE TABLE public.schema_migrations (
    version integer NOT NULL,
    apply_time timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.shortfalls (
    account_key uuid NOT NULL,
    source_key uuid NOT NULL,
    owed bigint NOT NULL,
    written_off bigint NOT NULL,
    currency text NOT NULL COLLATE pg_catalog."C",
    draw_sources uuid[],
    draw_unix_micros bigint[],
    draw_paid boolean[],
    draw_amounts bigint[],
    CONSTRAINT shortfalls_owed_check CHECK ((owed >= 0)),
    CONSTRAINT shortfalls_written_off_check CHECK ((written_off >= 0))
);
CREATE TABLE public.tasks (
    task_key uuid NOT NULL,
    version bigint NOT NULL,
    purchase_key uuid NOT NULL,
    transaction_key uuid NOT NULL,
    event_key uuid,
    offer_time timestamp with time zone,
    attempts bigint NOT NULL,
    kind smallint NOT NULL,
    store smallint NOT NULL,
    environment smallint NOT NULL,
    finished boolean NOT NULL,
    app_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.ties (
    account_key uuid NOT NULL,
    other_key uuid NOT NULL,
    kind smallint NOT NULL
);
CREATE VIEW public.transactions AS
 SELECT both_kinds.purchase_key,
    both_kinds.transaction_key,
    both_kinds.owner_key,
    both_kinds.named_account_key,
    both_kinds.quantity,
    both_kinds.start_time,
    both_kinds.expire_time,
    both_kinds.grace_expire_time,
    both_kinds.lot_time,
    both_kinds.price_micros,
    both_kinds.catalog_version,
    both_kinds.environment,
    both_kinds.waits_for,
    both_kinds.access_only,
    both_kinds.transaction_id,
    both_kinds.item_id,
    both_kinds.order_id,
    both_kinds.product_id,
    both_kinds.price_currency,
    both_kinds.term_event_keys,
    both_kinds.refund_event_keys,
    both_kinds.revoked,
    both_kinds.cut_refunds,
    both_kinds.cut_time,
    both_kinds.settled_time,
    both_kinds.refunded_part,
    both_kinds.refunded_whole,
    both_kinds.access_units
   FROM ( SELECT extra_transactions.purchase_key,
            extra_transactions.transaction_key,
            extra_transactions.owner_key,
            extra_transactions.named_account_key,
            extra_transactions.quantity,
            extra_transactions.start_time,
            extra_transactions.expire_time,
            extra_transactions.grace_expire_time,
            extra_transactions.lot_time,
            extra_transactions.price_micros,
            extra_transactions.catalog_version,
            extra_transactions.environment,
            extra_transactions.waits_for,
            extra_transactions.access_only,
            extra_transactions.transaction_id,
            extra_transactions.item_id,
            extra_transactions.order_id,
            extra_transactions.product_id,
            extra_transactions.price_currency,
            extra_transactions.term_event_keys,
            extra_transactions.refund_event_keys,
            extra_transactions.revoked,
            extra_transactions.cut_refunds,
            extra_transactions.cut_time,
            extra_transactions.settled_time,
            extra_transactions.refunded_part,
            extra_transactions.refunded_whole,
            extra_transactions.access_units
           FROM public.extra_transactions
        UNION ALL
         SELECT purchases.purchase_key,
            purchases.transaction_key,
            purchases.owner_key,
            purchases.named_account_key,
            purchases.quantity,
            purchases.start_time,
            purchases.expire_time,
            purchases.grace_expire_time,
            purchases.lot_time,
            purchases.price_micros,
            purchases.catalog_version,
            purchases.environment,
            purchases.waits_for,
            purchases.access_only,
            purchases.transaction_id,
            purchases.item_id,
            purchases.order_id,
            purchases.product_id,
            purchases.price_currency,
            purchases.term_event_keys,
            purchases.refund_event_keys,
            purchases.revoked,
            purchases.cut_refunds,
            purchases.cut_time,
            purchases.settled_time,
            purchases.refunded_part,
            purchases.refunded_whole,
            purchases.access_units
           FROM public.purchases) both_kinds
  WHERE (both_kinds.environment <> 0);
INSERT INTO public.accounts VALUES
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 19, 12, 0, 3, 2, NULL, false, true, true, false, 'ann', '{gem,gold}', '{150,0}', '{0,0}', '{0,0}'),
	('1be8ccd3-f3a7-b220-2acb-512f84495f38', 3, 3, 0, 0, 0, 'fa73b451-489b-2b37-0701-1e9dbea812f2', false, false, false, false, 'guest', '{gem}', '{0}', '{0}', '{0}'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', 6, 3, 0, 5, 0, NULL, false, false, false, false, 'bob', '{gem}', '{130}', '{7}', '{0}'),
	('e2db19d2-27cf-b376-01f9-46c38b6851fd', 1, 0, 0, 0, 0, NULL, true, false, false, false, NULL, NULL, NULL, NULL, NULL),
	('1ebbc141-91a4-878c-5e09-95fd8d4b70fa', 3, 0, 2, 0, 0, NULL, true, false, false, false, NULL, NULL, NULL, NULL, NULL),
	('fed03448-d4ea-c955-737e-eb1ba0cda333', 1, 1, 0, 1, 0, NULL, false, false, false, false, 'ann', '{gem}', '{120}', '{0}', '{0}'),
	('0e08867d-a565-5173-7e54-6c8315e83466', 2, 1, 0, 2, 0, NULL, false, false, false, true, 'rich', '{gem}', '{999999999999999960}', '{0}', '{0}'),
	('c18a8ff5-02ed-2bd7-77be-247c9a1c8da0', 3, 0, 3, 0, 0, NULL, false, false, false, false, 'creator', NULL, NULL, NULL, NULL),
	('e2db19d2-27cf-b376-01f9-46c38b6851fc', 2, 1, 0, 1, 0, NULL, true, false, false, false, NULL, '{gem}', '{120}', '{0}', '{0}'),
	('1ebbc141-91a4-878c-5e09-95fd8d4b70fb', 1, 0, 0, 0, 0, NULL, true, false, false, false, NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 17, 14, 0, 13, 1, NULL, false, false, true, false, 'cy', '{gem}', '{230}', '{0}', '{0}');
INSERT INTO public.catalogs VALUES
	(1, '2b61d056-c5c6-2779-9e52-4158ad3809fa', '{"currencies":[{"id":"gem"},{"id":"gold","spend_order":"PAID_FIRST","shortfall":"WRITE_OFF"}],"products":[{"id":"gems","kind":"CONSUMABLE","credits":[{"currency":"gem","amount":"100"}]},{"id":"pack","kind":"CONSUMABLE","credits":[{"currency":"gem","amount":"50"},{"currency":"gold","amount":"500"}],"creator_shares":[{"account_id":"creator","basis_points":3000},{"account_id":"erased:1ebbc14191a4878c5e0995fd8d4b70fa","basis_points":1000}]},{"id":"no_ads","kind":"NON_CONSUMABLE","entitlements":["no_ads"]},{"id":"basic","kind":"SUBSCRIPTION","credits":[{"currency":"gem","amount":"30"}],"entitlements":["basic"]},{"id":"vip","kind":"SUBSCRIPTION","entitlements":["vip"]},{"id":"pass","kind":"PASS","entitlements":["season"],"duration":"3000000000s"}]}', '2027-01-02 16:08:47.080889+00', NULL),
	(2, 'a8464880-cfc2-d4fb-7669-80d3b6ec89a9', '{"currencies":[{"id":"gem"},{"id":"gold","spend_order":"PAID_FIRST","shortfall":"WRITE_OFF"}],"products":[{"id":"gems","kind":"CONSUMABLE","credits":[{"currency":"gem","amount":"120"}]},{"id":"pack","kind":"CONSUMABLE","credits":[{"currency":"gem","amount":"50"},{"currency":"gold","amount":"500"}],"creator_shares":[{"account_id":"creator","basis_points":3000},{"account_id":"erased:1ebbc14191a4878c5e0995fd8d4b70fa","basis_points":1000}]},{"id":"no_ads","kind":"NON_CONSUMABLE","entitlements":["no_ads"]},{"id":"basic","kind":"SUBSCRIPTION","credits":[{"currency":"gem","amount":"30"}],"entitlements":["basic"]},{"id":"vip","kind":"SUBSCRIPTION","entitlements":["vip"]},{"id":"pass","kind":"PASS","entitlements":["season"],"duration":"3000000000s"}]}', '2027-01-02 16:08:47.152178+00', NULL);
INSERT INTO public.earning_entries VALUES
	('1ebbc141-91a4-878c-5e09-95fd8d4b70fa', 1, 1000000, 1000000, '2027-01-02 16:08:47.109746+00', 'c53dda8a-4771-9b7a-0bfb-8ce2e1bbe7ef', NULL, NULL, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', 1, 'USD', NULL),
	('c18a8ff5-02ed-2bd7-77be-247c9a1c8da0', 1, 3000000, 3000000, '2027-01-02 16:08:47.109746+00', 'c53dda8a-4771-9b7a-0bfb-8ce2e1bbe7ef', NULL, NULL, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', 1, 'USD', NULL),
	('c18a8ff5-02ed-2bd7-77be-247c9a1c8da0', 2, -2000000, 1000000, '2027-01-02 16:08:47.328046+00', NULL, 'c18a8ff5-02ed-2bd7-77be-247c9a1c8da0', '9c358f7a-af8c-16ea-052a-e3a7b4416622', NULL, NULL, 4, 'USD', NULL),
	('1ebbc141-91a4-878c-5e09-95fd8d4b70fa', 2, -1000000, 0, '2027-01-02 16:08:47.386428+00', '61111ef0-5068-c762-8153-568ef8f3875e', NULL, NULL, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', 2, 'USD', NULL),
	('c18a8ff5-02ed-2bd7-77be-247c9a1c8da0', 3, -3000000, -2000000, '2027-01-02 16:08:47.386428+00', '61111ef0-5068-c762-8153-568ef8f3875e', NULL, NULL, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', 2, 'USD', NULL);
INSERT INTO public.earnings VALUES
	('1ebbc141-91a4-878c-5e09-95fd8d4b70fa', 1000000, 1000000, 0, 'USD'),
	('c18a8ff5-02ed-2bd7-77be-247c9a1c8da0', 3000000, 3000000, 2000000, 'USD');
INSERT INTO public.entries VALUES
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 1, 50, 50, '2027-01-02 16:08:47.109746+00', 'c53dda8a-4771-9b7a-0bfb-8ce2e1bbe7ef', NULL, NULL, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 2, 500, 500, '2027-01-02 16:08:47.109746+00', 'c53dda8a-4771-9b7a-0bfb-8ce2e1bbe7ef', NULL, NULL, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', 1, 'gold', NULL, NULL, NULL, NULL, NULL),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 3, 300, 350, '2027-01-02 16:08:47.1305+00', '84f9a82e-6f76-4bbc-347e-01ed775ca01b', NULL, NULL, '371cb0d2-3337-3861-229e-37acfa48611c', 'acb23bc9-1d0d-54bd-4e3b-640000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 4, -100, 250, '2027-01-02 16:08:47.173079+00', '7002c6f0-197d-4f6f-2e4f-b7ac2799165f', NULL, NULL, '371cb0d2-3337-3861-229e-37acfa48611c', 'acb23bc9-1d0d-54bd-4e3b-640000000000', 2, 'gem', NULL, NULL, NULL, NULL, NULL),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 5, 20, 270, '2027-01-02 16:08:47.191496+00', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', 'd601119a-63e7-e12c-0ba5-6111fb3228dd', NULL, NULL, 5, 'gem', NULL, NULL, NULL, NULL, NULL),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 6, -60, 210, '2027-01-02 16:08:47.209715+00', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', '083814a5-e41c-47b0-efb0-4425cf24053a', NULL, NULL, 6, 'gem', NULL, '{d601119a-63e7-e12c-0ba5-6111fb3228dd,38406554-72a7-2ad3-ac5d-ae0000000000}', '{1798906127191496,1780272060000000}', '{f,t}', '{20,40}'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 7, -400, 100, '2027-01-02 16:08:47.209715+00', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', '083814a5-e41c-47b0-efb0-4425cf24053a', NULL, NULL, 6, 'gold', NULL, '{38406554-72a7-2ad3-ac5d-ae0000000000}', '{1780272060000000}', '{t}', '{400}'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 8, -5, 205, '2027-01-02 16:08:47.249477+00', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', '79292e17-b04e-6cff-e61f-76fcee7fa5fe', NULL, NULL, 6, 'gem', NULL, '{38406554-72a7-2ad3-ac5d-ae0000000000}', '{1780272060000000}', '{t}', '{5}'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 9, 5, 210, '2027-01-02 16:08:47.269556+00', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', '6c021e04-6bd9-f329-95be-54cb2cac7e14', NULL, NULL, 7, 'gem', NULL, NULL, NULL, NULL, NULL),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 10, -10, 200, '2027-01-02 16:08:47.289769+00', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', 'c628a642-b7f1-0584-69fd-c88f5ce53036', NULL, NULL, 6, 'gem', NULL, '{38406554-72a7-2ad3-ac5d-ae0000000000}', '{1780272060000000}', '{t}', '{10}'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 11, -50, 150, '2027-01-02 16:08:47.386428+00', '61111ef0-5068-c762-8153-568ef8f3875e', NULL, NULL, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', 2, 'gem', NULL, NULL, NULL, NULL, NULL),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 12, -100, 0, '2027-01-02 16:08:47.386428+00', '61111ef0-5068-c762-8153-568ef8f3875e', NULL, NULL, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', 2, 'gold', NULL, NULL, NULL, NULL, NULL),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', 1, 30, 30, '2027-01-02 16:08:47.501113+00', 'fc844f73-a730-b98b-9fb5-f297bd1c4adb', NULL, NULL, '96012a95-670e-6054-1117-5d148cd6ee1e', '2e7fd272-f048-a102-6b41-55df22c53169', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', 2, -20, 10, '2027-01-02 16:08:47.519561+00', '7bf09509-dd9e-e4cd-9dd0-4822ce544ded', NULL, NULL, '96012a95-670e-6054-1117-5d148cd6ee1e', '2e7fd272-f048-a102-6b41-55df22c53169', 2, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 1, 120, 120, '2027-01-02 16:08:47.600885+00', '7dabdfb8-0e2c-39d9-cd3a-5daf5d66f57b', NULL, NULL, 'f208e4bf-838f-e502-7492-90aa277d7c40', '1c216e06-8b7e-c705-210b-530000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 2, -100, 20, '2027-01-02 16:08:47.620289+00', NULL, '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 'eed21f5d-b500-34d5-e388-34726eef304a', NULL, NULL, 6, 'gem', NULL, '{1c216e06-8b7e-c705-210b-530000000000}', '{1780272840000000}', '{t}', '{100}'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 3, -120, -100, '2027-01-02 16:08:47.638786+00', '4cb03a2f-768a-1263-e936-90404396cada', NULL, NULL, 'f208e4bf-838f-e502-7492-90aa277d7c40', '1c216e06-8b7e-c705-210b-530000000000', 2, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 4, 30, -70, '2027-01-02 16:08:47.659139+00', NULL, '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 'a7dc76c3-2ae7-c14c-1476-121315febea1', NULL, NULL, 9, 'gem', NULL, NULL, NULL, NULL, NULL),
	('1be8ccd3-f3a7-b220-2acb-512f84495f38', 1, 120, 120, '2027-01-02 16:08:47.812484+00', 'fd691661-2bfb-303f-eb29-2b1f5b2ae131', NULL, NULL, '31271b1f-a0da-d75d-da55-0a2b007a3cca', 'd373f012-08d4-4097-1641-de0000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('1be8ccd3-f3a7-b220-2acb-512f84495f38', 2, 7, 127, '2027-01-02 16:08:47.830667+00', NULL, '1be8ccd3-f3a7-b220-2acb-512f84495f38', '374d40b2-13fa-34e2-17a9-140bb023877b', NULL, NULL, 5, 'gem', NULL, NULL, NULL, NULL, NULL),
	('1be8ccd3-f3a7-b220-2acb-512f84495f38', 3, -127, 0, '2027-01-02 16:08:47.850151+00', NULL, '1be8ccd3-f3a7-b220-2acb-512f84495f38', 'e6d5cc84-6a70-45d3-9168-87e044807b7f', NULL, NULL, 10, 'gem', NULL, NULL, NULL, NULL, NULL),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', 3, 127, 137, '2027-01-02 16:08:47.850151+00', NULL, '1be8ccd3-f3a7-b220-2acb-512f84495f38', 'e6d5cc84-6a70-45d3-9168-87e044807b7f', NULL, NULL, 10, 'gem', NULL, NULL, NULL, NULL, NULL),
	('e2db19d2-27cf-b376-01f9-46c38b6851fc', 1, 120, 120, '2027-01-02 16:08:47.872674+00', 'a3ebd9eb-b397-323e-8f57-969cf3dc87e0', NULL, NULL, '3bcda691-eaf2-23f7-8434-06f00d069c80', '3df12498-f8f6-780a-2664-610000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('fed03448-d4ea-c955-737e-eb1ba0cda333', 1, 120, 120, '2027-01-02 16:08:47.934056+00', '4c7caf37-b6f4-564d-f829-931657a8d03c', NULL, NULL, '02a27390-a0aa-1cfb-d23e-dfbea0d89c01', '38406554-1500-1120-4dde-9d0000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 5, 30, -40, '2027-01-02 16:08:47.970463+00', '29bd1569-82cf-f7e0-e419-3258f457c4d8', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', '0d7f33e1-5e88-2abf-7950-f30000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 6, 30, -10, '2027-01-02 16:08:47.990123+00', 'd3df280d-e21d-830a-300d-83f213606294', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', '603e7c71-2771-1236-3847-440000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 7, 30, 20, '2027-01-02 16:08:48.011844+00', '59f851f8-28c9-0d0f-a00b-38599ba5ac80', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', '2a976f5e-5158-4472-31d2-470000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 8, 30, 50, '2027-01-02 16:08:48.03126+00', '0a07bf9b-3bb3-97b0-72e2-68258a284260', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9c63ab51-8a38-ff73-a7d3-560000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 9, 30, 80, '2027-01-02 16:08:48.051426+00', '60415e12-0df4-8b4d-e36d-36661053813d', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', '4d668350-ca3c-4e02-a580-a50000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 10, 30, 110, '2027-01-02 16:08:48.070843+00', '948a5c2c-b10c-d54c-4e80-efbf8aa27212', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', '92bc0dff-3878-6e6e-11e5-ed0000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 11, 30, 140, '2027-01-02 16:08:48.089629+00', '8228f9ee-0b6d-1ddb-06dd-70e6cf8f2a78', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', 'aa1d652d-db2b-17c0-ff5b-260000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 12, 30, 170, '2027-01-02 16:08:48.108777+00', '7609a809-2b92-562b-8da4-85de2cc331c5', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', 'd9aac554-10e8-0f7d-e336-bb0000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 13, 30, 200, '2027-01-02 16:08:48.127071+00', 'be248648-39c6-afc6-ca40-a638de9f7ca4', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', '1a963e0c-b97b-eb09-c1d5-f70000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 14, 30, 230, '2027-01-02 16:08:48.145896+00', '2d7ec52f-dec2-fdfb-ce95-ac5f00788253', NULL, NULL, '016a24bf-609c-d9a4-48c5-ba7476a67f08', 'c8cb2cb6-8ec2-e039-641f-e90000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL),
	('0e08867d-a565-5173-7e54-6c8315e83466', 1, 999999999999999960, 999999999999999960, '2027-01-02 16:08:48.167219+00', '465beae8-b47f-d36b-4531-1e6d2b5e2f9b', NULL, NULL, 'a4cac33b-d8bd-9cd8-cbeb-90bd0ce23d70', 'a655226e-38ee-70a3-89fd-060000000000', 1, 'gem', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES
	('c53dda8a-4771-9b7a-0bfb-8ce2e1bbe7ef', 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', 'fed03448-d4ea-c955-737e-eb1ba0cda332', 1, '2026-06-01 00:01:00+00', '2027-01-02 16:08:47.109746+00', NULL, NULL, NULL, NULL, 10000000, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e1', 'ONE_TIME_CHARGE', NULL, NULL, NULL, NULL, 'pack', 'USD', 'USA', NULL, NULL, '{fed03448-d4ea-c955-737e-eb1ba0cda332,fed03448-d4ea-c955-737e-eb1ba0cda332}', '{1,2}', '{1ebbc141-91a4-878c-5e09-95fd8d4b70fa,c18a8ff5-02ed-2bd7-77be-247c9a1c8da0}', '{1,1}', '\x7061796c6f6164'),
	('84f9a82e-6f76-4bbc-347e-01ed775ca01b', '371cb0d2-3337-3861-229e-37acfa48611c', 'fed03448-d4ea-c955-737e-eb1ba0cda332', 1, '2026-06-01 00:02:00+00', '2027-01-02 16:08:47.1305+00', 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e2', NULL, NULL, NULL, NULL, NULL, 'gems', NULL, NULL, NULL, NULL, '{fed03448-d4ea-c955-737e-eb1ba0cda332}', '{3}', NULL, NULL, NULL),
	('7002c6f0-197d-4f6f-2e4f-b7ac2799165f', '371cb0d2-3337-3861-229e-37acfa48611c', NULL, 2, '2026-06-01 00:03:00+00', '2027-01-02 16:08:47.173079+00', NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL, 1, 1, 2, 1, false, false, false, false, 'game', 'e3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{fed03448-d4ea-c955-737e-eb1ba0cda332}', '{4}', NULL, NULL, NULL),
	('99751b8f-47eb-5719-5104-e488cb9dd4e5', 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', NULL, 2, '2026-06-01 00:04:00+00', '2027-01-02 16:08:47.36598+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 5, 1, false, false, false, false, 'game', 'e4', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('61111ef0-5068-c762-8153-568ef8f3875e', 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', NULL, 3, '2026-06-01 00:05:00+00', '2027-01-02 16:08:47.386428+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 2, 1, false, false, false, false, 'game', 'e5', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{fed03448-d4ea-c955-737e-eb1ba0cda332,fed03448-d4ea-c955-737e-eb1ba0cda332}', '{11,12}', '{1ebbc141-91a4-878c-5e09-95fd8d4b70fa,c18a8ff5-02ed-2bd7-77be-247c9a1c8da0}', '{2,3}', NULL),
	('32004890-7966-2f3e-518e-b5fac56cc762', '371cb0d2-3337-3861-229e-37acfa48611c', NULL, 3, '2026-06-01 00:06:00+00', '2027-01-02 16:08:47.407875+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2200-01-01 00:00:00+00', 1, 1, 5, 1, false, false, false, false, 'game', 'e6', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('c5256bbd-5caf-9adb-1f83-57c8d53e1c3a', '371cb0d2-3337-3861-229e-37acfa48611c', NULL, 4, '2026-06-01 00:07:00+00', '2027-01-02 16:08:47.463739+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2201-01-01 00:00:00+00', 1, 1, 5, 1, false, false, false, false, 'game', 'e7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('54706a79-b4fa-90ee-0c24-b75ab45fdc70', 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', NULL, 4, '2026-06-01 00:08:00+00', '2027-01-02 16:08:47.483052+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 5, 1, false, false, false, false, 'game', 'e8', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('fc844f73-a730-b98b-9fb5-f297bd1c4adb', '96012a95-670e-6054-1117-5d148cd6ee1e', 'fa73b451-489b-2b37-0701-1e9dbea812f2', 1, '2026-06-01 00:09:00+00', '2027-01-02 16:08:47.501113+00', NULL, '2026-01-01 00:00:00+00', '2026-01-31 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 2, 1, 1, 1, false, false, false, false, 'game', 'e9', NULL, 'o1', 'base', 'GPA.1', NULL, 'basic', NULL, NULL, NULL, NULL, '{fa73b451-489b-2b37-0701-1e9dbea812f2}', '{1}', NULL, NULL, NULL),
	('7bf09509-dd9e-e4cd-9dd0-4822ce544ded', '77b51466-207c-f0d6-a19e-ee170a7b1f0c', NULL, 1, '2026-06-01 00:10:00+00', '2027-01-02 16:08:47.519561+00', NULL, '2026-01-11 00:00:00+00', '2026-02-11 00:00:00+00', '2200-01-01 00:00:00+00', NULL, NULL, NULL, NULL, 2, 1, 1, 1, false, false, false, false, 'game', 'e10', NULL, 'o2', NULL, NULL, 'old', 'vip', NULL, NULL, NULL, NULL, '{fa73b451-489b-2b37-0701-1e9dbea812f2}', '{2}', NULL, NULL, NULL),
	('b310e228-54ef-20f8-cf64-d4734dc0616a', 'b240654b-6559-91d5-952d-a9f561e51128', 'fa73b451-489b-2b37-0701-1e9dbea812f2', 1, '2026-06-01 00:11:00+00', '2027-01-02 16:08:47.539444+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e11', NULL, NULL, NULL, NULL, NULL, 'pass', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('dc2cc082-c569-34bd-9f8c-5699eb967a7b', '2ece107d-4e39-76ec-be52-be28b9bfb20c', 'fa73b451-489b-2b37-0701-1e9dbea812f2', 1, '2026-06-01 00:12:00+00', '2027-01-02 16:08:47.560907+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, true, false, false, false, 'game', 'e12', NULL, NULL, NULL, NULL, NULL, 'no_ads', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('19138930-c423-0312-5317-e33a5e2894c2', '2ece107d-4e39-76ec-be52-be28b9bfb20c', NULL, 2, '2026-06-01 00:13:00+00', '2027-01-02 16:08:47.581202+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 6, 1, false, false, false, false, 'game', 'e13', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('7dabdfb8-0e2c-39d9-cd3a-5daf5d66f57b', 'f208e4bf-838f-e502-7492-90aa277d7c40', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 1, '2026-06-01 00:14:00+00', '2027-01-02 16:08:47.600885+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e14', NULL, NULL, NULL, NULL, NULL, 'gems', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{1}', NULL, NULL, NULL),
	('4cb03a2f-768a-1263-e936-90404396cada', 'f208e4bf-838f-e502-7492-90aa277d7c40', NULL, 2, '2026-06-01 00:15:00+00', '2027-01-02 16:08:47.638786+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 2, 1, false, false, false, false, 'game', 'e15', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{3}', NULL, NULL, NULL),
	('e44dd328-853f-18ce-d7df-92f3c0dab25e', 'f208e4bf-838f-e502-7492-90aa277d7c40', NULL, 3, '2026-06-01 00:16:00+00', '2027-01-02 16:08:47.678562+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 4, 1, false, false, false, false, 'game', 'e16', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('58c58b9b-00e1-13c5-a86a-c80623d239b8', '813ae804-cabf-5ac9-6a46-18442f1836a4', NULL, 1, '2026-06-01 00:17:00+00', '2027-01-02 16:08:47.696821+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 3, false, false, false, false, 'game', 'e17', NULL, NULL, NULL, NULL, NULL, 'no_ads', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('887a48e3-5808-8dab-5860-f7837b6d849a', 'f09e6228-135f-a17e-3681-1c8681acdf42', NULL, 1, '2026-06-01 00:18:00+00', '2027-01-02 16:08:47.737411+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 3, false, false, false, false, 'game', 'e18', NULL, NULL, NULL, NULL, NULL, 'gems', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('8d5d2ad6-84ac-8644-237f-48e8fa63b210', '1b40b3c4-d114-542a-30a7-14f1343e3968', 'fed03448-d4ea-c955-737e-eb1ba0cda332', 1, '2026-06-01 00:19:00+00', '2027-01-02 16:08:47.755895+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 3, false, false, false, false, 'game', 'e19', NULL, NULL, NULL, NULL, NULL, 'later', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('58fdcd4a-9785-2dd9-ffdb-ec2ae1f7724f', 'cdc68ab9-2082-7b9a-172b-2735f1561a16', NULL, 1, '2026-06-01 00:20:00+00', '2027-01-02 16:08:47.777207+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 2, 1, false, false, false, false, 'game', 'e20', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('7eac4da3-5e1e-56ad-08e6-d087cb95aa52', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', 0, '2026-06-01 00:21:00+00', '2027-01-02 16:08:47.795103+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 7, 1, false, false, false, false, 'game', 'e21', 'TEST', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('fd691661-2bfb-303f-eb29-2b1f5b2ae131', '31271b1f-a0da-d75d-da55-0a2b007a3cca', '1be8ccd3-f3a7-b220-2acb-512f84495f38', 1, '2026-06-01 00:22:00+00', '2027-01-02 16:08:47.812484+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e22', NULL, NULL, NULL, NULL, NULL, 'gems', NULL, NULL, NULL, NULL, '{1be8ccd3-f3a7-b220-2acb-512f84495f38}', '{1}', NULL, NULL, NULL),
	('a3ebd9eb-b397-323e-8f57-969cf3dc87e0', '3bcda691-eaf2-23f7-8434-06f00d069c80', 'e2db19d2-27cf-b376-01f9-46c38b6851fc', 1, '2026-06-01 00:23:00+00', '2027-01-02 16:08:47.872674+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e23', NULL, NULL, NULL, NULL, NULL, 'gems', NULL, NULL, NULL, NULL, '{e2db19d2-27cf-b376-01f9-46c38b6851fc}', '{1}', NULL, NULL, NULL),
	('4c7caf37-b6f4-564d-f829-931657a8d03c', '02a27390-a0aa-1cfb-d23e-dfbea0d89c01', 'fed03448-d4ea-c955-737e-eb1ba0cda333', 1, '2026-06-01 00:24:00+00', '2027-01-02 16:08:47.934056+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 2, 1, 1, false, false, false, false, 'game', 'e24', NULL, NULL, NULL, NULL, NULL, 'gems', NULL, NULL, NULL, NULL, '{fed03448-d4ea-c955-737e-eb1ba0cda333}', '{1}', NULL, NULL, NULL),
	('cec224ea-379d-f60d-4aec-a639b8a66f6f', 'dad687ee-58fb-e224-abca-0c9cc37e44b4', NULL, 1, '2026-06-02 00:00:00+00', '2027-01-02 16:08:47.952405+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, true, false, 'game', 'receipt', NULL, NULL, NULL, NULL, NULL, 'pass', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	('29bd1569-82cf-f7e0-e419-3258f457c4d8', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 1, '2026-06-01 00:25:00+00', '2027-01-02 16:08:47.970463+00', NULL, '2010-01-01 00:00:00+00', '2011-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e25', NULL, 't0', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{5}', NULL, NULL, NULL),
	('d3df280d-e21d-830a-300d-83f213606294', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 2, '2026-06-01 00:26:00+00', '2027-01-02 16:08:47.990123+00', NULL, '2011-01-01 00:00:00+00', '2012-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e26', NULL, 't1', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{6}', NULL, NULL, NULL),
	('59f851f8-28c9-0d0f-a00b-38599ba5ac80', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 3, '2026-06-01 00:27:00+00', '2027-01-02 16:08:48.011844+00', NULL, '2012-01-01 00:00:00+00', '2013-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e27', NULL, 't2', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{7}', NULL, NULL, NULL),
	('0a07bf9b-3bb3-97b0-72e2-68258a284260', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 4, '2026-06-01 00:28:00+00', '2027-01-02 16:08:48.03126+00', NULL, '2013-01-01 00:00:00+00', '2014-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e28', NULL, 't3', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{8}', NULL, NULL, NULL),
	('60415e12-0df4-8b4d-e36d-36661053813d', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 5, '2026-06-01 00:29:00+00', '2027-01-02 16:08:48.051426+00', NULL, '2014-01-01 00:00:00+00', '2015-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e29', NULL, 't4', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{9}', NULL, NULL, NULL),
	('948a5c2c-b10c-d54c-4e80-efbf8aa27212', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 6, '2026-06-01 00:30:00+00', '2027-01-02 16:08:48.070843+00', NULL, '2015-01-01 00:00:00+00', '2016-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e30', NULL, 't5', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{10}', NULL, NULL, NULL),
	('8228f9ee-0b6d-1ddb-06dd-70e6cf8f2a78', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 7, '2026-06-01 00:31:00+00', '2027-01-02 16:08:48.089629+00', NULL, '2016-01-01 00:00:00+00', '2017-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e31', NULL, 't6', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{11}', NULL, NULL, NULL),
	('7609a809-2b92-562b-8da4-85de2cc331c5', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 8, '2026-06-01 00:32:00+00', '2027-01-02 16:08:48.108777+00', NULL, '2017-01-01 00:00:00+00', '2018-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e32', NULL, 't7', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{12}', NULL, NULL, NULL),
	('be248648-39c6-afc6-ca40-a638de9f7ca4', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 9, '2026-06-01 00:33:00+00', '2027-01-02 16:08:48.127071+00', NULL, '2018-01-01 00:00:00+00', '2019-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e33', NULL, 't8', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{13}', NULL, NULL, NULL),
	('2d7ec52f-dec2-fdfb-ce95-ac5f00788253', '016a24bf-609c-d9a4-48c5-ba7476a67f08', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 10, '2026-06-01 00:34:00+00', '2027-01-02 16:08:48.145896+00', NULL, '2019-01-01 00:00:00+00', '2020-01-01 00:00:00+00', NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e34', NULL, 't9', NULL, NULL, NULL, 'basic', NULL, NULL, NULL, NULL, '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{14}', NULL, NULL, NULL),
	('465beae8-b47f-d36b-4531-1e6d2b5e2f9b', 'a4cac33b-d8bd-9cd8-cbeb-90bd0ce23d70', '0e08867d-a565-5173-7e54-6c8315e83466', 1, '2026-06-01 00:35:00+00', '2027-01-02 16:08:48.167219+00', 8333333333333333, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 1, false, false, false, false, 'game', 'e35', NULL, NULL, NULL, NULL, NULL, 'gems', NULL, NULL, NULL, NULL, '{0e08867d-a565-5173-7e54-6c8315e83466}', '{1}', NULL, NULL, NULL),
	('6bf8a0d3-b156-ef89-a42f-c7400e32076b', '02d253ef-dd9f-8b79-5d33-d90cb7fe0600', '0e08867d-a565-5173-7e54-6c8315e83466', 1, '2026-06-01 00:36:00+00', '2027-01-02 16:08:48.187376+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 1, 1, 3, false, false, false, false, 'game', 'e36', NULL, NULL, NULL, NULL, NULL, 'gems', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.extra_transactions VALUES
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', '603e7c71-2771-1236-3847-440000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2011-01-01 00:00:00+00', '2012-01-01 00:00:00+00', NULL, '2011-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't1', NULL, NULL, 'basic', NULL, '{d3df280d-e21d-830a-300d-83f213606294}', NULL, false, false, NULL, NULL, 0, 1, 1),
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', '2a976f5e-5158-4472-31d2-470000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2012-01-01 00:00:00+00', '2013-01-01 00:00:00+00', NULL, '2012-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't2', NULL, NULL, 'basic', NULL, '{59f851f8-28c9-0d0f-a00b-38599ba5ac80}', NULL, false, false, NULL, NULL, 0, 1, 1),
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', '9c63ab51-8a38-ff73-a7d3-560000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2013-01-01 00:00:00+00', '2014-01-01 00:00:00+00', NULL, '2013-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't3', NULL, NULL, 'basic', NULL, '{0a07bf9b-3bb3-97b0-72e2-68258a284260}', NULL, false, false, NULL, NULL, 0, 1, 1),
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', '4d668350-ca3c-4e02-a580-a50000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2014-01-01 00:00:00+00', '2015-01-01 00:00:00+00', NULL, '2014-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't4', NULL, NULL, 'basic', NULL, '{60415e12-0df4-8b4d-e36d-36661053813d}', NULL, false, false, NULL, NULL, 0, 1, 1),
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', '92bc0dff-3878-6e6e-11e5-ed0000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2015-01-01 00:00:00+00', '2016-01-01 00:00:00+00', NULL, '2015-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't5', NULL, NULL, 'basic', NULL, '{948a5c2c-b10c-d54c-4e80-efbf8aa27212}', NULL, false, false, NULL, NULL, 0, 1, 1),
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', 'aa1d652d-db2b-17c0-ff5b-260000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2016-01-01 00:00:00+00', '2017-01-01 00:00:00+00', NULL, '2016-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't6', NULL, NULL, 'basic', NULL, '{8228f9ee-0b6d-1ddb-06dd-70e6cf8f2a78}', NULL, false, false, NULL, NULL, 0, 1, 1),
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', 'd9aac554-10e8-0f7d-e336-bb0000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2017-01-01 00:00:00+00', '2018-01-01 00:00:00+00', NULL, '2017-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't7', NULL, NULL, 'basic', NULL, '{7609a809-2b92-562b-8da4-85de2cc331c5}', NULL, false, false, NULL, NULL, 0, 1, 1),
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', '1a963e0c-b97b-eb09-c1d5-f70000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2018-01-01 00:00:00+00', '2019-01-01 00:00:00+00', NULL, '2018-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't8', NULL, NULL, 'basic', NULL, '{be248648-39c6-afc6-ca40-a638de9f7ca4}', NULL, false, false, NULL, NULL, 0, 1, 1),
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', 'c8cb2cb6-8ec2-e039-641f-e90000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2019-01-01 00:00:00+00', '2020-01-01 00:00:00+00', NULL, '2019-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't9', NULL, NULL, 'basic', NULL, '{2d7ec52f-dec2-fdfb-ce95-ac5f00788253}', NULL, false, false, NULL, NULL, 0, 1, 1);
INSERT INTO public.feed VALUES
	(5, '2027-01-02 16:08:47.11374+00', '{3,1,1,2,2}', '{NULL,fed03448-d4ea-c955-737e-eb1ba0cda332,fed03448-d4ea-c955-737e-eb1ba0cda332,1ebbc141-91a4-878c-5e09-95fd8d4b70fa,c18a8ff5-02ed-2bd7-77be-247c9a1c8da0}', '{1,1,2,1,1}', '{e99a73ee-c70d-2708-33bd-ec0a87acda9a,NULL,NULL,NULL,NULL}', '{38406554-72a7-2ad3-ac5d-ae0000000000,NULL,NULL,NULL,NULL}', '{NULL,NULL,NULL,NULL,NULL}'),
	(7, '2027-01-02 16:08:47.133972+00', '{3,1}', '{NULL,fed03448-d4ea-c955-737e-eb1ba0cda332}', '{1,3}', '{371cb0d2-3337-3861-229e-37acfa48611c,NULL}', '{acb23bc9-1d0d-54bd-4e3b-640000000000,NULL}', '{NULL,NULL}'),
	(9, '2027-01-02 16:08:47.175088+00', '{3,1}', '{NULL,fed03448-d4ea-c955-737e-eb1ba0cda332}', '{2,4}', '{371cb0d2-3337-3861-229e-37acfa48611c,NULL}', '{acb23bc9-1d0d-54bd-4e3b-640000000000,NULL}', '{NULL,NULL}'),
	(10, '2027-01-02 16:08:47.193314+00', '{1}', '{fed03448-d4ea-c955-737e-eb1ba0cda332}', '{5}', '{NULL}', '{NULL}', '{NULL}'),
	(12, '2027-01-02 16:08:47.212511+00', '{1,1}', '{fed03448-d4ea-c955-737e-eb1ba0cda332,fed03448-d4ea-c955-737e-eb1ba0cda332}', '{6,7}', '{NULL,NULL}', '{NULL,NULL}', '{NULL,NULL}'),
	(13, '2027-01-02 16:08:47.250912+00', '{1}', '{fed03448-d4ea-c955-737e-eb1ba0cda332}', '{8}', '{NULL}', '{NULL}', '{NULL}'),
	(14, '2027-01-02 16:08:47.271827+00', '{1}', '{fed03448-d4ea-c955-737e-eb1ba0cda332}', '{9}', '{NULL}', '{NULL}', '{NULL}'),
	(16, '2027-01-02 16:08:47.291996+00', '{1,7}', '{fed03448-d4ea-c955-737e-eb1ba0cda332,fed03448-d4ea-c955-737e-eb1ba0cda332}', '{10,9}', '{NULL,NULL}', '{NULL,NULL}', '{NULL,NULL}'),
	(17, '2027-01-02 16:08:47.31099+00', '{7}', '{fed03448-d4ea-c955-737e-eb1ba0cda332}', '{10}', '{NULL}', '{NULL}', '{NULL}'),
	(18, '2027-01-02 16:08:47.330323+00', '{2}', '{c18a8ff5-02ed-2bd7-77be-247c9a1c8da0}', '{2}', '{NULL}', '{NULL}', '{NULL}'),
	(19, '2027-01-02 16:08:47.368418+00', '{6}', '{NULL}', '{2}', '{e99a73ee-c70d-2708-33bd-ec0a87acda9a}', '{38406554-72a7-2ad3-ac5d-ae0000000000}', '{99751b8f-47eb-5719-5104-e488cb9dd4e5}'),
	(25, '2027-01-02 16:08:47.39044+00', '{3,1,1,2,2,6}', '{NULL,fed03448-d4ea-c955-737e-eb1ba0cda332,fed03448-d4ea-c955-737e-eb1ba0cda332,1ebbc141-91a4-878c-5e09-95fd8d4b70fa,c18a8ff5-02ed-2bd7-77be-247c9a1c8da0,NULL}', '{3,11,12,2,3,3}', '{e99a73ee-c70d-2708-33bd-ec0a87acda9a,NULL,NULL,NULL,NULL,e99a73ee-c70d-2708-33bd-ec0a87acda9a}', '{38406554-72a7-2ad3-ac5d-ae0000000000,NULL,NULL,NULL,NULL,38406554-72a7-2ad3-ac5d-ae0000000000}', '{NULL,NULL,NULL,NULL,NULL,99751b8f-47eb-5719-5104-e488cb9dd4e5}'),
	(26, '2027-01-02 16:08:47.409067+00', '{6}', '{NULL}', '{3}', '{371cb0d2-3337-3861-229e-37acfa48611c}', '{acb23bc9-1d0d-54bd-4e3b-640000000000}', '{32004890-7966-2f3e-518e-b5fac56cc762}'),
	(27, '2027-01-02 16:08:47.447166+00', '{6}', '{NULL}', '{4}', '{371cb0d2-3337-3861-229e-37acfa48611c}', '{acb23bc9-1d0d-54bd-4e3b-640000000000}', '{32004890-7966-2f3e-518e-b5fac56cc762}'),
	(28, '2027-01-02 16:08:47.465303+00', '{6}', '{NULL}', '{5}', '{371cb0d2-3337-3861-229e-37acfa48611c}', '{acb23bc9-1d0d-54bd-4e3b-640000000000}', '{c5256bbd-5caf-9adb-1f83-57c8d53e1c3a}'),
	(29, '2027-01-02 16:08:47.483918+00', '{6}', '{NULL}', '{4}', '{e99a73ee-c70d-2708-33bd-ec0a87acda9a}', '{38406554-72a7-2ad3-ac5d-ae0000000000}', '{54706a79-b4fa-90ee-0c24-b75ab45fdc70}'),
	(31, '2027-01-02 16:08:47.502621+00', '{3,1}', '{NULL,fa73b451-489b-2b37-0701-1e9dbea812f2}', '{1,1}', '{96012a95-670e-6054-1117-5d148cd6ee1e,NULL}', '{2e7fd272-f048-a102-6b41-55df22c53169,NULL}', '{NULL,NULL}'),
	(34, '2027-01-02 16:08:47.521959+00', '{3,3,1}', '{NULL,NULL,fa73b451-489b-2b37-0701-1e9dbea812f2}', '{1,2,2}', '{77b51466-207c-f0d6-a19e-ee170a7b1f0c,96012a95-670e-6054-1117-5d148cd6ee1e,NULL}', '{e9d16e24-9e81-f1d0-b7cb-0d0000000000,2e7fd272-f048-a102-6b41-55df22c53169,NULL}', '{NULL,NULL,NULL}'),
	(35, '2027-01-02 16:08:47.54195+00', '{3}', '{NULL}', '{1}', '{b240654b-6559-91d5-952d-a9f561e51128}', '{c20a0126-d5a8-c423-1fbe-340000000000}', '{NULL}'),
	(36, '2027-01-02 16:08:47.562916+00', '{3}', '{NULL}', '{1}', '{2ece107d-4e39-76ec-be52-be28b9bfb20c}', '{6ef40a45-d7dc-62cc-ff11-0b0000000000}', '{NULL}'),
	(37, '2027-01-02 16:08:47.582871+00', '{3}', '{NULL}', '{2}', '{2ece107d-4e39-76ec-be52-be28b9bfb20c}', '{6ef40a45-d7dc-62cc-ff11-0b0000000000}', '{NULL}'),
	(39, '2027-01-02 16:08:47.602358+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{1,1}', '{f208e4bf-838f-e502-7492-90aa277d7c40,NULL}', '{1c216e06-8b7e-c705-210b-530000000000,NULL}', '{NULL,NULL}'),
	(40, '2027-01-02 16:08:47.62134+00', '{1}', '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{2}', '{NULL}', '{NULL}', '{NULL}'),
	(42, '2027-01-02 16:08:47.640734+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{2,3}', '{f208e4bf-838f-e502-7492-90aa277d7c40,NULL}', '{1c216e06-8b7e-c705-210b-530000000000,NULL}', '{NULL,NULL}'),
	(43, '2027-01-02 16:08:47.660582+00', '{1}', '{9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{4}', '{NULL}', '{NULL}', '{NULL}'),
	(44, '2027-01-02 16:08:47.698+00', '{5}', '{NULL}', '{1}', '{813ae804-cabf-5ac9-6a46-18442f1836a4}', '{776e1b4e-550c-e6a0-7599-930000000000}', '{NULL}'),
	(46, '2027-01-02 16:08:47.719682+00', '{3,4}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{2,2}', '{813ae804-cabf-5ac9-6a46-18442f1836a4,813ae804-cabf-5ac9-6a46-18442f1836a4}', '{776e1b4e-550c-e6a0-7599-930000000000,776e1b4e-550c-e6a0-7599-930000000000}', '{NULL,NULL}'),
	(47, '2027-01-02 16:08:47.737983+00', '{5}', '{NULL}', '{1}', '{f09e6228-135f-a17e-3681-1c8681acdf42}', '{6fb96e52-00ec-20e0-6c4b-ce0000000000}', '{NULL}'),
	(48, '2027-01-02 16:08:47.757734+00', '{5}', '{NULL}', '{1}', '{1b40b3c4-d114-542a-30a7-14f1343e3968}', '{91068251-711b-19fe-114f-040000000000}', '{NULL}'),
	(50, '2027-01-02 16:08:47.813687+00', '{3,1}', '{NULL,1be8ccd3-f3a7-b220-2acb-512f84495f38}', '{1,1}', '{31271b1f-a0da-d75d-da55-0a2b007a3cca,NULL}', '{d373f012-08d4-4097-1641-de0000000000,NULL}', '{NULL,NULL}'),
	(51, '2027-01-02 16:08:47.831874+00', '{1}', '{1be8ccd3-f3a7-b220-2acb-512f84495f38}', '{2}', '{NULL}', '{NULL}', '{NULL}'),
	(58, '2027-01-02 16:08:47.873774+00', '{3,1}', '{NULL,e2db19d2-27cf-b376-01f9-46c38b6851fc}', '{1,1}', '{3bcda691-eaf2-23f7-8434-06f00d069c80,NULL}', '{3df12498-f8f6-780a-2664-610000000000,NULL}', '{NULL,NULL}'),
	(56, '2027-01-02 16:08:47.854566+00', '{4,1,1,7,7}', '{fa73b451-489b-2b37-0701-1e9dbea812f2,1be8ccd3-f3a7-b220-2acb-512f84495f38,fa73b451-489b-2b37-0701-1e9dbea812f2,1be8ccd3-f3a7-b220-2acb-512f84495f38,fa73b451-489b-2b37-0701-1e9dbea812f2}', '{2,3,3,3,6}', '{31271b1f-a0da-d75d-da55-0a2b007a3cca,NULL,NULL,NULL,NULL}', '{d373f012-08d4-4097-1641-de0000000000,NULL,NULL,NULL,NULL}', '{1be8ccd3-f3a7-b220-2acb-512f84495f38,NULL,NULL,NULL,NULL}'),
	(60, '2027-01-02 16:08:47.934854+00', '{3,1}', '{NULL,fed03448-d4ea-c955-737e-eb1ba0cda333}', '{1,1}', '{02a27390-a0aa-1cfb-d23e-dfbea0d89c01,NULL}', '{38406554-1500-1120-4dde-9d0000000000,NULL}', '{NULL,NULL}'),
	(63, '2027-01-02 16:08:47.972891+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{1,5}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{0d7f33e1-5e88-2abf-7950-f30000000000,NULL}', '{NULL,NULL}'),
	(67, '2027-01-02 16:08:48.014546+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{3,7}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{2a976f5e-5158-4472-31d2-470000000000,NULL}', '{NULL,NULL}'),
	(71, '2027-01-02 16:08:48.053199+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{5,9}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{4d668350-ca3c-4e02-a580-a50000000000,NULL}', '{NULL,NULL}'),
	(75, '2027-01-02 16:08:48.091041+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{7,11}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{aa1d652d-db2b-17c0-ff5b-260000000000,NULL}', '{NULL,NULL}'),
	(79, '2027-01-02 16:08:48.128545+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{9,13}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{1a963e0c-b97b-eb09-c1d5-f70000000000,NULL}', '{NULL,NULL}'),
	(83, '2027-01-02 16:08:48.168258+00', '{3,1}', '{NULL,0e08867d-a565-5173-7e54-6c8315e83466}', '{1,1}', '{a4cac33b-d8bd-9cd8-cbeb-90bd0ce23d70,NULL}', '{a655226e-38ee-70a3-89fd-060000000000,NULL}', '{NULL,NULL}'),
	(61, '2027-01-02 16:08:47.954085+00', '{3}', '{NULL}', '{1}', '{dad687ee-58fb-e224-abca-0c9cc37e44b4}', '{cbf5fa86-6f6e-bd75-6e2b-a30000000000}', '{NULL}'),
	(65, '2027-01-02 16:08:47.994703+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{2,6}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{603e7c71-2771-1236-3847-440000000000,NULL}', '{NULL,NULL}'),
	(69, '2027-01-02 16:08:48.034435+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{4,8}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{9c63ab51-8a38-ff73-a7d3-560000000000,NULL}', '{NULL,NULL}'),
	(73, '2027-01-02 16:08:48.072235+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{6,10}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{92bc0dff-3878-6e6e-11e5-ed0000000000,NULL}', '{NULL,NULL}'),
	(77, '2027-01-02 16:08:48.109907+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{8,12}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{d9aac554-10e8-0f7d-e336-bb0000000000,NULL}', '{NULL,NULL}'),
	(81, '2027-01-02 16:08:48.147666+00', '{3,1}', '{NULL,9d00fab3-d422-c35b-9bcf-f7b7e1d370a8}', '{10,14}', '{016a24bf-609c-d9a4-48c5-ba7476a67f08,NULL}', '{c8cb2cb6-8ec2-e039-641f-e90000000000,NULL}', '{NULL,NULL}'),
	(84, '2027-01-02 16:08:48.18857+00', '{5}', '{NULL}', '{1}', '{02d253ef-dd9f-8b79-5d33-d90cb7fe0600}', '{6e2af4ed-b582-c01c-71c8-c60000000000}', '{NULL}');
INSERT INTO public.head VALUES
	(true, 84, 2, 10);
INSERT INTO public.holdings VALUES
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 'infinity', '13acc476-f8f7-29c1-d31c-07ae74bdf04f', NULL, NULL, 1, 1, NULL, 2, 'pass'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 'infinity', 'c044d3eb-bd25-d752-daef-a114a71b9339', '2027-01-02 16:08:47.289769+00', '2122-01-26 21:28:47.289769+00', 0, 0, '74e8b8a9-1edb-a241-f0aa-6effd1d3f018', 4, 'season'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '2200-01-01 00:00:00+00', '7b6e5faf-7f06-6e93-86e4-adcef163ea08', '2027-01-02 16:08:47.30992+00', '2200-01-01 00:00:00+00', 0, 0, NULL, 3, 'vip'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', '2026-01-11 00:00:00+00', '2e7fd272-f048-a102-6b41-55df22c53169', '2026-01-01 00:00:00+00', '2026-01-11 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', '2200-01-01 00:00:00+00', 'e9d16e24-9e81-f1d0-b7cb-0d0000000000', '2026-01-11 00:00:00+00', '2026-02-11 00:00:00+00', 0, 0, NULL, 1, 'vip'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', 'infinity', '13acc476-f8f7-29c1-d31c-07ae74bdf04f', NULL, NULL, 1, 0, NULL, 2, 'pass'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', 'infinity', 'c044d3eb-bd25-d752-daef-a114a71b9339', '2026-06-01 00:11:00+00', '2121-06-25 05:31:00+00', 0, 0, '74e8b8a9-1edb-a241-f0aa-6effd1d3f018', 4, 'season'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 'infinity', 'a4f56bed-675f-8388-25ac-095701118bc4', NULL, NULL, 1, 0, NULL, 2, 'no_ads'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 'infinity', '13acc476-f8f7-29c1-d31c-07ae74bdf04f', NULL, NULL, 1, 0, NULL, 2, 'pass'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 'infinity', 'c044d3eb-bd25-d752-daef-a114a71b9339', '2026-06-02 00:00:00+00', '2121-06-26 05:20:00+00', 0, 0, '74e8b8a9-1edb-a241-f0aa-6effd1d3f018', 4, 'season'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2011-01-01 00:00:00+00', '0d7f33e1-5e88-2abf-7950-f30000000000', '2010-01-01 00:00:00+00', '2011-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2012-01-01 00:00:00+00', '603e7c71-2771-1236-3847-440000000000', '2011-01-01 00:00:00+00', '2012-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2013-01-01 00:00:00+00', '2a976f5e-5158-4472-31d2-470000000000', '2012-01-01 00:00:00+00', '2013-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2014-01-01 00:00:00+00', '9c63ab51-8a38-ff73-a7d3-560000000000', '2013-01-01 00:00:00+00', '2014-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2015-01-01 00:00:00+00', '4d668350-ca3c-4e02-a580-a50000000000', '2014-01-01 00:00:00+00', '2015-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2016-01-01 00:00:00+00', '92bc0dff-3878-6e6e-11e5-ed0000000000', '2015-01-01 00:00:00+00', '2016-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2017-01-01 00:00:00+00', 'aa1d652d-db2b-17c0-ff5b-260000000000', '2016-01-01 00:00:00+00', '2017-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2018-01-01 00:00:00+00', 'd9aac554-10e8-0f7d-e336-bb0000000000', '2017-01-01 00:00:00+00', '2018-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2019-01-01 00:00:00+00', '1a963e0c-b97b-eb09-c1d5-f70000000000', '2018-01-01 00:00:00+00', '2019-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2020-01-01 00:00:00+00', 'c8cb2cb6-8ec2-e039-641f-e90000000000', '2019-01-01 00:00:00+00', '2020-01-01 00:00:00+00', 0, 0, NULL, 1, 'basic');
INSERT INTO public.lots VALUES
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '2026-06-01 00:02:00+00', 'acb23bc9-1d0d-54bd-4e3b-640000000000', 150, true, 'gem'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', '2026-01-01 00:00:00+00', '2e7fd272-f048-a102-6b41-55df22c53169', 10, true, 'gem'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', '2027-01-02 16:08:47.830667+00', '374d40b2-13fa-34e2-17a9-140bb023877b', 7, false, 'gem'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', '2026-06-01 00:22:00+00', 'd373f012-08d4-4097-1641-de0000000000', 120, true, 'gem'),
	('e2db19d2-27cf-b376-01f9-46c38b6851fc', '2026-06-01 00:23:00+00', '3df12498-f8f6-780a-2664-610000000000', 120, true, 'gem'),
	('fed03448-d4ea-c955-737e-eb1ba0cda333', '2026-06-01 00:24:00+00', '38406554-1500-1120-4dde-9d0000000000', 120, true, 'gem'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2012-01-01 00:00:00+00', '2a976f5e-5158-4472-31d2-470000000000', 20, true, 'gem'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2013-01-01 00:00:00+00', '9c63ab51-8a38-ff73-a7d3-560000000000', 30, true, 'gem'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2014-01-01 00:00:00+00', '4d668350-ca3c-4e02-a580-a50000000000', 30, true, 'gem'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2015-01-01 00:00:00+00', '92bc0dff-3878-6e6e-11e5-ed0000000000', 30, true, 'gem'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2016-01-01 00:00:00+00', 'aa1d652d-db2b-17c0-ff5b-260000000000', 30, true, 'gem'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2017-01-01 00:00:00+00', 'd9aac554-10e8-0f7d-e336-bb0000000000', 30, true, 'gem'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2018-01-01 00:00:00+00', '1a963e0c-b97b-eb09-c1d5-f70000000000', 30, true, 'gem'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2019-01-01 00:00:00+00', 'c8cb2cb6-8ec2-e039-641f-e90000000000', 30, true, 'gem'),
	('0e08867d-a565-5173-7e54-6c8315e83466', '2026-06-01 00:35:00+00', 'a655226e-38ee-70a3-89fd-060000000000', 999999999999999960, true, 'gem');
INSERT INTO public.names_in_use VALUES
	(false, 'gem'),
	(false, 'gold'),
	(true, 'pack'),
	(true, 'gems'),
	(true, 'pass'),
	(true, 'basic'),
	(true, 'vip'),
	(true, 'no_ads');
INSERT INTO public.passes VALUES
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '2027-01-02 16:08:47.289769+00', 'c628a642-b7f1-0584-69fd-c88f5ce53036', 1, 'pass'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', '2026-06-01 00:11:00+00', 'c20a0126-d5a8-c423-1fbe-340000000000', 1, 'pass'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '2026-06-02 00:00:00+00', 'cbf5fa86-6f6e-bd75-6e2b-a30000000000', 1, 'pass');
INSERT INTO public.purchases VALUES
	('371cb0d2-3337-3861-229e-37acfa48611c', 'acb23bc9-1d0d-54bd-4e3b-640000000000', 'fed03448-d4ea-c955-737e-eb1ba0cda332', 'fed03448-d4ea-c955-737e-eb1ba0cda332', 3, '2026-06-01 00:02:00+00', NULL, NULL, '2026-06-01 00:02:00+00', NULL, 1, 1, 0, false, NULL, NULL, NULL, 'gems', NULL, '{84f9a82e-6f76-4bbc-347e-01ed775ca01b}', '{7002c6f0-197d-4f6f-2e4f-b7ac2799165f}', false, false, NULL, '2026-06-01 00:03:00+00', 1, 3, 2, 5, 4, 1, false, true, true, false, 1, '{84f9a82e-6f76-4bbc-347e-01ed775ca01b,7002c6f0-197d-4f6f-2e4f-b7ac2799165f,32004890-7966-2f3e-518e-b5fac56cc762,c5256bbd-5caf-9adb-1f83-57c8d53e1c3a}', 'acb23bc9-1d0d-54bd-4e3b-640000000000', NULL, NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', NULL, NULL, 'p2', NULL),
	('e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', 'fed03448-d4ea-c955-737e-eb1ba0cda332', 'fed03448-d4ea-c955-737e-eb1ba0cda332', NULL, '2026-06-01 00:01:00+00', NULL, NULL, '2026-06-01 00:01:00+00', 10000000, 1, 1, 0, false, NULL, NULL, NULL, 'pack', 'USD', '{c53dda8a-4771-9b7a-0bfb-8ce2e1bbe7ef}', '{61111ef0-5068-c762-8153-568ef8f3875e}', false, false, NULL, '2026-06-01 00:05:00+00', 1, 1, 0, 4, 4, 1, false, true, true, false, 1, '{c53dda8a-4771-9b7a-0bfb-8ce2e1bbe7ef,99751b8f-47eb-5719-5104-e488cb9dd4e5,61111ef0-5068-c762-8153-568ef8f3875e,54706a79-b4fa-90ee-0c24-b75ab45fdc70}', '38406554-72a7-2ad3-ac5d-ae0000000000', NULL, NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', NULL, NULL, 'p1', NULL),
	('96012a95-670e-6054-1117-5d148cd6ee1e', '2e7fd272-f048-a102-6b41-55df22c53169', 'fa73b451-489b-2b37-0701-1e9dbea812f2', 'fa73b451-489b-2b37-0701-1e9dbea812f2', NULL, '2026-01-01 00:00:00+00', '2026-01-31 00:00:00+00', NULL, '2026-01-01 00:00:00+00', NULL, 2, 1, 0, false, 'o1', 'base', 'GPA.1', 'basic', NULL, '{fc844f73-a730-b98b-9fb5-f297bd1c4adb}', NULL, false, true, '2026-01-11 00:00:00+00', NULL, 0, 1, 1, 2, 1, 1, false, false, true, true, 2, '{fc844f73-a730-b98b-9fb5-f297bd1c4adb}', '2e7fd272-f048-a102-6b41-55df22c53169', NULL, NULL, 'fa73b451-489b-2b37-0701-1e9dbea812f2', NULL, NULL, 'old', '{77b51466-207c-f0d6-a19e-ee170a7b1f0c}'),
	('77b51466-207c-f0d6-a19e-ee170a7b1f0c', 'e9d16e24-9e81-f1d0-b7cb-0d0000000000', 'fa73b451-489b-2b37-0701-1e9dbea812f2', NULL, NULL, '2026-01-11 00:00:00+00', '2026-02-11 00:00:00+00', '2200-01-01 00:00:00+00', '2026-01-11 00:00:00+00', NULL, 2, 1, 0, false, 'o2', NULL, NULL, 'vip', NULL, '{7bf09509-dd9e-e4cd-9dd0-4822ce544ded}', NULL, false, false, NULL, NULL, 0, 1, 1, 1, 1, 1, false, false, false, true, 2, '{7bf09509-dd9e-e4cd-9dd0-4822ce544ded}', 'e9d16e24-9e81-f1d0-b7cb-0d0000000000', NULL, NULL, 'fa73b451-489b-2b37-0701-1e9dbea812f2', '96012a95-670e-6054-1117-5d148cd6ee1e', '7bf09509-dd9e-e4cd-9dd0-4822ce544ded', 'new', NULL),
	('b240654b-6559-91d5-952d-a9f561e51128', 'c20a0126-d5a8-c423-1fbe-340000000000', 'fa73b451-489b-2b37-0701-1e9dbea812f2', 'fa73b451-489b-2b37-0701-1e9dbea812f2', NULL, '2026-06-01 00:11:00+00', NULL, NULL, '2026-06-01 00:11:00+00', NULL, 2, 1, 0, false, NULL, NULL, NULL, 'pass', NULL, '{b310e228-54ef-20f8-cf64-d4734dc0616a}', NULL, false, false, NULL, NULL, 0, 1, 1, 1, 1, 1, false, false, true, false, 1, '{b310e228-54ef-20f8-cf64-d4734dc0616a}', 'c20a0126-d5a8-c423-1fbe-340000000000', NULL, NULL, 'fa73b451-489b-2b37-0701-1e9dbea812f2', NULL, NULL, 'p3', NULL),
	('2ece107d-4e39-76ec-be52-be28b9bfb20c', '6ef40a45-d7dc-62cc-ff11-0b0000000000', 'fa73b451-489b-2b37-0701-1e9dbea812f2', 'fa73b451-489b-2b37-0701-1e9dbea812f2', NULL, '2026-06-01 00:12:00+00', NULL, NULL, '2026-06-01 00:12:00+00', NULL, 2, 1, 0, true, NULL, NULL, NULL, 'no_ads', NULL, '{dc2cc082-c569-34bd-9f8c-5699eb967a7b,19138930-c423-0312-5317-e33a5e2894c2}', NULL, true, false, NULL, NULL, 0, 1, 1, 2, 2, 1, false, false, true, false, 1, '{dc2cc082-c569-34bd-9f8c-5699eb967a7b,19138930-c423-0312-5317-e33a5e2894c2}', '6ef40a45-d7dc-62cc-ff11-0b0000000000', NULL, NULL, 'fa73b451-489b-2b37-0701-1e9dbea812f2', NULL, NULL, 'p4', NULL),
	('f208e4bf-838f-e502-7492-90aa277d7c40', '1c216e06-8b7e-c705-210b-530000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2026-06-01 00:14:00+00', NULL, NULL, '2026-06-01 00:14:00+00', NULL, 2, 1, 0, false, NULL, NULL, NULL, 'gems', NULL, '{7dabdfb8-0e2c-39d9-cd3a-5daf5d66f57b}', '{e44dd328-853f-18ce-d7df-92f3c0dab25e,4cb03a2f-768a-1263-e936-90404396cada}', false, false, NULL, '2026-06-01 00:16:00+00', 1, 1, 0, 3, 3, 1, false, false, true, false, 1, '{7dabdfb8-0e2c-39d9-cd3a-5daf5d66f57b,4cb03a2f-768a-1263-e936-90404396cada,e44dd328-853f-18ce-d7df-92f3c0dab25e}', '1c216e06-8b7e-c705-210b-530000000000', NULL, NULL, '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, NULL, 'p5', NULL),
	('813ae804-cabf-5ac9-6a46-18442f1836a4', '776e1b4e-550c-e6a0-7599-930000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, NULL, '2026-06-01 00:17:00+00', NULL, NULL, '2026-06-01 00:17:00+00', NULL, 2, 1, 0, false, NULL, NULL, NULL, 'no_ads', NULL, '{58c58b9b-00e1-13c5-a86a-c80623d239b8}', NULL, false, false, NULL, NULL, 0, 1, 1, 2, 1, 1, false, false, false, false, 1, '{58c58b9b-00e1-13c5-a86a-c80623d239b8}', '776e1b4e-550c-e6a0-7599-930000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, NULL, 'p6', NULL),
	('f09e6228-135f-a17e-3681-1c8681acdf42', '6fb96e52-00ec-20e0-6c4b-ce0000000000', NULL, NULL, NULL, '2026-06-01 00:18:00+00', NULL, NULL, NULL, NULL, 0, 1, 1, false, NULL, NULL, NULL, 'gems', NULL, '{887a48e3-5808-8dab-5860-f7837b6d849a}', NULL, false, false, NULL, NULL, 0, 1, 1, 1, 1, 1, false, false, false, false, 1, '{887a48e3-5808-8dab-5860-f7837b6d849a}', '6fb96e52-00ec-20e0-6c4b-ce0000000000', NULL, NULL, NULL, NULL, NULL, 'p7', NULL),
	('1b40b3c4-d114-542a-30a7-14f1343e3968', '91068251-711b-19fe-114f-040000000000', 'fed03448-d4ea-c955-737e-eb1ba0cda332', 'fed03448-d4ea-c955-737e-eb1ba0cda332', NULL, '2026-06-01 00:19:00+00', NULL, NULL, NULL, NULL, 0, 1, 2, false, NULL, NULL, NULL, 'later', NULL, '{8d5d2ad6-84ac-8644-237f-48e8fa63b210}', NULL, false, false, NULL, NULL, 0, 1, 1, 1, 1, 1, false, false, true, false, 1, '{8d5d2ad6-84ac-8644-237f-48e8fa63b210}', '91068251-711b-19fe-114f-040000000000', NULL, NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', NULL, NULL, 'p8', NULL),
	('3bcda691-eaf2-23f7-8434-06f00d069c80', '3df12498-f8f6-780a-2664-610000000000', 'e2db19d2-27cf-b376-01f9-46c38b6851fc', 'e2db19d2-27cf-b376-01f9-46c38b6851fc', NULL, '2026-06-01 00:23:00+00', NULL, NULL, '2026-06-01 00:23:00+00', NULL, 2, 1, 0, false, NULL, NULL, NULL, 'gems', NULL, '{a3ebd9eb-b397-323e-8f57-969cf3dc87e0}', NULL, false, false, NULL, NULL, 0, 1, 1, 2, 1, 1, false, false, true, false, 1, '{a3ebd9eb-b397-323e-8f57-969cf3dc87e0}', '3df12498-f8f6-780a-2664-610000000000', NULL, NULL, 'e2db19d2-27cf-b376-01f9-46c38b6851fc', NULL, NULL, 'p11', NULL),
	('dad687ee-58fb-e224-abca-0c9cc37e44b4', 'cbf5fa86-6f6e-bd75-6e2b-a30000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, NULL, '2026-06-02 00:00:00+00', NULL, NULL, '2026-06-02 00:00:00+00', NULL, 2, 1, 0, false, NULL, NULL, NULL, 'pass', NULL, '{cec224ea-379d-f60d-4aec-a639b8a66f6f}', NULL, false, false, NULL, NULL, 0, 1, 1, 1, 1, 1, false, false, false, false, 1, '{cec224ea-379d-f60d-4aec-a639b8a66f6f}', 'cbf5fa86-6f6e-bd75-6e2b-a30000000000', NULL, '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, NULL, 'p12', NULL),
	('02d253ef-dd9f-8b79-5d33-d90cb7fe0600', '6e2af4ed-b582-c01c-71c8-c60000000000', '0e08867d-a565-5173-7e54-6c8315e83466', '0e08867d-a565-5173-7e54-6c8315e83466', NULL, '2026-06-01 00:36:00+00', NULL, NULL, NULL, NULL, 0, 1, 4, false, NULL, NULL, NULL, 'gems', NULL, '{6bf8a0d3-b156-ef89-a42f-c7400e32076b}', NULL, false, false, NULL, NULL, 0, 1, 1, 1, 1, 1, false, false, true, false, 1, '{6bf8a0d3-b156-ef89-a42f-c7400e32076b}', '6e2af4ed-b582-c01c-71c8-c60000000000', NULL, NULL, '0e08867d-a565-5173-7e54-6c8315e83466', NULL, NULL, 'p14', NULL),
	('cdc68ab9-2082-7b9a-172b-2735f1561a16', 'cc9eda72-15d1-7488-bd39-890000000000', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 1, 0, false, NULL, NULL, NULL, NULL, NULL, NULL, '{58fdcd4a-9785-2dd9-ffdb-ec2ae1f7724f}', false, false, NULL, '2026-06-01 00:20:00+00', 0, 1, 0, 1, 1, 0, false, false, false, false, 1, '{58fdcd4a-9785-2dd9-ffdb-ec2ae1f7724f}', NULL, NULL, NULL, NULL, NULL, NULL, 'p9', NULL),
	('31271b1f-a0da-d75d-da55-0a2b007a3cca', 'd373f012-08d4-4097-1641-de0000000000', 'fa73b451-489b-2b37-0701-1e9dbea812f2', '1be8ccd3-f3a7-b220-2acb-512f84495f38', NULL, '2026-06-01 00:22:00+00', NULL, NULL, '2026-06-01 00:22:00+00', NULL, 2, 1, 0, false, NULL, NULL, NULL, 'gems', NULL, '{fd691661-2bfb-303f-eb29-2b1f5b2ae131}', NULL, false, false, NULL, NULL, 0, 1, 1, 2, 1, 1, false, false, true, false, 1, '{fd691661-2bfb-303f-eb29-2b1f5b2ae131}', 'd373f012-08d4-4097-1641-de0000000000', NULL, NULL, '1be8ccd3-f3a7-b220-2acb-512f84495f38', NULL, NULL, 'p10', NULL),
	('02a27390-a0aa-1cfb-d23e-dfbea0d89c01', '38406554-1500-1120-4dde-9d0000000000', 'fed03448-d4ea-c955-737e-eb1ba0cda333', 'fed03448-d4ea-c955-737e-eb1ba0cda333', NULL, '2026-06-01 00:24:00+00', NULL, NULL, '2026-06-01 00:24:00+00', NULL, 2, 2, 0, false, NULL, NULL, NULL, 'gems', NULL, '{4c7caf37-b6f4-564d-f829-931657a8d03c}', NULL, false, false, NULL, NULL, 0, 1, 1, 1, 1, 1, false, false, true, false, 1, '{4c7caf37-b6f4-564d-f829-931657a8d03c}', '38406554-1500-1120-4dde-9d0000000000', NULL, NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda333', NULL, NULL, 'p1', NULL),
	('016a24bf-609c-d9a4-48c5-ba7476a67f08', '0d7f33e1-5e88-2abf-7950-f30000000000', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, '2010-01-01 00:00:00+00', '2011-01-01 00:00:00+00', NULL, '2010-01-01 00:00:00+00', NULL, 2, 1, 0, false, 't0', NULL, NULL, 'basic', NULL, '{29bd1569-82cf-f7e0-e419-3258f457c4d8}', NULL, false, false, NULL, NULL, 0, 1, 1, 10, 10, 10, true, false, true, false, 1, '{29bd1569-82cf-f7e0-e419-3258f457c4d8,d3df280d-e21d-830a-300d-83f213606294,59f851f8-28c9-0d0f-a00b-38599ba5ac80,0a07bf9b-3bb3-97b0-72e2-68258a284260,60415e12-0df4-8b4d-e36d-36661053813d,948a5c2c-b10c-d54c-4e80-efbf8aa27212,8228f9ee-0b6d-1ddb-06dd-70e6cf8f2a78,7609a809-2b92-562b-8da4-85de2cc331c5}', '0d7f33e1-5e88-2abf-7950-f30000000000', NULL, NULL, '9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', NULL, NULL, 'sub', NULL),
	('a4cac33b-d8bd-9cd8-cbeb-90bd0ce23d70', 'a655226e-38ee-70a3-89fd-060000000000', '0e08867d-a565-5173-7e54-6c8315e83466', '0e08867d-a565-5173-7e54-6c8315e83466', 8333333333333333, '2026-06-01 00:35:00+00', NULL, NULL, '2026-06-01 00:35:00+00', NULL, 2, 1, 0, false, NULL, NULL, NULL, 'gems', NULL, '{465beae8-b47f-d36b-4531-1e6d2b5e2f9b}', NULL, false, false, NULL, NULL, 0, 1, 8333333333333333, 1, 1, 1, false, false, true, false, 1, '{465beae8-b47f-d36b-4531-1e6d2b5e2f9b}', 'a655226e-38ee-70a3-89fd-060000000000', NULL, NULL, '0e08867d-a565-5173-7e54-6c8315e83466', NULL, NULL, 'p13', NULL);
INSERT INTO public.refund_requests VALUES
	('e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', '99751b8f-47eb-5719-5104-e488cb9dd4e5', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', '2026-06-01 00:04:00+00', '2026-06-01 12:04:00+00', 1, 4, false),
	('371cb0d2-3337-3861-229e-37acfa48611c', 'acb23bc9-1d0d-54bd-4e3b-640000000000', '32004890-7966-2f3e-518e-b5fac56cc762', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', '2026-06-01 00:06:00+00', '2200-01-01 00:00:00+00', 1, 2, true),
	('371cb0d2-3337-3861-229e-37acfa48611c', 'acb23bc9-1d0d-54bd-4e3b-640000000000', 'c5256bbd-5caf-9adb-1f83-57c8d53e1c3a', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', '2026-06-01 00:07:00+00', '2201-01-01 00:00:00+00', 1, 1, false),
	('e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', '54706a79-b4fa-90ee-0c24-b75ab45fdc70', NULL, 'fed03448-d4ea-c955-737e-eb1ba0cda332', '2026-06-01 00:08:00+00', '2026-06-01 12:08:00+00', 1, 1, false);
INSERT INTO public.requests VALUES
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 'd601119a-63e7-e12c-0ba5-6111fb3228dd', '8c258cbc-bc3c-5ae8-30dc-ea6c8518e50d', '2027-01-02 16:08:47.191496+00', 0, 0, 0, 0, 0, 'g1', 'welcome', NULL, NULL, '{gem}', '{20}', '\x0a0f0a0367656d108e02180020fa0128140a100a04676f6c6410f403180020f4032800'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '083814a5-e41c-47b0-efb0-4425cf24053a', '8949b60c-ea53-db92-06d3-3202bf95c358', '2027-01-02 16:08:47.209715+00', 6, 2, 0, 0, 1, 's1', 'sword', NULL, NULL, '{gem,gold}', '{-60,-400}', '\x0a0f0a0367656d10d201180020d20128000a0e0a04676f6c641064180020642800'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '5e2cb2d8-66ec-757c-a06c-eddce22c0c7b', 'd9fbd8cf-bf05-a7ee-4d26-39fdc2629fc8', '2027-01-02 16:08:47.230293+00', 0, 0, 0, 9, 0, 's2', NULL, NULL, NULL, NULL, NULL, '\x494e53554646494349454e545f46554e44533a20616d6f756e74732061736b7320666f722039393939202267656d2220616e642032313020697320617661696c61626c653b206166746572206120746f702d75702c2074727920616761696e20756e6465722061206e657720726571756573745f6964'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '79292e17-b04e-6cff-e61f-76fcee7fa5fe', 'ecf3ad95-6c16-ae23-35b9-665790019f6c', '2027-01-02 16:08:47.249477+00', 8, 1, 0, 0, 2, 's3', NULL, NULL, NULL, '{gem}', '{-5}', '\x0a0f0a0367656d10cd01180020cd0128000a0e0a04676f6c641064180020642800'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '6c021e04-6bd9-f329-95be-54cb2cac7e14', '7aa6efa9-ea91-b10a-ce99-94cc58b4e529', '2027-01-02 16:08:47.269556+00', 0, 0, 0, 0, 0, 'r3', NULL, NULL, NULL, '{gem}', '{5}', '\x0a0f0a0367656d10d201180020d20128000a0e0a04676f6c641064180020642800'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', 'c628a642-b7f1-0584-69fd-c88f5ce53036', '457336f6-8356-ba12-0565-6edf04316108', '2027-01-02 16:08:47.289769+00', 10, 1, 1, 0, 1, 'x1', NULL, NULL, 'pass', '{gem}', '{-10}', '\x0a0f0a0367656d10c801180020c80128000a0e0a04676f6c641064180020642800'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '7b6e5faf-7f06-6e93-86e4-adcef163ea08', '812c81c7-3f0e-97c9-23c6-b668884dc815', '2027-01-02 16:08:47.30992+00', 0, 0, 0, 0, 0, 'promo', NULL, NULL, NULL, NULL, NULL, '\x0a060880b2f8841b'),
	('c18a8ff5-02ed-2bd7-77be-247c9a1c8da0', '9c358f7a-af8c-16ea-052a-e3a7b4416622', '36d9d6f5-ab98-bcfe-1676-2ac95a873e9b', '2027-01-02 16:08:47.328046+00', 0, 0, 0, 0, 3, 'pay', NULL, NULL, NULL, '{USD}', '{2000000}', '\x0a140a0355534410c0843d18c08db70120002880897a'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 'eed21f5d-b500-34d5-e388-34726eef304a', '7552c7fc-eed4-d679-79e4-081dc9fed752', '2027-01-02 16:08:47.620289+00', 2, 1, 0, 0, 1, 's', NULL, NULL, NULL, '{gem}', '{-100}', '\x0a0d0a0367656d10141800201428000a0e0a04676f6c641000180020002800'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 'a7dc76c3-2ae7-c14c-1476-121315febea1', 'e52bd7bd-2567-86d9-171f-72d0b9e433cb', '2027-01-02 16:08:47.659139+00', 0, 0, 0, 0, 0, 'f', 'goodwill', NULL, NULL, NULL, NULL, '\x0a0d0a0367656d10001846200028000a0e0a04676f6c641000180020002800'),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '97d718be-a6a5-1e5c-d481-75a0e45aa26d', 'a001aae7-b312-3a8d-e041-9c3048299b95', '2027-01-02 16:08:47.717629+00', 0, 0, 0, 0, 0, 'a', NULL, NULL, NULL, NULL, NULL, NULL),
	('1be8ccd3-f3a7-b220-2acb-512f84495f38', '374d40b2-13fa-34e2-17a9-140bb023877b', 'b0002cb4-b36e-efed-ef6b-0e7539c12fe7', '2027-01-02 16:08:47.830667+00', 0, 0, 0, 0, 0, 'g', NULL, NULL, NULL, '{gem}', '{7}', '\x0a0d0a0367656d107f1800207828070a0e0a04676f6c641000180020002800'),
	('1be8ccd3-f3a7-b220-2acb-512f84495f38', 'e6d5cc84-6a70-45d3-9168-87e044807b7f', '28088cca-0e4a-8536-895d-376708500bad', '2027-01-02 16:08:47.850151+00', 0, 0, 0, 0, 0, 'm', NULL, NULL, NULL, '{gem}', '{-7}', '\x0a0f0a0367656d108901180020820128070a0e0a04676f6c641000180020002800'),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', 'e6d5cc84-6a70-45d3-9168-87e044807b7f', NULL, '2027-01-02 16:08:47.850151+00', 0, 0, 0, 0, 0, NULL, NULL, NULL, NULL, '{gem}', '{7}', NULL);
INSERT INTO public.schema_migrations VALUES
	(1, '2027-01-02 16:08:47.003872+00');
INSERT INTO public.shortfalls VALUES
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '38406554-72a7-2ad3-ac5d-ae0000000000', 0, 0, 'gem', '{acb23bc9-1d0d-54bd-4e3b-640000000000}', '{1780272120000000}', '{t}', '{50}'),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '38406554-72a7-2ad3-ac5d-ae0000000000', 0, 400, 'gold', NULL, NULL, NULL, NULL),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '1c216e06-8b7e-c705-210b-530000000000', 0, 30, 'gem', '{0d7f33e1-5e88-2abf-7950-f30000000000,603e7c71-2771-1236-3847-440000000000,2a976f5e-5158-4472-31d2-470000000000}', '{1262304000000000,1293840000000000,1325376000000000}', '{t,t,t}', '{30,30,10}');
INSERT INTO public.tasks VALUES
	('99751b8f-47eb-5719-5104-e488cb9dd4e5', 1, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', '99751b8f-47eb-5719-5104-e488cb9dd4e5', NULL, 0, 1, 1, 1, false, 'game'),
	('32004890-7966-2f3e-518e-b5fac56cc762', 3, '371cb0d2-3337-3861-229e-37acfa48611c', 'acb23bc9-1d0d-54bd-4e3b-640000000000', '32004890-7966-2f3e-518e-b5fac56cc762', NULL, 1, 1, 1, 1, true, 'game'),
	('c5256bbd-5caf-9adb-1f83-57c8d53e1c3a', 1, '371cb0d2-3337-3861-229e-37acfa48611c', 'acb23bc9-1d0d-54bd-4e3b-640000000000', 'c5256bbd-5caf-9adb-1f83-57c8d53e1c3a', '2027-01-02 16:08:47.463739+00', 0, 1, 1, 1, false, 'game'),
	('54706a79-b4fa-90ee-0c24-b75ab45fdc70', 1, 'e99a73ee-c70d-2708-33bd-ec0a87acda9a', '38406554-72a7-2ad3-ac5d-ae0000000000', '54706a79-b4fa-90ee-0c24-b75ab45fdc70', NULL, 0, 1, 1, 1, false, 'game'),
	('96012a95-670e-6054-1117-5d148cd6ee1e', 1, '96012a95-670e-6054-1117-5d148cd6ee1e', '2e7fd272-f048-a102-6b41-55df22c53169', NULL, '2027-01-02 16:08:47.501113+00', 0, 2, 2, 1, false, 'game'),
	('77b51466-207c-f0d6-a19e-ee170a7b1f0c', 1, '77b51466-207c-f0d6-a19e-ee170a7b1f0c', 'e9d16e24-9e81-f1d0-b7cb-0d0000000000', NULL, '2027-01-02 16:08:47.519561+00', 0, 2, 2, 1, false, 'game');
INSERT INTO public.ties VALUES
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', '813ae804-cabf-5ac9-6a46-18442f1836a4', 1),
	('fed03448-d4ea-c955-737e-eb1ba0cda332', '7eac4da3-5e1e-56ad-08e6-d087cb95aa52', 2),
	('1be8ccd3-f3a7-b220-2acb-512f84495f38', '31271b1f-a0da-d75d-da55-0a2b007a3cca', 1),
	('fa73b451-489b-2b37-0701-1e9dbea812f2', '1be8ccd3-f3a7-b220-2acb-512f84495f38', 3),
	('9d00fab3-d422-c35b-9bcf-f7b7e1d370a8', 'dad687ee-58fb-e224-abca-0c9cc37e44b4', 1),
	('0e08867d-a565-5173-7e54-6c8315e83466', '02d253ef-dd9f-8b79-5d33-d90cb7fe0600', 4);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (account_key);
ALTER TABLE ONLY public.catalogs
    ADD CONSTRAINT catalogs_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.earning_entries
    ADD CONSTRAINT earning_entries_pkey PRIMARY KEY (account_key, number);
ALTER TABLE ONLY public.earnings
    ADD CONSTRAINT earnings_pkey PRIMARY KEY (account_key, currency);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (account_key, number);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (event_key);
ALTER TABLE ONLY public.extra_transactions
    ADD CONSTRAINT extra_transactions_pkey PRIMARY KEY (transaction_key, purchase_key);
ALTER TABLE ONLY public.feed
    ADD CONSTRAINT feed_pkey PRIMARY KEY (last_position);
ALTER TABLE ONLY public.head
    ADD CONSTRAINT head_pkey PRIMARY KEY (one);
ALTER TABLE ONLY public.holdings
    ADD CONSTRAINT holdings_pkey PRIMARY KEY (account_key, until_time, source_key);
ALTER TABLE ONLY public.lots
    ADD CONSTRAINT lots_pkey PRIMARY KEY (account_key, currency, paid, lot_time, source_key);
ALTER TABLE ONLY public.names_in_use
    ADD CONSTRAINT names_in_use_pkey PRIMARY KEY (is_product, name);
ALTER TABLE ONLY public.passes
    ADD CONSTRAINT passes_pkey PRIMARY KEY (account_key, start_time, source_key);
ALTER TABLE ONLY public.purchases
    ADD CONSTRAINT purchases_pkey PRIMARY KEY (purchase_key);
ALTER TABLE ONLY public.refund_requests
    ADD CONSTRAINT refund_requests_pkey PRIMARY KEY (purchase_key, transaction_key, event_key);
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (account_key, request_key);
ALTER TABLE ONLY public.schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.shortfalls
    ADD CONSTRAINT shortfalls_pkey PRIMARY KEY (account_key, currency, source_key);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (task_key);
ALTER TABLE ONLY public.ties
    ADD CONSTRAINT ties_pkey PRIMARY KEY (account_key, kind, other_key);
CREATE INDEX earning_entries_by_transaction ON public.earning_entries USING btree (transaction_key);
CREATE INDEX events_by_purchase ON public.events USING btree (purchase_key, ordinal) WHERE (ordinal > 8);
CREATE INDEX extra_transactions_by_order ON public.extra_transactions USING btree ("left"(order_id, 200)) WHERE (order_id IS NOT NULL);
CREATE INDEX extra_transactions_by_owner ON public.extra_transactions USING btree (owner_key, start_time, transaction_key) WHERE (owner_key IS NOT NULL);
CREATE INDEX extra_transactions_in_order ON public.extra_transactions USING btree (purchase_key, start_time) WHERE (start_time IS NOT NULL);
CREATE INDEX extra_transactions_parked ON public.extra_transactions USING btree (environment, purchase_key, transaction_key) WHERE (waits_for <> 0);
CREATE INDEX purchases_by_order ON public.purchases USING btree ("left"(order_id, 200)) WHERE (order_id <> purchase_id);
CREATE INDEX purchases_by_owner ON public.purchases USING btree (owner_key, start_time, transaction_key) WHERE (owner_key IS NOT NULL);
CREATE INDEX purchases_by_transaction ON public.purchases USING btree (transaction_key) WHERE (transaction_id IS NOT NULL);
CREATE INDEX purchases_parked ON public.purchases USING btree (environment, purchase_key, transaction_key) WHERE (waits_for <> 0);
CREATE INDEX refund_requests_by_account ON public.refund_requests USING btree (account_key, state, respond_by_time, event_key);
CREATE INDEX refund_requests_by_deadline ON public.refund_requests USING btree (environment, state, respond_by_time, event_key);
CREATE INDEX shortfalls_owed ON public.shortfalls USING btree (account_key, currency, source_key) WHERE (owed > 0);
CREATE INDEX tasks_on_offer ON public.tasks USING btree (store, app_id, environment, offer_time) WHERE (offer_time IS NOT NULL);
