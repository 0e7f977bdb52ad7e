//! The migrations as text. They say which tables are ours, and how to make them.

use std::collections::BTreeSet;

use anyhow::bail;
use include_dir::{Dir, include_dir};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/migrations");

/// Where diesel records the migrations that were applied. Other programs have a table of this name too.
pub(crate) const VERSIONS_TABLE: &str = "__diesel_schema_migrations";
/// A table that every release has and no other program does, by which our schema is found. survey.sql names it too.
pub(crate) const TELLTALE_TABLE: &str = "packed_logs";

const CREATE_VERSIONS_TABLE: &str = "CREATE TABLE __diesel_schema_migrations \
    (version varchar(50) PRIMARY KEY NOT NULL, run_on timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP)";

const RELATIONS: &[&str] = &["table", "view", "sequence"];

struct Migration {
    version: String,
    sql: &'static str,
}

/// Some of the migrations, oldest first.
pub(crate) struct Migrations(Vec<Migration>);

impl Migrations {
    pub fn all() -> Self {
        let migrations = FOLDERS.dirs().filter_map(|folder| {
            let (date, _) = folder.path().to_str()?.split_once('_')?;
            let sql = folder.get_file(folder.path().join("up.sql"))?.contents_utf8()?;
            Some(Migration { version: date.replace('-', ""), sql })
        });
        let mut migrations: Vec<_> = migrations.collect();
        migrations.sort_by(|a, b| a.version.cmp(&b.version));
        Self(migrations)
    }

    /// Those that a database has applied. Versions from before our first are another program's.
    pub fn applied(versions: &[String]) -> anyhow::Result<Self> {
        let Self(mut migrations) = Self::all();
        let is_later = |version: &&String| {
            migrations.iter().any(|known| known.version < **version)
                && migrations.iter().all(|known| known.version != **version)
        };
        if let Some(version) = versions.iter().find(is_later) {
            bail!("this release does not know the migration {version}");
        }
        migrations.retain(|migration| versions.contains(&migration.version));
        Ok(Self(migrations))
    }

    /// Applies them inside a transaction, where no index can be built `CONCURRENTLY`.
    pub fn script(&self) -> String {
        let scripts = self.0.iter().map(|migration| migration.sql).map(|sql| sql.replace(" CONCURRENTLY ", " "));
        scripts.fold(format!("{CREATE_VERSIONS_TABLE};\n"), |script, sql| script + &sql + "\n;\n")
    }

    /// The tables, views and sequences that they name. A test holds this against what PostgreSQL makes of them.
    pub fn relations(&self) -> BTreeSet<String> {
        made_by(&self.script(), RELATIONS)
    }

    pub fn functions_and_types(&self) -> BTreeSet<String> {
        made_by(&self.script(), &["function", "procedure", "type", "domain"])
    }
}

/// The names in `CREATE KIND name` and in `RENAME TO name`.
fn made_by(script: &str, kinds: &[&str]) -> BTreeSet<String> {
    const QUALIFIERS: [&str; 7] = ["or", "replace", "unlogged", "materialized", "if", "not", "exists"];
    let script = script.to_lowercase();
    let code = script.lines().filter_map(|line| line.split("--").next());
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words: Vec<_> = words.filter(|word| !word.is_empty() && !QUALIFIERS.contains(word)).collect();
    let made = words.windows(3).filter_map(|words| match *words {
        ["create", kind, name] if kinds.contains(&kind) => Some(name.to_owned()),
        ["rename", "to", name] => Some(name.to_owned()),
        _ => None,
    });
    made.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relations_are_found_however_they_are_made() {
        let script = r#"-- CREATE TABLE remark
            create unlogged table if not exists a(x int); CREATE INDEX i ON a (x);
            CREATE OR REPLACE VIEW "b" AS SELECT 1; CREATE SEQUENCE c_1; ALTER TABLE a RENAME TO d;"#;
        assert_eq!(Vec::from_iter(made_by(script, RELATIONS)), ["a", "b", "c_1", "d"]);
    }
}
