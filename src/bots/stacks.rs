//! The tokens that can meet, gathered by square.

use arrayvec::ArrayVec;

use super::{
    army::reliance,
    pace::Pace,
    sides::{partners_beside, side_number, turns_a_round},
    walker::Walker,
};
use crate::engine::{MAX_SEATS, MAX_TOKENS, Position, Rules};

/// The tokens of one seat at one position, on the track or on their way there.
pub(super) struct Stack {
    pub seat: usize,
    pub side: u8,
    pub at: u8,
    pub walker: Walker,
    /// How far before its square a move must end to land on it: not 0 on a jump star.
    pub jump: u8,
    pub invested: f32,
    pub tokens: f32,
    pub safe: bool,
    pub block: bool,
}

/// A yard with a token to enter.
pub(super) struct Yard {
    pub seat: usize,
    pub side: u8,
    pub entered: Walker,
}

#[derive(Default)]
pub(super) struct Field {
    pub stacks: ArrayVec<Stack, { MAX_SEATS * MAX_TOKENS }>,
    pub yards: ArrayVec<Yard, MAX_SEATS>,
    pub yard_is_empty: [bool; MAX_SEATS],
    pub turns_a_round: [f32; MAX_SEATS],
}

impl Field {
    pub fn new(rules: &Rules, pace: &Pace, position: &Position) -> Self {
        let mut field = Self::default();
        for seat in position.playing() {
            field.add_seat(rules, pace, position, seat);
        }
        field
    }

    fn add_seat(&mut self, rules: &Rules, pace: &Pace, position: &Position, seat: u8) {
        let (own, side) = (position.tokens(seat), side_number(rules, position, seat));
        let walker_at = Walker::of_seat(rules, position, seat);
        self.turns_a_round[usize::from(seat)] = turns_a_round(rules, position, seat).into();
        if own.contains(&0) {
            self.yards.extend(walker_at(1).map(|entered| Yard { seat: seat.into(), side, entered }));
        } else {
            self.yard_is_empty[usize::from(seat)] = true;
        }
        for (token, &at) in own.iter().enumerate() {
            if own[..token].iter().all(|&other| other != at)
                && let Some(walker) = walker_at(at)
            {
                let count = own.iter().filter(|&&other| other == at).count();
                self.stacks.push(Stack {
                    seat: seat.into(),
                    side,
                    at,
                    walker,
                    jump: jump_to(rules, at),
                    invested: pace.invested(at) * count as f32 * reliance(rules, pace, own, at),
                    tokens: count as f32,
                    safe: rules.is_safe(at),
                    block: rules.is_block(at, count + partners_beside(rules, position, seat, at)),
                });
            }
        }
    }
}

/// The length of the star jump that ends on `at`, or 0.
fn jump_to(rules: &Rules, at: u8) -> u8 {
    if !rules.is_jump_star(at) {
        return 0;
    }
    let arm = rules.board.spec().squares_per_arm;
    (1..arm).find(|back| rules.is_jump_star((at + arm - back - 1) % arm + 1)).unwrap_or(arm)
}
