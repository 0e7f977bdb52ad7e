//! What a change to a match has to tell its players.

use super::{PlayerId, Uptime};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
