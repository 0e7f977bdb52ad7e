//! The board as the seat on turn sees it: everything counted along that seat's route.

use super::{MAX_SEATS, MAX_TOKENS, Move, Position, Rules};

#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub rules: &'a Rules,
    /// Zero past `tokens`.
    pub own: [u8; MAX_TOKENS],
    pub tokens: u8,
    /// Where each opposing token stands on this route, by `seat * MAX_TOKENS + token`; 0 if it is not on it.
    rivals: [u8; MAX_SEATS * MAX_TOKENS],
    /// A bit for each position that holds a block.
    pub blocks: u128,
}

impl<'a> Route<'a> {
    pub fn new(rules: &'a Rules, position: &Position) -> Self {
        let (board, players) = (rules.board, position.players);
        let viewer = board.arm_of(position.seat, players);
        let mut rivals = [0; MAX_SEATS * MAX_TOKENS];
        let mut blocks = 0;
        for seat in (0..players).filter(|&seat| seat != position.seat) {
            let lead = board.lead(board.arm_of(seat, players), viewer);
            let seen = position.tokens[usize::from(seat)].map(|at| {
                let square = board.shift(at, lead);
                if board.on_track(at) && square <= board.gate() { square } else { 0 }
            });
            blocks |= blocks_of(rules, seen);
            rivals[usize::from(seat) * MAX_TOKENS..][..MAX_TOKENS].copy_from_slice(&seen);
        }
        Self { rules, own: position.tokens[usize::from(position.seat)], tokens: position.tokens_each, rivals, blocks }
    }

    /// The route once `mv` is made.
    pub fn after(mut self, mv: &Move) -> Self {
        self.own[usize::from(mv.token)] = mv.to;
        self.own[usize::from(mv.partner.unwrap_or(mv.token))] = mv.to;
        if mv.is_capture() {
            self.rivals = self.rivals.map(|at| if at == mv.to { 0 } else { at });
            self.blocks &= !(1 << mv.to);
        }
        self
    }

    pub fn own(&self) -> &[u8] {
        &self.own[..self.tokens.into()]
    }

    pub fn is_block(&self, square: u8) -> bool {
        self.blocks >> square & 1 == 1
    }

    /// The opposing tokens on `square`, as in [`Move::captured`].
    pub fn rivals_on(&self, square: u8) -> u32 {
        if !self.rivals.iter().fold(false, |found, &at| found | (at == square)) {
            return 0;
        }
        (0..).zip(self.rivals).fold(0, |found, (index, at): (u32, u8)| found | u32::from(at == square) << index)
    }

    /// A bit for each of the seat's own tokens on `square`.
    pub fn own_on(&self, square: u8) -> u8 {
        (0..).zip(self.own).fold(0, |found, (token, at): (u8, u8)| found | u8::from(at == square) << token)
    }

    pub fn has_token_in_yard(&self) -> bool {
        self.own().contains(&0)
    }

    pub fn all_home(&self) -> bool {
        self.own().iter().all(|&at| self.rules.board.is_home(at))
    }
}

/// Whether each of these tokens is in the yard or can never move again.
pub(crate) fn is_idle(rules: &Rules, own: &[u8]) -> bool {
    let board = rules.board;
    own.iter().all(|&at| at == 0 || board.is_home(at) && (at + 1..=board.last()).all(|deeper| own.contains(&deeper)))
}

fn blocks_of(rules: &Rules, seen: [u8; MAX_TOKENS]) -> u128 {
    let mut blocks = 0;
    for (token, &square) in seen.iter().enumerate() {
        if square != 0 && seen[token + 1..].iter().any(|&other| other == square) {
            let weak = rules.weak_triples && seen.iter().filter(|&&other| other == square).count() == 3;
            blocks |= u128::from(!weak && !rules.is_safe(square)) << square;
        }
    }
    blocks
}
