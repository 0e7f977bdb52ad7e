//! A backup holds our objects alone, and restores wherever a server can run.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use postgres::{Client, NoTls};

use crate::backup::{hosted_database, hosted_database_in, with};
use crate::sample::Sample;
use crate::support::system::{directory, fails_saying, pg_program, succeeds};
use crate::support::{Server, golden, on_url, wait_until};

/// What a provider and other programs keep in a database. Our role may read none of it.
const NEIGHBOURS: &str = r#"
    CREATE EXTENSION pg_stat_statements SCHEMA public;
    CREATE SCHEMA auth;
    CREATE TABLE auth.sessions (their_secret text);
    CREATE TABLE "their ""Orders"".*" (id serial, buyer uuid);
    CREATE SEQUENCE their_tickets;
    CREATE VIEW their_view AS TABLE auth.sessions;
    SELECT lo_create(0);
"#;

/// Neighbours that `pg_dump` cannot be told to leave out.
const CLOSE_NEIGHBOURS: [&str; 4] = [
    "CREATE FUNCTION their_count() RETURNS bigint LANGUAGE sql AS 'SELECT 1'",
    "CREATE TYPE their_mood AS ENUM ('fine')",
    "CREATE FOREIGN DATA WRAPPER their_wrapper; CREATE SERVER their_server FOREIGN DATA WRAPPER their_wrapper;
     CREATE FOREIGN TABLE their_remote (id int) SERVER their_server",
    "CREATE SCHEMA their_hooks; CREATE FUNCTION their_hooks.run() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN END';
     CREATE EVENT TRIGGER their_hook ON sql_drop EXECUTE FUNCTION their_hooks.run()",
];

fn sql(url: &str, statements: &str) {
    Client::connect(url, NoTls).unwrap().batch_execute(statements).unwrap();
}

fn value(url: &str, query: &str) -> String {
    Client::connect(url, NoTls).unwrap().query_one(&format!("SELECT ({query})::text"), &[]).unwrap().get(0)
}

fn as_superuser(url: &str) -> String {
    let admin = std::env::var("TEST_DATABASE_URL").unwrap();
    format!("{}/{}", admin.rsplit_once('/').unwrap().0, url.rsplit_once('/').unwrap().1)
}

fn set_search_path(url: &str, schema: &str) {
    sql(url, &format!("ALTER DATABASE {} SET search_path = {schema}", url.rsplit_once('/').unwrap().1));
}

fn pg_dump(url: &str) -> Command {
    let mut pg_dump = Command::new(pg_program("pg_dump"));
    pg_dump.args(["--no-owner", url]);
    pg_dump
}

fn sorted_lines(pg_dump: &mut Command) -> Vec<String> {
    let script = succeeds(pg_dump);
    let mut lines: Vec<_> = script.lines().filter(|line| !line.contains("restrict ")).map(str::to_owned).collect();
    lines.sort();
    lines
}

fn definitions(url: &str) -> Vec<String> {
    sorted_lines(pg_dump(url).arg("--schema-only"))
}

/// Of every table in the database, with the value of every sequence.
fn rows(url: &str) -> Vec<String> {
    sorted_lines(pg_dump(url).arg("--data-only"))
}

fn pg_restore(file: &Path, url: &str) {
    succeeds(Command::new(pg_program("pg_restore")).args(["--no-owner", "--dbname", url]).arg(file));
}

#[track_caller]
fn assert_ours_alone(backup: &Path) {
    let held = succeeds(Command::new(pg_program("pg_restore")).args(["--no-owner", "--file=-"]).arg(backup));
    for word in ["their_", "their \"", "auth.", "pg_stat_statements", "lo_create"] {
        assert!(!held.contains(word), "the backup holds `{word}`");
    }
}

/// At the schema of the first release.
fn golden_database() -> String {
    let url = hosted_database();
    succeeds(&mut with(on_url(&url), "restore", &golden::path("database.dump")));
    url
}

#[test]
fn a_backup_of_the_first_release_restores_as_pg_restore_loads_it() {
    let (restored, loaded) = (golden_database(), hosted_database());
    pg_restore(&golden::path("database.dump"), &loaded);
    succeeds(on_url(&loaded).arg("after-restore"));
    assert_eq!((definitions(&restored), rows(&restored)), (definitions(&loaded), rows(&loaded)));
}

/// This fails if a server makes anything that a backup leaves out, or that is not there again after a restore.
#[test]
fn a_copy_has_all_that_a_server_makes() {
    let (dir, original) = (directory(0o700), golden_database());
    let file = dir.path().join("ludo.dump");
    let expected = definitions(Server::fresh().database_url());
    // Some indexes are built in the background.
    let serve = |url: &str| {
        let server = Server::start(&mut on_url(url));
        wait_until("it is defined as a new database is", || definitions(url) == expected);
        server.stop();
    };
    serve(&original);
    succeeds(&mut with(on_url(&original), "backup", &file));

    let (restored, loaded) = (hosted_database(), hosted_database());
    succeeds(&mut with(on_url(&restored), "restore", &file));
    assert_eq!(rows(&restored), rows(&original));
    serve(&restored);
    pg_restore(&file, &loaded);
    assert_eq!((definitions(&loaded), rows(&loaded)), (expected, rows(&original)));
}

#[test]
fn functions_types_servers_and_triggers_of_others_are_left_out() {
    let dir = directory(0o700);
    let file = dir.path().join("ludo.dump");
    for neighbour in CLOSE_NEIGHBOURS {
        let (source, target) = (golden_database(), hosted_database());
        let expected = (definitions(&source), rows(&source));
        sql(&as_superuser(&source), neighbour);
        succeeds(&mut with(on_url(&source), "backup", &file));
        assert_ours_alone(&file);
        succeeds(&mut with(on_url(&target), "restore", &file));
        assert_eq!((definitions(&target), rows(&target)), expected);
    }
}

#[test]
fn a_backup_leaves_its_neighbours_out_and_restores_among_others() {
    let (dir, source) = (directory(0o700), hosted_database());
    let (new, old) = (dir.path().join("new.dump"), dir.path().join("old.dump"));
    sql(&source, r#"CREATE SCHEMA "Our.game""#);
    set_search_path(&source, r#""Our.game""#);
    sql(&as_superuser(&source), &format!("{NEIGHBOURS} SELECT setval('their_tickets', 5)"));
    let server = Server::start(&mut on_url(&source));
    let game = Sample::start(&server);
    succeeds(&mut with(on_url(&source), "backup", &new));
    // As the first release made its backups.
    succeeds(pg_dump(&as_superuser(&source)).args(["--format=custom", "--file"]).arg(&old));

    assert_ours_alone(&new);
    pg_restore(&new, &hosted_database());

    for (file, schema) in [(&new, "public"), (&old, "elsewhere")] {
        let (target, theirs) = (hosted_database(), "SELECT last_value FROM their_tickets");
        sql(&target, &format!("CREATE SCHEMA IF NOT EXISTS {schema}"));
        set_search_path(&target, schema);
        sql(&as_superuser(&target), &format!("{NEIGHBOURS} SELECT setval('their_tickets', 77)"));
        let said = succeeds(&mut with(on_url(&target), "restore", file));
        assert_eq!(said.contains("left out: 2"), *file == old, "{said}");
        assert_eq!(value(&as_superuser(&target), theirs), "77");
        assert_eq!(value(&target, "SELECT schemaname FROM pg_tables WHERE tablename = 'matches'"), schema);
        game.assert_kept_by(&Server::start(&mut on_url(&target)));
    }
}

#[test]
fn the_schema_of_the_search_path_is_made_if_it_is_missing() {
    let url = hosted_database();
    set_search_path(&url, r#""$user", "New game""#);
    succeeds(&mut with(on_url(&url), "restore", &golden::path("database.dump")));
    assert_eq!(value(&url, "SELECT schemaname FROM pg_tables WHERE tablename = 'matches'"), "New game");
}

#[test]
fn a_backup_goes_through_pipes() {
    let (dir, source) = (directory(0o700), golden_database());
    let (fifo, expected) = (dir.path().join("fifo"), rows(&source));
    succeeds(Command::new("mkfifo").arg(&fifo));
    for (out, into) in
        [(Path::new("-"), Path::new("-")), ("/dev/stdout".as_ref(), "/dev/stdin".as_ref()), (&fifo, &fifo)]
    {
        let target = hosted_database();
        let mut backup = with(on_url(&source), "backup", out).stdout(Stdio::piped()).spawn().unwrap();
        succeeds(with(on_url(&target), "restore", into).stdin(backup.stdout.take().unwrap()));
        assert!(backup.wait().unwrap().success());
        assert_eq!(rows(&target), expected);
    }

    let (_, unread) = std::io::pipe().unwrap();
    fails_saying(on_url(&source).args(["backup", "-"]).stdout(unread), "the pipe was closed");

    let (target, cut) = (hosted_database(), dir.path().join("cut.dump"));
    let piped = on_url(&source).args(["backup", "-"]).output().unwrap().stdout;
    fs::write(&cut, &piped[..piped.len() - 40]).unwrap();
    fails_saying(on_url(&target).args(["restore", "-"]).stdin(File::open(&cut).unwrap()), "cut short");
    assert_eq!(value(&target, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
}

#[test]
fn a_latin1_database_is_converted_and_never_restored_into() {
    let (dir, utf8, latin1) = (directory(0o700), hosted_database(), hosted_database_in("LATIN1"));
    let (new, old) = (dir.path().join("new.dump"), dir.path().join("old.dump"));
    Server::start(&mut on_url(&utf8)).stop();
    // Not registered, since the keys of a name need not be Latin-1.
    sql(&utf8, "INSERT INTO players (id, name, name_key) VALUES (gen_random_uuid(), 'José', 'josé')");
    succeeds(&mut with(on_url(&utf8), "backup", &new));
    fails_saying(&mut with(on_url(&latin1), "restore", &new), "encoding is LATIN1");

    pg_restore(&new, &latin1);
    assert_eq!(value(&latin1, "SELECT octet_length(name) FROM players"), "4");
    succeeds(&mut with(on_url(&latin1), "backup", &new));
    succeeds(pg_dump(&latin1).args(["--format=custom", "--file"]).arg(&old));
    for file in [new, old] {
        let target = hosted_database();
        succeeds(&mut with(on_url(&target), "restore", &file));
        assert_eq!(value(&target, "SELECT name FROM players"), "José");
        let server = Server::start(&mut on_url(&target));
        assert_eq!(server.register("علی").name(), "علی");
    }
}

#[test]
fn a_later_releases_database_is_backed_up_whole_and_not_restored_in_part() {
    let (dir, url) = (directory(0o700), golden_database());
    let file = dir.path().join("ludo.dump");
    sql(&url, "INSERT INTO __diesel_schema_migrations VALUES ('29990101000000'); CREATE TABLE trophies (id int)");
    succeeds(&mut with(on_url(&url), "backup", &file));
    assert!(succeeds(Command::new(pg_program("pg_restore")).arg("--list").arg(&file)).contains("DATA public trophies"));
    fails_saying(&mut with(on_url(&hosted_database()), "restore", &file), "needs a later release");
}
