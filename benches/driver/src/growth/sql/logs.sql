-- The logs of the ended clones, which are most of the bytes. A table emptied in the same transaction needs no WAL.

BEGIN;
TRUNCATE packed_logs;
-- Joining an empty string reads each original once, and not once a clone.
WITH logs AS MATERIALIZED (SELECT match_id, entries || '' AS entries FROM original_logs)
INSERT INTO packed_logs (match_id, entries) SELECT id, entries FROM clones JOIN logs ON match_id = original;
SELECT restore FROM rebuilds WHERE relation = 'packed_logs'::regclass AND NOT is_foreign_key \gexec
COMMIT;
VACUUM ANALYZE packed_logs;
