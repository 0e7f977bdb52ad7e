-- The clones' rows, their players' lists and the logs of those that still run, oldest first.

BEGIN;
TRUNCATE matches, participants, log_entries;

INSERT INTO matches (id, created_at, revision, deadline, wake_at, version, public, rated, quick, status, open_kind,
                     people, setup, awaited_player, state)
SELECT c.id, c.created_at, revision, deadline, wake_at, version, visibility = 'public', rated, quick, c.status,
       CASE WHEN visibility = 'public' THEN open_kind END, c.people,
       replace(replace(setup, '"public"', '"' || visibility || '"'),
               (extract(epoch FROM o.created_at) * 1000000)::bigint::text,
               (extract(epoch FROM c.created_at) * 1000000)::bigint::text),
       c.people[array_position(o.people, awaited_player)],
       replace(replace(state, coalesce(o.people[1]::text, ''), coalesce(c.people[1]::text, '')),
               coalesce(o.people[2]::text, ''), coalesce(c.people[2]::text, ''))
FROM clones c JOIN originals o ON o.id = original;

INSERT INTO participants (player_id, created_at, match_id, public, standing)
SELECT unnest(people), created_at, id, visibility = 'public', status FROM clones;

INSERT INTO log_entries (match_id, last_seq, entry)
SELECT id, last_seq, entry FROM clones JOIN original_entries ON match_id = original
WHERE status IN ('waiting', 'playing');

SELECT restore FROM rebuilds WHERE relation <> 'packed_logs'::regclass AND NOT is_foreign_key \gexec
COMMIT;
VACUUM ANALYZE matches, participants, log_entries;
