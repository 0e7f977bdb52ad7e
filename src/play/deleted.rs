//! Seats and invitations that reached a player while their account was being deleted.

use super::path::{Thinking, tries};
use super::{PlayError, Referee};
use crate::game::{MatchId, PlayerId};

impl Referee {
    /// As `withdraw_everywhere`, for a player who has no session left. A match that fails holds up no other.
    pub async fn withdraw_deleted(&self, player: PlayerId) -> Result<(), PlayError> {
        for id in self.store.unfinished_matches(player).await? {
            if let Err(error) = self.withdraw_from(id, player).await {
                tracing::warn!(match_id = %id, %error, "a deleted player could not be taken out of a match");
            }
        }
        Ok(())
    }

    async fn withdraw_from(&self, id: MatchId, player: PlayerId) -> Result<(), PlayError> {
        for _ in tries() {
            let loaded = self.load_any(id).await?;
            if self.attempt(loaded, Thinking::Later, None, |draft| draft.withdraw(player)).await?.is_some() {
                return Ok(());
            }
        }
        Err(PlayError::Contended)
    }
}
