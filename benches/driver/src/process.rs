//! Programs that the driver starts, and what Linux says that they use.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

/// `USER_HZ`, the unit of the times in /proc.
const TICKS_A_SECOND: f64 = 100.0;

/// A program that talks in lines, and ends when dropped.
pub struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("cannot start {}", command.get_program().display()))?;
        Ok(Self { output: BufReader::new(child.stdout.take().context("no output")?), child })
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn read_line(&mut self) -> Result<String> {
        let mut line = String::new();
        ensure!(self.output.read_line(&mut line)? > 0, "a program ended before it had answered");
        Ok(line.trim_end().to_owned())
    }

    pub fn write_line(&mut self, line: &str) -> Result<()> {
        Ok(writeln!(self.child.stdin.as_mut().context("no input")?, "{line}")?)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

#[derive(Default)]
pub struct Usage {
    parent: u32,
    pub cpu_seconds: f64,
    pub ended_children_cpu_seconds: f64,
}

impl Usage {
    pub fn of(pid: u32) -> Result<Self> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
        let (_, after_name) = stat.rsplit_once(')').context("unknown format in /proc")?;
        let fields: Vec<_> = after_name.split_whitespace().collect();
        let seconds = |user: usize| -> Result<f64> {
            Ok((fields[user].parse::<f64>()? + fields[user + 1].parse::<f64>()?) / TICKS_A_SECOND)
        };
        Ok(Self { parent: fields[1].parse()?, cpu_seconds: seconds(11)?, ended_children_cpu_seconds: seconds(13)? })
    }
}

/// Resident memory, in bytes.
pub struct Memory {
    pub now: f64,
    pub peak: f64,
}

impl Memory {
    pub fn of(pid: u32) -> Result<Self> {
        let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
        let bytes = |label: &str| -> Result<f64> {
            let size = status.lines().find_map(|line| line.strip_prefix(label)?.strip_suffix("kB"));
            Ok(size.context("unknown format in /proc")?.trim().parse::<f64>()? * 1024.0)
        };
        Ok(Self { now: bytes("VmRSS:")?, peak: bytes("VmHWM:")? })
    }
}

/// The CPU time of a process and its children, running or ended.
pub fn family_cpu_seconds(pid: u32) -> Result<f64> {
    let pids = fs::read_dir("/proc")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let children = pids.filter_map(|pid| Usage::of(pid).ok()).filter(|usage| usage.parent == pid);
    let head = Usage::of(pid)?;
    Ok(head.cpu_seconds + head.ended_children_cpu_seconds + children.map(|child| child.cpu_seconds).sum::<f64>())
}
