//! Logs in at one address, with or without TLS as `sslmode` says.
//!
//! The driver has no `require_auth`, and lets us see a connection's bytes only as its provider of TLS. So it is told
//! that every TCP connection uses direct TLS, and whether one really does is settled here.

use std::collections::HashSet;
use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::ensure;
use futures_util::future::BoxFuture;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_postgres::config::{SslMode, SslNegotiation};
use tokio_postgres::tls::{MakeTlsConnect, TlsConnect};
use tokio_postgres::{Client, Config, Connection, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::connect_error::{Failure, Objection};
use super::conninfo::ConnInfo;
use super::require_auth::Methods;
use super::stream::{Stream, Transport};
use super::tls::{Mode, Settings};
use super::verifier::explain;

/// PostgreSQL's `SSLRequest`: its length, then 1234 and 5679.
const ASK_FOR_TLS: [u8; 8] = [0, 0, 0, 8, 0x04, 0xd2, 0x16, 0x2f];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encryption {
    Never,
    IfOffered,
    Always,
    Direct,
}

pub(super) struct Handshake {
    first: Way,
    /// For when the first fails over encryption.
    second: Option<Way>,
}

#[derive(Clone)]
pub(super) struct Way {
    encryption: Encryption,
    tls: MakeRustlsConnect,
    methods: Option<Arc<Methods>>,
    host_name: String,
    on_loopback: bool,
    fallbacks: Arc<Fallbacks>,
}

/// Why `prefer` has ended in plain text. Each cause is logged once.
#[derive(Default)]
struct Fallbacks(Mutex<HashSet<String>>);

impl Fallbacks {
    fn report(&self, cause: &str, is_harmless: bool) {
        let message = format!("connecting to the database in plain text, as sslmode=prefer allows: {cause}");
        match self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(message.clone()) {
            true if is_harmless => tracing::info!("{message}"),
            true => tracing::warn!("{message}"),
            false => {}
        }
    }
}

impl Handshake {
    pub fn new(info: &ConnInfo, settings: &Settings, any_socket: bool) -> anyhow::Result<Self> {
        let methods = info.get("require_auth").map(Methods::parse).transpose()?.map(Arc::new);
        if any_socket {
            ensure!(methods.is_none(), "require_auth is not supported on a Unix socket: use TCP, or leave it out");
            ensure!(info.get("requirepeer").is_none(), "requirepeer is not supported: guard the socket's directory");
        }
        let (first, second) = match settings.mode {
            Mode::Disable => (Encryption::Never, None),
            Mode::Allow => (Encryption::Never, Some(Encryption::Always)),
            Mode::Prefer => (Encryption::IfOffered, Some(Encryption::Never)),
            _ if settings.direct => (Encryption::Direct, None),
            Mode::Require | Mode::VerifyCa | Mode::VerifyFull => (Encryption::Always, None),
        };
        let tls = MakeRustlsConnect::new(settings.client_config()?);
        let (host_name, fallbacks) = (String::new(), Arc::default());
        let first = Way { encryption: first, tls, methods, host_name, on_loopback: false, fallbacks };
        let second = second.map(|encryption| Way { encryption, ..first.clone() });
        Ok(Self { first, second })
    }

    pub fn ways(&self) -> Vec<Way> {
        std::iter::once(&self.first).chain(&self.second).cloned().collect()
    }

    /// With no address, the host in `config` is a Unix socket.
    pub async fn log_in(
        &self,
        mut config: Config,
        address: Option<IpAddr>,
    ) -> Result<(Client, Connection<Socket, Stream>), Failure> {
        let Some(address) = address else {
            return Ok(config.ssl_mode(SslMode::Disable).connect(self.first.clone()).await?);
        };
        config.hostaddr(address).ssl_mode(SslMode::Require).ssl_negotiation(SslNegotiation::Direct);
        let first = Way { on_loopback: address.is_loopback(), ..self.first.clone() };
        let (failure, second) = match (config.connect(first).await.map_err(Failure::from), &self.second) {
            (Err(failure), Some(second)) if failure.is_about_encryption() => (failure, second),
            (outcome, _) => return outcome,
        };
        match config.connect(second.clone()).await.map_err(Failure::from) {
            Ok(link) => {
                if second.encryption == Encryption::Never {
                    second.fallbacks.report(&failure.in_full(), false);
                }
                Ok(link)
            }
            Err(later) if later.is_lack_of_tls() || later.in_full() == failure.in_full() => Err(failure),
            Err(later) => Err(Failure::Twice(Box::new(failure), Box::new(later))),
        }
    }
}

impl Way {
    async fn negotiate(mut self, mut socket: Socket) -> io::Result<Transport> {
        match self.encryption {
            Encryption::Never => return Ok(Transport::Left(socket)),
            Encryption::Direct => {}
            Encryption::IfOffered | Encryption::Always => {
                socket.write_all(&ASK_FOR_TLS).await?;
                // One byte and no more: whatever follows it must come through TLS.
                match (socket.read_u8().await?, self.encryption) {
                    (b'S', _) => {}
                    (b'N', Encryption::IfOffered) => {
                        self.fallbacks
                            .report("it offers no TLS. If that is meant, set sslmode=disable", self.on_loopback);
                        return Ok(Transport::Left(socket));
                    }
                    (b'N', _) => return Err(Objection::NoTls.into()),
                    _ => return Err(io::Error::other("the answer is not that of a working PostgreSQL")),
                }
            }
        }
        let tls =
            MakeTlsConnect::<Socket>::make_tls_connect(&mut self.tls, &self.host_name).map_err(io::Error::other)?;
        // A connection that merely broke is no reason to go without TLS.
        let encrypted = tls.connect(socket).await.map_err(|error| {
            let refusal: Option<String> = error.get_ref().and_then(|cause| cause.downcast_ref()).map(explain);
            refusal.map_or(error, |words| Objection::Handshake(words).into())
        })?;
        Ok(Transport::Right(Box::new(encrypted)))
    }
}

impl MakeTlsConnect<Socket> for Way {
    type Stream = Stream;
    type TlsConnect = Self;
    type Error = Infallible;

    fn make_tls_connect(&mut self, host_name: &str) -> Result<Self, Infallible> {
        Ok(Self { host_name: host_name.to_owned(), ..self.clone() })
    }
}

impl TlsConnect<Socket> for Way {
    type Stream = Stream;
    type Error = io::Error;
    type Future = BoxFuture<'static, io::Result<Stream>>;

    fn connect(self, socket: Socket) -> Self::Future {
        let methods = self.methods.clone();
        Box::pin(async move { Ok(Stream::new(self.negotiate(socket).await?, methods)) })
    }
}
