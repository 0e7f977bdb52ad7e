//! libpq's parameters and variables, and what becomes of each here.

/// Who acts on a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reader {
    /// `tokio-postgres`.
    Driver,
    /// The files beside this one.
    Server,
    /// It can change nothing here. Hosted databases add some of these for other clients.
    Nobody,
}
use Reader::{Driver, Nobody, Server};

/// The name, the variable that stands in for it, and its reader.
pub(super) const PARAMETERS: &[(&str, Option<&str>, Reader)] = &[
    ("application_name", Some("PGAPPNAME"), Driver),
    ("channel_binding", Some("PGCHANNELBINDING"), Driver),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT"), Driver),
    ("dbname", Some("PGDATABASE"), Driver),
    ("keepalives", None, Driver),
    ("keepalives_count", None, Driver),
    ("keepalives_idle", None, Driver),
    ("keepalives_interval", None, Driver),
    ("options", None, Driver),
    ("password", Some("PGPASSWORD"), Driver),
    ("tcp_user_timeout", None, Driver),
    ("user", Some("PGUSER"), Driver),
    ("gssencmode", Some("PGGSSENCMODE"), Server),
    ("host", Some("PGHOST"), Server),
    ("hostaddr", None, Server),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS"), Server),
    ("passfile", Some("PGPASSFILE"), Server),
    ("port", Some("PGPORT"), Server),
    ("require_auth", Some("PGREQUIREAUTH"), Server),
    ("requirepeer", Some("PGREQUIREPEER"), Server),
    ("ssl_max_protocol_version", Some("PGSSLMAXPROTOCOLVERSION"), Server),
    ("ssl_min_protocol_version", Some("PGSSLMINPROTOCOLVERSION"), Server),
    ("sslcert", Some("PGSSLCERT"), Server),
    ("sslcertmode", Some("PGSSLCERTMODE"), Server),
    ("sslkey", Some("PGSSLKEY"), Server),
    ("sslmode", Some("PGSSLMODE"), Server),
    ("sslnegotiation", Some("PGSSLNEGOTIATION"), Server),
    ("sslrootcert", Some("PGSSLROOTCERT"), Server),
    ("sslsni", Some("PGSSLSNI"), Server),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS"), Server),
    // After `sslmode`, since PGSSLMODE overrules this older variable.
    ("requiressl", Some("PGREQUIRESSL"), Server),
    ("client_encoding", None, Nobody),
    ("connection_limit", None, Nobody),
    ("fallback_application_name", None, Nobody),
    ("gssdelegation", None, Nobody),
    ("gsslib", None, Nobody),
    ("krbsrvname", None, Nobody),
    ("max_protocol_version", None, Nobody),
    ("pgbouncer", None, Nobody),
    ("pool_timeout", None, Nobody),
    ("sslcompression", None, Nobody),
    ("sslkeylogfile", None, Nobody),
    ("sslpassword", None, Nobody),
    ("supa", None, Nobody),
];

/// Obeying these could lead a host who has them set to another database or schema than the one with the matches.
pub(super) const UNREAD_VARIABLES: [&str; 3] = ["PGHOSTADDR", "PGOPTIONS", "PGSERVICE"];

/// Their variables do not count on a Unix socket, where one meant for another database would shut us out of the
/// private one.
pub(super) const DEMANDS: [&str; 5] =
    ["channel_binding", "gssencmode", "require_auth", "requirepeer", "target_session_attrs"];

pub(super) fn reader_of(key: &str) -> Option<Reader> {
    PARAMETERS.iter().find(|(name, ..)| *name == key).map(|&(.., reader)| reader)
}
