//! Each `sslmode` and each kind of certificate, for `serve` and `backup`, with `psql` as the judge.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::{Command, Stdio};

use crate::cluster::Cluster;
use crate::support::system::pg_program;
use crate::support::{Server, bare_command, on_url, wait_until};

#[derive(Clone, Copy)]
enum Outcome {
    Plain,
    /// In plain text, and the log gives this reason.
    FellBack(&'static str),
    Encrypted,
    Refused(&'static str),
}
use Outcome::{Encrypted, FellBack, Plain, Refused};

/// A role, the host's name and the URL's parameters. Whatever the name, the address is loopback.
type Case<'a> = (&'a str, &'a str, &'a str, Outcome);

const TRUSTING_ROOT: &str = "sslmode=verify-full&sslrootcert=root.crt";

/// Certificates made as PostgreSQL's manual makes them. They name the host in the common name alone, and before
/// OpenSSL 3.2 those signed with no extensions are X.509 v1.
const RECIPES: &str = r#"
    ask() { openssl req -new -nodes -text -out $1.csr -keyout $1.key -subj /CN=$2 $3; }
    sign() { openssl x509 -req -in $1.csr -text -days ${4:-2} -CA $2.crt -CAkey $2.key -CAcreateserial -out $1.crt $3; }
    with() { echo "$1" | tr ' ' '\n' >extensions; echo -extfile extensions; }
    authority=basicConstraints=critical,CA:TRUE
    quick='-newkey ec -pkeyopt ec_paramgen_curve:P-256'
    ask root root.test
    openssl x509 -req -in root.csr -text -days 2 $(with $authority) -signkey root.key -out root.crt
"#;

fn url_of(postgres: &Cluster, &(role, host, parameters, _): &Case) -> String {
    format!("postgres://{role}:hunter2@{host}:{}/postgres?hostaddr=127.0.0.1&{parameters}", postgres.port)
}

fn check(postgres: &Cluster, cases: &[Case]) {
    for case in cases {
        let mut psql = bare_command(pg_program("psql"));
        let question = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
        let answer = psql.current_dir(postgres.dir()).args(["-XAtc", question, &url_of(postgres, case)]).output();
        let expected = match case.3 {
            Plain | FellBack(_) => "f\n",
            Encrypted => "t\n",
            Refused(_) => "",
        };
        assert_eq!(answer.unwrap().stdout, expected.as_bytes(), "psql differs on {}", url_of(postgres, case));
    }
    check_without_psql(postgres, cases);
}

/// For what only a later libpq knows, and for where we differ from it on purpose.
fn check_without_psql(postgres: &Cluster, cases: &[Case]) {
    let mut admin = postgres.admin();
    let mut connections = || -> Vec<bool> {
        let query = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) \
            WHERE application_name = 'ludo-server'";
        admin.query(query, &[]).unwrap().iter().map(|row| row.get(0)).collect()
    };
    for case in cases {
        let (url, outcome) = (url_of(postgres, case), case.3);
        let command = || -> Command {
            let mut command = on_url(&url);
            command.current_dir(postgres.dir()).env("SSL_CERT_FILE", postgres.dir().join("ca.crt"));
            command
        };
        let started = Server::try_start(&mut command());
        let log = started.as_ref().map_or_else(String::clone, Server::log);
        assert_eq!(started.is_ok(), !matches!(outcome, Refused(_)), "{url}: {log}");
        if started.is_ok() {
            assert_eq!(connections(), [matches!(outcome, Encrypted)], "{url}");
        }
        drop(started);
        let backup = command().args(["backup", "ludo.dump"]).output().unwrap();
        assert_eq!(backup.status.success(), !matches!(outcome, Refused(_)), "{url}: {backup:?}");
        for said in [log, String::from_utf8(backup.stderr).unwrap()] {
            match outcome {
                Refused(words) => assert!(said.contains(words), "{url}: {said}"),
                FellBack(words) => assert!(said.contains(words) && said.matches("plain text").count() == 1, "{said}"),
                Plain | Encrypted => assert!(!said.contains("WARN"), "{url}: {said}"),
            }
            assert!(!said.contains("hunter2"), "{url}: {said}");
        }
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
            ("tls_never", "db.test", "sslmode=prefer", FellBack("pg_hba.conf")),
            ("either", "db.test", "sslmode=prefer&sslrootcert=stranger.crt", FellBack("UnknownIssuer")),
            ("tls_only", "db.test", "sslmode=prefer&sslrootcert=stranger.crt", Refused("UnknownIssuer")),
            ("either", "other.test", "sslmode=require&channel_binding=require", Encrypted),
            ("tls_never", "db.test", "sslmode=require", Refused("pg_hba.conf")),
        ],
    );
}

#[test]
fn the_strong_modes_check_the_authority_and_the_name() {
    let certified = "sslmode=require&sslcert=certified.crt&sslkey=certified.key";
    let postgres = Cluster::start(Some("issued"));
    check(
        &postgres,
        &[
            ("either", "db.test", "sslmode=require&sslrootcert=stranger.crt", Refused("UnknownIssuer")),
            ("either", "other.test", "sslmode=verify-ca&sslrootcert=ca.crt", Encrypted),
            ("either", "db.test", "sslmode=verify-ca&sslrootcert=stranger.crt", Refused("UnknownIssuer")),
            ("either", "db.test", "sslmode=verify-ca", Refused("needs sslrootcert")),
            ("either", "db.test", "sslmode=verify-full&sslrootcert=ca.crt", Encrypted),
            ("either", "other.test", "sslmode=verify-full&sslrootcert=ca.crt", Refused("not valid for name")),
            ("either", "db.test", "sslmode=verify-full&sslrootcert=lost.crt", Refused("lost.crt")),
            ("certified", "db.test", certified, Encrypted),
            ("certified", "db.test", "sslmode=require", Refused("client certificate")),
        ],
    );
    check_without_psql(
        &postgres,
        &[
            ("either", "db.test", "sslmode=verify-full", Encrypted),
            ("either", "db.test", "sslrootcert=system", Encrypted),
            ("either", "other.test", "sslrootcert=system", Refused("not valid for name")),
            ("either", "db.test", "sslmode=require&sslrootcert=system", Refused("needs sslmode=verify-full")),
            ("certified", "db.test", &format!("{certified}&sslcertmode=disable"), Refused("client certificate")),
        ],
    );
}

#[test]
fn a_self_signed_certificate_is_its_own_authority() {
    let postgres = Cluster::start(Some("selfmade"));
    check(
        &postgres,
        &[
            ("either", "db.test", "sslmode=require", Encrypted),
            ("either", "db.test", "sslmode=verify-full&sslrootcert=selfmade.crt", Encrypted),
            ("either", "other.test", "sslmode=verify-full&sslrootcert=selfmade.crt", Refused("not valid for name")),
            ("either", "db.test", "sslmode=verify-full&sslrootcert=ca.crt", Refused("certificate")),
        ],
    );
    check_without_psql(&postgres, &[("either", "db.test", "sslrootcert=system", Refused("certificate"))]);
}

#[test]
fn a_database_without_tls_suits_only_the_weak_modes() {
    let postgres = Cluster::start(None);
    let log = Server::on(&format!("postgres://postgres@{}", postgres.address()), &[]).log();
    assert_eq!(log.matches("it offers no TLS").count(), 1, "{log}");
    check(
        &postgres,
        &[
            ("either", "db.test", "sslmode=prefer", Plain),
            ("either", "db.test", "sslmode=require", Refused("does not support TLS")),
        ],
    );
}

#[test]
fn certificates_from_the_recipes_in_the_manual_work() {
    let postgres = Cluster::start(Some("issued"));
    postgres.shell(&format!(
        "{RECIPES}
        openssl req -new -x509 -days 2 -nodes -text -out simple.crt -keyout simple.key -subj /CN=db.test
        ask signed db.test; sign signed root
        ask middle middle.test \"$quick\"; sign middle root \"$(with $authority)\"
        ask chained db.test \"$quick\"; sign chained middle; cat middle.crt >>chained.crt
        ask client certified \"$quick\"; sign client ca"
    ));
    postgres.present("simple");
    check(&postgres, &[("either", "db.test", "sslmode=verify-full&sslrootcert=simple.crt", Encrypted)]);
    postgres.present("signed");
    check(
        &postgres,
        &[
            ("either", "db.test", "", Encrypted),
            ("either", "db.test", &format!("{TRUSTING_ROOT}&channel_binding=require"), Encrypted),
            ("either", "db.test", &format!("{TRUSTING_ROOT}&ssl_max_protocol_version=TLSv1.2"), Encrypted),
            ("either", "other.test", TRUSTING_ROOT, Refused("not valid for name other.test")),
            ("either", "db.test", "sslmode=verify-ca&sslrootcert=stranger.crt", Refused("sslrootcert")),
            ("certified", "db.test", "sslmode=require&sslcert=client.crt&sslkey=client.key", Encrypted),
        ],
    );
    postgres.present("chained");
    check(&postgres, &[("either", "db.test", TRUSTING_ROOT, Encrypted)]);
}

#[test]
fn a_certificate_of_the_old_kind_gets_round_no_rule() {
    let postgres = Cluster::start(Some("issued"));
    postgres.shell(&format!(
        r#"{RECIPES}
        under() {{ ask $1 db.test "$quick"; sign $1 $2; cat $2.crt >>$1.crt; }}
        ask expired db.test "$quick"; sign expired root "" -1
        ask renamed db.test "$quick"; sign renamed root "$(with subjectAltName=DNS:other.test)"
        ask twin root.test; openssl x509 -req -in twin.csr $(with $authority) -signkey twin.key -out twin.crt
        under forged twin
        ask plain plain.test "$quick"; sign plain root; under by_a_server plain
        ask limited limited.test "$quick"
        sign limited root "$(with "$authority nameConstraints=permitted;DNS:other.test")"; under out_of_bounds limited
        ask last last.test "$quick"; sign last root "$(with $authority,pathlen:0)"
        ask extra extra.test "$quick"; sign extra last "$(with $authority)"; cat last.crt >>extra.crt
        under too_deep extra"#
    ));
    for name in ["expired", "renamed", "forged", "by_a_server", "out_of_bounds", "too_deep"] {
        postgres.present(name);
        check(&postgres, &[("either", "db.test", TRUSTING_ROOT, Refused("certificate"))]);
    }
}

#[test]
fn a_key_that_we_cannot_use_is_explained() {
    let postgres = Cluster::start(Some("issued"));
    postgres.shell(
        "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-521 -subj /CN=db.test \
         -keyout rare.key -out rare.crt",
    );
    postgres.present("rare");
    let cases =
        [("either", "db.test", "", FellBack("P-256")), ("either", "db.test", "sslmode=require", Refused("P-256"))];
    check_without_psql(&postgres, &cases);
}

#[test]
fn sslsni_decides_whether_the_handshake_names_the_host() {
    for (parameter, variable, named) in [("", "", true), ("sslsni=0", "1", false), ("", "0", false)] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let mut audit = on_url(&format!("host=db.test hostaddr=127.0.0.1 port={port} sslmode=require {parameter}"));
        let mut audit = audit.arg("audit").env("PGSSLSNI", variable).stderr(Stdio::null()).spawn().unwrap();
        let (mut socket, _) = listener.accept().unwrap();
        socket.read_exact(&mut [0; 8]).unwrap();
        socket.write_all(b"S").unwrap();
        let mut header = [0; 5];
        socket.read_exact(&mut header).unwrap();
        let mut hello = vec![0; u16::from_be_bytes([header[3], header[4]]).into()];
        socket.read_exact(&mut hello).unwrap();
        assert_eq!(String::from_utf8_lossy(&hello).contains("db.test"), named, "{parameter} {variable}");
        drop(socket);
        audit.wait().unwrap();
    }
}
