//! Perfect play for two seats with two tokens each and one die, by value iteration over the engine's own moves.
//!
//! It leaves out the roll limit, which no match of these rules comes near.

use std::{cmp::Reverse, collections::VecDeque, ops::Range};

use anyhow::{Context, Result, ensure};

use crate::engine::{Phase, Position, Rules};

/// Iteration ends once no chance changes by more than this in a sweep.
const TOLERANCE: f32 = 1e-6;
/// The key past those of all positions. It stands for a match that is lost.
const LOST: usize = 3 << 22;
const CANNOT_ARISE: f32 = -1.0;

/// The chance of the seat that is to roll, in each position that can arise.
pub struct Solution {
    pub rules: Rules,
    /// By [`key`].
    chances: Vec<f32>,
}

/// Where a move leads: a position's key, and whether the same seat rolls there.
#[derive(Clone, Copy)]
struct Link {
    to: u32,
    again: bool,
    /// Whether it is the last move of its roll.
    last: bool,
}

impl Link {
    fn chance(self, chances: &[f32]) -> f32 {
        if self.again { chances[self.to as usize] } else { 1.0 - chances[self.to as usize] }
    }
}

/// The two seats face each other, so a position is the same from either side.
fn key(position: &Position, seat: u8) -> usize {
    let pair = |seat: u8| {
        let [a, b] = [0, 1].map(|token| usize::from(position.tokens(seat)[token]));
        a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
    };
    (usize::from(position.lucky_rolls()) << 22) + (pair(seat) << 11) + pair(1 - seat)
}

pub fn solve(rules: &Rules) -> Result<Solution> {
    ensure!(rules.tokens == 2 && rules.dice == 1 && !rules.cowries, "it solves two tokens a seat and one die");
    ensure!(rules.board.last() < 63, "it solves the smaller boards");
    let mut solution = Solution { rules: *rules, chances: vec![CANNOT_ARISE; LOST] };
    solution.chances.push(0.0);
    let (mut starts, links) = solution.explore()?;
    // Chances flow back from the end of the match, so a sweep begins there.
    starts.sort_by_key(|&(key, _)| Reverse(key % (1 << 22)));
    let mut sweep = Vec::with_capacity(links.len());
    starts.iter().for_each(|(_, moves)| sweep.extend_from_slice(&links[moves.clone()]));
    loop {
        let (mut change, mut links) = (0.0_f32, sweep.as_slice());
        for (key, moves) in &starts {
            let (mut sum, mut best) = (0.0, 0.0_f32);
            for link in links.split_off(..moves.len()).unwrap_or_default() {
                best = best.max(link.chance(&solution.chances));
                if link.last {
                    sum += std::mem::take(&mut best) / 6.0;
                }
            }
            change = change.max((sum - std::mem::replace(&mut solution.chances[*key], sum)).abs());
        }
        if change < TOLERANCE {
            return Ok(solution);
        }
    }
}

/// A position's key, and where its links lie.
type Start = (usize, Range<usize>);

impl Solution {
    pub fn positions(&self) -> usize {
        self.chances[..LOST].iter().filter(|&&chance| chance != CANNOT_ARISE).count()
    }

    /// The chance of `seat` in a position that is over or waits for a roll.
    pub fn chance(&self, position: &Position, seat: u8) -> Result<f64> {
        let Some(roller) = position.turn() else { return Ok(f64::from(position.place(seat) == Some(1))) };
        let chance = self.chances[key(position, roller)];
        ensure!(chance != CANNOT_ARISE, "the solver did not find {position:?}");
        Ok(f64::from(if roller == seat { chance } else { 1.0 - chance }))
    }

    /// Finds every position that can arise, and the moves between them.
    fn explore(&mut self) -> Result<(Vec<Start>, Vec<Link>)> {
        let rules = &{ self.rules };
        let (mut starts, mut links) = (Vec::new(), Vec::new());
        let mut open = VecDeque::new();
        self.link(0, Position::start(rules, 2, 0)?, &mut open)?;
        while let Some(position) = open.pop_front() {
            let (seat, first) = (position.turn().context("it is over")?, links.len());
            for die in 1..=6 {
                let mut rolled = position.clone();
                rolled.roll(rules, &[die])?;
                let moves = rolled.legal_moves(rules);
                for (number, mv) in (1..).zip(moves.iter()) {
                    let mut after = rolled.clone();
                    after.play_legal(rules, mv);
                    links.push(Link { last: number == moves.len(), ..self.link(seat, after, &mut open)? });
                }
                if moves.is_empty() {
                    links.push(self.link(seat, rolled, &mut open)?);
                }
            }
            starts.push((key(&position, seat), first..links.len()));
        }
        Ok((starts, links))
    }

    fn link(&mut self, mover: u8, after: Position, open: &mut impl Extend<Position>) -> Result<Link> {
        let Some(roller) = after.turn() else {
            return Ok(Link { to: LOST as u32, again: after.place(mover) != Some(1), last: true });
        };
        ensure!(after.phase() == Phase::Roll, "it solves no rules with bonus moves");
        let key = key(&after, roller);
        if self.chances[key] == CANNOT_ARISE {
            self.chances[key] = 0.5;
            open.extend([after]);
        }
        Ok(Link { to: key as u32, again: roller == mover, last: true })
    }
}
