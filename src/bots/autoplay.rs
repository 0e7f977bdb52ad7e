//! Standing orders: which moves the server may make for a player.

use serde::{Deserialize, Serialize};

use super::search::{Depth, Search, distinct};
use crate::engine::{Move, Position, Rules, values::SafeSquares};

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

/// How much a choice of move matters.
pub(crate) struct Assessment {
    /// The move of `strong`.
    pub best: Move,
    /// The chance of the best free place that lies between that move and the next best that ends on another board.
    pub stake: f32,
    forced: bool,
    routine: bool,
}

impl Assessment {
    /// Whether a player with this standing order is asked.
    pub fn asks(&self, autoplay: Autoplay) -> bool {
        match autoplay {
            Autoplay::Off => true,
            Autoplay::Forced => !self.forced,
            Autoplay::Routine => !self.routine,
            Autoplay::All => false,
        }
    }
}

/// The move that the server makes under a standing order, or `None` if the player is to be asked.
pub(crate) fn autoplay_move(autoplay: Autoplay, rules: &Rules, position: &Position) -> Option<Move> {
    match autoplay {
        Autoplay::Off => None,
        Autoplay::Forced => forced_move(rules, position, &position.legal_moves(rules)),
        Autoplay::Routine | Autoplay::All => {
            let assessment = assess(rules, position, &position.legal_moves(rules))?;
            (!assessment.asks(autoplay)).then_some(assessment.best)
        }
    }
}

/// Weighs the legal `moves` of a position; `None` if there are none.
pub(crate) fn assess(rules: &Rules, position: &Position, moves: &[Move]) -> Option<Assessment> {
    if let Some(best) = forced_move(rules, position, moves) {
        return Some(Assessment { best, stake: 0.0, forced: true, routine: true });
    }
    let lines = Search::new(rules).rank(position, moves, Depth::NextRoll);
    let best = lines.first()?;
    let next = lines.iter().find(|line| !line.end.is_equivalent(&best.end));
    let stake = next.map_or(0.0, |next| (best.value - next.value).max(0.0));
    Some(Assessment { best: best.first, stake, forced: false, routine: stake < stake_worth_asking(rules) })
}

/// Set so that a player is asked about a dozen times a match. Safe squares make each choice matter less; a second die
/// offsets that by doubling the choices.
fn stake_worth_asking(rules: &Rules) -> f32 {
    if rules.safe_squares != SafeSquares::None && rules.dice == 1 { 0.027 } else { 0.04 }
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
