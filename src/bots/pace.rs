//! What a set of rules implies for any position: how long a route takes, and how far a turn reaches.
//!
//! These are rough estimates. They put every rule set on one scale, and the network learns the corrections.

use super::odds::{Odds, stride_with_empty_yard};
use crate::engine::{
    Rules, Throw,
    values::{FastStart, HomeEntry, StarJumps},
};

/// More than the highest position of any board, and than any distance on one.
pub(super) const POSITIONS: usize = 112;

/// The chance that a token lands a given number of squares ahead within a turn.
pub(super) type Reach = [f32; POSITIONS];

pub(super) struct Pace {
    /// The turns that a token at each position still costs its seat, if its gate is open.
    pub work: [f32; POSITIONS],
    pub reach: Reach,
    pub reach_with_empty_yard: Reach,
    /// The furthest that an ordinary die carries.
    pub near: u8,
    /// The chance that a roll is lucky.
    pub lucky: f32,
    /// The chance of a roll that enters a token in a turn.
    pub entry: f32,
    /// The turns that a seat with no token in play waits to enter.
    pub idle_wait: f32,
    pub rolls_per_turn: f32,
    pub dice_per_turn: f32,
    pub squares_per_turn: f32,
}

impl Pace {
    pub fn new(rules: &Rules) -> Self {
        let odds = Odds::of(rules);
        let (dice, all) = (f32::from(rules.dice), f32::from(odds.all));
        let lucky = odds.of_a_lucky_roll(rules);
        let rolls_per_turn = 1.0 + lucky + lucky * lucky;
        let dice_per_turn = dice * rolls_per_turn;
        let stride = odds.mean() * if rules.star_jumps == StarJumps::Off { 1.0 } else { 1.3 };

        // A die is half of a double as often as it shows any one face, but both dice enter in the same roll.
        let entry_ways = if rules.entry_doubles { 1 } else { odds.ways_to_show(rules.entry_faces) };
        let idle_ways = odds.ways(|worth| rules.enters(worth, || true));
        let chances_a_roll = |by_doubles: bool| if by_doubles { 1.0 } else { dice };
        let [entry_ways, idle_ways] = [entry_ways, idle_ways].map(f32::from);
        let tries = if rules.fast_start == FastStart::ThreeTries { 2.5 } else { 1.0 };
        let idle_tries = chances_a_roll(rules.entry_doubles && idle_ways == 0.0) * tries;
        // Shells cannot show a 1, so the rules may name only faces that never come.
        let yard_wait = 5.0 * all / (12.0 * entry_ways.max(1.0));
        Self {
            work: dice_needed(rules, odds, stride, yard_wait).map(|needed| needed / dice_per_turn),
            reach: reach(rules, odds, |worth| worth),
            reach_with_empty_yard: reach(rules, odds, |worth| stride_with_empty_yard(rules, worth)),
            near: (2.0 * odds.mean() - 1.0) as u8,
            lucky,
            entry: (chances_a_roll(rules.entry_doubles) * entry_ways / all).min(1.0),
            idle_wait: (all / idle_ways.max(1.0) - 1.0) / idle_tries,
            rolls_per_turn,
            dice_per_turn,
            squares_per_turn: stride * dice_per_turn,
        }
    }

    /// The turns that a seat loses if its token at `at` is captured.
    pub fn invested(&self, at: u8) -> f32 {
        self.work[0] - self.work[usize::from(at)]
    }
}

/// Waiting for one face costs fewer dice than it takes, since other tokens use the misses.
fn dice_needed(rules: &Rules, odds: &Odds, stride: f32, yard_wait: f32) -> [f32; POSITIONS] {
    let board = rules.board;
    let (gate, last) = (board.gate(), board.last());
    let past_gate = |at: u8| match f32::from(last - at) {
        left if board.is_home(at) => 0.2 * left,
        left if rules.home_entry == HomeEntry::Ladder => 3.0 * left,
        _ if rules.cowries => 0.4 * throws_to_finish(odds, last - at),
        left => 2.0 + 0.1 * left,
    };
    let at_gate = past_gate(gate);
    let mut needed = [0.0; POSITIONS];
    for at in 1..=last {
        needed[usize::from(at)] = if at > gate { past_gate(at) } else { at_gate + f32::from(gate - at) / stride };
    }
    for (steps, at) in (1_u8..).zip(board.bypass().rev()) {
        needed[usize::from(at)] = needed[1] + f32::from(steps) / stride;
    }
    needed[0] = needed[1] + 0.5 + yard_wait;
    needed
}

/// The mean number of throws that take a token exactly `left` squares, where some numbers are rarer than others.
fn throws_to_finish(odds: &Odds, left: u8) -> f32 {
    if left == 1 {
        return 1.0 / odds.of_one(odds.ways(|worth| Throw::face(worth) == 6));
    }
    let short = odds.worths.iter().filter(|&&(worth, _)| worth < left);
    let later: f32 = short.map(|&(worth, ways)| odds.of_one(ways) * throws_to_finish(odds, left - worth)).sum();
    (1.0 + later) / odds.of_one(odds.ways(|worth| worth <= left))
}

fn reach(rules: &Rules, odds: &Odds, stride: impl Fn(u8) -> u8) -> Reach {
    let mut reach = [0.0; POSITIONS];
    for &(first, ways) in &odds.worths {
        let by_either_die = ways * (2 * odds.all - ways);
        reach[usize::from(stride(first))] +=
            if rules.dice == 2 { odds.of_two(by_either_die) } else { odds.of_one(ways) };
        if rules.dice == 2 || rules.bonus_faces.contains(first) {
            for &(second, second_ways) in &odds.worths {
                reach[usize::from(stride(first) + stride(second))] += odds.of_two(ways * second_ways);
            }
        }
    }
    reach
}
