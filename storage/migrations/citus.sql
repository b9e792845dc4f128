-- Spreads the tables over a Citus cluster. Running it again changes nothing. The rows of one account, or
-- of one purchase, share a node; the head, the catalogs and the feed stay on the coordinator.
SELECT create_distributed_table(name, shard_key)
FROM (VALUES
  ('events'::regclass, 'event_key'),
  ('tasks', 'task_key'),
  ('purchases', 'purchase_key'),
  ('extra_transactions', 'purchase_key'),
  ('refund_requests', 'purchase_key'),
  ('rewards', 'purchase_key'),
  ('accounts', 'account_key'),
  ('entries', 'account_key'),
  ('lots', 'account_key'),
  ('lot_sources', 'account_key'),
  ('reservations', 'account_key'),
  ('outflows', 'account_key'),
  ('shortfalls', 'account_key'),
  ('cover_pages', 'account_key'),
  ('holdings', 'account_key'),
  ('passes', 'account_key'),
  ('requests', 'account_key'),
  ('earnings', 'account_key'),
  ('earning_entries', 'account_key'),
  ('ties', 'account_key')
) tables (name, shard_key)
WHERE name NOT IN (SELECT logicalrelid FROM pg_dist_partition);
