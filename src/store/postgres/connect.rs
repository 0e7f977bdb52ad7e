//! Opens connections to PostgreSQL: tries the hosts in turn, until one is of the kind that is wanted.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use tokio::time::timeout;
use tokio_postgres::{CancelToken, Client, Config, Connection, Socket};

pub(crate) use super::connect_error::ConnectError;
use super::connect_error::Failure;
use super::conninfo::ConnInfo;
use super::handshake::Handshake;
use super::hosts::{Host, Hosts};
use super::passfile::Passfile;
use super::role::{Role, Wanted};
use super::stream::Stream;
use super::tls;

pub(super) type Link = (Client, Connection<Socket, Stream>);

/// With these, a peer that vanished is noticed within half a minute. The URL may set its own.
const DEFAULTS: [(&str, &str); 6] = [
    ("application_name", "ludo-server"),
    ("connect_timeout", "5"),
    ("keepalives_idle", "15"),
    ("keepalives_interval", "5"),
    ("keepalives_count", "3"),
    ("tcp_user_timeout", "30000"),
];

#[derive(Clone)]
pub(crate) struct Connector(Arc<Shared>);

struct Shared {
    /// What all hosts have in common.
    config: Config,
    hosts: Hosts,
    wanted: Wanted,
    handshake: Handshake,
    passfile: Passfile,
    refuses_standbys: AtomicBool,
}

/// A connection, and where it leads.
pub(super) struct Reached<'a> {
    link: Link,
    pub host: &'a Host,
    pub address: Option<IpAddr>,
}

enum Fit {
    Best,
    /// It will do if no other host is better.
    SecondBest,
}

impl Connector {
    /// Takes a URL or libpq's `key=value` form, and reads the certificates that it names.
    pub(crate) fn new(url: &str) -> anyhow::Result<Self> {
        Self::of(ConnInfo::parse(url)?)
    }

    pub(super) fn of(mut info: ConnInfo) -> anyhow::Result<Self> {
        for variable in &info.unread_variables {
            tracing::warn!("{variable} is ignored for this database: if you mean it, say it in DATABASE_URL");
        }
        for (key, value) in DEFAULTS {
            info.set_default(key, value);
        }
        let hosts = Hosts::of(&info)?;
        let handshake = Handshake::new(&info, &tls::Settings::of(&info)?, hosts.any_socket())?;
        let config = info.for_tokio_postgres().parse().context("the database URL is not valid")?;
        let (wanted, passfile) = (Wanted::of(&info)?, Passfile::of(&info));
        Ok(Self(Arc::new(Shared {
            config,
            hosts,
            wanted,
            handshake,
            passfile,
            refuses_standbys: AtomicBool::new(false),
        })))
    }

    /// From now on no standby will do, even while the primary is away: it may lack moves that were acknowledged.
    pub(super) fn refuse_standbys(&self) {
        self.0.refuses_standbys.store(true, Ordering::Relaxed);
    }

    pub(super) fn has_several_hosts(&self) -> bool {
        self.0.hosts.are_several()
    }

    pub(crate) async fn connect(&self) -> Result<Link, ConnectError> {
        Ok(self.reach().await?.link)
    }

    /// A connection that runs in the background until its client is dropped.
    pub(super) async fn client(&self) -> Result<Client, ConnectError> {
        let (client, connection) = self.connect().await?;
        tokio::spawn(connection);
        Ok(client)
    }

    /// Asks the database to give up what a connection is running. Nothing tells whether it did.
    pub(super) async fn cancel(&self, running: CancelToken) {
        // The token holds the address of its connection, but not whether that was encrypted.
        for way in self.0.handshake.ways() {
            if let Ok(Ok(())) = timeout(self.patience(), running.cancel_query(way)).await {
                return;
            }
        }
    }

    pub(super) async fn reach(&self) -> Result<Reached<'_>, ConnectError> {
        let hosts: &Hosts = &self.0.hosts;
        let (mut error, mut second_best) = (ConnectError::default(), None);
        for host in hosts.in_turn() {
            let host_trial = host.trial();
            let lookup = self.in_time(async { hosts.addresses(host).await.map_err(Failure::Lookup) }).await;
            let addresses: Vec<Option<IpAddr>> = lookup.unwrap_or_else(|failure| {
                error.add(hosts.place_of(host), failure);
                Vec::new()
            });
            for address in addresses {
                let trial = host.trial_of(address);
                match self.in_time(self.attempt(host, address)).await {
                    Ok((link, Fit::Best)) => {
                        trial.passed();
                        host_trial.passed();
                        return Ok(Reached { link, host, address });
                    }
                    Ok((link, Fit::SecondBest)) => second_best = second_best.or(Some(Reached { link, host, address })),
                    Err(failure) => error.add(hosts.place_of(host), failure),
                }
                trial.failed();
            }
            host_trial.failed();
        }
        second_best.ok_or(error)
    }

    async fn attempt(&self, host: &Host, address: Option<IpAddr>) -> Result<(Link, Fit), Failure> {
        let mut config: Config = self.0.config.clone();
        config.host(&host.name).port(host.port);
        if let Some(password) = self.password_for(host) {
            config.password(password);
        }
        let mut link: Link = self.0.handshake.log_in(config, address).await?;
        let role: Role = role_of(&mut link).await?;
        if role == Role::Standby && self.0.refuses_standbys.load(Ordering::Relaxed) {
            return Err(Failure::Standby);
        }
        match self.0.wanted {
            Wanted::Only(kind) | Wanted::Rather(kind) if kind.admits(role) => Ok((link, Fit::Best)),
            Wanted::Rather(_) => Ok((link, Fit::SecondBest)),
            Wanted::Only(_) => Err(Failure::Unwanted(role.in_words())),
        }
    }

    pub(super) fn password_for(&self, host: &Host) -> Option<Vec<u8>> {
        let given: Option<Vec<u8>> = self.0.config.get_password().map(<[u8]>::to_vec);
        given.or_else(|| self.0.passfile.password_for(&host.name, host.port).map(String::into_bytes))
    }

    async fn in_time<T>(&self, step: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        timeout(self.patience(), step).await.unwrap_or(Err(Failure::Timeout))
    }

    /// For each address of each host. The driver times only the TCP handshake.
    fn patience(&self) -> Duration {
        self.0.config.get_connect_timeout().copied().unwrap_or(Duration::MAX)
    }
}

async fn role_of((client, connection): &mut Link) -> Result<Role, Failure> {
    let question = "SELECT pg_is_in_recovery(), current_setting('transaction_read_only')::boolean";
    let answer = tokio::select! {
        biased;
        answer = client.query_typed_one(question, &[]) => answer?,
        ended = connection => return Err(ended.map_or_else(Failure::Driver, |()| Failure::Closed)),
    };
    Ok(match (answer.try_get(0)?, answer.try_get(1)?) {
        (true, _) => Role::Standby,
        (false, true) => Role::ReadOnlyPrimary,
        (false, false) => Role::Primary,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_yield_to_the_url() {
        let connector = Connector::new("postgres://u@db/ludo?connect_timeout=9&keepalives_count=7").unwrap();
        let config = &connector.0.config;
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
