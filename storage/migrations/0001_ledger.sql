-- Keys are the first 128 bits of a SHA-256 of the ids. Enums are the numbers in protos/entitled/v1/ and
-- storage/records/. Empty text and empty lists are NULL. Every unique key includes its table's shard key.

-- Rows travel as one array a column. Only an array of a domain can hold lists of different lengths.
CREATE DOMAIN bigint_list AS bigint[];
CREATE DOMAIN boolean_list AS boolean[];
CREATE DOMAIN text_list AS text[];
CREATE DOMAIN uuid_list AS uuid[];

CREATE TABLE head (
  one boolean PRIMARY KEY CHECK (one),
  feed_position bigint NOT NULL,
  catalog_version bigint NOT NULL,
  names_revision bigint NOT NULL
);
INSERT INTO head VALUES (true, 0, 0, 0);

CREATE TABLE catalogs (
  version bigint PRIMARY KEY,
  digest uuid NOT NULL,
  content text NOT NULL,
  create_time timestamptz NOT NULL,
  caller text
);

CREATE TABLE names_in_use (
  is_product boolean,
  name text COLLATE "C",
  PRIMARY KEY (is_product, name)
);

-- The arrays run in parallel, with one element a change.
CREATE TABLE feed (
  last_position bigint PRIMARY KEY,
  create_time timestamptz NOT NULL,
  kinds smallint[] NOT NULL,
  account_keys uuid[] NOT NULL,
  numbers bigint[] NOT NULL,
  purchase_keys uuid[] NOT NULL,
  transaction_keys uuid[] NOT NULL,
  other_keys uuid[] NOT NULL
) WITH (toast_tuple_target = 8160);
-- Hashes don't compress, and ANALYZE would spend seconds on statistics of them that nothing uses.
ALTER TABLE feed
  ALTER kinds SET STORAGE EXTERNAL, ALTER kinds SET STATISTICS 0,
  ALTER account_keys SET STORAGE EXTERNAL, ALTER account_keys SET STATISTICS 0,
  ALTER numbers SET STORAGE EXTERNAL, ALTER numbers SET STATISTICS 0,
  ALTER purchase_keys SET STORAGE EXTERNAL, ALTER purchase_keys SET STATISTICS 0,
  ALTER transaction_keys SET STORAGE EXTERNAL, ALTER transaction_keys SET STATISTICS 0,
  ALTER other_keys SET STORAGE EXTERNAL, ALTER other_keys SET STATISTICS 0;

CREATE TABLE events (
  event_key uuid PRIMARY KEY,
  purchase_key uuid,
  account_key uuid,
  ordinal bigint NOT NULL,
  event_time timestamptz NOT NULL,
  receive_time timestamptz NOT NULL,
  quantity bigint,
  start_time timestamptz,
  expire_time timestamptz,
  grace_expire_time timestamptz,
  price_micros bigint,
  refunded_quantity bigint,
  refunded_milli_percent bigint,
  respond_by_time timestamptz,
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
) WITH (toast_tuple_target = 4000);
-- Few purchases have more events than the eight that purchases.first_event_keys finds.
CREATE INDEX events_by_purchase ON events (purchase_key, ordinal) WHERE ordinal > 8;
-- Signed payloads are base64, which PostgreSQL's compression gives up on slowly.
ALTER TABLE events ALTER raw_payload SET STORAGE EXTERNAL;

-- Most purchases have one transaction. So the first to arrive is kept in its purchase's row, which spares it a
-- row, an index entry and a lookup. The view `transactions` shows them all.
CREATE TABLE extra_transactions (
  purchase_key uuid NOT NULL,
  transaction_key uuid,
  owner_key uuid,
  named_account_key uuid,
  quantity bigint,
  start_time timestamptz,
  expire_time timestamptz,
  grace_expire_time timestamptz,
  lot_time timestamptz,
  price_micros bigint,
  catalog_version bigint NOT NULL,
  environment smallint NOT NULL,
  waits_for smallint NOT NULL,
  access_only boolean NOT NULL,
  transaction_id text COLLATE "C",
  item_id text,
  order_id text COLLATE "C",
  product_id text,
  price_currency text,
  term_event_keys uuid[],
  refund_event_keys uuid[],
  revoked boolean NOT NULL,
  cut_refunds boolean NOT NULL,
  cut_time timestamptz,
  settled_time timestamptz,
  refunded_part bigint NOT NULL,
  refunded_whole bigint NOT NULL,
  access_units bigint NOT NULL
) WITH (fillfactor = 90);

-- An update logs only the bytes from its first change to its last, so the columns that change stand together.
CREATE TABLE purchases (
  LIKE extra_transactions,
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
  replaced_by_keys uuid[],
  PRIMARY KEY (purchase_key)
) WITH (fillfactor = 90);

ALTER TABLE extra_transactions ADD PRIMARY KEY (transaction_key, purchase_key);
CREATE INDEX extra_transactions_in_order ON extra_transactions (purchase_key, start_time) WHERE start_time IS NOT NULL;

-- The condition leaves out purchases with no transaction. Inside the union it would keep joins and sorts from
-- using the indexes, and on a key it would invite a scan of a whole index.
CREATE VIEW transactions AS
SELECT * FROM (
  SELECT * FROM extra_transactions
  UNION ALL
  SELECT purchase_key, transaction_key, owner_key, named_account_key, quantity, start_time, expire_time,
         grace_expire_time, lot_time, price_micros, catalog_version, environment, waits_for, access_only,
         transaction_id, item_id, order_id, product_id, price_currency, term_event_keys, refund_event_keys, revoked,
         cut_refunds, cut_time, settled_time, refunded_part, refunded_whole, access_units
  FROM purchases
) both_kinds WHERE environment <> 0;

CREATE INDEX purchases_by_owner ON purchases (owner_key, start_time, transaction_key) WHERE owner_key IS NOT NULL;
CREATE INDEX extra_transactions_by_owner ON extra_transactions (owner_key, start_time, transaction_key)
  WHERE owner_key IS NOT NULL;
CREATE INDEX purchases_parked ON purchases (environment, purchase_key, transaction_key) WHERE waits_for <> 0;
CREATE INDEX extra_transactions_parked ON extra_transactions (environment, purchase_key, transaction_key)
  WHERE waits_for <> 0;
-- A transaction's key starts with a hash of its id alone, so this and the primary key above find it by id.
CREATE INDEX purchases_by_transaction ON purchases (transaction_key) WHERE transaction_id IS NOT NULL;
-- A whole id may not fit in an index entry. Apple's first order has its purchase's id, which the key finds.
CREATE INDEX purchases_by_order ON purchases (left(order_id, 200)) WHERE order_id <> purchase_id;
CREATE INDEX extra_transactions_by_order ON extra_transactions (left(order_id, 200)) WHERE order_id IS NOT NULL;

CREATE TABLE refund_requests (
  purchase_key uuid,
  transaction_key uuid,
  event_key uuid,
  named_account_key uuid,
  account_key uuid,
  event_time timestamptz NOT NULL,
  respond_by_time timestamptz NOT NULL,
  environment smallint NOT NULL,
  state smallint NOT NULL,
  answered boolean NOT NULL,
  PRIMARY KEY (purchase_key, transaction_key, event_key)
);
CREATE INDEX refund_requests_by_deadline ON refund_requests (environment, state, respond_by_time, event_key);
CREATE INDEX refund_requests_by_account ON refund_requests (account_key, state, respond_by_time, event_key);

CREATE TABLE tasks (
  task_key uuid PRIMARY KEY,
  version bigint NOT NULL,
  purchase_key uuid NOT NULL,
  transaction_key uuid NOT NULL,
  event_key uuid,
  offer_time timestamptz,
  attempts bigint NOT NULL,
  kind smallint NOT NULL,
  store smallint NOT NULL,
  environment smallint NOT NULL,
  finished boolean NOT NULL,
  app_id text COLLATE "C" NOT NULL
);
CREATE INDEX tasks_on_offer ON tasks (store, app_id, environment, offer_time) WHERE offer_time IS NOT NULL;

-- An account's balances are in its own row, so that one lookup reads them all as of one moment.
CREATE TABLE accounts (
  account_key uuid PRIMARY KEY,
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
  CONSTRAINT nothing_is_negative CHECK (0 <= ALL (paid) AND 0 <= ALL (free) AND 0 <= ALL (debt))
) WITH (fillfactor = 70);

CREATE VIEW balances AS
SELECT a.account_key, a.account_id,
       CASE get_byte(uuid_send(a.account_key), 15) % 2 WHEN 0 THEN 'PRODUCTION' ELSE 'SANDBOX' END AS environment,
       b.currency, b.paid + b.free AS available, b.debt, b.paid, b.free
FROM accounts a, unnest(a.currencies, a.paid, a.free, a.debt) b (currency, paid, free, debt);

CREATE TABLE entries (
  account_key uuid,
  number bigint,
  delta bigint NOT NULL,
  balance_after bigint NOT NULL,
  create_time timestamptz NOT NULL,
  event_key uuid,
  requester_key uuid,
  request_key uuid,
  purchase_key uuid,
  transaction_key uuid,
  kind smallint NOT NULL,
  currency text COLLATE "C" NOT NULL,
  caller text,
  draw_sources uuid[],
  draw_unix_micros bigint[],
  draw_paid boolean[],
  draw_amounts bigint[],
  PRIMARY KEY (account_key, number)
);

-- A paid lot's source_key is its transaction's key, and a free lot's its request's.
CREATE TABLE lots (
  account_key uuid,
  lot_time timestamptz,
  source_key uuid,
  remaining bigint NOT NULL CHECK (remaining > 0),
  paid boolean,
  currency text COLLATE "C",
  PRIMARY KEY (account_key, currency, paid, lot_time, source_key)
) WITH (fillfactor = 90);

CREATE TABLE shortfalls (
  account_key uuid,
  source_key uuid,
  owed bigint NOT NULL CHECK (owed >= 0),
  written_off bigint NOT NULL CHECK (written_off >= 0),
  currency text COLLATE "C",
  draw_sources uuid[],
  draw_unix_micros bigint[],
  draw_paid boolean[],
  draw_amounts bigint[],
  PRIMARY KEY (account_key, currency, source_key)
);
CREATE INDEX shortfalls_owed ON shortfalls (account_key, currency, source_key) WHERE owed > 0;

CREATE TABLE holdings (
  account_key uuid,
  until_time timestamptz,
  source_key uuid,
  start_time timestamptz,
  expire_time timestamptz,
  count bigint NOT NULL,
  exchanged bigint NOT NULL,
  fingerprint uuid,
  kind smallint NOT NULL,
  name text NOT NULL,
  PRIMARY KEY (account_key, until_time, source_key)
);

CREATE TABLE passes (
  account_key uuid,
  start_time timestamptz,
  source_key uuid,
  units bigint NOT NULL CHECK (units > 0),
  product_id text NOT NULL,
  PRIMARY KEY (account_key, start_time, source_key)
);

CREATE TABLE requests (
  account_key uuid,
  request_key uuid,
  fingerprint uuid,
  create_time timestamptz NOT NULL,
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
  answer bytea,
  PRIMARY KEY (account_key, request_key)
);

CREATE TABLE earnings (
  account_key uuid,
  earned_micros bigint NOT NULL,
  reversed_micros bigint NOT NULL,
  paid_micros bigint NOT NULL CHECK (paid_micros >= 0),
  currency text COLLATE "C",
  PRIMARY KEY (account_key, currency),
  CHECK (reversed_micros BETWEEN 0 AND earned_micros)
) WITH (fillfactor = 70);

CREATE TABLE earning_entries (
  account_key uuid,
  number bigint,
  delta bigint NOT NULL,
  balance_after bigint NOT NULL,
  create_time timestamptz NOT NULL,
  event_key uuid,
  requester_key uuid,
  request_key uuid,
  purchase_key uuid,
  transaction_key uuid,
  kind smallint NOT NULL,
  currency text COLLATE "C" NOT NULL,
  caller text,
  PRIMARY KEY (account_key, number)
);
CREATE INDEX earning_entries_by_transaction ON earning_entries (transaction_key);

CREATE TABLE ties (
  account_key uuid,
  other_key uuid,
  kind smallint,
  PRIMARY KEY (account_key, kind, other_key)
);
