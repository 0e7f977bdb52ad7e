//! Files, users and programs of the machine that the tests run on.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

pub const NOBODY: u32 = 65534;

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Under `/tmp`, which is short enough for a socket's path and open to every user.
pub fn directory(mode: u32) -> TempDir {
    let dir = tempfile::Builder::new().prefix("ludo-hosting-").tempdir_in("/tmp").unwrap();
    fs::set_permissions(&dir, Permissions::from_mode(mode)).unwrap();
    dir
}

pub fn mode(path: impl AsRef<Path>) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

pub fn pg_program(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("LUDO_PG_BIN").expect("run the tests with scripts/test")).join(name)
}

pub fn signal(pid: u32, signal: Signal) {
    kill_process(Pid::from_raw(pid.try_into().unwrap()).unwrap(), signal).unwrap();
}

/// The pid of the PostgreSQL that a server started in this data directory.
pub fn postmaster(data_dir: &Path) -> u32 {
    fs::read_to_string(data_dir.join("postgres/postmaster.pid")).unwrap().lines().next().unwrap().parse().unwrap()
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Runs a command that must fail with these words, and returns all that it said.
#[track_caller]
pub fn fails_saying(command: &mut Command, words: &str) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(!output.status.success() && said.contains(words), "{}, without `{words}`: {said}", output.status);
    said
}
