//! How the server proves itself to its database, and what it demands in return.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::cluster::Cluster;
use crate::support::system::{directory, fails_saying, pg_program, succeeds};
use crate::support::{Server, in_dir, on_url, wait_until};

/// `serve`, a command that uses the driver and one that uses PostgreSQL's programs all get in, or all say `refusal`.
#[track_caller]
fn every_command(command: impl Fn() -> Command, refusal: Option<&str>) {
    let dir = directory(0o700);
    match (Server::try_start(&mut command()), refusal) {
        (Ok(server), None) => server.stop(),
        (Err(log), Some(words)) => assert!(log.contains(words), "{log}"),
        (Ok(_), Some(words)) => panic!("started, and did not say: {words}"),
        (Err(log), None) => panic!("{log}"),
    }
    for arguments in [&["after-restore"][..], &["backup", "ludo.dump"]] {
        let mut command = command();
        command.current_dir(&dir).args(arguments);
        let said = match refusal {
            Some(words) => fails_saying(&mut command, words),
            None => succeeds(&mut command),
        };
        assert!(!said.contains("hunter2"), "{said}");
    }
}

#[test]
fn require_auth_refuses_any_other_way_of_logging_in() {
    let postgres = Cluster::start(Some("issued"));
    let url = |role: &str| format!("postgres://{role}:hunter2@{}/postgres", postgres.address());
    for (role, parameters, refusal) in [
        ("either", "require_auth=scram-sha-256", None),
        ("in_clear", "require_auth=md5,password&sslmode=disable", None),
        ("postgres", "require_auth=!password,!md5", None),
        ("in_clear", "require_auth=scram-sha-256", Some("`password`, which require_auth does not allow")),
        ("in_clear", "require_auth=!password&sslmode=disable", Some("`password`, which require_auth")),
        ("postgres", "require_auth=scram-sha-256", Some("`none`, which require_auth")),
        ("either", "require_auth=md5,!none", Some("cannot mix")),
        ("either", "require_auth=scram", Some("require_auth takes")),
    ] {
        every_command(|| on_url(&format!("{}?{parameters}", url(role))), refusal);
    }
    for (variable, value, refusal) in
        [("PGREQUIREAUTH", "scram-sha-256", "require_auth"), ("PGCHANNELBINDING", "require", "channel binding")]
    {
        fails_saying(on_url(&url("in_clear")).env(variable, value), refusal);
    }
}

#[test]
fn the_password_file_is_read_for_every_connection() {
    let (postgres, home) = (Cluster::start(None), directory(0o700));
    let (file, url) = (home.path().join(".pgpass"), format!("postgres://either@{}/postgres", postgres.address()));
    let with = |variable: &str, value: &std::path::Path| {
        let mut command = on_url(&url);
        command.env(variable, value);
        command
    };
    every_command(|| on_url(&url), Some("PGPASSFILE"));

    let lines = format!("# ours\r\n*:1:*:*:wrong\r\n127.0.0.1:{}:postgres:either:hunter2\r\n", postgres.port);
    fs::write(&file, lines).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o644)).unwrap();
    every_command(|| with("PGPASSFILE", &file), Some("chmod 600"));
    fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
    every_command(|| with("PGPASSFILE", &file), None);

    let server = Server::start(&mut with("HOME", home.path()));
    fs::write(&file, r"*:*:*:either:new\:one").unwrap();
    let change = "ALTER ROLE either PASSWORD 'new:one'; COMMIT; \
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'either'";
    postgres.admin().batch_execute(change).unwrap();
    wait_until("it has logged in again", || server.anonymous().post("/v1/auth/guest", ()).status == 201);
}

#[test]
fn variables_meant_for_another_database_do_not_shut_the_server_out_of_its_private_one() {
    let dir = directory(0o755);
    let variables = [
        ("PGREQUIREAUTH", "scram-sha-256"),
        ("PGCHANNELBINDING", "require"),
        ("PGTARGETSESSIONATTRS", "standby"),
        ("PGSSLMODE", "verify-full"),
        ("PGSSLNEGOTIATION", "direct"),
        ("PGOPTIONS", "-csearch_path=elsewhere"),
        ("PGSERVICE", "other"),
    ];
    let command = || {
        let mut command = in_dir(dir.path().join("data"));
        command.envs(variables);
        command
    };
    every_command(command, None);
}

#[test]
fn the_password_is_on_no_command_line() {
    let (postgres, programs) = (Cluster::start(None), directory(0o755));
    for name in ["psql", "pg_dump"] {
        let script = format!("#!/bin/sh\necho \"$@\" >>arguments\nexec {} \"$@\"\n", pg_program(name).display());
        // Not written by this process: a child that another test starts meanwhile would hold the file open.
        let install = format!("printf %s \"$0\" >{name} && chmod 755 {name}");
        succeeds(Command::new("sh").current_dir(&programs).args(["-c", &install, &script]));
    }
    let url = format!("postgres://either:hunter2@{}/postgres", postgres.address());
    Server::on(&url, &[]).stop();
    succeeds(on_url(&url).env("LUDO_PG_BIN", programs.path()).current_dir(&programs).args(["backup", "ludo.dump"]));
    let arguments = fs::read_to_string(programs.path().join("arguments")).unwrap();
    assert!(arguments.contains("user='either'") && !arguments.contains("hunter2"), "{arguments}");
}
