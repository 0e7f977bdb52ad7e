//! The server under test, with its default settings but for the rate limits. Other `LUDO_` variables reach it.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::process::Command;

use anyhow::{Context, Result};

use crate::http::Connection;
use crate::options::from_script;
use crate::postgres::{Database, scratch_file};
use crate::process::Process;

pub struct Server {
    pub process: Process,
    pub address: SocketAddr,
}

impl Server {
    pub fn on(database: &Database) -> Result<Self> {
        Self::with_settings(database, &[])
    }

    pub fn with_settings(database: &Database, settings: &[(&str, &str)]) -> Result<Self> {
        Self::of_binary(&from_script("LUDO_SERVER_BIN")?, database, settings)
    }

    pub fn of_binary(binary: &str, database: &Database, settings: &[(&str, &str)]) -> Result<Self> {
        let log = scratch_file(&format!("{}-{:08x}.log", database.name, fastrand::u32(..)))?;
        let mut process = Process::start(
            Command::new(binary)
                .env("DATABASE_URL", &database.url)
                .envs([("LUDO_LISTEN", "127.0.0.1:0"), ("LUDO_RATE_LIMIT", "off")])
                .envs(settings.iter().copied())
                .stderr(File::create(&log)?),
        )?;
        let greeting = process.read_line().with_context(|| fs::read_to_string(&log).unwrap_or_default())?;
        let (_, address) = greeting.rsplit_once("http://").context("the server did not say where it listens")?;
        Ok(Self { address: address.parse()?, process })
    }

    pub fn connect(&self) -> Result<Connection> {
        Connection::open(self.address)
    }
}
