//! The value of a position, with no search.

use std::cell::RefCell;

use super::{
    features::{self, Inputs},
    network::{Network, Pass, RuleBias, into_chances},
    pace::Pace,
    sides::side_size,
};
use crate::engine::{MAX_SEATS, Position, Rules};

/// Each seat's chance of taking the best place that is still free. Partners both have their side's.
pub(super) type Chances = [f32; MAX_SEATS];

/// What a search asks of the positions that it reaches.
pub(super) trait Judge {
    /// Each seat's chance of taking `place`, which is either taken or the best that is free.
    fn chances(&self, position: &Position, place: u8) -> Chances;
}

pub(super) struct Evaluator<'a> {
    rules: &'a Rules,
    pace: Pace,
    network: &'a Network,
    bias: RuleBias,
    scratch: RefCell<(Inputs, Pass)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(rules: &'a Rules, network: &'a Network) -> Self {
        let pace = Pace::new(rules);
        let bias = network.rule_bias(&features::of_rules(rules, &pace));
        Self { rules, pace, network, bias, scratch: RefCell::default() }
    }
}

impl Judge for Evaluator<'_> {
    fn chances(&self, position: &Position, place: u8) -> Chances {
        if let Some(holders) = holders_of(self.rules, position, place) {
            return holders;
        }
        let (inputs, pass) = &mut *self.scratch.borrow_mut();
        inputs.describe(self.rules, &self.pace, position);
        self.network.forward(&self.bias, inputs, pass);
        into_chances(&mut pass.scores, inputs.sides);
        let mut chances = Chances::default();
        for (seat, &chance) in position.playing().zip(&pass.scores) {
            chances[usize::from(seat)] = chance;
        }
        chances
    }
}

/// Equal shares for the sides that hold `place`, if any does.
pub(super) fn holders_of(rules: &Rules, position: &Position, place: u8) -> Option<Chances> {
    let holds = |seat: usize| position.place(seat as u8) == Some(place);
    let holders = (0..MAX_SEATS).filter(|&seat| holds(seat)).count() / side_size(rules);
    (holders > 0).then(|| std::array::from_fn(|seat| f32::from(holds(seat)) / holders as f32))
}
