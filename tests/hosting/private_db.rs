//! With no `DATABASE_URL`, the server runs a PostgreSQL of its own.

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::sample::Sample;
use crate::support::system::{NOBODY, directory, fails_saying, is_root, mode, pg_program, succeeds};
use crate::support::{BINARY, Server, bare_command, in_dir};

fn assert_survives_a_restart(command: &mut Command) {
    let server = Server::start(command);
    let game = Sample::start(&server);
    server.stop();
    game.assert_kept_by(&Server::start(command));
}

fn psql(data_dir: &Path, query: &str) -> Command {
    let mut psql = Command::new(pg_program("psql"));
    psql.env_clear().current_dir("/").args(["-XAt", "-U", "ludo", "-c", query, "-h"]).arg(data_dir.join("postgres"));
    psql
}

#[test]
fn a_restart_keeps_matches_and_signs_nobody_out() {
    let home = directory(0o700);
    assert_survives_a_restart(bare_command(BINARY).env("HOME", home.path()));
    assert_ne!(fs::read_dir(&home).unwrap().count(), 0, "the default data directory is under the home directory");
    assert_eq!(mode(&home), 0o700);
}

#[test]
fn the_path_may_be_long_relative_and_odd() {
    let dir = directory(0o700);
    for path in [format!("{}/data", "long name ".repeat(20)), r"it's a \ dir".into(), "a,b \"é\" $x".into()] {
        assert_survives_a_restart(in_dir(&path).current_dir(&dir));
        succeeds(in_dir(&path).current_dir(&dir).args(["backup", "ludo.dump"]));
        assert!(dir.path().join(path).join("postgres/PG_VERSION").exists());
    }
}

#[test]
fn it_is_durable_and_closed_whatever_its_files_say() {
    let dir = directory(0o755);
    Server::start(&mut in_dir(&dir)).stop();
    let mut conf = fs::File::options().append(true).open(dir.path().join("postgres/postgresql.conf")).unwrap();
    conf.write_all(b"fsync = off\nsynchronous_commit = off\nlisten_addresses = '127.0.0.1'\n").unwrap();
    succeeds(Command::new("chmod").arg("755").arg(dir.path().join("postgres")));

    let _server = Server::start(&mut in_dir(&dir));
    let show = |name: &str| succeeds(&mut psql(dir.path(), &format!("SHOW {name}"))).trim().to_owned();
    let names = ["fsync", "synchronous_commit", "listen_addresses", "server_encoding", "is_superuser"];
    assert_eq!(names.map(show), ["on", "on", "", "UTF8", "off"]);
    assert_eq!(mode(dir.path().join("postgres")), 0o700);
    if is_root() {
        fails_saying(psql(dir.path(), "SELECT 1").uid(NOBODY - 1).gid(NOBODY - 1), "Permission denied");
    }
}

#[test]
fn root_and_a_normal_user_can_both_run_it() {
    if !is_root() {
        return eprintln!("skipped: every other test here already runs as a normal user");
    }
    let dir = directory(0o755);
    let (binary, data_dir) = (dir.path().join("ludo-server"), dir.path().join("data"));
    // By `cp`: a file that this process writes may stay open in another test's child, and then cannot be run.
    succeeds(Command::new("cp").arg(BINARY).arg(&binary));
    chown(&dir, Some(NOBODY), Some(NOBODY)).unwrap();
    let mut as_user = bare_command(&binary);
    as_user.env("LUDO_DATA_DIR", &data_dir).uid(NOBODY).gid(NOBODY).current_dir("/");
    assert_survives_a_restart(&mut as_user);

    succeeds(in_dir(&data_dir).arg("backup").arg(dir.path().join("by-root.dump")));
    assert_eq!(fs::metadata(data_dir.join("postgres")).unwrap().uid(), NOBODY);
    Server::start(&mut as_user).stop();
}

#[test]
fn root_may_keep_the_programs_in_a_closed_directory() {
    if !is_root() {
        return eprintln!("skipped: only root runs PostgreSQL as another user");
    }
    let closed = directory(0o700);
    succeeds(Command::new("cp").args([pg_program("postgres"), pg_program("initdb")]).arg(closed.path()));
    assert_survives_a_restart(in_dir(closed.path().join("data")).env("LUDO_PG_BIN", closed.path()));
    assert_eq!(mode(&closed), 0o700);
}

#[test]
fn ctrl_c_stops_the_database_only_after_the_last_request() {
    let dir = directory(0o700);
    let server = Server::start(&mut in_dir(&dir));
    let mut request = server.begin_request();

    server.press_ctrl_c();
    // Time for PostgreSQL to go, if the signal reached it.
    std::thread::sleep(Duration::from_millis(500));
    request.write_all(b"{}").unwrap();
    let mut reply = String::new();
    request.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 201"), "{reply}");

    server.expect_clean_exit();
    let control = succeeds(Command::new(pg_program("pg_controldata")).env_clear().arg(dir.path().join("postgres")));
    assert!(control.contains("shut down"), "{control}");
}

#[test]
fn a_second_server_on_the_directory_is_refused_and_harms_nothing() {
    let dir = directory(0o700);
    let first = Server::start(&mut in_dir(&dir));
    let game = Sample::start(&first);
    fails_saying(&mut in_dir(&dir), "already using the data directory");
    game.assert_kept_by(&first);
}

#[test]
fn without_the_programs_it_says_how_to_get_them() {
    let (dir, empty) = (directory(0o700), directory(0o755));
    fails_saying(in_dir(&dir).env("LUDO_PG_BIN", empty.path()), "apt install postgresql");
}

#[test]
fn a_cluster_that_it_cannot_open_is_left_alone() {
    let dir = directory(0o700);
    let cluster = dir.path().join("postgres");
    fs::create_dir(&cluster).unwrap();
    fs::write(cluster.join("notes.txt"), "mine").unwrap();
    fails_saying(&mut in_dir(&dir), "holds files but no database");
    fs::write(cluster.join("PG_VERSION"), "11\n").unwrap();
    fails_saying(&mut in_dir(&dir), "Install PostgreSQL 11");
    assert_eq!(fs::read_dir(&cluster).unwrap().count(), 2);
}
