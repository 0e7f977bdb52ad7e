//! Bots, autoplay and the review. They see a position and choose among its legal moves; the seed never reaches them.

// The review and the standing orders serve the server.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

mod army;
mod asks;
mod autoplay;
mod casual;
mod contact;
mod evaluator;
mod features;
mod mistakes;
mod network;
mod odds;
mod pace;
mod review;
mod search;
mod sides;
mod stacks;
#[cfg(test)]
mod tests;
mod training;
mod traits;
mod turn;
mod walker;

use arrayvec::ArrayVec;
use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

pub(crate) use asks::Asks;
pub(crate) use autoplay::{Autoplay, Order, assess, autoplay_move};
use evaluator::Chances;
pub(crate) use mistakes::Mistake;
pub(crate) use network::WEIGHTS_VERSION;
pub(crate) use odds::throw_die;
pub(crate) use review::{SeatReview, TurningPoint, review};
pub(crate) use search::offer_a_choice;
use search::{Depth, Search};
pub(crate) use training::Training;
pub(crate) use turn::chances_after;

use crate::engine::{MAX_SEATS, Move, Position, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Level {
    /// Any legal move.
    Random,
    /// Looks one move ahead at progress, captures and risk.
    Casual,
    /// Searches over the dice with a learned evaluation.
    Strong,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Random, Self::Casual, Self::Strong];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Casual => "casual",
            Self::Strong => "strong",
        }
    }
}

/// The move that a bot makes, or `None` if no move is waiting. Only `Random` draws from `rng`.
pub(crate) fn choose(level: Level, rules: &Rules, position: &Position, rng: &mut impl Rng) -> Option<Move> {
    choose_among(level, rules, position, &position.legal_moves(rules), rng)
}

/// As [`choose`], for a caller that has the legal moves already.
pub(crate) fn choose_among(
    level: Level,
    rules: &Rules,
    position: &Position,
    moves: &[Move],
    rng: &mut impl Rng,
) -> Option<Move> {
    match level {
        Level::Random => moves.choose(rng).copied(),
        _ if !offer_a_choice(moves) => moves.first().copied(),
        Level::Casual => casual::choose(rules, position, moves),
        Level::Strong => {
            Search::new(rules).for_play().rank(position, moves, Depth::NextRoll).first().map(|line| line.first)
        }
    }
}

/// Each seat's chance of first place. Partners both have their side's.
pub(crate) fn winning_chances(rules: &Rules, position: &Position) -> ArrayVec<f32, MAX_SEATS> {
    first_place(rules, position, || Search::new(rules).play_out(position.clone()).1)
}

/// Once first place is taken, the search values the next place instead, and `estimate` is not asked.
fn first_place(rules: &Rules, position: &Position, estimate: impl FnOnce() -> Chances) -> ArrayVec<f32, MAX_SEATS> {
    let chances = evaluator::holders_of(rules, position, 1).unwrap_or_else(estimate);
    chances.into_iter().take(position.players().into()).collect()
}
