//! Bringing a database of the first release up to date, without holding up the servers that use it.

use postgres::{Client, NoTls};

use crate::support::{Inbox, Server, golden, race, wait_until};

const MIGRATED: &str = "migrated the database";
const BUILT: &str = "built an index";

fn connect(url: &str) -> Client {
    Client::connect(url, NoTls).unwrap()
}

fn texts(url: &str, query: &str) -> Vec<String> {
    connect(url).query(query, &[]).unwrap().iter().map(|row| row.get(0)).collect()
}

fn valid_indexes(url: &str) -> Vec<String> {
    let query = "SELECT pg_get_indexdef(indexrelid) FROM pg_index JOIN pg_class ON oid = indrelid \
        WHERE relnamespace = 'public'::regnamespace AND indisvalid ORDER BY 1";
    texts(url, query)
}

fn await_indexes_of_a_new_database(url: &str) {
    let wanted = valid_indexes(Server::fresh().database_url());
    wait_until("the indexes are those of a new database", || valid_indexes(url) == wanted);
}

/// As a backup does, it keeps a snapshot, and a lock that stops changes to the tables' columns.
fn begin_backup(url: &str) -> Client {
    let mut backup = connect(&format!("{url}?application_name=nightly-backup"));
    backup.batch_execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT FROM heartbeat, matches, players").unwrap();
    backup
}

#[test]
fn servers_that_start_together_migrate_once_and_build_each_index_once() {
    let inbox = Inbox::open();
    let url = golden::database("database.dump", &inbox);
    let indexes_before = valid_indexes(&url).len();
    let servers = race(3, |_| Server::on(&url, &[]));
    await_indexes_of_a_new_database(&url);

    let times = |words: &str| servers.iter().map(|server| server.log().matches(words).count()).sum::<usize>();
    assert_eq!(times(MIGRATED) as i64, servers[0].count("__diesel_schema_migrations") - 1);
    wait_until("a build is logged", || times(BUILT) > 0);
    assert!(times(BUILT) <= valid_indexes(&url).len() - indexes_before);
    assert_eq!(times("cannot build an index"), 0);
}

/// A rewrite, a backfill, a new constraint and a plain `CREATE INDEX` all read their table while they lock it.
#[test]
fn no_migration_reads_a_table_that_can_be_large() {
    let inbox = Inbox::open();
    let url = golden::database("database.dump", &inbox);
    let note_reads = "CREATE TABLE reads (migration text, relation name);
        CREATE FUNCTION note_reads() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO reads SELECT NEW.version, relname FROM pg_stat_xact_user_tables
            WHERE seq_tup_read + coalesce(idx_tup_fetch, 0) > 0
                AND relname NOT IN ('heartbeat', 'secrets', TG_TABLE_NAME);
            RETURN NULL;
        END $$;
        CREATE TRIGGER applied AFTER INSERT ON __diesel_schema_migrations FOR EACH ROW EXECUTE FUNCTION note_reads()";
    connect(&url).batch_execute(note_reads).unwrap();
    Server::on(&url, &[]);
    assert_eq!(texts(&url, "SELECT migration || ' reads ' || relation FROM reads"), [""; 0]);
}

#[test]
fn an_index_is_built_beside_writes_and_mended_after_an_interruption() {
    let first = Server::fresh();
    let url = first.database_url();
    // The server's own build must not be cut short by a host's limits.
    let limit = "DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET lock_timeout = 50', current_database()); END $$";
    first.sql().batch_execute(&format!("DROP INDEX players_by_name; {limit}")).unwrap();
    let backup = begin_backup(url);

    let second = first.twin();
    let building = "pg_stat_activity WHERE datname = current_database() AND query LIKE 'CREATE INDEX%' \
        AND wait_event_type = 'Lock' AND query_start < now() - interval '200 ms'";
    wait_until("the build waits for the backup", || first.count(building) == 1);
    second.register("amna").post("/v1/matches", ()).expect(201);

    second.kill();
    first.sql().batch_execute(&format!("SELECT pg_terminate_backend(pid) FROM {building}")).unwrap();
    wait_until("the build has ended", || first.count(building) == 0);
    drop(backup);
    assert_eq!(first.count("pg_index WHERE NOT indisvalid"), 1);

    let _third = first.twin();
    await_indexes_of_a_new_database(url);
    assert_eq!(first.count("pg_index WHERE NOT indisvalid"), 0);
}

#[test]
fn a_database_that_a_later_release_has_migrated_is_served_with_a_warning() {
    let first = Server::fresh();
    first.sql().batch_execute("INSERT INTO __diesel_schema_migrations (version) VALUES ('29990101000000')").unwrap();
    let restarted = first.twin();
    restarted.guest().post("/v1/matches", ()).expect(201);
    assert!(restarted.log().contains("a later version has migrated") && restarted.log().contains("29990101000000"));
}
