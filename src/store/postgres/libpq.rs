//! Sends PostgreSQL's own programs to the database that the server would use.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::process::Command;

use anyhow::ensure;

use super::connect::{ConnectError, Connector, Reached};
use super::conninfo::{ConnInfo, join};
use super::parameters::{PARAMETERS, UNREAD_VARIABLES};
use super::tls;

/// These go as variables, which a libpq that is too old for them ignores. As parameters it would refuse them.
const NEWER: [&str; 4] = ["require_auth", "sslcertmode", "sslnegotiation", "sslsni"];
/// Choosing the host is done, and the password stays off the command line, which every local user can read.
const LEFT_OUT: [&str; 6] =
    ["load_balance_hosts", "password", "sslcert", "sslkey", "sslrootcert", "target_session_attrs"];

pub(crate) struct Libpq {
    parameters: String,
    variables: Vec<(&'static str, OsString)>,
}

impl Libpq {
    /// Connects first, as the server does. So every program reaches the same host, and a failure is told the same way.
    pub(crate) fn new(url: &str) -> anyhow::Result<Self> {
        let mut info = ConnInfo::parse(url)?;
        info.set_default("connect_timeout", "10");
        let connector = Connector::of(info.clone())?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let Reached { host, address, .. } = runtime.block_on(connector.reach()).map_err(ConnectError::with_cure)?;
        // These programs empty their session's `search_path`, and the pooler would then lend that session to servers.
        ensure!(
            !runtime.block_on(connector.shares_sessions()),
            "DATABASE_URL leads to a pooler in transaction mode, through which PostgreSQL's programs would make moves \
             fail. For this command, give it PostgreSQL's own address"
        );

        let kept = info.pairs().filter(|(key, _)| !NEWER.contains(key) && !LEFT_OUT.contains(key));
        let mut parameters: BTreeMap<&str, String> = kept.map(|(key, value)| (key, value.to_owned())).collect();
        parameters.extend(tls::Settings::of(&info)?.for_libpq());
        parameters.insert("host", host.name.clone());
        parameters.insert("hostaddr", address.map(|address| address.to_string()).unwrap_or_default());
        parameters.insert("port", host.port.to_string());

        let newer = PARAMETERS
            .iter()
            .filter(|(key, ..)| NEWER.contains(key))
            .filter_map(|&(key, variable, _)| Some((variable?, info.get(key)?.to_lowercase().replace(' ', "").into())));
        let password = connector.password_for(host).map(|password| ("PGPASSWORD", OsString::from_vec(password)));
        Ok(Self {
            parameters: join(parameters.iter().map(|(key, value)| (*key, value.as_str()))),
            variables: newer.chain(password).collect(),
        })
    }

    pub(crate) fn point(&self, program: &mut Command) {
        // Each of these is among our parameters by now, or the server ignores it.
        for variable in PARAMETERS.iter().filter_map(|(_, variable, _)| *variable).chain(UNREAD_VARIABLES) {
            program.env_remove(variable);
        }
        program.envs(self.variables.iter().cloned()).args(["--no-password", "--dbname", &self.parameters]);
    }
}
