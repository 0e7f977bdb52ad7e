//! One match around the engine: lobby, dice, clocks, autoplay, events. Pure: the time and the seed are passed in.
//!
//! The serde forms in this module are what the database holds, so every name is spelt out and none may change.

mod absence;
mod automatic;
mod blocks;
mod career;
mod clock;
mod dice;
mod draft;
mod entry;
mod event;
mod highlight;
mod ids;
mod invitations;
mod kind;
mod leaving;
mod length;
mod lobby;
mod log;
mod notice;
mod orders;
mod plan;
mod refusal;
mod rematch;
mod reseating;
mod results;
mod seat;
mod seen;
mod setup;
mod sides;
mod starting;
mod state;
mod table;
mod time;
mod time_off;
mod turn;

pub(crate) use automatic::Effort;
pub(crate) use blocks::Block;
pub(crate) use career::{Career, RatedMatches, Totals};
pub(crate) use clock::{Clock, OnTimeout};
pub(crate) use dice::{Dice, Entropy, Seed};
pub(crate) use draft::Draft;
pub(crate) use entry::Entry;
pub(crate) use event::{By, Dropped, Event, Happening, MoveRecord, Next};
pub(crate) use highlight::About;
pub(crate) use ids::{Caller, MatchId, PlayerId, SessionId};
pub(crate) use invitations::{Circle, Invitation, MOST_FROM_ONE, Obstacle, Prospect, Tally};
pub(crate) use length::Length;
pub(crate) use lobby::Entrant;
pub(crate) use log::{Log, Scene};
pub(crate) use notice::{Notice, NoticeKind};
pub(crate) use orders::Wish;
pub(crate) use plan::Plan;
pub(crate) use refusal::Refusal;
pub(crate) use rematch::FormerSeat;
pub(crate) use results::{Books, RatingChange, Results};
pub(crate) use seat::{Occupant, Seat};
pub(crate) use seen::Marks;
pub(crate) use setup::{Origin, Setup, Terms, Visibility};
pub(crate) use starting::MOST_LOBBY_EVENTS;
pub(crate) use state::{Match, Standing, State, Status};
pub(crate) use table::Table;
pub(crate) use time::{Now, Uptime, rfc3339};
pub(crate) use time_off::{QuietHours, TimeOfDay, TimeOff, Vacation, VacationBook};
pub(crate) use turn::Command;

/// The version of the stored forms: match rows and log entries. The first release does not look at it and drops the
/// fields that it does not know, so a `State` of a later format must lack a key that format 1 requires.
pub(crate) const FORMAT: u8 = 1;
