//! Opens connections to PostgreSQL.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio_postgres::config::SslMode;
use tokio_postgres::error::SqlState;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{CancelToken, Client, Config, Connection, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::ConnInfo;
use super::tls::{self, Mode};

pub(crate) type TlsStream = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream;

/// With these, a peer that vanished is noticed within half a minute. The URL may set its own.
const DEFAULTS: [(&str, &str); 6] = [
    ("application_name", "ludo-server"),
    ("connect_timeout", "5"),
    ("keepalives_idle", "15"),
    ("keepalives_interval", "5"),
    ("keepalives_count", "3"),
    ("tcp_user_timeout", "30000"),
];

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConnectError {
    #[error(transparent)]
    Driver(#[from] tokio_postgres::Error),
    #[error("timeout waiting for server")]
    Timeout,
}

impl ConnectError {
    pub(crate) fn code(&self) -> Option<&SqlState> {
        match self {
            Self::Driver(error) => error.code(),
            Self::Timeout => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Connector {
    config: Arc<Config>,
    mode: Mode,
    tls: MakeRustlsConnect,
}

impl Connector {
    /// Takes a URL or libpq's `key=value` form, and reads the certificates that it names.
    pub(crate) fn new(url: &str) -> anyhow::Result<Self> {
        let mut info = ConnInfo::parse(url)?;
        for (key, value) in DEFAULTS {
            info.set_default(key, value);
        }
        let settings = tls::Settings::of(&info)?;
        let tls = MakeRustlsConnect::new(settings.client_config()?);
        let config = info.for_tokio_postgres().parse().context("the database URL is not valid")?;
        Ok(Self { config: Arc::new(config), mode: settings.mode, tls })
    }

    pub(crate) async fn connect(&self) -> Result<(Client, Connection<Socket, TlsStream>), ConnectError> {
        let (first, second) = match self.mode {
            Mode::Disable => (SslMode::Disable, None),
            Mode::Allow => (SslMode::Disable, Some(SslMode::Require)),
            Mode::Prefer => (SslMode::Prefer, Some(SslMode::Disable)),
            Mode::Require | Mode::VerifyCa | Mode::VerifyFull => (SslMode::Require, None),
        };
        match (self.attempt(first).await, second) {
            (Err(error), Some(second)) if is_about_encryption(&error) => {
                self.attempt(second).await.map_err(|later| if later.code().is_some() { later } else { error })
            }
            (outcome, _) => outcome,
        }
    }

    /// Asks the database to give up what a connection is running. Nothing tells whether it did.
    pub(super) async fn cancel(&self, running: CancelToken) {
        tokio::time::timeout(self.patience(), running.cancel_query(self.tls.clone())).await.ok();
    }

    async fn attempt(&self, mode: SslMode) -> Result<(Client, Connection<Socket, TlsStream>), ConnectError> {
        let mut config = Config::clone(&self.config);
        let connecting = config.ssl_mode(mode).connect(self.tls.clone());
        // The driver times only the TCP handshake.
        Ok(tokio::time::timeout(self.patience(), connecting).await.map_err(|_| ConnectError::Timeout)??)
    }

    /// Leaves time to move on from a host, or from one of its addresses, that does not answer.
    fn patience(&self) -> Duration {
        let turns = u32::try_from(self.config.get_hosts().len() + 1).unwrap_or(u32::MAX);
        self.config.get_connect_timeout().map_or(Duration::MAX, |timeout| timeout.saturating_mul(turns))
    }
}

/// A failed handshake, or no line in `pg_hba.conf` for this kind of connection.
fn is_about_encryption(error: &ConnectError) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<std::io::Error>()?.get_ref());
    cause.is_some_and(|cause| cause.is::<rustls::Error>())
        || error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_yield_to_the_url() {
        let config = Connector::new("postgres://u@db/ludo?connect_timeout=9&keepalives_count=7").unwrap().config;
        assert_eq!(config.get_connect_timeout(), Some(&Duration::from_secs(9)));
        assert_eq!(config.get_keepalives_retries(), Some(7));
        assert_eq!(config.get_keepalives_idle(), Duration::from_secs(15));
        assert_eq!(config.get_application_name(), Some("ludo-server"));
        assert_eq!(config.get_options(), None);
    }

    #[test]
    fn no_error_shows_the_password() {
        for url in [
            "mysql://u:hunter2@db/ludo",
            "postgres://u:hunter2/x@db/ludo",
            "postgres://u:x/y?hunter2=z@db/ludo",
            "postgres://u:hunter2@db:port/ludo",
            "postgres://u:hunter2@[::1/ludo",
            "postgres://u:hunter2@db/ludo?sslmode=always",
            "postgres://u:hunter2@db/ludo?sslmode=verify-full&sslrootcert=/no/such/file",
            "postgres://u:hunter2@db/ludo?channel_binding=perhaps",
            "host=db password='hunter2",
            "host=db password=x hunter2",
            "u:hunter2@db/ludo?sslmode=require",
        ] {
            let error = Connector::new(url).err().unwrap_or_else(|| panic!("{url} was accepted"));
            assert!(!format!("{error:?}").contains("hunter2"), "{url}: {error:?}");
        }
    }

    #[tokio::test]
    async fn a_server_that_accepts_and_never_answers_times_out() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("postgres://u@{}/ludo?connect_timeout=1", listener.local_addr().unwrap());
        let error = Connector::new(&url).unwrap().connect().await.err().unwrap();
        assert!(error.to_string().contains("timeout"), "{error}");
    }
}
