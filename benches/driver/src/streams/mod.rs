//! The server's memory: idle, with many open streams, and with readers who never read.

pub mod crowd;
mod reader;
mod stalled;

use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::load::in_parallel;
use crate::options::Options;
use crate::postgres::Database;
use crate::process::Memory;
use crate::report::{columns, heading, verdict};
use crate::server::Server;
use crate::table::{Account, CLASSIC, Match, Table};
use reader::Reader;

const IDLE_MB: f64 = 30.0;
const STREAMING_MB: f64 = 300.0;
const CLIENTS: usize = 16;

/// One client's share of the matches, each with its readers.
struct Room {
    table: Table,
    games: Vec<(Match, Vec<Reader>)>,
    /// How many readers each match is to have.
    audiences: Vec<usize>,
}

impl Room {
    fn fill(&mut self, server: &Server) -> Result<()> {
        for &audience in &self.audiences {
            self.table.start_again()?;
            let Table { game, players, .. } = &self.table;
            // The two players, and then spectators.
            let open = |seat: usize| Reader::open(server.connect()?, game, players.get(seat).and_then(Account::token));
            self.games.push((game.clone(), (0..audience).map(open).collect::<Result<_>>()?));
        }
        Ok(())
    }

    /// Returns how many events the readers have had so far.
    fn play_and_read(&mut self) -> Result<usize> {
        for (game, _) in &mut self.games {
            game.command(&mut self.table.connection, &self.table.players)?;
        }
        let mut events = 0;
        for (game, readers) in &mut self.games {
            for reader in readers {
                reader.catch_up(game)?;
                events += reader.events;
            }
        }
        Ok(events)
    }
}

pub fn run(mut options: Options) -> Result<()> {
    let streams = options.count("--streams", 10_000)?;
    let (matches, commands) = (options.count("--matches", streams.div_ceil(2))?, options.count("--commands", 10)?);
    let (stalled, backlog) = (options.count("--stalled", 200)?, options.count("--backlog", 6000)?);
    options.refuse_others()?;

    let database = Database::create("streams")?;
    let server = Server::on(&database)?;
    let fresh = memory_at_rest(&server)?.now;
    in_parallel(&mut Table::several(CLIENTS, &server, CLASSIC)?, Table::play_out)?;
    database.await_settled()?;
    let used = memory_at_rest(&server)?.now;

    eprintln!("opening {streams} streams");
    let audiences: Vec<_> =
        (0..matches).map(|game| streams / matches + usize::from(game < streams % matches)).collect();
    let room = |audiences: &[usize]| -> Result<_> {
        Ok(Room { table: Table::open(&server, CLASSIC)?, games: Vec::new(), audiences: audiences.to_vec() })
    };
    let mut rooms = audiences.chunks(matches.div_ceil(CLIENTS)).map(room).collect::<Result<Vec<_>>>()?;
    in_parallel(&mut rooms, |room| room.fill(&server))?;
    let mut events = 0;
    for _ in 0..commands {
        events = in_parallel(&mut rooms, Room::play_and_read)?.iter().sum();
    }
    let (streaming, open) = (memory_at_rest(&server)?.peak, open_streams(&server)?);
    ensure!(open == streams, "the server has {open} streams open, and not {streams}");
    drop((server, rooms));

    heading(
        "Streams",
        &format!(
            "{streams} streams on {matches} matches, with {commands} commands in each. \
             All {events} events reached their streams, once and in order."
        ),
    );
    columns(&["Resident memory", "MB", "Target", ""]);
    for (name, bytes, target) in [
        ("Idle, just started".to_owned(), fresh, IDLE_MB),
        (format!("Idle, after {CLIENTS} matches played at once"), used, IDLE_MB),
        (format!("The peak with {streams} streams"), streaming, STREAMING_MB),
    ] {
        println!("| {name} | {:.1} | under {target} | {} |", bytes / 1e6, verdict(bytes / 1e6 < target));
    }
    println!("\nThat is {:.1} kB a stream.", (streaming - used) / streams as f64 / 1e3);
    stalled::report(stalled, backlog)
}

fn memory_at_rest(server: &Server) -> Result<Memory> {
    sleep(Duration::from_secs(2));
    Memory::of(server.process.pid())
}

fn open_streams(server: &Server) -> Result<usize> {
    let mut connection = server.connect()?;
    let metrics = str::from_utf8(connection.get("/metrics", None)?.ok()?)?;
    let gauge = metrics.lines().find_map(|line| line.strip_prefix("ludo_streams_open "));
    Ok(gauge.context("the metrics do not count streams")?.parse()?)
}
