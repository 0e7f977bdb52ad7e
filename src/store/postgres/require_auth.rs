//! `require_auth`: the ways in which the database may ask us to log in.

use anyhow::{bail, ensure};

use super::connect_error::Objection;

/// Each with the number by which the database asks for it. OAuth shares SCRAM's, but the driver never speaks it.
const METHODS: [(&str, u32); 6] =
    [("none", 0), ("password", 3), ("md5", 5), ("gss", 7), ("sspi", 9), ("scram-sha-256", 10)];

/// The letter, length and number that begin the database's request.
pub(super) const REQUEST_LENGTH: usize = 9;

/// The numbers of the methods that are allowed.
pub(super) struct Methods(Vec<u32>);

impl Methods {
    pub fn parse(list: &str) -> anyhow::Result<Self> {
        let list = list.to_lowercase();
        let forbids = list.starts_with('!');
        let mut named = Vec::new();
        for item in list.split(',').map(str::trim) {
            ensure!(item.starts_with('!') == forbids, "require_auth cannot mix methods with and without !");
            match item.trim_start_matches('!') {
                name if name == "oauth" || METHODS.iter().any(|(known, _)| *known == name) => named.push(name),
                _ => bail!("require_auth takes none, password, md5, scram-sha-256, gss, sspi and oauth"),
            }
        }
        let allowed = METHODS.iter().filter(|(name, _)| named.contains(name) != forbids);
        Ok(Self(allowed.map(|(_, number)| *number).collect()))
    }

    /// Judges the database's first message. The driver follows no request but the first, and gives up at any other
    /// message.
    pub fn check(&self, start: [u8; REQUEST_LENGTH]) -> Result<(), Objection> {
        let [letter, _, _, _, _, number @ ..] = start;
        let number = u32::from_be_bytes(number);
        if letter != b'R' || self.0.contains(&number) {
            return Ok(());
        }
        Err(Objection::Method(METHODS.iter().find(|(_, known)| *known == number).map_or("unknown", |(name, _)| name)))
    }
}
