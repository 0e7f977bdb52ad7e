//! Round trips to the database for each command, counted on the wire.

use anyhow::{Result, bail, ensure};

use super::tap::{Line, Tap};
use crate::postgres::Database;
use crate::report::{columns, verdict};
use crate::server::Server;
use crate::table::{CLASSIC, Table};

const MOST: usize = 2;
const MATCHES: usize = 3;

pub fn report(database: &Database, late: &mut Table, late_commands: usize) -> Result<()> {
    let tap = Tap::before(database)?;
    // With one connection for requests, everything on it is the command's: a ping or a BEGIN would count too.
    let server = Server::with_settings(database, &[("DATABASE_URL", &tap.url), ("LUDO_DB_CONNECTIONS", "1")])?;
    let mut table = Table::open(&server, CLASSIC)?;
    let sessions = format!("SELECT id FROM sessions WHERE player_id = '{}'", table.players[0].player.id);
    let session = u128::from_str_radix(&database.sql(&sessions)?.replace('-', ""), 16)?.to_be_bytes();
    let lines: Vec<_> = tap.lines().into_iter().filter(|line| line.has_sent(&session)).collect();
    let [requests] = &lines[..] else { bail!("{} connections carry requests, and not one", lines.len()) };

    // A connection prepares each statement the first time that it needs it.
    table.play_out()?;
    database.await_settled()?;
    let others = || tap.round_trips() - requests.round_trips();
    let (others_before, mut whole) = (others(), Vec::new());
    for _ in 0..MATCHES {
        table.start_again()?;
        while !table.game.is_over() {
            whole.push(count(&mut table, requests)?);
        }
    }
    database.await_settled()?;
    let background = (others() - others_before) as f64 / whole.len() as f64;

    late.connection = server.connect()?;
    let late_name = format!("From event {}", late.game.version);
    let deep = (0..late_commands).map(|_| count(late, requests)).collect::<Result<_>>()?;

    columns(&["Round trips a command", "Commands", "Mean", "Most", "Target", ""]);
    for (name, counts) in [(format!("{MATCHES} whole classic matches"), whole), (late_name, deep)] {
        let mean = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
        let most = counts.iter().copied().max().unwrap_or_default();
        println!("| {name} | {} | {mean:.2} | {most} | {MOST} or fewer | {} |", counts.len(), verdict(most <= MOST));
    }
    println!("\nBackground work, which is batched and which no reply waits for, made {background:.2} more a command.");
    Ok(())
}

fn count(table: &mut Table, requests: &Line) -> Result<usize> {
    let before = requests.round_trips();
    table.game.command(&mut table.connection, &table.players)?;
    let trips = requests.round_trips() - before;
    ensure!(trips > 0, "a command was answered with nothing sent on the connection that is being counted");
    Ok(trips)
}
