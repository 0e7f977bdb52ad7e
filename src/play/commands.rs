//! Commands on a match that exists.

use std::time::Instant;

use super::path::{Thinking, tries};
use super::watch::note_command;
use super::{PlayError, Played, Referee};
use crate::bots::{Autoplay, Level};
use crate::game::{Caller, Command, Draft, Entry, Log, MatchId};
use crate::store::{Loaded, RawLog, StoreError};

impl Referee {
    /// Rolls or moves. A retry gets the events of the first time, and changes nothing.
    pub async fn command(
        &self,
        id: MatchId,
        caller: Caller,
        version: u32,
        command: Command,
    ) -> Result<Played, PlayError> {
        let began = Instant::now();
        let played = self.carry_out(id, caller, version, command).await;
        note_command(&self.health, (id, caller.player), began, played.as_ref().err());
        played
    }

    async fn carry_out(
        &self,
        id: MatchId,
        caller: Caller,
        version: u32,
        command: Command,
    ) -> Result<Played, PlayError> {
        for when in tries() {
            let loaded = self.load(id, Some(caller)).await?;
            let decide = |draft: &mut Draft| draft.command(caller.player, version, command);
            let played = match self.earlier_answer(&loaded, caller, version, command).await? {
                Some(entry) => self.confirmed(loaded).await?.map(|loaded| Played { loaded, entry: Some(entry) }),
                None => self.attempt(loaded, when, None, decide).await?,
            };
            if let Some(played) = played {
                return Ok(played);
            }
        }
        Err(PlayError::Contended)
    }

    pub async fn leave(&self, id: MatchId, caller: Caller) -> Result<Played, PlayError> {
        self.change(id, caller, |draft| draft.leave(caller.player)).await
    }

    pub async fn start(&self, id: MatchId, caller: Caller, level: Level) -> Result<Played, PlayError> {
        self.change(id, caller, |draft| draft.start_with_bots(caller.player, level)).await
    }

    pub async fn resign(&self, id: MatchId, caller: Caller) -> Result<Played, PlayError> {
        self.change(id, caller, |draft| draft.resign(caller.player)).await
    }

    pub async fn set_autoplay(&self, id: MatchId, caller: Caller, mode: Autoplay) -> Result<Played, PlayError> {
        self.change(id, caller, |draft| draft.set_autoplay(caller.player, mode)).await
    }

    /// Takes a player out of every unfinished match, so that nobody is left waiting for them.
    pub async fn withdraw_everywhere(&self, caller: Caller) -> Result<(), PlayError> {
        for id in self.store.unfinished_matches(caller.player).await? {
            match self.change(id, caller, |draft| draft.withdraw(caller.player)).await {
                Ok(_) | Err(PlayError::NotFound | PlayError::Store(StoreError::Unreadable(_))) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Does what has fallen due: a clock, or the server's own next batch of moves.
    pub async fn wake(&self, id: MatchId) -> Result<(), PlayError> {
        for _ in tries() {
            let loaded = self.load_any(id).await?;
            let in_doubt_for = self.health.signs().in_doubt_for(Instant::now());
            if self.attempt(loaded, Thinking::InWorker, None, |draft| draft.run_clocks(in_doubt_for)).await?.is_some() {
                return Ok(());
            }
        }
        Err(PlayError::Contended)
    }

    /// The entries that hold up to `limit` events after `after`.
    pub async fn read_log(&self, id: MatchId, after: u32, limit: u32) -> Result<Log, PlayError> {
        let raw = self.store.read_log(id, after, limit).await?;
        let decode = move |raw: RawLog| raw.decode(after, after.saturating_add(limit));
        Ok(if raw.is_long() { self.thinking.run(move || decode(raw)).await? } else { decode(raw) }?)
    }

    async fn earlier_answer(
        &self,
        loaded: &Loaded,
        caller: Caller,
        version: u32,
        command: Command,
    ) -> Result<Option<Entry>, PlayError> {
        let seat = loaded.game.seat_of(caller.player)?;
        if version >= loaded.game.state.version {
            return Ok(None);
        }
        let log = self.read_log(loaded.game.id, version, 1).await?;
        Ok(log.0.into_iter().find(|entry| entry.answers(seat, version, command)))
    }
}
