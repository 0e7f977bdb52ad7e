//! Two players who play at random, through one connection.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::json;

use crate::http::Connection;
use crate::server::Server;

/// Two players, the classic rules and the default clock.
pub const CLASSIC: &str = "{}";
/// Lasts to the roll limit, some 10,000 events, since these players go backward whenever they can. Every roll gives a
/// move from the first on, so early and late commands are alike.
pub const ENDLESS: &str = r#"{"rules": {"backward": true, "head_start": true, "fast_start": "any_roll"}}"#;

#[derive(Clone, Deserialize)]
pub struct Account {
    access_token: String,
    refresh_token: String,
    pub player: Player,
}

#[derive(Clone, Deserialize)]
pub struct Player {
    pub id: String,
}

impl Account {
    pub fn guest(connection: &mut Connection) -> Result<Self> {
        connection.post("/v1/auth/guest", None, "")?.json()
    }

    pub fn pair(connection: &mut Connection) -> Result<[Self; 2]> {
        Ok([Self::guest(connection)?, Self::guest(connection)?])
    }

    pub fn refreshed(&self, connection: &mut Connection) -> Result<Self> {
        connection.post("/v1/auth/refresh", None, &json!({"refresh_token": self.refresh_token}).to_string())?.json()
    }

    pub fn token(&self) -> Option<&str> {
        Some(&self.access_token)
    }
}

/// As much of a match as it takes to play on.
#[derive(Clone, Deserialize)]
pub struct Match {
    pub id: String,
    pub version: usize,
    pub waiting_for: Option<usize>,
    legal_moves: Vec<Move>,
}

#[derive(Clone, Deserialize)]
struct Move {
    token: u8,
    die: u8,
    backward: bool,
    pair: bool,
}

impl Match {
    pub fn start(connection: &mut Connection, players: &[Account; 2], terms: &str) -> Result<Self> {
        let waiting: Self = connection.post("/v1/matches", players[0].token(), terms)?.json()?;
        connection.post(&format!("/v1/matches/{}/join", waiting.id), players[1].token(), "")?.json()
    }

    /// With no bots and no autoplay, a running match always waits for somebody.
    pub fn is_over(&self) -> bool {
        self.waiting_for.is_none()
    }

    pub fn must_move(&self) -> bool {
        !self.legal_moves.is_empty()
    }

    /// Rolls or moves, and returns how long the answer took.
    pub fn command(&mut self, connection: &mut Connection, players: &[Account; 2]) -> Result<Duration> {
        let Self { id, version, .. } = &self;
        let player = &players[self.waiting_for.context("the match is over")?];
        let backward = self.legal_moves.iter().find(|legal| legal.backward);
        let (path, body) = match backward.or_else(|| fastrand::choice(&self.legal_moves)) {
            None => (format!("/v1/matches/{id}/roll"), format!(r#"{{"version":{version}}}"#)),
            Some(Move { token, die, backward, pair }) => (
                format!("/v1/matches/{id}/moves"),
                format!(r#"{{"token":{token},"die":{die},"backward":{backward},"pair":{pair},"version":{version}}}"#),
            ),
        };
        let sent = Instant::now();
        let reply = connection.post(&path, player.token(), &body)?;
        let took = sent.elapsed();
        *self = reply.json()?;
        Ok(took)
    }
}

/// Plays one match after another.
pub struct Table {
    pub connection: Connection,
    pub players: [Account; 2],
    pub game: Match,
    terms: &'static str,
}

impl Table {
    pub fn open(server: &Server, terms: &'static str) -> Result<Self> {
        let mut connection = server.connect()?;
        let players = Account::pair(&mut connection)?;
        Ok(Self { game: Match::start(&mut connection, &players, terms)?, connection, players, terms })
    }

    pub fn several(count: usize, server: &Server, terms: &'static str) -> Result<Vec<Self>> {
        (0..count).map(|_| Self::open(server, terms)).collect()
    }

    pub fn start_again(&mut self) -> Result<()> {
        self.game = Match::start(&mut self.connection, &self.players, self.terms)?;
        Ok(())
    }

    pub fn command(&mut self) -> Result<Duration> {
        if self.game.is_over() {
            self.start_again()?;
        }
        self.game.command(&mut self.connection, &self.players)
    }

    pub fn play_to(&mut self, version: usize) -> Result<()> {
        while self.game.version < version {
            self.game.command(&mut self.connection, &self.players)?;
        }
        Ok(())
    }

    /// Plays a match to its end, and returns how many commands that took.
    pub fn play_out(&mut self) -> Result<usize> {
        self.command()?;
        let mut commands = 1;
        while !self.game.is_over() {
            self.command()?;
            commands += 1;
        }
        Ok(commands)
    }
}
