//! Each `sslmode`. Every case also goes through `backup`, so libpq is the judge of what it should mean.

use std::process::Command;

use crate::cluster::Cluster;
use crate::support::{Server, on_url, wait_until};

#[derive(Clone, Copy)]
enum Outcome {
    Plain,
    Encrypted,
    Refused(&'static str),
}
use Outcome::{Encrypted, Plain, Refused};

/// A case is a role, the host's name and the URL's parameters. Whatever the name, the address is loopback.
fn check(postgres: &Cluster, cases: &[(&str, &str, &str, Outcome)]) {
    let mut admin = postgres.admin();
    let mut connections = || -> Vec<bool> {
        let query = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) \
            WHERE application_name = 'ludo-server'";
        admin.query(query, &[]).unwrap().iter().map(|row| row.get(0)).collect()
    };
    for &(role, host, parameters, outcome) in cases {
        let url =
            format!("postgres://{role}:hunter2@{host}:{}/postgres?hostaddr=127.0.0.1&{parameters}", postgres.port);
        let command = || -> Command {
            let mut command = on_url(&url);
            command.current_dir(postgres.dir()).env("SSL_CERT_FILE", postgres.dir().join("ca.crt"));
            command
        };
        match (Server::try_start(&mut command()), outcome) {
            (Ok(_server), Plain | Encrypted) => assert_eq!(connections(), [matches!(outcome, Encrypted)], "{url}"),
            (Err(log), Refused(words)) => assert!(log.contains(words) && !log.contains("hunter2"), "{url}: {log}"),
            (Ok(_), Refused(_)) => panic!("{url} was accepted"),
            (Err(log), _) => panic!("{url}: {log}"),
        }
        let backup = command().args(["backup", "ludo.dump"]).output().unwrap();
        assert_eq!(backup.status.success(), !matches!(outcome, Refused(_)), "{url}: {backup:?}");
        wait_until("the server's connections close", || connections().is_empty());
    }
}

#[test]
fn the_weak_modes_take_what_the_database_offers() {
    check(
        &Cluster::start(Some("issued")),
        &[
            ("either", "db.test", "sslmode=disable", Plain),
            ("tls_only", "db.test", "sslmode=disable", Refused("pg_hba.conf")),
            ("either", "db.test", "sslmode=allow", Plain),
            ("tls_only", "db.test", "sslmode=allow", Encrypted),
            ("either", "db.test", "", Encrypted),
            ("tls_never", "db.test", "sslmode=prefer", Plain),
            ("either", "db.test", "sslmode=prefer&sslrootcert=stranger.crt", Plain),
            ("either", "other.test", "sslmode=require&channel_binding=require", Encrypted),
            ("tls_never", "db.test", "sslmode=require", Refused("pg_hba.conf")),
        ],
    );
}

#[test]
fn the_strong_modes_check_the_authority_and_the_name() {
    let certified = "sslmode=require&sslcert=certified.crt&sslkey=certified.key";
    check(
        &Cluster::start(Some("issued")),
        &[
            ("either", "db.test", "sslmode=require&sslrootcert=stranger.crt", Refused("UnknownIssuer")),
            ("either", "other.test", "sslmode=verify-ca&sslrootcert=ca.crt", Encrypted),
            ("either", "db.test", "sslmode=verify-ca&sslrootcert=stranger.crt", Refused("UnknownIssuer")),
            ("either", "db.test", "sslmode=verify-ca", Refused("needs sslrootcert")),
            ("either", "db.test", "sslmode=verify-full&sslrootcert=ca.crt", Encrypted),
            ("either", "other.test", "sslmode=verify-full&sslrootcert=ca.crt", Refused("not valid for name")),
            ("either", "db.test", "sslmode=verify-full&sslrootcert=lost.crt", Refused("lost.crt")),
            ("either", "db.test", "sslmode=verify-full", Encrypted),
            ("either", "db.test", "sslrootcert=system", Encrypted),
            ("either", "other.test", "sslrootcert=system", Refused("not valid for name")),
            ("either", "db.test", "sslmode=require&sslrootcert=system", Refused("needs sslmode=verify-full")),
            ("certified", "db.test", certified, Encrypted),
            ("certified", "db.test", "sslmode=require", Refused("client certificate")),
        ],
    );
}

#[test]
fn a_self_signed_certificate_is_its_own_authority() {
    check(
        &Cluster::start(Some("selfmade")),
        &[
            ("either", "db.test", "sslmode=require", Encrypted),
            ("either", "db.test", "sslmode=verify-full&sslrootcert=selfmade.crt", Encrypted),
            ("either", "other.test", "sslmode=verify-full&sslrootcert=selfmade.crt", Refused("not valid for name")),
            ("either", "db.test", "sslmode=verify-full&sslrootcert=ca.crt", Refused("certificate")),
            ("either", "db.test", "sslrootcert=system", Refused("certificate")),
        ],
    );
}

#[test]
fn a_database_without_tls_suits_only_the_weak_modes() {
    check(
        &Cluster::start(None),
        &[
            ("either", "db.test", "sslmode=prefer", Plain),
            ("either", "db.test", "sslmode=require", Refused("does not support TLS")),
        ],
    );
}
