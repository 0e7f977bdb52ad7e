//! Standing orders: which moves the server may make for a player.

use serde::{Deserialize, Serialize};

use super::Asks;
use super::search::{Depth, Search, distinct};
use crate::engine::{Move, Position, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Autoplay {
    #[default]
    Off,
    /// Moves when every legal move leads to the same position.
    Forced,
    /// Also lets `strong` choose when little is at stake.
    Routine,
    /// Lets `strong` play.
    All,
}

/// A standing order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    pub mode: Autoplay,
    /// At its default unless the mode is `Routine`.
    pub asks: Asks,
}

impl Order {
    pub fn routine(asks: Asks) -> Self {
        Self { mode: Autoplay::Routine, asks }
    }
}

impl From<Autoplay> for Order {
    fn from(mode: Autoplay) -> Self {
        Self { mode, asks: Asks::default() }
    }
}

/// How much a choice of move matters.
pub(crate) struct Assessment<'a> {
    /// The move of `strong`.
    pub best: Move,
    /// The chance of the best free place that lies between that move and the next best that ends on another board.
    pub stake: f32,
    forced: bool,
    rules: &'a Rules,
    position: &'a Position,
}

impl Assessment<'_> {
    /// Whether a player with this standing order is asked, having `answered` so many questions.
    pub fn asks(&self, order: Order, answered: u8) -> bool {
        match order.mode {
            Autoplay::Off => true,
            Autoplay::Forced => !self.forced,
            Autoplay::Routine => !self.forced && self.stake >= order.asks.bar(self.rules, self.position, answered),
            Autoplay::All => false,
        }
    }
}

/// The move that the server makes under a standing order, or `None` if the player is to be asked.
pub(crate) fn autoplay_move(order: Order, answered: u8, rules: &Rules, position: &Position) -> Option<Move> {
    match order.mode {
        Autoplay::Off => None,
        Autoplay::Forced => forced_move(rules, position, &position.legal_moves(rules)),
        Autoplay::Routine | Autoplay::All => {
            let assessment = assess(rules, position, &position.legal_moves(rules))?;
            (!assessment.asks(order, answered)).then_some(assessment.best)
        }
    }
}

/// Weighs the legal `moves` of a position; `None` if there are none.
pub(crate) fn assess<'a>(rules: &'a Rules, position: &'a Position, moves: &[Move]) -> Option<Assessment<'a>> {
    if let Some(best) = forced_move(rules, position, moves) {
        return Some(Assessment { best, stake: 0.0, forced: true, rules, position });
    }
    let lines = Search::new(rules).for_play().rank(position, moves, Depth::NextRoll);
    let best = lines.first()?;
    let next = lines.iter().find(|line| !line.end.is_equivalent(&best.end));
    let stake = next.map_or(0.0, |next| (best.value - next.value).max(0.0));
    Some(Assessment { best: best.first, stake, forced: false, rules, position })
}

/// The dice that are left count as part of the position: entering with the 1 or with the 6 is a real choice.
fn forced_move(rules: &Rules, position: &Position, moves: &[Move]) -> Option<Move> {
    let mut results = distinct(moves).map(|mv| {
        let mut after = position.clone();
        after.play_legal(rules, mv);
        after
    });
    let first = results.next()?;
    results.all(|other| other.is_equivalent(&first)).then_some(moves[0])
}
