//! The hosts in a connection string, and the order in which to try them.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rand::seq::SliceRandom;

use super::conninfo::{ConnInfo, default_socket_directory};

/// A caller who gives up sooner than this has learnt nothing about the host.
const TELLING_WAIT: Duration = Duration::from_secs(1);

pub(super) struct Hosts {
    list: Vec<Host>,
    shuffled: bool,
}

pub(super) struct Host {
    /// A name, an address, or the directory of a Unix socket.
    pub name: String,
    pub port: u16,
    /// From `hostaddr`.
    address: Option<IpAddr>,
    /// When each address last failed, unless it has worked since. None stands for the host as a whole.
    failures: Mutex<HashMap<Option<IpAddr>, Instant>>,
}

impl Hosts {
    pub fn of(info: &ConnInfo) -> anyhow::Result<Self> {
        let items = |key| info.get(key).map_or_else(Vec::new, |list| list.split(',').map(str::trim).collect());
        let (names, addresses, ports) = (items("host"), items("hostaddr"), items("port"));
        ensure!(addresses.is_empty() || addresses.len() == names.len(), "give one hostaddr for each host");
        ensure!(ports.len() <= 1 || ports.len() == names.len(), "give one port for all hosts, or one for each");
        let mut list = Vec::new();
        for (index, name) in names.into_iter().enumerate() {
            let port = ports.get(index).or(ports.first()).filter(|port| !port.is_empty());
            let port = port.map_or(Ok(5432), |port| port.parse()).context("a port is not a number up to 65535")?;
            let address = addresses.get(index).filter(|address| !address.is_empty());
            let name = match address {
                Some(address) if name.is_empty() || name.starts_with('/') => address,
                None if name.is_empty() => default_socket_directory(),
                _ => name,
            };
            let address = address.map(|address| address.parse()).transpose().context("hostaddr is no IP address")?;
            list.push(Host { name: name.to_owned(), port, address, failures: Mutex::default() });
        }
        let shuffled = info.choice("load_balance_hosts", &[("disable", false), ("random", true)])?.unwrap_or(false);
        Ok(Self { list, shuffled })
    }

    pub fn are_several(&self) -> bool {
        self.list.len() > 1
    }

    pub fn any_socket(&self) -> bool {
        self.list.iter().any(Host::is_socket)
    }

    /// Counted from 1, if there are several.
    pub fn place_of(&self, host: &Host) -> Option<usize> {
        let index = self.list.iter().position(|listed| std::ptr::eq(listed, host))?;
        self.are_several().then_some(index + 1)
    }

    pub fn in_turn(&self) -> Vec<&Host> {
        self.order(self.list.iter().collect(), |host| host.failures().get(&None).copied())
    }

    /// In turn. A Unix socket has the one address None.
    pub async fn addresses(&self, host: &Host) -> io::Result<Vec<Option<IpAddr>>> {
        if host.is_socket() || host.address.is_some() {
            return Ok(vec![host.address]);
        }
        let found = tokio::net::lookup_host((host.name.as_str(), host.port)).await?;
        Ok(self.order(found.map(|found| Some(found.ip())).collect(), |address| host.failures().get(address).copied()))
    }

    /// What has failed goes last, and the latest failure last of all.
    fn order<T>(&self, mut items: Vec<T>, failed_at: impl Fn(&T) -> Option<Instant>) -> Vec<T> {
        if self.shuffled {
            items.shuffle(&mut rand::rng());
        }
        items.sort_by_cached_key(failed_at);
        items
    }
}

impl Host {
    pub fn trial(&self) -> Trial<'_> {
        self.trial_of(None)
    }

    pub fn trial_of(&self, address: Option<IpAddr>) -> Trial<'_> {
        Trial { host: self, address, began: Instant::now(), passed: None }
    }

    fn is_socket(&self) -> bool {
        self.name.starts_with('/')
    }

    fn failures(&self) -> MutexGuard<'_, HashMap<Option<IpAddr>, Instant>> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Notes how an attempt ended. A request gives up before `connect_timeout` does, and that counts as a failure too.
pub(super) struct Trial<'a> {
    host: &'a Host,
    address: Option<IpAddr>,
    began: Instant,
    passed: Option<bool>,
}

impl Trial<'_> {
    pub fn passed(mut self) {
        self.passed = Some(true);
    }

    pub fn failed(mut self) {
        self.passed = Some(false);
    }
}

impl Drop for Trial<'_> {
    fn drop(&mut self) {
        if self.passed == Some(true) {
            self.host.failures().remove(&self.address);
        } else if self.passed == Some(false) || self.began.elapsed() >= TELLING_WAIT {
            self.host.failures().insert(self.address, Instant::now());
        }
    }
}
