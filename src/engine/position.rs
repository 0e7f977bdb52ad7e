//! Where everything stands.

use std::hash::{Hash, Hasher};

use super::{
    MAX_SEATS, MAX_TOKENS, Phase, Rules,
    numbers::Numbers,
    seat::{Seat, Seating},
};

/// The whole state of play. It does not hold the rules: pass the same [`Rules`] to every call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// Zero past `players` and `tokens_each`.
    pub(super) tokens: [[u8; MAX_TOKENS]; MAX_SEATS],
    /// Zero for a seat that still plays.
    pub(super) places: [u8; MAX_SEATS],
    pub(super) players: u8,
    pub(super) tokens_each: u8,
    /// Whose tokens move.
    pub(super) seat: Seat,
    /// Who rolls and chooses.
    pub(super) actor: Seat,
    /// A bit for each seat whose side has captured. Kept only under `capture_first`.
    pub(super) captured: u8,
    pub(super) phase: Phase,
    pub(super) rolls: u16,
    pub(super) progress: TurnProgress,
}

/// What is forgotten when the turn passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TurnProgress {
    pub dice: Numbers,
    pub bonus: Numbers,
    /// Lucky rolls in a row, counted only where a third is not played.
    pub lucky_rolls: u8,
    /// Extra rolls granted by `three_tries`.
    pub retries: u8,
    pub roll_owed: bool,
    /// Whether the last roll was a double. Kept only under `entry_doubles`.
    pub double: bool,
    /// The token moved last. Kept only under `third_six: send_back`.
    pub last_moved: Option<u8>,
    /// Whether the waiting die stands for the special move of a third lucky roll.
    pub special: bool,
}

/// What equivalent positions have in common.
#[derive(PartialEq, Eq)]
pub(crate) struct Likeness(Position);

impl Hash for Likeness {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.tokens.as_flattened(), self.0.dice()).hash(state);
    }
}

impl Position {
    /// How many seats there are.
    pub fn players(&self) -> u8 {
        self.players
    }

    /// The seat whose tokens move, or `None` once the match is over.
    pub fn turn(&self) -> Option<u8> {
        (self.phase != Phase::Over).then_some(self.seat.0)
    }

    /// The seat that rolls and chooses. It differs from [`Self::turn`] only under `teams`, when a seat that is home
    /// moves its partner's tokens.
    pub fn actor(&self) -> Option<u8> {
        (self.phase != Phase::Over).then_some(self.actor.0)
    }

    /// Whether the side of `seat` has captured. This is kept under `capture_first`, and is false otherwise.
    pub fn has_captured(&self, seat: u8) -> bool {
        seat < self.players && self.captured >> seat & 1 == 1
    }

    /// What the match waits for.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The position of each token of `seat`; empty if there is no such seat.
    pub fn tokens(&self, seat: u8) -> &[u8] {
        if seat < self.players { &self.tokens[usize::from(seat)][..self.tokens_each.into()] } else { &[] }
    }

    /// The dice that wait to be played, in the order rolled.
    pub fn dice(&self) -> &[u8] {
        &self.progress.dice
    }

    /// The lengths of the bonus moves that wait until the dice are played, in the order earned.
    pub fn bonus(&self) -> &[u8] {
        &self.progress.bonus
    }

    /// The place of `seat`, from 1, once it has one. Seats can share a place, and partners have their side's.
    pub fn place(&self, seat: u8) -> Option<u8> {
        self.places.get(usize::from(seat)).copied().filter(|&place| place != 0)
    }

    /// How many rolls have been made.
    pub(crate) fn rolls(&self) -> u16 {
        self.rolls
    }

    /// Whether the seat on turn rolls again once its numbers are played.
    pub(crate) fn is_roll_owed(&self) -> bool {
        self.progress.roll_owed
    }

    /// Lucky rolls in a row in this turn, counted only where a third is not played.
    pub(crate) fn lucky_rolls(&self) -> u8 {
        self.progress.lucky_rolls
    }

    /// The extra rolls that `three_tries` has granted in this turn.
    pub(crate) fn retries(&self) -> u8 {
        self.progress.retries
    }

    /// Where the token moved last in this turn stands. Known only under `third_six: send_back`.
    pub(crate) fn last_moved(&self) -> Option<u8> {
        self.progress.last_moved.map(|token| self.tokens_of(self.seat)[usize::from(token)])
    }

    /// Whether the legal moves are the special ones of a third lucky roll.
    pub(crate) fn is_special_move_due(&self) -> bool {
        self.progress.special
    }

    /// Whether the two differ at most in which of a seat's tokens stands where.
    pub(crate) fn is_equivalent(&self, other: &Self) -> bool {
        self.likeness() == other.likeness()
    }

    /// Whether the same squares hold each seat's tokens in both.
    pub(crate) fn has_same_board(&self, other: &Self) -> bool {
        self.likeness().0.tokens == other.likeness().0.tokens
    }

    pub(crate) fn likeness(&self) -> Likeness {
        let mut position = self.clone();
        // The token moved last is known by where it stands, as its number is about to be lost.
        position.progress.last_moved = self.last_moved();
        position.tokens.iter_mut().for_each(|own| own.sort_unstable());
        Likeness(position)
    }

    /// The seats that have no place yet.
    pub(crate) fn playing(&self) -> impl Iterator<Item = u8> {
        (0..self.players).filter(|&seat| self.places[usize::from(seat)] == 0)
    }

    pub(super) fn seating(&self, rules: &Rules) -> Seating {
        Seating::new(self.players, rules.teams)
    }

    pub(super) fn tokens_of(&self, seat: Seat) -> &[u8] {
        &self.tokens[seat.index()][..self.tokens_each.into()]
    }

    pub(super) fn is_home(&self, rules: &Rules, seat: Seat) -> bool {
        rules.has_reached_goal(self.tokens_of(seat))
    }

    /// Whose tokens `actor` moves on its turn.
    #[inline(always)]
    pub(super) fn seat_moved_by(&self, rules: &Rules, actor: Seat) -> Seat {
        if rules.teams && self.is_home(rules, actor) {
            self.seating(rules).partner_of(actor).unwrap_or(actor)
        } else {
            actor
        }
    }
}
