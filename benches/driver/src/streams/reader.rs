//! One reader of a match's stream, who checks that no event is missing or repeated.

use anyhow::{Result, ensure};

use crate::http::Connection;
use crate::table::Match;

pub struct Reader {
    connection: Connection,
    unfinished_line: String,
    pub events: usize,
    pub bytes: usize,
}

impl Reader {
    pub fn open(mut connection: Connection, game: &Match, token: Option<&str>) -> Result<Self> {
        connection.begin_stream(&format!("/v1/matches/{}/stream", game.id), token)?;
        Ok(Self { connection, unfinished_line: String::new(), events: 0, bytes: 0 })
    }

    pub fn catch_up(&mut self, game: &Match) -> Result<()> {
        let mut keep_alives = 0;
        while self.events < game.version {
            let chunk = str::from_utf8(self.connection.next_chunk()?)?;
            ensure!(!chunk.is_empty(), "a stream ended at event {} of {}", self.events, game.version);
            self.bytes += chunk.len();
            self.unfinished_line += chunk;
            let end = self.unfinished_line.rfind('\n').map_or(0, |newline| newline + 1);
            for line in self.unfinished_line.drain(..end).as_str().lines() {
                if let Some(id) = line.strip_prefix("id: ") {
                    ensure!(id.parse() == Ok(self.events + 1), "event {id} came after event {}", self.events);
                    self.events += 1;
                }
                // They would keep the read from ever timing out. A reader who was away finds a few waiting.
                keep_alives += usize::from(line.starts_with(": keep-alive"));
                ensure!(keep_alives < 20, "event {} never reached a stream", self.events + 1);
            }
        }
        Ok(())
    }
}
