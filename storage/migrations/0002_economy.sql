-- A write calls this when a row that it relies on was changed by another transaction first. Failing in the database
-- lets COMMIT travel with the writes. The replica then loads the rows again and retries.
CREATE FUNCTION raise_lost_race(table_name text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  RAISE serialization_failure USING MESSAGE = 'entitled lost a race for a row of ' || table_name || ', and will retry';
END $$;
