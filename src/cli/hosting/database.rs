//! Which database a command works on.

use std::path::PathBuf;
use std::time::Duration;

use super::text::text;
use crate::private_db::{self, PrivateDb};
use crate::store::{Connector, Store};

#[derive(clap::Args)]
pub(in crate::cli) struct Location {
    /// The PostgreSQL database. Unset: a private one runs in the data directory
    #[arg(long, env = "DATABASE_URL", hide_env_values = true, value_name = "URL", value_parser = text)]
    database_url: Option<String>,
    /// Where the private database lives [default: the user's data directory]
    #[arg(long, env = "LUDO_DATA_DIR", value_name = "DIR", value_parser = clap::builder::OsStringValueParser::new())]
    data_dir: Option<std::ffi::OsString>,
}

/// A private database stops when this is dropped, if it was started for it.
pub(super) enum Database {
    External(String),
    Private(PrivateDb),
}

impl Location {
    /// For a command that must have the private database to itself, and may create it.
    pub(super) fn start(&self) -> anyhow::Result<Database> {
        self.open(PrivateDb::start)
    }

    /// For a command that can work beside a running server.
    pub(super) fn attach(&self) -> anyhow::Result<Database> {
        self.open(PrivateDb::start_or_attach)
    }

    fn open(&self, private: fn(&std::path::Path) -> anyhow::Result<PrivateDb>) -> anyhow::Result<Database> {
        show_warnings();
        if let Some(url) = self.database_url.clone().filter(|url| !url.is_empty()) {
            return Ok(Database::External(url));
        }
        let given = self.data_dir.as_ref().filter(|dir| !dir.is_empty()).map(PathBuf::from);
        private(&given.map_or_else(private_db::default_data_dir, Ok)?).map(Database::Private)
    }
}

impl Database {
    pub fn url(&self) -> &str {
        match self {
            Self::External(url) => url,
            Self::Private(database) => database.url(),
        }
    }

    pub fn with_connector<T>(&self, work: impl AsyncFnOnce(Connector) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(work(Connector::new(self.url())?))
    }

    pub fn with_store<T>(&self, work: impl AsyncFnOnce(Store) -> anyhow::Result<T>) -> anyhow::Result<T> {
        self.with_connector(async |connector| {
            connector.find_primary().await?;
            work(Store::new(&connector, 1, Duration::from_secs(600))?).await
        })
    }
}

/// Such as that a connection is not encrypted. It does nothing for `serve`, which has begun its own log by now.
fn show_warnings() {
    let lines = tracing_subscriber::fmt().with_max_level(tracing::Level::WARN).with_writer(std::io::stderr);
    lines.without_time().with_target(false).with_ansi(false).try_init().ok();
}
