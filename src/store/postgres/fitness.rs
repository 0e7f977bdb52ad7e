//! Whether a database can serve us, found out without changing it.

use anyhow::{Context, bail, ensure};
use tokio_postgres::Client;
use tokio_postgres::types::Type;

use super::{Migrations, TELLTALE_TABLE, VERSIONS_TABLE};

/// The first with `gen_random_uuid()` built in.
const OLDEST_POSTGRES: u32 = 13;

/// As diesel records it. Another program may use diesel's table too.
const FIRST_MIGRATION: &str = "20261225000000";

/// Refuses a database with the cause and the cure, or warns of what it can live with.
pub(super) async fn check(db: &Client, has_several_hosts: bool) -> anyhow::Result<()> {
    let question = "SELECT quote_ident(current_user) AS role, \
        quote_ident(current_database()) AS database, quote_ident(current_schema()) AS schema, \
        has_schema_privilege(current_schema(), 'CREATE') AS may_create, \
        (SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = to_regclass($1)) AS our_schema";
    let facts = db.query_typed_one(question, &[(&TELLTALE_TABLE, Type::TEXT)]).await?;
    let (role, database): (&str, &str) = (facts.try_get("role")?, facts.try_get("database")?);
    let settings = Settings::read(db).await?;

    ensure!(
        settings.get("transaction_read_only") == "off",
        "the database is read-only, and the server must write. Turn default_transaction_read_only off where it was \
         set, as with: ALTER DATABASE {database} RESET default_transaction_read_only"
    );
    let schema: Option<&str> = facts.try_get("schema")?;
    let schema = schema.with_context(|| {
        format!(
            "the search_path ({}) names no schema that exists and that {role} may use. Make one of them, with: \
             CREATE SCHEMA name AUTHORIZATION {role}",
            settings.get("search_path")
        )
    })?;
    // In this order: if another server migrates in between, its tables are not taken for a stranger's.
    let taken = taken_names(db).await?;
    let encoding = settings.get("server_encoding");
    let make_anew = format!("CREATE DATABASE name OWNER {role} ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0");
    if is_ours(db, schema).await.context("cannot read the database's migrations: log in as the tables' owner")? {
        if encoding != "UTF8" {
            tracing::warn!(
                "the database's encoding is {encoding}, not UTF8, so some names may not fit. Run `ludo-server \
                 backup`, then `ludo-server restore` into a database made with: {make_anew}"
            );
        }
    } else {
        if let Some(ours) = facts.try_get::<_, Option<&str>>("our_schema")?.filter(|ours| *ours != schema) {
            bail!(
                "the server's tables are in the schema {ours}, but the search_path leads to {schema} first, where it \
                 would start afresh. Put {ours} first, as with: ALTER ROLE {role} IN DATABASE {database} SET \
                 search_path = {ours}"
            );
        }
        let major = settings.get("server_version_num").parse::<u32>()? / 10_000;
        ensure!(major >= OLDEST_POSTGRES, "this is PostgreSQL {major}: use version {OLDEST_POSTGRES} or later");
        ensure!(encoding == "UTF8", "the database's encoding is {encoding}, not UTF8. Use one made with: {make_anew}");
        ensure!(
            facts.try_get::<_, bool>("may_create")?,
            "{role} may not create tables in the schema {schema}. Allow it with: \
             GRANT CREATE ON SCHEMA {schema} TO {role}"
        );
        if !taken.is_empty() {
            bail!(
                "the schema {schema} already holds {}, not made by this server, which needs those names. Use an empty \
                 database, or run CREATE SCHEMA ludo AUTHORIZATION {role} and add options=-csearch_path%3Dludo to \
                 DATABASE_URL",
                taken.join(", ")
            );
        }
    }
    settings.warn_of_lost_moves(has_several_hosts);
    Ok(())
}

async fn is_ours(db: &Client, schema: &str) -> anyhow::Result<bool> {
    let table = format!("{schema}.{VERSIONS_TABLE}");
    let exists = db.query_typed_one("SELECT to_regclass($1) IS NOT NULL", &[(&table, Type::TEXT)]).await?;
    if !exists.try_get::<_, bool>(0)? {
        return Ok(false);
    }
    let applied = format!("SELECT FROM {table} WHERE version = $1");
    Ok(!db.query_typed(&applied, &[(&FIRST_MIGRATION, Type::TEXT)]).await?.is_empty())
}

async fn taken_names(db: &Client) -> anyhow::Result<Vec<String>> {
    let ours: Vec<String> = Migrations::all().relations().into_iter().filter(|name| name != VERSIONS_TABLE).collect();
    // Tables and types share their names.
    let question = "SELECT name::text FROM \
        (SELECT relname, relnamespace FROM pg_class UNION SELECT typname, typnamespace FROM pg_type) t (name, home) \
        JOIN pg_namespace n ON n.oid = home WHERE nspname = current_schema() AND name::text = ANY($1) ORDER BY 1";
    let rows = db.query_typed(question, &[(&ours, Type::TEXT_ARRAY)]).await?;
    Ok(rows.iter().map(|row| row.try_get(0)).collect::<Result<_, _>>()?)
}

/// As this role gets them in this database.
struct Settings(Vec<(String, String)>);

impl Settings {
    async fn read(db: &Client) -> anyhow::Result<Self> {
        let rows = db.query_typed("SELECT name, setting FROM pg_settings", &[]).await?;
        Ok(Self(rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect::<anyhow::Result<_>>()?))
    }

    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(known, _)| known == name).map_or("", |(_, value)| value)
    }

    fn warn_of_lost_moves(&self, has_several_hosts: bool) {
        let has_standbys = !self.get("synchronous_standby_names").is_empty();
        if has_several_hosts && !has_standbys {
            tracing::warn!(
                "DATABASE_URL names several hosts, but synchronous_standby_names is empty, so a failover to a standby \
                 can lose acknowledged moves. Name the standby there"
            );
        }
        for (name, value, applies, event) in [
            ("fsync", "off", true, "a power cut"),
            ("full_page_writes", "off", true, "a power cut"),
            ("synchronous_commit", "off", true, "a crash"),
            ("synchronous_commit", "local", has_standbys, "a failover"),
            ("synchronous_commit", "remote_write", has_standbys, "a failover after the standby lost power"),
        ] {
            if applies && self.get(name) == value {
                tracing::warn!("the database has {name}={value}, so {event} can lose acknowledged moves. Set it to on");
            }
        }
    }
}
