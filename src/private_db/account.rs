//! The unprivileged account that runs PostgreSQL for root, since PostgreSQL refuses to run as root.

use std::os::unix::fs::{MetadataExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use anyhow::Context;

#[derive(Clone, Copy)]
pub(super) struct Account {
    uid: u32,
    gid: u32,
    /// A Linux capability that lets it through to programs in a closed directory, such as a conda under `/root`.
    capability: Option<&'static str>,
}

impl Account {
    /// An account that can run `postgres`; `None` unless we are root.
    pub(super) fn for_root(postgres: &Path, cluster: &Path) -> anyhow::Result<Option<Self>> {
        if !rustix::process::geteuid().is_root() {
            return Ok(None);
        }
        // A cluster stays with its owner: `sudo ludo-server backup` must not take it from a user.
        let owner = fs::metadata(cluster).ok().map(|dir| (dir.uid(), dir.gid())).filter(|&(uid, _)| uid != 0);
        let (uid, gid) = owner.or_else(|| ["postgres", "nobody"].into_iter().find_map(ids)).context(
            "PostgreSQL does not run as root, and there is no `postgres` or `nobody` account: run as a normal user",
        )?;
        // The least that works. Containers often withhold the read-only capability and grant the wider one.
        let mut accounts = [None, Some("dac_read_search"), Some("dac_override")].into_iter().map(|capability| Self {
            uid,
            gid,
            capability,
        });
        let account = accounts.find(|account| account.can_run(postgres)).with_context(|| {
            format!(
                "PostgreSQL does not run as root, and user {uid} cannot run {}: install it where every user can \
                 read it, or run as a normal user",
                postgres.display()
            )
        })?;
        if let Some(capability) = account.capability {
            tracing::warn!(
                program = %postgres.display(),
                capability,
                "PostgreSQL is installed where only root can reach it, so it runs with an extra capability"
            );
        }
        Ok(Some(account))
    }

    pub(super) fn command(self, program: &Path) -> Command {
        let Some(capability) = self.capability else {
            let mut command = Command::new(program);
            command.uid(self.uid).gid(self.gid).current_dir("/");
            return command;
        };
        let mut command = Command::new("setpriv");
        command
            .args([format!("--reuid={}", self.uid), format!("--regid={}", self.gid)])
            .args([format!("--inh-caps=+{capability}"), format!("--ambient-caps=+{capability}")])
            // Without this bit access(2), with which PostgreSQL finds its own programs, ignores the capability.
            .args(["--securebits=+no_setuid_fixup", "--clear-groups"])
            .arg(program)
            .current_dir("/");
        command
    }

    /// Hands over a directory that is new, or that root copied here. The top goes last, so an interrupted run is redone.
    pub(super) fn take_over(self, path: &Path) -> io::Result<()> {
        let metadata = fs::symlink_metadata(path)?;
        if metadata.uid() == self.uid {
            return Ok(());
        }
        if metadata.is_dir() {
            for entry in fs::read_dir(path)? {
                self.take_over(&entry?.path())?;
            }
        }
        lchown(path, Some(self.uid), Some(self.gid))
    }

    fn can_run(self, program: &Path) -> bool {
        let status = self.command(program).arg("--version").stdout(Stdio::null()).stderr(Stdio::null()).status();
        status.is_ok_and(|status| status.success())
    }
}

fn ids(user: &str) -> Option<(u32, u32)> {
    let id = |flag: &str| {
        let output = Command::new("/usr/bin/id").args([flag, user]).output().ok()?;
        String::from_utf8(output.stdout).ok()?.trim().parse().ok()
    };
    Some((id("-u")?, id("-g")?))
}
