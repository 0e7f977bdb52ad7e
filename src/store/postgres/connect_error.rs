//! Why no host gave us a connection.

use std::error::Error;
use std::{fmt, io};

use anyhow::anyhow;
use tokio_postgres::error::SqlState;

/// Our own reason to break off a connection.
#[derive(Debug, thiserror::Error)]
pub(super) enum Objection {
    #[error("the database does not support TLS")]
    NoTls,
    #[error("{0}")]
    Handshake(String),
    #[error("the database asks for the login method `{0}`, which require_auth does not allow")]
    Method(&'static str),
}

impl From<Objection> for io::Error {
    fn from(objection: Objection) -> Self {
        Self::other(objection)
    }
}

/// What went wrong at one address.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Driver(#[from] tokio_postgres::Error),
    #[error("cannot look up the host")]
    Lookup(#[source] io::Error),
    #[error("no answer within connect_timeout")]
    Timeout,
    #[error("the database closed the connection")]
    Closed,
    #[error("the database is a standby")]
    Standby,
    #[error("the database is {0}, which target_session_attrs does not allow")]
    Unwanted(&'static str),
    /// `sslmode` allows two ways in, with and without TLS.
    #[error("{}; and then: {}", .0.in_full(), .1.in_full())]
    Twice(Box<Self>, Box<Self>),
}

impl Failure {
    pub fn code(&self) -> Option<&SqlState> {
        match self {
            Self::Driver(error) => error.code(),
            Self::Twice(_, later) => later.code(),
            _ => None,
        }
    }

    /// A failed handshake, or no line in `pg_hba.conf` for this kind of connection.
    pub fn is_about_encryption(&self) -> bool {
        matches!(self.cause(), Some(Objection::Handshake(_)))
            || self.cause::<rustls::Error>().is_some()
            || self.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
    }

    pub fn is_lack_of_tls(&self) -> bool {
        matches!(self.cause(), Some(Objection::NoTls))
    }

    /// With all its causes, on one line.
    pub fn in_full(&self) -> String {
        let causes = std::iter::successors(Some(self as &dyn Error), |error| (*error).source());
        causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
    }

    fn may_pass(&self) -> bool {
        match self {
            Self::Lookup(_) | Self::Timeout | Self::Closed => true,
            Self::Standby | Self::Unwanted(_) => false,
            Self::Twice(_, later) => later.may_pass(),
            Self::Driver(error) => match error.code() {
                Some(code) => *code == SqlState::CANNOT_CONNECT_NOW,
                None => self.is_about_network(),
            },
        }
    }

    fn is_about_network(&self) -> bool {
        let broke = self.source().is_some_and(|cause| cause.is::<io::Error>()) && self.cause::<Objection>().is_none();
        broke || matches!(self, Self::Driver(error) if error.is_closed())
    }

    /// None if the failure's own words say what to do.
    fn cure(&self) -> Option<&'static str> {
        Some(match (self, self.code()) {
            (Self::Standby, _) => "Name the primary in DATABASE_URL, alone or beside its standbys",
            (_, Some(&SqlState::INVALID_CATALOG_NAME)) => {
                "Correct its name in DATABASE_URL, or make it with: \
                 CREATE DATABASE name OWNER role ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0"
            }
            (_, Some(&SqlState::INVALID_PASSWORD)) => {
                "Check the user and the password. In a URL, write a / in them as %2F and a % as %25"
            }
            (_, Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION)) => {
                "The role must exist and have LOGIN, and pg_hba.conf must admit it from here with this sslmode"
            }
            (_, Some(&SqlState::INSUFFICIENT_PRIVILEGE)) => "Allow it with: GRANT CONNECT ON DATABASE name TO role",
            (_, Some(&SqlState::TOO_MANY_CONNECTIONS)) => "Raise max_connections, or the role's CONNECTION LIMIT",
            _ if self.is_lack_of_tls() => "Set ssl = on in PostgreSQL, or choose a weaker sslmode",
            _ if self.in_full().ends_with("password missing") => {
                "Give it in DATABASE_URL, in PGPASSWORD, or on a matching line of PGPASSFILE"
            }
            _ if self.may_pass() => "Check DATABASE_URL, and that PostgreSQL runs there",
            _ => return None,
        })
    }

    fn cause<T: Error + 'static>(&self) -> Option<&T> {
        self.source()?.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref()
    }
}

/// A host is told by its place in the URL: in a mistyped URL its name may be a piece of the password.
#[derive(Debug, Default)]
pub(crate) struct ConnectError(Vec<(Option<usize>, Failure)>);

impl ConnectError {
    pub(super) fn add(&mut self, place: Option<usize>, failure: Failure) {
        self.0.push((place, failure));
    }

    /// Whether waiting could help.
    pub(super) fn may_pass(&self) -> bool {
        self.0.iter().any(|(_, failure)| failure.may_pass())
    }

    /// For the person who started the program. A standby is in order as long as another host may be the primary.
    pub(super) fn with_cure(self) -> anyhow::Error {
        let failures = self.0.iter().map(|(_, failure)| failure);
        match failures.min_by_key(|failure| matches!(failure, Failure::Standby)).and_then(Failure::cure) {
            Some(cure) => anyhow!("cannot connect to the database: {self}. {cure}"),
            None => anyhow!("cannot connect to the database: {self}"),
        }
    }
}

impl fmt::Display for ConnectError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tell = |(place, failure): &(Option<usize>, Failure)| match place {
            Some(place) => format!("host {place}: {}", failure.in_full()),
            None => failure.in_full(),
        };
        let mut told: Vec<String> = self.0.iter().map(tell).collect();
        told.dedup();
        formatter.write_str(&told.join("; "))
    }
}

impl Error for ConnectError {}
