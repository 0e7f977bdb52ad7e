//! A PostgreSQL of one test's own, on loopback, that it may stop, copy and give certificates.

use std::fs;
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use postgres::{Client, NoTls};
use tempfile::TempDir;

use crate::support::system::{NOBODY, directory, is_root, pg_program, succeeds};
use crate::support::wait_until;

/// Each role may come in one way only, but for `either`.
const RULES: &str = "
    host      all postgres  127.0.0.1/32 trust
    host      all either    127.0.0.1/32 scram-sha-256
    hostssl   all tls_only  127.0.0.1/32 scram-sha-256
    hostnossl all tls_never 127.0.0.1/32 scram-sha-256
    hostssl   all certified 127.0.0.1/32 cert
    host      all in_clear  127.0.0.1/32 password
    host      replication postgres 127.0.0.1/32 trust
";
const ROLES: &str = "
    CREATE ROLE either LOGIN SUPERUSER PASSWORD 'hunter2';
    CREATE ROLE tls_only LOGIN SUPERUSER PASSWORD 'hunter2';
    CREATE ROLE tls_never LOGIN SUPERUSER PASSWORD 'hunter2';
    CREATE ROLE certified LOGIN SUPERUSER;
    CREATE ROLE in_clear LOGIN SUPERUSER PASSWORD 'hunter2';
";

pub struct Cluster {
    dir: TempDir,
    pub port: u16,
}

impl Cluster {
    /// Presents `issued` (by `ca`) or `selfmade`, both for the name `db.test`; or knows no TLS.
    pub fn start(certificate: Option<&str>) -> Self {
        let mut this = Self::empty();
        let by_ca = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE";
        let named = "-addext subjectAltName=DNS:db.test";
        this.make_certificate("ca", "");
        this.make_certificate("stranger", "");
        this.make_certificate("issued", &format!("{by_ca} {named}"));
        this.make_certificate("selfmade", named);
        this.make_certificate("certified", by_ca);

        succeeds(this.run(pg_program("initdb")).args(["-D", "data", "-U", "postgres", "-E", "UTF8", "--no-sync"]));
        fs::write(this.dir.path().join("data/pg_hba.conf"), RULES).unwrap();
        if let Some(name) = certificate {
            let files = format!("ssl_cert_file = '../{name}.crt'\nssl_key_file = '../{name}.key'\n");
            let settings = format!("ssl = on\nssl_ca_file = '../ca.crt'\n{files}");
            fs::write(this.dir().join("data/postgresql.auto.conf"), settings).unwrap();
        }
        this.launch_on_a_free_port();
        this.admin().batch_execute(ROLES).unwrap();
        this
    }

    /// A copy of a cluster without TLS, which follows it until it is promoted.
    pub fn standby(&self) -> Self {
        let mut standby = Self::empty();
        let primary = format!("host=127.0.0.1 port={} user=postgres application_name=standby", self.port);
        let options = ["-D", "data", "--write-recovery-conf", "--checkpoint=fast", "--no-sync", "-d", &primary];
        succeeds(standby.run(pg_program("pg_basebackup")).args(options));
        standby.launch_on_a_free_port();
        standby
    }

    pub fn promote(&self) {
        succeeds(self.run(pg_program("pg_ctl")).args(["promote", "-s", "-D", "data"]));
    }

    /// Changes settings that need no restart, and waits until new connections get them.
    pub fn configure(&self, settings: &[(&str, &str)]) {
        let mut admin = self.admin();
        for (name, value) in settings {
            admin.batch_execute(&format!("ALTER SYSTEM SET {name} = '{value}'")).unwrap();
        }
        admin.batch_execute("SELECT pg_reload_conf()").unwrap();
        wait_until("the settings are in force", || {
            let mut session = self.admin();
            let mut read = |name: &str| session.query_one(&format!("SHOW {name}"), &[]).unwrap().get::<_, String>(0);
            settings.iter().all(|(name, value)| read(name) == *value)
        });
    }

    /// From now on, with `NAME.crt` and `NAME.key`.
    pub fn present(&self, name: &str) {
        self.configure(&[("ssl_cert_file", &format!("../{name}.crt")), ("ssl_key_file", &format!("../{name}.key"))]);
    }

    /// Runs a script in `dir`, as the database's user.
    pub fn shell(&self, script: &str) {
        succeeds(self.run("sh").args(["-ec", script]));
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn try_launch(&self) -> bool {
        let options = format!("-h 127.0.0.1 -p {} -c unix_socket_directories=", self.port);
        let mut pg_ctl = self.run(pg_program("pg_ctl"));
        pg_ctl.args(["start", "-s", "-D", "data", "-l", "log", "-o", &options]).status().unwrap().success()
    }

    /// With no checkpoint, so that the next start is a crash recovery.
    pub fn stop_at_once(&self) -> bool {
        let ran = self.run(pg_program("pg_ctl")).args(["stop", "-s", "-D", "data", "-m", "immediate"]).output();
        ran.is_ok_and(|output| output.status.success())
    }

    /// Holds `NAME.crt` and `NAME.key`.
    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn admin(&self) -> Client {
        Client::connect(&format!("host=127.0.0.1 port={} user=postgres", self.port), NoTls).unwrap()
    }

    fn empty() -> Self {
        let dir = directory(0o700);
        if is_root() {
            chown(&dir, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        Self { dir, port: 0 }
    }

    fn launch_on_a_free_port(&mut self) {
        // Below the range that the system hands out, so that the port is still free after a stop.
        let started = (0..10).any(|_| {
            self.port = rand::random_range(20_000..30_000);
            self.try_launch()
        });
        assert!(started, "{}", fs::read_to_string(self.dir().join("log")).unwrap());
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

impl Drop for Cluster {
    fn drop(&mut self) {
        self.stop_at_once();
    }
}
