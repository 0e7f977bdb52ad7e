//! A small file system under a cluster's tables, which a test can fill.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::Command;

use crate::cluster::Cluster;

pub struct Disk(PathBuf);

impl Disk {
    /// Restarts the cluster. None where this user cannot mount. The WAL stays outside, so that PostgreSQL goes on
    /// running when the disk is full, which is the harder case to notice.
    pub fn under(cluster: &Cluster) -> Option<Self> {
        let tables = cluster.dir().join("data/base");
        assert!(cluster.stop_at_once());
        cluster.shell("mv data/base base && mkdir data/base");
        let mount = Command::new("mount").args(["-t", "tmpfs", "-o", "size=192m", "tmpfs"]).arg(&tables).output();
        let disk = mount.is_ok_and(|output| output.status.success()).then(|| Self(tables));
        cluster.shell("mv base/* data/base");
        assert!(cluster.try_launch());
        disk
    }

    pub fn fill(&self) {
        let mut filler = File::options().create(true).append(true).open(self.0.join("filler")).unwrap();
        assert_eq!(io::copy(&mut io::repeat(0), &mut filler).unwrap_err().kind(), ErrorKind::StorageFull);
    }

    pub fn clear(&self) {
        fs::remove_file(self.0.join("filler")).unwrap();
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        Command::new("umount").arg("--lazy").arg(&self.0).status().ok();
    }
}
