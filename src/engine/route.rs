//! The board as the seat on turn sees it: everything counted along that seat's route.

use super::{Board, MAX_SEATS, MAX_TOKENS, Move, Position, Rules, packed};

/// A number for each token, by `seat * MAX_TOKENS + token`.
type Rivals = [u8; MAX_SEATS * MAX_TOKENS];

/// [`Board::seat_lead`] of each token's seat, by board, number of players and viewing seat. It is 0 for the viewer's own.
static LEADS: [[[Rivals; MAX_SEATS]; MAX_SEATS + 1]; Board::ALL.len()] = {
    let mut leads = [[[[0; _]; _]; _]; _];
    let mut index = 0;
    while index < Board::ALL.len() * (MAX_SEATS + 1) * MAX_SEATS {
        let (viewer, players) = (index % MAX_SEATS, index / MAX_SEATS % (MAX_SEATS + 1));
        let board = Board::ALL[index / MAX_SEATS / (MAX_SEATS + 1)];
        let mut token = 0;
        while viewer < players && token < players * MAX_TOKENS {
            let lead = board.seat_lead((token / MAX_TOKENS) as u8, viewer as u8, players as u8);
            leads[board as usize][players][viewer][token] = lead;
            token += 1;
        }
        index += 1;
    }
    leads
};

#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub rules: &'a Rules,
    /// Zero past `tokens`.
    pub own: [u8; MAX_TOKENS],
    pub tokens: u8,
    /// Where each opposing token stands on this route; 0 if it is not on it.
    rivals: Rivals,
    /// A bit for each position that holds a block.
    pub blocks: u128,
}

impl<'a> Route<'a> {
    #[inline(always)]
    pub fn new(rules: &'a Rules, position: &Position) -> Self {
        let players = usize::from(position.players);
        let tokens = position.tokens.as_flattened().as_chunks().0;
        let leads = LEADS[rules.board as usize][players][usize::from(position.seat)].as_chunks().0;
        let mut rivals = [0; MAX_SEATS * MAX_TOKENS];
        let mut stacked = false;
        for word in 0..MAX_SEATS / 2 {
            // A fixed count with an early exit unrolls; a count taken from `players` does not.
            if 2 * word >= players.max(4) {
                break;
            }
            let seen = packed::shift(rules.board, u64::from_le_bytes(tokens[word]), u64::from_le_bytes(leads[word]));
            stacked |= packed::has_stack(seen);
            rivals.as_chunks_mut().0[word] = seen.to_le_bytes();
        }
        let blocks = if stacked { blocks_among(rules, &rivals) } else { 0 };
        Self { rules, own: position.tokens[usize::from(position.seat)], tokens: position.tokens_each, rivals, blocks }
    }

    /// The route once `mv` is made.
    pub fn after(mut self, mv: &Move) -> Self {
        self.own[usize::from(mv.token)] = mv.to;
        self.own[usize::from(mv.partner.unwrap_or(mv.token))] = mv.to;
        if mv.is_capture() {
            self.rivals.iter_mut().for_each(|at| *at *= u8::from(*at != mv.to));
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

    #[inline(always)]
    pub fn has_rival_on(&self, square: u8) -> bool {
        self.rivals
            .as_chunks()
            .0
            .iter()
            .fold(false, |found, &word| found | packed::contains(u64::from_le_bytes(word), square))
    }

    #[inline(always)]
    pub fn has_own_on(&self, square: u8) -> bool {
        packed::contains(u32::from_le_bytes(self.own).into(), square)
    }

    /// The opposing tokens on `square`, as in [`Move::captured`].
    pub fn rivals_on(&self, square: u8) -> u32 {
        (0..).zip(self.rivals).fold(0, |found, (index, at): (u32, u8)| found | u32::from(at == square) << index)
    }

    /// A bit for each of the seat's own tokens on `square`.
    pub fn own_on(&self, square: u8) -> u8 {
        packed::matching(u32::from_le_bytes(self.own), square)
    }

    pub fn all_tokens(&self) -> u8 {
        (1 << self.tokens) - 1
    }

    pub fn has_token_in_yard(&self) -> bool {
        self.own_on(0) & self.all_tokens() != 0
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

fn blocks_among(rules: &Rules, rivals: &Rivals) -> u128 {
    let mut blocks = 0;
    for seat in rivals.as_chunks::<MAX_TOKENS>().0 {
        for &square in seat {
            let tokens = seat.iter().filter(|&&other| other == square).count();
            blocks |= u128::from(square != 0 && rules.is_block(square, tokens)) << square;
        }
    }
    blocks
}
