//! A server on a filled database, and the requests that are timed on it. Each checks that its reply is a full one.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::fill::RUNNING_A_PAIR;
use crate::http::Connection;
use crate::postgres::Database;
use crate::server::Server;
use crate::table::{Account, Match};

const PAGE: usize = 20;

/// Given the number of the sample, returns how long the answer took.
pub type Request = fn(&mut Site, usize) -> Result<Duration>;

/// The reads come first, so that no move has brought their rows into the cache.
pub const REQUESTS: [(&str, Request); 5] = [
    ("The inbox", Site::inbox),
    ("A history page", Site::history),
    ("The lobby", Site::lobby),
    ("A replay", Site::replay),
    ("A move or a roll", Site::command),
];

#[derive(Deserialize)]
struct Page<T> {
    items: Vec<T>,
}

#[derive(Deserialize)]
struct Replay {
    events: Vec<IgnoredAny>,
}

pub struct Site {
    _server: Server,
    connection: Connection,
    pairs: Vec<[Account; 2]>,
    /// For each pair, the matches that their inboxes have shown.
    running: Vec<Vec<Match>>,
    /// Finished matches from all over the database, each with its number of events.
    finished: Vec<(String, usize)>,
}

impl Site {
    pub fn open(database: &Database, pairs: &[[Account; 2]], samples: usize) -> Result<Self> {
        let finished = database.sql(&format!(
            "SELECT id, version FROM matches WHERE public AND status = 'finished' ORDER BY random() LIMIT {samples}"
        ))?;
        let parse =
            |row: &str| row.split_once('|').and_then(|(id, events)| Some((id.to_owned(), events.parse().ok()?)));
        let finished = finished.lines().map(parse).collect::<Option<_>>().context("unknown rows from psql")?;
        let server = Server::on(database)?;
        let mut connection = server.connect()?;
        // The access tokens may have run out during the filling.
        let refresh = |[a, b]: &[Account; 2]| Ok([a.refreshed(&mut connection)?, b.refreshed(&mut connection)?]);
        let pairs: Vec<_> = pairs.iter().map(refresh).collect::<Result<_>>()?;
        Ok(Self { _server: server, connection, running: vec![Vec::new(); pairs.len()], pairs, finished })
    }

    /// The pair and the seat whose turn it is to ask.
    fn asker(&self, sample: usize) -> (usize, usize) {
        (sample / 2 % self.pairs.len(), sample % 2)
    }

    fn get<T: DeserializeOwned>(&mut self, path: &str, sample: usize) -> Result<(T, Duration)> {
        let (pair, seat) = self.asker(sample);
        let sent = Instant::now();
        let reply = self.connection.get(path, self.pairs[pair][seat].token())?;
        let took = sent.elapsed();
        Ok((reply.json()?, took))
    }

    fn full_page(&mut self, path: &str, sample: usize) -> Result<Duration> {
        let (Page::<IgnoredAny> { items }, took) = self.get(path, sample)?;
        ensure!(items.len() == PAGE, "{path} has {} matches, and not {PAGE}: raise --small", items.len());
        Ok(took)
    }

    fn inbox(&mut self, sample: usize) -> Result<Duration> {
        let (Page { items }, took) = self.get("/v1/me/matches?turn=mine", sample)?;
        let (pair, seat) = self.asker(sample);
        let running = &mut self.running[pair];
        running.retain(|game| game.waiting_for != Some(seat));
        running.extend(items);
        ensure!(seat == 0 || running.len() == RUNNING_A_PAIR, "a pair's inboxes hold {} matches", running.len());
        Ok(took)
    }

    fn history(&mut self, sample: usize) -> Result<Duration> {
        self.full_page("/v1/me/matches?status=finished", sample)
    }

    fn lobby(&mut self, sample: usize) -> Result<Duration> {
        self.full_page("/v1/matches?status=waiting", sample)
    }

    fn replay(&mut self, sample: usize) -> Result<Duration> {
        let (id, version) = self.finished[sample % self.finished.len()].clone();
        let (Replay { events }, took) = self.get(&format!("/v1/replays/{id}"), sample)?;
        ensure!(events.len() == version, "a replay has {} of its {version} events", events.len());
        Ok(took)
    }

    fn command(&mut self, sample: usize) -> Result<Duration> {
        let (pair, _) = self.asker(sample);
        let running = &mut self.running[pair];
        running.retain(|game| !game.is_over());
        let game = fastrand::choice(running).context("a pair has finished all its matches: lower --samples")?;
        game.command(&mut self.connection, &self.pairs[pair])
    }
}
