//! The `ludo-server` program.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_ludo-server");

/// With none of the caller's settings, in a process group of its own, as a shell starts it.
pub fn bare_command(binary: impl AsRef<Path>) -> Command {
    let mut command = Command::new(binary.as_ref());
    let kept = ["PATH", "LUDO_PG_BIN"].into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
    command.env_clear().envs(kept).env("HOME", "/nonexistent").env("LUDO_LISTEN", "127.0.0.1:0");
    command.stdin(Stdio::null()).process_group(0);
    command
}

pub fn program() -> Command {
    bare_command(BINARY)
}

pub fn in_dir(data_dir: impl AsRef<Path>) -> Command {
    let mut command = program();
    command.env("LUDO_DATA_DIR", data_dir.as_ref());
    command
}

pub fn on_url(url: &str) -> Command {
    let mut command = program();
    command.env("DATABASE_URL", url);
    command
}

/// What `verify` says of a replay on its standard input. Any exit but 0 and 1 is a crash.
#[track_caller]
pub fn verify(replay: impl AsRef<[u8]>) -> Result<String, String> {
    let mut command = program();
    command.arg("verify").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = command.spawn().unwrap();
    process.stdin.take().unwrap().write_all(replay.as_ref()).unwrap();
    let output = process.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    match output.status.code() {
        Some(0) => Ok(text(output.stdout)),
        Some(1) => Err(text(output.stderr)),
        _ => panic!("verify crashed ({}): {}", output.status, text(output.stderr)),
    }
}
