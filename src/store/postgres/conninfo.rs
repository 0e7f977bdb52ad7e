//! Reads a connection string. The driver's own parser knows no `verify-full` or `sslrootcert`, and cannot give a
//! string back without its password.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use percent_encoding::percent_decode_str;

use super::parameters::{DEMANDS, PARAMETERS, Reader, UNREAD_VARIABLES, reader_of};

const EXPECTED: &str = "expected postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any / in the password written %2F";

/// Connection settings by libpq's names. No error quotes a value, since any of them may be a piece of the password.
#[derive(Clone, Default)]
pub(super) struct ConnInfo {
    values: BTreeMap<String, String>,
    /// libpq's variables that are set, and that we do not obey.
    pub(super) unread_variables: Vec<&'static str>,
}

impl ConnInfo {
    /// Takes a URL or `key=value` pairs. What they leave out comes from libpq's usual variables.
    pub(super) fn parse(text: &str) -> anyhow::Result<Self> {
        let mut info = Self::parse_text(text).context("the database URL is not valid")?;
        let read = |variable| std::env::var(variable).ok().filter(|value| !value.trim().is_empty());
        let host = read("PGHOST").or_else(|| info.get("hostaddr").map(str::to_owned));
        info.set_default("host", host.as_deref().map_or(default_socket_directory(), str::trim));
        info.unread_variables.extend(UNREAD_VARIABLES.into_iter().filter(|variable| read(variable).is_some()));
        for &(key, variable, _) in PARAMETERS {
            let Some((variable, value)) = variable.and_then(|name| Some((name, read(name)?))) else { continue };
            if info.get(key).is_some() {
                continue;
            }
            if info.is_unix_socket() && DEMANDS.contains(&key) {
                info.unread_variables.push(variable);
            } else {
                info.set(key, if key == "password" { value } else { value.trim().to_owned() })?;
            }
        }
        Ok(info)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    pub(super) fn set_default(&mut self, key: &str, value: &str) {
        self.values.entry(key.to_owned()).or_insert_with(|| value.to_owned());
    }

    /// The choice that a parameter names, if it is given.
    pub(super) fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> anyhow::Result<Option<T>> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
        Ok(Some(found.with_context(|| format!("{key} must be one of {}", names.join(", ")))?.1))
    }

    pub(super) fn is_unix_socket(&self) -> bool {
        let directories = self.get("host").is_some_and(|hosts| hosts.split(',').all(|host| host.starts_with('/')));
        directories && self.get("hostaddr").is_none()
    }

    pub(super) fn for_tokio_postgres(&self) -> String {
        let pairs = self.pairs().filter(|(key, _)| reader_of(key) == Some(Reader::Driver));
        // To libpq, 0 means the system's own count. The driver would hand it to the system, which refuses it.
        let pairs = pairs.filter(|pair| *pair != ("keepalives_count", "0"));
        join(pairs.map(|(key, value)| (if key == "keepalives_count" { "keepalives_retries" } else { key }, value)))
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    fn parse_text(text: &str) -> anyhow::Result<Self> {
        let text = text.trim_start_matches('\u{feff}').trim();
        // `docker run --env-file` keeps the quotes around a value.
        let unquoted = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
        let text = unquoted.unwrap_or(text).trim();
        ensure!(!text.is_empty(), "it is empty");
        let mut info = Self::default();
        match text.split_once("://").filter(|(scheme, _)| !scheme.contains('=')) {
            Some((scheme, rest)) if matches!(&*scheme.to_lowercase(), "postgres" | "postgresql") => {
                info.read_url(rest)?
            }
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
            ("ssl", "true") | ("requiressl", "1") => self.set_default("sslmode", "require"),
            ("ssl", "false") => self.set_default("sslmode", "disable"),
            ("schema", "public") | ("requiressl", _) | ("min_protocol_version", "3.0") => {}
            _ if reader_of(&key) == Some(Reader::Nobody) => {}
            _ if reader_of(&key).is_some() => {
                if !value.is_empty() {
                    self.values.insert(key, value);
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

pub(super) fn default_socket_directory() -> &'static str {
    if Path::new("/var/run/postgresql").is_dir() { "/var/run/postgresql" } else { "/tmp" }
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
    fn any_password_reaches_the_driver() {
        for (written, meant) in
            [("a@b#c?d:e", "a@b#c?d:e"), ("a%2Fb%20%27%5C", r"a/b '\"), ("a+b&c=100%", "a+b&c=100%")]
        {
            let info = ConnInfo::parse_text(&format!("postgres://u:{written}@db/ludo?sslmode=disable")).unwrap();
            let config: tokio_postgres::Config = info.for_tokio_postgres().parse().unwrap();
            assert_eq!(config.get_password(), Some(meant.as_bytes()));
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
