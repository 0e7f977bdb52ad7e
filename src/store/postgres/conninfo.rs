//! Reads a connection string. The driver's own parser knows no `verify-full` or `sslrootcert`, and cannot give a
//! string back without its password.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use percent_encoding::percent_decode_str;

const DRIVER_KEYS: &str = "application_name channel_binding connect_timeout dbname host hostaddr keepalives \
    keepalives_count keepalives_idle keepalives_interval load_balance_hosts options password port sslnegotiation \
    target_session_attrs tcp_user_timeout user";
pub(super) const TLS_KEYS: &str = "sslcert sslkey sslmode sslrootcert";
/// Hosted databases add these for other clients. They mean nothing here.
const IGNORED_KEYS: &str = "client_encoding connection_limit gssencmode pgbouncer pool_timeout sslcompression supa";
const VARIABLES: [(&str, &str); 7] = [
    ("host", "PGHOST"),
    ("port", "PGPORT"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("dbname", "PGDATABASE"),
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
];
const EXPECTED: &str = "expected postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any / in the password written %2F";

/// Connection settings by libpq's names. No error quotes a value, since any of them may be a piece of the password.
pub(crate) struct ConnInfo(BTreeMap<String, String>);

impl ConnInfo {
    /// Takes a URL or `key=value` pairs. What they leave out comes from libpq's usual variables.
    pub(crate) fn parse(text: &str) -> anyhow::Result<Self> {
        let mut info = Self::parse_text(text).context("the database URL is not valid")?;
        for (key, variable) in VARIABLES {
            if let Some(value) = std::env::var(variable).ok().filter(|value| !value.is_empty()) {
                info.set_default(key, &value);
            }
        }
        let local = if Path::new("/var/run/postgresql").is_dir() { "/var/run/postgresql" } else { "/tmp" };
        let host = info.get("hostaddr").unwrap_or(local).to_owned();
        info.set_default("host", &host);
        Ok(info)
    }

    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub(crate) fn set_default(&mut self, key: &str, value: &str) {
        self.0.entry(key.to_owned()).or_insert_with(|| value.to_owned());
    }

    pub(crate) fn is_unix_socket(&self) -> bool {
        self.get("host").is_some_and(|hosts| hosts.split(',').all(|host| host.starts_with('/')))
    }

    pub(super) fn for_tokio_postgres(&self) -> String {
        let pairs = self.pairs().filter(|(key, _)| is_in(DRIVER_KEYS, key));
        join(pairs.map(|(key, value)| (if key == "keepalives_count" { "keepalives_retries" } else { key }, value)))
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    fn parse_text(text: &str) -> anyhow::Result<Self> {
        let text = text.trim_start_matches('\u{feff}').trim();
        // `docker run --env-file` keeps the quotes around a value.
        let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
        let text = unquoted.unwrap_or(text).trim();
        ensure!(!text.is_empty(), "it is empty");
        let mut info = Self(BTreeMap::new());
        match text.split_once("://").filter(|(scheme, _)| !scheme.contains('=')) {
            Some((scheme, rest)) if is_in("postgres postgresql", &scheme.to_lowercase()) => info.read_url(rest)?,
            Some(_) => bail!(EXPECTED),
            None => info.read_pairs(text)?,
        }
        Ok(info)
    }

    fn read_url(&mut self, url: &str) -> anyhow::Result<()> {
        let before_path = url.split('/').next().unwrap_or(url);
        let (credentials, rest) = before_path.rfind('@').map_or(("", url), |at| (&url[..at], &url[at + 1..]));
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (location, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (addresses, dbname) = location.split_once('/').unwrap_or((location, ""));
        let addresses = addresses.split(',').map(host_and_port).collect::<Option<Vec<_>>>().context(EXPECTED)?;
        let (hosts, ports): (Vec<&str>, Vec<&str>) = addresses.into_iter().unzip();
        let (host, port) = (hosts.join(","), ports.join(","));
        let parts =
            [("user", user), ("password", password), ("host", &host), ("port", &port), ("dbname", dbname.trim())];
        for (key, value) in parts {
            self.set(key, decode(value)?)?;
        }
        for pair in query.split('&').filter(|pair| !pair.trim().is_empty()) {
            let (key, value) = pair.split_once('=').context("a parameter after the ? has no value")?;
            self.set(key.trim(), decode(value.trim())?)?;
        }
        Ok(())
    }

    fn read_pairs(&mut self, mut text: &str) -> anyhow::Result<()> {
        while !text.is_empty() {
            let (key, rest) = text.split_once('=').context(EXPECTED)?;
            let rest = rest.trim_start();
            let quoted = rest.starts_with('\'');
            let mut chars = rest[usize::from(quoted)..].chars();
            let mut value = String::new();
            loop {
                match chars.next() {
                    Some('\\') => value.extend(chars.next()),
                    Some('\'') if quoted => break,
                    Some(c) if quoted || !c.is_whitespace() => value.push(c),
                    None if quoted => bail!("a quote is not closed"),
                    _ => break,
                }
            }
            self.set(key.trim(), value)?;
            text = chars.as_str().trim_start();
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: String) -> anyhow::Result<()> {
        let key = key.to_lowercase();
        match (key.as_str(), value.as_str()) {
            ("ssl", "true") => self.set_default("sslmode", "require"),
            ("ssl", "false") => self.set_default("sslmode", "disable"),
            ("gssencmode", "require") => bail!("GSSAPI encryption is not supported: use sslmode"),
            ("schema", "public") => {}
            _ if is_in(IGNORED_KEYS, &key) => {}
            _ if is_in(DRIVER_KEYS, &key) || is_in(TLS_KEYS, &key) => {
                if !value.is_empty() {
                    self.0.insert(key, value);
                }
            }
            _ if key.chars().all(|c| c.is_ascii_lowercase() || c == '_') && !value.contains('@') => {
                bail!("the parameter `{key}` is not supported")
            }
            _ => bail!(EXPECTED),
        }
        Ok(())
    }
}

pub(super) fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn host_and_port(address: &str) -> Option<(&str, &str)> {
    let address = address.trim();
    let (host, port) = match address.strip_prefix('[') {
        Some(ipv6) => ipv6.split_once(']').map(|(host, rest)| (host, rest.strip_prefix(':').unwrap_or(rest)))?,
        None => address.split_once(':').unwrap_or((address, "")),
    };
    (port.is_empty() || port.parse::<u16>().is_ok()).then_some((host, port))
}

fn decode(text: &str) -> anyhow::Result<String> {
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    ensure!(!decoded.contains(['\0', '\u{fffd}']), "a %-escape is not UTF-8 text; write a plain % as %25");
    Ok(decoded.into_owned())
}

pub(super) fn join<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let quoted = pairs.map(|(key, value)| format!("{key}='{}'", value.replace('\\', r"\\").replace('\'', r"\'")));
    quoted.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        join(ConnInfo::parse_text(text).unwrap().pairs())
    }

    #[test]
    fn urls_are_read_as_people_paste_them() {
        let clean = "dbname='ludo' host='db' password='pw' sslmode='require' user='u'";
        for text in [
            "postgres://u:pw@db/ludo?sslmode=require",
            "\u{feff} \"postgresql://u:pw@db/ludo?sslmode=require\"\r\n",
            "POSTGRES://u:pw@db/ludo ? sslMode = require &",
            "postgres://u:pw@db/ludo?ssl=true&pgbouncer=true&schema=public",
            "postgres:///ludo?host=db&user=u&password=pw&sslmode=require",
            "host = db user=u  password='pw' dbname=ludo sslmode=require",
        ] {
            assert_eq!(read(text), clean, "{text}");
        }
    }

    #[test]
    fn any_password_reaches_the_driver_and_never_the_command_line() {
        for (written, meant) in
            [("a@b#c?d:e", "a@b#c?d:e"), ("a%2Fb%20%27%5C", r"a/b '\"), ("a+b&c=100%", "a+b&c=100%")]
        {
            let info = ConnInfo::parse_text(&format!("postgres://u:{written}@db/ludo?sslmode=disable")).unwrap();
            let config: tokio_postgres::Config = info.for_tokio_postgres().parse().unwrap();
            assert_eq!(config.get_password(), Some(meant.as_bytes()));
            assert_eq!(info.for_libpq().unwrap(), "dbname='ludo' host='db' user='u' sslmode='disable'");
        }
    }

    #[test]
    fn hosts_may_be_several_or_ipv6_or_a_directory() {
        assert_eq!(read("postgres://a:1,[::1]:2,c"), "host='a,::1,c' port='1,2,'");
        assert_eq!(read("postgres://%2Frun%2Fpg/ludo"), "dbname='ludo' host='/run/pg'");
        assert_eq!(read(r"host='/it\'s here' port=1"), r"host='/it\'s here' port='1'");
    }

    #[test]
    fn a_misspelt_parameter_is_refused_by_name() {
        let error = ConnInfo::parse_text("postgres://db/ludo?ssl_mode=require").err().unwrap();
        assert_eq!(error.to_string(), "the parameter `ssl_mode` is not supported");
    }
}
