//! The requests that the floods are made of.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::analysis;
use crate::http::Connection;
use crate::postgres::Database;
use crate::server::Server;
use crate::table::{Account, Match};

/// Two dice and backward moves give the bots the most to think about of any preset.
const ALL_BOTS: &str = r#"{"rules": "pakistan", "bots": ["strong", "strong", "strong"], "autoplay": "all"}"#;
/// A new match is answered long before it is played. This is ten times the pace that the rate limit lets a player keep.
const BETWEEN_MATCHES: Duration = Duration::from_millis(100);

pub struct Flood {
    pub name: &'static str,
    pub pause: Duration,
    pub cost_ms: f64,
    path: String,
    /// None for a GET.
    body: Option<String>,
    sender: Option<Account>,
}

impl Flood {
    pub fn all(server: &Server) -> Result<[Self; 4]> {
        let connection = &mut server.connect()?;
        let credentials = json!({"name": "flooder", "password": "six to enter, one to win"}).to_string();
        let owner: Account = connection.post("/v1/auth/register", None, &credentials)?.json()?;
        let review = format!("/v1/replays/{}/review", finished_match(connection, &owner)?);
        let flood = |name, path: &str, body| Self {
            name,
            pause: Duration::ZERO,
            cost_ms: 0.0,
            path: path.to_owned(),
            body,
            sender: None,
        };
        let matches = flood("all-bot matches", "/v1/matches", Some(ALL_BOTS.to_owned()));
        let mut floods = [
            flood("logins", "/v1/auth/login", Some(credentials)),
            flood("analyses", "/v1/analysis", Some(analysis::costliest(connection)?)),
            flood("reviews", &review, None),
            Self { pause: BETWEEN_MATCHES, sender: Some(owner), ..matches },
        ];
        for flood in &mut floods {
            let sent = Instant::now();
            ensure!(flood.send(connection)?, "an idle server refused one of the {}", flood.name);
            flood.cost_ms = sent.elapsed().as_secs_f64() * 1000.0;
        }
        Ok(floods)
    }

    /// False if the server is too busy for it.
    pub fn send(&self, connection: &mut Connection) -> Result<bool> {
        let token = self.sender.as_ref().and_then(Account::token);
        let reply = match &self.body {
            Some(body) => connection.post(&self.path, token, body)?,
            None => connection.get(&self.path, token)?,
        };
        if matches!(reply.status, 429 | 503) { Ok(false) } else { reply.ok().map(|_| true) }
    }

    /// The bots would play on for minutes, into the rounds that follow.
    pub fn clear_up(&self, database: &Database) -> Result<()> {
        if let Some(sender) = &self.sender {
            let id = &sender.player.id;
            database.sql(&format!("DELETE FROM matches WHERE status = 'playing' AND '{id}' = ANY (people)"))?;
            // For the batches that are under way.
            sleep(Duration::from_secs(1));
        }
        database.await_settled()
    }
}

fn finished_match(connection: &mut Connection, owner: &Account) -> Result<String> {
    let Match { id, .. } = connection.post("/v1/matches", owner.token(), ALL_BOTS)?.json()?;
    for _ in 0..1200 {
        if connection.get(&format!("/v1/matches/{id}"), None)?.json::<Value>()?["status"] == "finished" {
            return Ok(id);
        }
        sleep(Duration::from_millis(100));
    }
    bail!("the bots have not finished a match in two minutes")
}
