//! The server as a child process.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

use super::api::Api;
use super::{signal, wait_until};

pub const BINARY: &str = env!("CARGO_BIN_EXE_ludo-server");

/// The program with none of the caller's settings, in a process group of its own, as a shell starts it.
pub fn command(binary: impl AsRef<Path>) -> Command {
    let mut command = Command::new(binary.as_ref());
    let kept = ["PATH", "LUDO_PG_BIN"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
    command.env_clear().envs(kept).env("HOME", "/nonexistent").env("LUDO_LISTEN", "127.0.0.1:0");
    command.stdin(Stdio::null()).process_group(0);
    command
}

pub fn in_dir(data_dir: impl AsRef<Path>) -> Command {
    let mut command = command(BINARY);
    command.env("LUDO_DATA_DIR", data_dir.as_ref());
    command
}

pub fn on_url(url: &str) -> Command {
    let mut command = command(BINARY);
    command.env("DATABASE_URL", url);
    command
}

pub struct Server {
    process: Child,
    pub api: Api,
}

impl Server {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        Self::try_start(command).unwrap_or_else(|log| panic!("the server did not start: {log}"))
    }

    /// The error is all that the server said before it gave up.
    pub fn try_start(command: &mut Command) -> Result<Self, String> {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(File::create(&log).unwrap()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let Some(address) = line.trim().strip_prefix("Ludo server listening on http://") else {
            assert!(line.is_empty() && !process.wait().unwrap().success(), "unexpected start: {line}");
            return Err(fs::read_to_string(&log).unwrap());
        };
        Ok(Self { api: Api::new(address), process })
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn press_ctrl_c(&self) {
        kill_process_group(Pid::from_child(&self.process), Signal::INT).unwrap();
    }

    pub fn expect_clean_exit(mut self) {
        wait_until("the server exits", || self.process.try_wait().unwrap().is_some());
        assert!(self.process.wait().unwrap().success());
    }

    pub fn stop(self) {
        signal(self.pid(), Signal::TERM);
        self.expect_clean_exit();
    }

    pub fn kill(mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if self.process.try_wait().unwrap().is_none() {
            signal(self.pid(), Signal::TERM);
            self.process.wait().unwrap();
        }
    }
}
