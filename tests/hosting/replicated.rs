//! A PostgreSQL with a synchronous standby, which a test can cut off and promote.

use crate::cluster::Cluster;
use crate::disk::Disk;

struct Machine {
    cluster: Cluster,
    disk: Option<Disk>,
}

pub struct Replicated {
    primary: Machine,
    standby: Machine,
}

impl Machine {
    fn of(cluster: Cluster) -> Self {
        Self { disk: Disk::under(&cluster), cluster }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.cluster.stop_at_once();
        // It has to be unmounted before the cluster's directory is removed.
        self.disk.take();
    }
}

impl Replicated {
    pub fn start() -> Self {
        let primary = Machine::of(Cluster::start(None));
        primary.cluster.configure(&[
            ("synchronous_standby_names", "standby"),
            ("wal_keep_size", "256MB"),
            ("wal_retrieve_retry_interval", "100ms"),
        ]);
        Self { standby: Machine::of(primary.cluster.standby()), primary }
    }

    pub fn primary(&self) -> &Cluster {
        &self.primary.cluster
    }

    /// None where this user cannot mount one.
    pub fn disk(&self) -> Option<&Disk> {
        self.primary.disk.as_ref()
    }

    pub fn cut_off_standby(&self) {
        assert!(self.standby.cluster.stop_at_once());
    }

    /// The primary is lost with all that the standby lacks. The standby takes over, and gets a standby of its own.
    pub fn fail_over(&mut self) {
        assert!(self.primary.cluster.stop_at_once() && self.standby.cluster.try_launch());
        self.standby.cluster.promote();
        let new_standby = Machine::of(self.standby.cluster.standby());
        self.primary = std::mem::replace(&mut self.standby, new_standby);
    }
}
