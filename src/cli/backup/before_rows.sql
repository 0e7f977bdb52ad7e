-- For psql, between the migrations and the rows. \gset keeps each column in the variable of its name.

SELECT array_agg(oid) AS ludo_made, string_agg(oid::regclass::text, ', ') FILTER (WHERE relkind = 'r') AS ludo_tables
FROM pg_class
WHERE relnamespace = quote_ident(current_schema())::regnamespace AND oid <> ALL (:'ludo_theirs') \gset

-- Tables come in any order, their triggers have fired once already, and an index is built faster at the end.
WITH paused (pause, resume) AS (
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I;', conrelid::regclass, conname),
           format('ALTER TABLE %s ADD CONSTRAINT %I %s;', conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE conrelid = ANY (:'ludo_made') AND contype = 'f'
    UNION ALL
    SELECT format('ALTER TABLE %s DISABLE TRIGGER %I;', tgrelid::regclass, tgname),
           format('ALTER TABLE %s ENABLE TRIGGER %I;', tgrelid::regclass, tgname)
    FROM pg_trigger WHERE tgrelid = ANY (:'ludo_made') AND NOT tgisinternal AND tgenabled = 'O'
    UNION ALL
    SELECT format('DROP INDEX %s;', indexrelid::regclass), pg_get_indexdef(indexrelid) || ';'
    FROM pg_index WHERE indrelid = ANY (:'ludo_made') AND NOT indisunique AND NOT indisexclusion
)
SELECT string_agg(pause, ' ') AS ludo_pause, string_agg(resume, ' ') AS ludo_resume FROM paused \gset
:ludo_pause

-- The backup has its own copy of the rows that migrations insert.
TRUNCATE :ludo_tables;
