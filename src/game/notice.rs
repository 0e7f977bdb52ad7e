//! What players are told, on their stream and by webhook.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{MatchId, Now, PlayerId, Uptime, rfc3339};

/// `deadline_near` comes with a quarter of the turn's time left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NoticeKind {
    YourTurn,
    DeadlineNear,
    TimedOut,
    Invited,
    Finished,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Notice {
    pub kind: NoticeKind,
    pub player: PlayerId,
    pub version: u32,
    pub deadline: Option<Uptime>,
}

/// Something that a player should know, on their stream and by webhook.
#[derive(Serialize, ToSchema)]
#[schema(as = Notice)]
pub(crate) struct NoticeBody {
    #[serde(rename = "type")]
    kind: NoticeKind,
    #[schema(format = DateTime)]
    timestamp: String,
    data: NoticeData,
}

#[derive(Serialize, ToSchema)]
struct NoticeData {
    player_id: Uuid,
    match_id: Uuid,
    version: u32,
    /// When the player's time, or the invitation, runs out.
    #[schema(required, format = DateTime)]
    deadline: Option<String>,
}

impl Notice {
    /// The notice as it is sent. It is written out with the move, so that every delivery carries the same bytes.
    pub fn body(&self, match_id: MatchId, now: Now) -> serde_json::Result<String> {
        let deadline = self.deadline.map(|deadline| rfc3339(now.wall_time_of(deadline)));
        let data = NoticeData { player_id: self.player.0, match_id: match_id.0, version: self.version, deadline };
        serde_json::to_string(&NoticeBody { kind: self.kind, timestamp: rfc3339(now.wall), data })
    }
}
