//! A set of rules, and the questions that play asks of it.

mod options;
mod parse;
mod preset;
mod spec;
pub(crate) mod values;
mod vary;

pub(crate) use options::OPTIONS;
pub use options::Rules;
pub use preset::Preset;
pub(crate) use spec::{OptionKind, OptionSpec, nearest};
use values::{BonusRoll, Faces, FastStart, HomeEntry, LuckyDice, SafeSquares, StarJumps, ThirdSix, Word};

use super::{Board, RulesError};

/// Marks exist on the cross boards only, and repeat on every arm.
const MARKS_REPEAT: u8 = 13;

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl Rules {
    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// How many dice make a roll.
    pub fn dice(&self) -> u8 {
        self.dice
    }

    /// How many tokens a seat has.
    pub fn tokens(&self) -> u8 {
        self.tokens
    }

    /// Refuses fewer than two players, or more than the board has arms.
    pub fn check_players(&self, players: usize) -> Result<(), RulesError> {
        let fits = (2..=usize::from(self.board.arms())).contains(&players);
        if fits { Ok(()) } else { Err(RulesError::Players { players, board: self.board }) }
    }

    /// The safe track positions, which are the same from every arm.
    pub(crate) fn safe_positions(&self) -> impl Iterator<Item = u8> {
        (1..=self.board.gate()).filter(|&position| self.is_safe(position))
    }

    /// The positions of the jump stars, if they are in use.
    pub(crate) fn jump_positions(&self) -> impl Iterator<Item = u8> {
        (1..=self.board.gate()).filter(|&position| self.is_jump_star(position))
    }

    /// Whether the safe squares are globes, as opposed to stars.
    pub(crate) fn has_globes(&self) -> bool {
        matches!(self.safe_squares, SafeSquares::Globes | SafeSquares::GlobesShared)
    }

    /// Whether a track position is a safe star, a safe start or a globe.
    pub(crate) fn is_safe(&self, position: u8) -> bool {
        match self.safe_squares {
            SafeSquares::None => false,
            SafeSquares::Stars => position % MARKS_REPEAT == 9,
            _ => matches!(position % MARKS_REPEAT, 1 | 9),
        }
    }

    /// Whether several seats can stand on a track position.
    pub(crate) fn is_shared(&self, position: u8) -> bool {
        self.safe_squares != SafeSquares::Globes && self.is_safe(position)
    }

    /// Whether so many tokens of one seat on a track position are a block.
    pub(crate) fn is_block(&self, position: u8, tokens: usize) -> bool {
        tokens > 1 && !(self.weak_triples && tokens == 3) && !self.is_safe(position)
    }

    pub(crate) fn is_jump_star(&self, position: u8) -> bool {
        self.star_jumps != StarJumps::Off && position <= self.board.gate() && matches!(position % MARKS_REPEAT, 5 | 12)
    }

    /// Whether `face` brings a token out of the yard.
    pub(crate) fn enters(&self, face: u8, is_idle: impl FnOnce() -> bool) -> bool {
        self.entry_faces.contains(face)
            || match self.fast_start {
                FastStart::AnyRoll => is_idle(),
                FastStart::OneOrSix => Faces::ONE_AND_SIX.contains(face) && is_idle(),
                FastStart::Off | FastStart::ThreeTries => false,
            }
    }

    /// Whether a roll earns another for a seat whose tokens stand at `own`.
    pub(crate) fn is_lucky(&self, dice: &[u8], own: &[u8]) -> bool {
        let shows_bonus_face = |&die: &u8| self.bonus_faces.contains(die);
        let shown = match self.lucky_dice {
            LuckyDice::All => dice.iter().all(shows_bonus_face),
            LuckyDice::Any => dice.iter().any(shows_bonus_face),
        };
        shown && (self.bonus_roll == BonusRoll::Always || own.iter().all(|&at| at != 0))
    }

    fn check_conflicts(&self) -> Result<(), RulesError> {
        let board = ("board", self.board.name());
        let safe_squares = ("safe_squares", self.safe_squares.name());
        let star_jumps = ("star_jumps", self.star_jumps.name());
        let (slots, jumps) = (self.board.has_slots(), self.star_jumps != StarJumps::Off);
        let safe = self.safe_squares != SafeSquares::None;
        let conflicts = [
            (slots && safe, safe_squares, board),
            (slots && jumps, star_jumps, board),
            (slots && self.home_entry != HomeEntry::Exact, ("home_entry", self.home_entry.name()), board),
            (jumps && safe && !self.has_globes(), star_jumps, safe_squares),
            (self.roll_first && self.third_six == ThirdSix::Play, ("roll_first", "true"), ("third_six", "play")),
        ];
        match conflicts.into_iter().find(|&(holds, ..)| holds) {
            Some((_, first, second)) => Err(RulesError::Conflict { first, second }),
            None => Ok(()),
        }
    }
}
