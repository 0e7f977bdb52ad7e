//! `src/store/schema.rs` declares what the migrations make.

use crate::support::Server;

/// Each table and view as diesel declares it, a line a column. PostgreSQL does not record whether a view gives nulls.
const DECLARATIONS: &str = r"
    SELECT format(E'diesel::%s! {\n    %s {\n%s    }\n}',
        CASE c.relkind WHEN 'v' THEN 'view' ELSE 'table' END,
        concat_ws(' ', c.relname, (SELECT substring(pg_get_constraintdef(oid) FROM '\(.*\)')
                                   FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p')),
        string_agg(format(E'        %s -> %s,\n', a.attname,
            format(CASE WHEN a.attnotnull OR c.relkind = 'v' THEN '%s' ELSE 'Nullable<%s>' END,
                format(CASE t.typcategory WHEN 'A' THEN 'Array<%s>' ELSE '%s' END, initcap(ltrim(t.typname, '_'))))
        ), '' ORDER BY a.attnum))
    FROM pg_class c
    JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    JOIN pg_type t ON t.oid = a.atttypid
    WHERE c.relnamespace = 'public'::regnamespace AND c.relkind IN ('r', 'v')
        AND c.relname <> '__diesel_schema_migrations'
    GROUP BY c.oid, c.relkind, c.relname";

#[test]
fn every_table_is_declared_with_its_key_and_all_its_columns() {
    let declared = include_str!("../../src/store/schema.rs");
    let migrated = Server::fresh().sql().query(DECLARATIONS, &[]).unwrap();
    for declaration in migrated.iter().map(|row| row.get::<_, &str>(0)) {
        assert!(declared.contains(declaration), "src/store/schema.rs should hold:\n{declaration}");
    }
    assert_eq!(declared.matches("! {").count(), migrated.len(), "it declares a table that no migration makes");
}
