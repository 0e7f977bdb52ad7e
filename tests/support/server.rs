//! A server process.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};

use tempfile::NamedTempFile;

use super::{Client, Database, eventually};

/// Killed when dropped.
pub struct Server {
    pub url: String,
    pub database_url: String,
    process: Child,
    log: NamedTempFile,
}

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_ludo-server"))
}

impl Server {
    /// On a new database, with rate limits off.
    pub fn fresh() -> Self {
        Self::fresh_with(&[])
    }

    pub fn fresh_with(settings: &[(&str, &str)]) -> Self {
        Self::on(&Database::create().url, settings)
    }

    pub fn on(database_url: &str, settings: &[(&str, &str)]) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut process = program()
            .envs([("DATABASE_URL", database_url), ("LUDO_LISTEN", "127.0.0.1:0"), ("LUDO_RATE_LIMIT", "off")])
            .envs(settings.iter().copied())
            .stdout(Stdio::piped())
            .stderr(log.reopen().unwrap())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let url = line.split_whitespace().last().unwrap_or_default().to_owned();
        let server = Self { url, database_url: database_url.to_owned(), process, log };
        assert!(server.url.starts_with("http://"), "the server did not start: {}", server.log());
        server
    }

    /// Another server on the same database.
    pub fn twin(&self) -> Self {
        Self::on(&self.database_url, &[])
    }

    pub fn sql(&self) -> postgres::Client {
        postgres::Client::connect(&self.database_url, postgres::NoTls).unwrap()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn terminate(&mut self) -> ExitStatus {
        assert!(Command::new("kill").arg(self.pid().to_string()).status().unwrap().success());
        eventually("the server exits", || self.process.try_wait().unwrap())
    }

    pub fn anonymous(&self) -> Client {
        Client::new(&self.url)
    }

    pub fn guest(&self) -> Client {
        self.anonymous().signed_in(self.anonymous().post("/v1/auth/guest", ()).expect(201))
    }

    pub fn register(&self, name: &str) -> Client {
        let account = serde_json::json!({"name": name, "password": Client::PASSWORD});
        self.anonymous().signed_in(self.anonymous().post("/v1/auth/register", account).expect(201))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
        if std::thread::panicking() {
            self.log().lines().filter(|line| !line.contains(r#""INFO""#)).take(20).for_each(|line| eprintln!("{line}"));
        }
    }
}
