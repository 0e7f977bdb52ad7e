-- For psql, at the start of a restore. \gexec runs the statements that a query returns.

-- A host's limits are meant for requests. Older servers lack some of them.
SELECT set_config(name, '0', false) FROM pg_settings
WHERE name IN ('statement_timeout', 'lock_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout');
SET client_min_messages = warning;

BEGIN;

-- If no schema of the search path exists yet, make its first.
SELECT format('CREATE SCHEMA %I', (parse_ident(name))[1])
FROM unnest(string_to_array(current_setting('search_path'), ',')) name
WHERE current_schema() IS NULL AND trim(name, ' "') NOT IN ('$user', '')
LIMIT 1 \gexec

SELECT array(SELECT oid FROM pg_class WHERE relnamespace = quote_ident(current_schema())::regnamespace) AS ludo_theirs
\gset
