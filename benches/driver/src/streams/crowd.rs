//! A crowd opens the stream of a match from its start, all at once, while its players play on.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};

use super::reader::Reader;
use crate::distance;
use crate::options::Options;
use crate::postgres::Database;
use crate::process::Memory;
use crate::report::{columns, heading, verdict};
use crate::server::Server;
use crate::table::{ENDLESS, Match, Table};

const EVENTS: usize = 300;
const MOST_SECONDS: f64 = 0.5;
const BETWEEN_COMMANDS: Duration = Duration::from_millis(100);

pub fn run(mut options: Options) -> Result<()> {
    let spectators = options.count("--spectators", 5000)?;
    let binaries = options.binaries()?;
    options.refuse_others()?;

    heading(
        "A crowd",
        &format!(
            "{spectators} spectators catch up on {EVENTS} events, while the players play on. \
             An event's time runs from sending the command to reading the event on the player's stream."
        ),
    );
    columns(&["Server", "To the database, ms", "All caught up, s", "Peak MB", "Slowest event, s", "Target", ""]);
    for round_trip_ms in [0, 20] {
        for (name, binary) in &binaries {
            let database = Database::create(&format!("crowd_{name}_{round_trip_ms}"))?;
            let database = distance::to(database, Duration::from_millis(round_trip_ms))?;
            let server = Server::of_binary(binary, &database, &[])?;
            let figures = match measure(&server, spectators) {
                Ok((caught_up, slowest)) => {
                    let (peak, met) = (Memory::of(server.process.pid())?.peak / 1e6, verdict(slowest < MOST_SECONDS));
                    format!("{caught_up:.1} | {peak:.0} | {slowest:.2} | under {MOST_SECONDS} | {met}")
                }
                // The other server may well not survive this.
                Err(error) if *name == "other" => format!("| | | | failed: {error}"),
                Err(error) => return Err(error),
            };
            println!("| {name} | {round_trip_ms} | {figures} |");
        }
    }
    Ok(())
}

/// The seconds that the crowd took, and those of the players' slowest event meanwhile.
fn measure(server: &Server, spectators: usize) -> Result<(f64, f64)> {
    let mut table = Table::open(server, ENDLESS)?;
    let mut own = Reader::open(server.connect()?, &table.game, table.players[0].token())?;
    table.play_to(EVENTS)?;
    own.catch_up(&table.game)?;
    let game = table.game.clone();
    thread::scope(|scope| {
        let crowd = scope.spawn(|| catch_up(server, &game, spectators));
        let mut slowest = Duration::ZERO;
        while !crowd.is_finished() {
            let sent = Instant::now();
            table.play_to(table.game.version + 1)?;
            own.catch_up(&table.game)?;
            slowest = slowest.max(sent.elapsed());
            thread::sleep(BETWEEN_COMMANDS);
        }
        Ok((crowd.join().map_err(|_| anyhow!("the crowd panicked"))??.as_secs_f64(), slowest.as_secs_f64()))
    })
}

fn catch_up(server: &Server, game: &Match, spectators: usize) -> Result<Duration> {
    let began = Instant::now();
    // HTTP/1.0 has no chunks, so each line of the stream is a line on the wire.
    let request = format!("GET /v1/matches/{}/stream HTTP/1.0\r\n\r\n", game.id);
    let ask = |_| -> Result<_> {
        let mut socket = TcpStream::connect(server.address)?;
        socket.set_read_timeout(Some(Duration::from_secs(120)))?;
        socket.write_all(request.as_bytes())?;
        Ok(socket)
    };
    for socket in &(0..spectators).map(ask).collect::<Result<Vec<_>>>()? {
        let lines = BufReader::new(socket).lines().map_while(Result::ok);
        let ids = lines.filter_map(|line| line.strip_prefix("id: ")?.parse::<usize>().ok());
        ensure!(ids.take(game.version).eq(1..=game.version), "a spectator did not get every event in order");
    }
    Ok(began.elapsed())
}
