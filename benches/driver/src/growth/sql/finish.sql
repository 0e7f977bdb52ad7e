-- Leaves nothing for autovacuum or the checkpointer to do while requests are timed.

SELECT restore FROM rebuilds WHERE is_foreign_key \gexec
DROP TABLE originals, original_entries, original_logs, crowd, clones, rebuilds;
VACUUM ANALYZE players, sessions;
CHECKPOINT;
