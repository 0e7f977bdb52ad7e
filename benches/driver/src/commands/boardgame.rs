//! boardgame.io with its PostgreSQL store: the two programs in `benches/boardgame-io`.

use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;

use super::Contender;
use crate::load::{Latencies, Throughput};
use crate::postgres::Database;
use crate::process::{Process, Usage};

pub struct Boardgame {
    players: Process,
    server: Process,
}

#[derive(Deserialize)]
struct Round {
    seconds: f64,
    milliseconds: Vec<f64>,
}

fn node(script: &str, arguments: [&str; 3]) -> Result<Process> {
    let script = format!("{}/../boardgame-io/{script}", env!("CARGO_MANIFEST_DIR"));
    Process::start(Command::new("node").arg(script).args(arguments).env("NODE_ENV", "production"))
}

impl Boardgame {
    pub fn start(connections: usize, length: usize) -> Result<Self> {
        let (connections, length) = (connections.to_string(), length.to_string());
        let mut server = node("server.js", [&Database::create("boardgame")?.url, &connections, &length])?;
        let mut players = node("players.js", [&server.read_line()?, &connections, &length])?;
        eprintln!("boardgame.io: playing its matches up to their starting points");
        players.read_line()?;
        Ok(Self { players, server })
    }
}

impl Contender for Boardgame {
    fn play(&mut self, seconds: usize) -> Result<Throughput> {
        self.players.write_line(&seconds.to_string())?;
        let Round { seconds, milliseconds } = serde_json::from_str(&self.players.read_line()?)?;
        let latencies = Latencies(milliseconds.iter().map(|ms| Duration::from_secs_f64(ms / 1000.0)).collect());
        Ok(Throughput { commands: milliseconds.len(), seconds, latencies })
    }

    fn cpu_seconds(&self) -> Result<[f64; 2]> {
        Ok([Usage::of(self.server.pid())?.cpu_seconds, Usage::of(self.players.pid())?.cpu_seconds])
    }
}
