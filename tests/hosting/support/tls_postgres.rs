//! A PostgreSQL on loopback with certificates of its own.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use postgres::{Client, NoTls};
use tempfile::TempDir;

use super::{NOBODY, directory, is_root, pg_program, succeeds};

/// Each role may come in one way only, but for `either`.
const RULES: &str = "
    host      all postgres  127.0.0.1/32 trust
    host      all either    127.0.0.1/32 scram-sha-256
    hostssl   all tls_only  127.0.0.1/32 scram-sha-256
    hostnossl all tls_never 127.0.0.1/32 scram-sha-256
    hostssl   all certified 127.0.0.1/32 cert
";
const ROLES: &str = "
    CREATE ROLE either LOGIN SUPERUSER PASSWORD 'hunter2';
    CREATE ROLE tls_only LOGIN SUPERUSER PASSWORD 'hunter2';
    CREATE ROLE tls_never LOGIN SUPERUSER PASSWORD 'hunter2';
    CREATE ROLE certified LOGIN SUPERUSER;
";

pub struct TlsPostgres {
    dir: TempDir,
    pub port: u16,
}

impl TlsPostgres {
    /// Presents `issued` (by `ca`) or `selfmade`, both for the name `db.test`; or knows no TLS.
    pub fn start(certificate: Option<&str>) -> Self {
        let mut this = Self { dir: directory(0o700), port: 0 };
        if is_root() {
            chown(&this.dir, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let by_ca = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE";
        let named = "-addext subjectAltName=DNS:db.test";
        this.make_certificate("ca", "");
        this.make_certificate("stranger", "");
        this.make_certificate("issued", &format!("{by_ca} {named}"));
        this.make_certificate("selfmade", named);
        this.make_certificate("certified", by_ca);

        succeeds(this.run(pg_program("initdb")).args(["-D", "data", "-U", "postgres", "-E", "UTF8", "--no-sync"]));
        fs::write(this.dir.path().join("data/pg_hba.conf"), RULES).unwrap();
        let tls = certificate.map_or_else(String::new, |name| {
            format!("-c ssl=on -c ssl_cert_file=../{name}.crt -c ssl_key_file=../{name}.key -c ssl_ca_file=../ca.crt")
        });
        // Another test may take the port between our finding it and PostgreSQL's binding it.
        let started = (0..3).any(|_| {
            this.port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
            let options = format!("-h 127.0.0.1 -p {} -c unix_socket_directories= {tls}", this.port);
            let mut pg_ctl = this.run(pg_program("pg_ctl"));
            pg_ctl.args(["start", "-s", "-D", "data", "-l", "log", "-o", &options]).status().unwrap().success()
        });
        assert!(started, "{}", fs::read_to_string(this.dir.path().join("log")).unwrap());
        this.admin().batch_execute(ROLES).unwrap();
        this
    }

    /// Holds `NAME.crt` and `NAME.key`.
    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn admin(&self) -> Client {
        Client::connect(&format!("host=127.0.0.1 port={} user=postgres", self.port), NoTls).unwrap()
    }

    fn make_certificate(&self, name: &str, options: &str) {
        let arguments = format!(
            "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={name} \
             -keyout {name}.key -out {name}.crt {options}"
        );
        succeeds(self.run("openssl").args(arguments.split_whitespace()));
    }

    fn run(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.dir).env("LC_ALL", "C");
        if is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for TlsPostgres {
    fn drop(&mut self) {
        let _ = self.run(pg_program("pg_ctl")).args(["stop", "-s", "-D", "data", "-m", "immediate"]).status();
    }
}
