-- Decides who plays each of :matches clones, when, and from which original. Then clears the way for a bulk load.

CREATE UNLOGGED TABLE originals AS
SELECT *, row_number() OVER (PARTITION BY status) - 1 AS number FROM matches;
CREATE UNLOGGED TABLE original_entries AS TABLE log_entries;
CREATE UNLOGGED TABLE original_logs AS TABLE packed_logs;

-- The crowd grows with the matches, so that a player's share of them stays the same.
CREATE UNLOGGED TABLE crowd AS
SELECT number, gen_random_uuid() AS id FROM generate_series(0, :matches / 20) number;
-- Without 0 and 1, which look like letters, each name is its own key.
INSERT INTO players (id, name, name_key, shape_key)
SELECT id, name, name, name FROM crowd, translate('player' || number, '01', 'ab') name;
INSERT INTO sessions (id, player_id, token_hash, expires_at)
SELECT gen_random_uuid(), id, sha256(uuid_send(id)), now() + interval '90 days' FROM crowd;
ANALYZE originals, original_entries, original_logs, crowd, timed_pairs;

CREATE UNLOGGED TABLE clones AS
WITH timed AS (
    -- The same at every size, so that the replies are as long.
    SELECT first, second, CASE WHEN number <= :running_a_pair THEN 'playing' ELSE 'finished' END AS status
    FROM timed_pairs, generate_series(1, :running_a_pair + 40) number
), draws AS MATERIALIZED (
    -- Squared, so that a few players have thousands of matches and most have some twenty.
    SELECT floor(random() ^ 2 * (:matches / 20))::int AS first, floor(random() ^ 2 * (:matches / 20))::int AS second,
           random() AS fate
    FROM generate_series(1, :matches - (SELECT count(*) FROM timed))
), everyone AS (
    TABLE timed
    UNION ALL
    SELECT a.id, b.id, CASE WHEN fate < 0.01 THEN 'waiting' WHEN fate < 0.03 THEN 'playing'
                            WHEN fate < 0.06 THEN 'cancelled' ELSE 'finished' END
    FROM draws JOIN crowd a ON a.number = first JOIN crowd b ON b.number = second + (first = second)::int
), drawn AS MATERIALIZED (
    SELECT first, second, status, floor(random() * kinds.count)::bigint AS number,
           (ARRAY['public', 'public', 'unlisted', 'unlisted', 'private'])[1 + floor(random() * 5)] AS visibility,
           now() - random() * CASE status WHEN 'waiting' THEN interval '1 day' WHEN 'playing' THEN interval '14 days'
                                          ELSE interval '730 days' END AS created_at
    FROM everyone JOIN (SELECT status, count(*) FROM originals GROUP BY status) kinds USING (status)
)
SELECT gen_random_uuid() AS id, o.id AS original, d.created_at, status, visibility,
       (ARRAY[first, second])[1:cardinality(o.people)] AS people
FROM drawn d JOIN originals o USING (status, number)
ORDER BY d.created_at;
ANALYZE clones;

-- Building an index afterwards is many times quicker. Pages are left 70% full, as random inserts leave them.
CREATE UNLOGGED TABLE rebuilds AS
WITH bulk AS (SELECT unnest('{matches, log_entries, packed_logs, participants}'::regclass[]) AS relation)
SELECT relation, contype = 'f' AS is_foreign_key,
       format('ALTER TABLE %s DROP CONSTRAINT %I', relation, conname) AS remove,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s %s', relation, conname, pg_get_constraintdef(oid),
              CASE WHEN contype <> 'f' THEN 'WITH (fillfactor = 70)' END) AS restore
FROM bulk JOIN pg_constraint ON conrelid = relation AND contype IN ('p', 'u', 'f')
UNION ALL
SELECT relation, false, format('DROP INDEX %s', indexrelid::regclass),
       regexp_replace(pg_get_indexdef(indexrelid), '(USING btree .*?)( WHERE .*)?$', '\1 WITH (fillfactor = 70)\2')
FROM bulk JOIN pg_index ON indrelid = relation
WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid);
SELECT remove FROM rebuilds ORDER BY is_foreign_key DESC \gexec
