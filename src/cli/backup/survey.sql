-- The fields of `Survey` in selection.rs. Our schema is the one in which the server finds packed_logs.
WITH ours AS (SELECT relnamespace AS oid FROM pg_class WHERE oid = to_regclass('packed_logs')),
definitions (catalog, oid) AS (
    SELECT classid, objid FROM pg_depend
    WHERE refclassid = 'pg_namespace'::regclass AND refobjid IN (TABLE ours)
        AND classid NOT IN ('pg_class'::regclass, 'pg_extension'::regclass, 'pg_default_acl'::regclass)
    -- These belong to no schema.
    UNION ALL SELECT tableoid, oid FROM pg_am
    UNION ALL SELECT tableoid, oid FROM pg_cast
    UNION ALL SELECT tableoid, oid FROM pg_event_trigger
    UNION ALL SELECT tableoid, oid FROM pg_foreign_data_wrapper
    UNION ALL SELECT tableoid, oid FROM pg_foreign_server
    UNION ALL SELECT tableoid, oid FROM pg_language
    UNION ALL SELECT tableoid, oid FROM pg_transform
)
SELECT current_setting('server_version_num')::int / 10000 AS major,
    (SELECT nspname FROM pg_namespace JOIN ours USING (oid)) AS schema,
    array(SELECT nspname FROM pg_namespace WHERE oid NOT IN (TABLE ours) AND nspname !~ '^pg_') AS other_schemas,
    EXISTS (SELECT FROM pg_extension WHERE extname <> 'plpgsql') AS has_extensions,
    array(
        SELECT json_build_object('name', c.relname, 'table', coalesce(owner.relname, c.relname))
        FROM pg_class c
        LEFT JOIN pg_depend d ON c.relkind = 'S' AND d.deptype IN ('a', 'i')
            AND (d.classid, d.objid, d.refclassid) = (c.tableoid, c.oid, c.tableoid)
        LEFT JOIN pg_class owner ON owner.oid = d.refobjid
        WHERE c.relnamespace IN (TABLE ours) AND c.relkind IN ('r', 'p', 'v', 'm', 'f', 'S')
    ) AS relations,
    array(
        SELECT coalesce(p.proname, t.typname, '')
        FROM definitions x
        LEFT JOIN pg_proc p ON (p.tableoid, p.oid) = (x.catalog, x.oid)
        LEFT JOIN pg_type t ON (t.tableoid, t.oid) = (x.catalog, x.oid)
        -- Neither PostgreSQL's own, whose ids are lower, nor part of an extension or of another object.
        WHERE x.oid >= 16384
            AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid) = (x.catalog, x.oid) AND deptype IN ('e', 'i'))
    ) AS definitions
