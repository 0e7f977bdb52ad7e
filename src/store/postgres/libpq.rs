//! Hands a connection string on to PostgreSQL's own programs.

use super::conninfo::{ConnInfo, TLS_KEYS, is_in, join};
use super::tls;

impl ConnInfo {
    /// The settings for `pg_dump` and `psql`, without the password, and meaning what they mean to the server.
    pub(crate) fn for_libpq(&self) -> anyhow::Result<String> {
        let tls = tls::Settings::of(self)?.for_libpq();
        let rest = self.pairs().filter(|(key, _)| *key != "password" && !is_in(TLS_KEYS, key));
        Ok(join(rest.chain(tls.iter().map(|(key, value)| (*key, value.as_str())))))
    }
}
