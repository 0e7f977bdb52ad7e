//! The public form of a notice.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::game::{self, MatchId, Now, rfc3339};

/// `deadline_near` comes with a quarter of the turn's time left.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum NoticeKind {
    YourTurn,
    DeadlineNear,
    TimedOut,
    Invited,
    Finished,
}

/// Something that a player should know, on their stream and by webhook.
#[derive(Serialize, ToSchema)]
pub(crate) struct Notice {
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
    pub fn new(notice: &game::Notice, match_id: MatchId, now: Now) -> Self {
        let kind = match notice.kind {
            game::NoticeKind::YourTurn => NoticeKind::YourTurn,
            game::NoticeKind::DeadlineNear => NoticeKind::DeadlineNear,
            game::NoticeKind::TimedOut => NoticeKind::TimedOut,
            game::NoticeKind::Invited => NoticeKind::Invited,
            game::NoticeKind::Finished => NoticeKind::Finished,
        };
        let deadline = notice.deadline.map(|deadline| rfc3339(now.wall_time_of(deadline)));
        let data = NoticeData { player_id: notice.player.0, match_id: match_id.0, version: notice.version, deadline };
        Self { kind, timestamp: rfc3339(now.wall), data }
    }
}
