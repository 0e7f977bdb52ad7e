//! The private database after `SIGKILL`. Only processes that descend from a test's own server are signalled.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::sample::Sample;
use crate::support::system::{directory, postmaster, signal, succeeds};
use crate::support::{Server, in_dir, wait_until};

/// Kills the shell that would stop PostgreSQL after the server.
fn kill_watchdog(server: &Server) {
    let found = succeeds(Command::new("pgrep").args(["-P", &server.pid().to_string(), "-f", "ludo-server-watchdog"]));
    signal(found.trim().parse().unwrap(), Signal::KILL);
}

#[test]
fn a_killed_server_leaves_no_database_running() {
    let dir = directory(0o700);
    let server = Server::start(&mut in_dir(&dir));
    let game = Sample::start(&server);
    server.kill();
    wait_until("PostgreSQL stops", || !dir.path().join("postgres/postmaster.pid").exists());
    game.assert_kept_by(&Server::start(&mut in_dir(&dir)));
}

#[test]
fn a_database_that_outlived_its_server_is_taken_back() {
    let dir = directory(0o700);
    let server = Server::start(&mut in_dir(&dir));
    let game = Sample::start(&server);
    let orphan = postmaster(dir.path());
    kill_watchdog(&server);
    server.kill();
    let server = Server::start(&mut in_dir(&dir));
    assert_ne!(postmaster(dir.path()), orphan);
    game.assert_kept_by(&server);
}

#[test]
fn a_killed_database_is_restarted_under_the_running_server() {
    let dir = directory(0o700);
    let server = Server::start(&mut in_dir(&dir));
    for _ in 0..2 {
        let game = Sample::start(&server);
        let killed = postmaster(dir.path());
        signal(killed, Signal::KILL);
        wait_until("another PostgreSQL is ready", || {
            let pid_file = fs::read_to_string(dir.path().join("postgres/postmaster.pid")).unwrap_or_default();
            pid_file.contains("ready") && !pid_file.starts_with(&format!("{killed}\n"))
        });
        wait_until("the server is ready", || server.anonymous().get("/readyz").status == 200);
        game.assert_kept_by(&server);
    }
    server.stop();
}

#[test]
fn both_killed_and_the_pid_reused_loses_nothing_and_harms_no_bystander() {
    let dir = directory(0o700);
    let cluster = dir.path().join("postgres");
    let server = Server::start(&mut in_dir(&dir));
    let game = Sample::start(&server);
    let killed = postmaster(dir.path());
    signal(server.pid(), Signal::STOP);
    kill_watchdog(&server);
    signal(killed, Signal::KILL);
    server.kill();

    // Of the same user, or PostgreSQL would see through it by itself. It ends when its input closes.
    let owner = fs::metadata(&cluster).unwrap();
    let mut bystander = Command::new("cat").uid(owner.uid()).stdin(Stdio::piped()).spawn().unwrap();
    for file in ["postmaster.pid", ".s.PGSQL.5432.lock"].map(|name| cluster.join(name)) {
        let stale = fs::read_to_string(&file).unwrap();
        fs::write(file, stale.replacen(&killed.to_string(), &bystander.id().to_string(), 1)).unwrap();
    }
    game.assert_kept_by(&Server::start(&mut in_dir(&dir)));
    assert!(bystander.wait().unwrap().success());
}

#[test]
fn a_kill_while_the_database_is_being_made_is_no_obstacle() {
    for with_initdb in [false, true] {
        let dir = directory(0o700);
        let mut first = in_dir(&dir).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until("initdb is at work", || dir.path().join("postgres.unfinished/PG_VERSION").exists());
        if with_initdb {
            kill_process_group(Pid::from_child(&first), Signal::KILL).unwrap();
        }
        first.kill().unwrap();
        first.wait().unwrap();
        assert!(!dir.path().join("postgres").exists());
        let server = Server::start(&mut in_dir(&dir));
        Sample::start(&server).assert_kept_by(&server);
    }
}
