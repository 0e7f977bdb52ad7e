//! Commands a second: the server, `pgbench` and boardgame.io take turns on one PostgreSQL.

mod boardgame;
mod pgbench;

use std::array;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::distance;
use crate::load::{Throughput, in_parallel, play_for};
use crate::options::{Options, from_script};
use crate::postgres::{self, Database};
use crate::process::Usage;
use crate::report::{columns, heading};
use crate::server::Server;
use crate::table::{CLASSIC, Table};
use boardgame::Boardgame;
use pgbench::Pgbench;

const FAR: Duration = Duration::from_millis(20);

trait Contender {
    fn play(&mut self, seconds: usize) -> Result<Throughput>;
    /// So far, of its server and of its clients.
    fn cpu_seconds(&self) -> Result<[f64; 2]>;
}

struct Ludo {
    server: Server,
    database: Database,
    tables: Vec<Table>,
}

impl Ludo {
    fn start(binary: &str, name: &str, round_trip: Duration, connections: usize) -> Result<Self> {
        let database = Database::create(name)?;
        let server = Server::of_binary(binary, &distance::to(database.clone(), round_trip)?, &[])?;
        let tables = in_parallel(&mut vec![(); connections], |()| Table::open(&server, CLASSIC))?;
        Ok(Self { server, database, tables })
    }
}

impl Contender for Ludo {
    /// Background work that the round leaves behind is part of the round.
    fn play(&mut self, seconds: usize) -> Result<Throughput> {
        let mut played = play_for(&mut self.tables, seconds)?;
        let stopped = Instant::now();
        self.database.await_settled()?;
        played.seconds += stopped.elapsed().as_secs_f64();
        Ok(played)
    }

    fn cpu_seconds(&self) -> Result<[f64; 2]> {
        Ok([Usage::of(self.server.process.pid())?.cpu_seconds, Usage::of(std::process::id())?.cpu_seconds])
    }
}

struct Entry {
    name: &'static str,
    contender: Box<dyn Contender>,
    total: Throughput,
    rates: Vec<f64>,
    /// Of the server, PostgreSQL and the clients.
    cpu_seconds: [f64; 3],
}

impl Entry {
    fn warmed_up(name: &'static str, mut contender: impl Contender + 'static) -> Result<Self> {
        contender.play(1)?;
        let contender = Box::new(contender);
        Ok(Self { name, contender, total: Throughput::default(), rates: Vec::new(), cpu_seconds: [0.0; 3] })
    }

    fn cpu_so_far(&self) -> Result<[f64; 3]> {
        let [server, clients] = self.contender.cpu_seconds()?;
        Ok([server, postgres::cpu_seconds()?, clients])
    }

    fn round(&mut self, seconds: usize) -> Result<()> {
        let before = self.cpu_so_far()?;
        let played = self.contender.play(seconds)?;
        let after = self.cpu_so_far()?;
        self.cpu_seconds = array::from_fn(|part| self.cpu_seconds[part] + after[part] - before[part]);
        eprintln!("{}: {:.0} a second", self.name, played.rate());
        self.rates.push(played.rate());
        self.total.add(played);
        Ok(())
    }

    fn print(&self) {
        let Self { name, total, rates, .. } = self;
        let (rate, p50, p99) = (total.rate(), total.latencies.percentile_ms(50), total.latencies.percentile_ms(99));
        let (worst, best) = rates.iter().fold((f64::MAX, 0.0), |(low, high), &rate| (rate.min(low), rate.max(high)));
        let [server, postgres, clients] = self.cpu_seconds.map(|seconds| seconds * 1e6 / total.commands as f64);
        println!(
            "| {name} | {rate:.0} | {worst:.0}–{best:.0} | {p50:.1} | {p99:.1} | {server:.0} | {postgres:.0} | {clients:.0} |"
        );
    }
}

pub fn run(mut options: Options) -> Result<()> {
    let connections = options.count("--connections", 32)?;
    let (rounds, seconds) = (options.count("--rounds", 5)?, options.count("--seconds", 8)?);
    let with_boardgame = !options.switch("--no-boardgame");
    let beside = options.text("--beside")?;
    options.refuse_others()?;

    let ours = from_script("LUDO_SERVER_BIN")?;
    let mut near = Ludo::start(&ours, "commands", Duration::ZERO, connections)?;
    let length = in_parallel(&mut near.tables, Table::play_out)?.iter().sum::<usize>() / connections;
    near.database.await_settled()?;
    let pgbench = Pgbench::at_its_best(connections)?;
    let trials: Vec<_> = pgbench.trials.iter().map(|(batch, rate)| format!("{batch}: {rate:.0}")).collect();
    let batch = pgbench.batch;
    let mut entries = vec![Entry::warmed_up("Ludo Server", near)?, Entry::warmed_up("pgbench", pgbench)?];
    if with_boardgame {
        entries.push(Entry::warmed_up("boardgame.io", Boardgame::start(connections, length)?)?);
    }
    entries.push(Entry::warmed_up("Ludo Server, 20 ms to the database", Ludo::start(&ours, "far", FAR, connections)?)?);
    if let Some(binary) = beside {
        let mut near = Ludo::start(&binary, "beside", Duration::ZERO, connections)?;
        in_parallel(&mut near.tables, Table::play_out)?;
        entries.push(Entry::warmed_up("The other server", near)?);
        let far = Ludo::start(&binary, "beside_far", FAR, connections)?;
        entries.push(Entry::warmed_up("The other server, 20 ms to the database", far)?);
    }
    for round in 0..rounds {
        // A round leaves vacuuming and writing behind, which must not always fall on the same contender.
        let mut order: Vec<_> = entries.iter_mut().collect();
        if round % 2 == 1 {
            order[1..].reverse();
        }
        order.into_iter().try_for_each(|entry| entry.round(seconds))?;
    }

    heading(
        "Commands",
        &format!("{connections} connections, {rounds} rounds of {seconds} s each, {length} commands a match."),
    );
    columns(&["", "A second", "Rounds", "p50 ms", "p99 ms", "Server CPU µs", "PostgreSQL CPU µs", "Client CPU µs"]);
    entries.iter().for_each(Entry::print);
    columns(&["Ludo Server against", "Ratio"]);
    for other in &entries[1..] {
        println!("| {} | {:.2} |", other.name, entries[0].total.rate() / other.total.rate());
    }
    println!("\npgbench ran batches of {batch}. Its moves a second in trials, by batch size: {}.", trials.join("; "));
    Ok(())
}
