//! The `strong` bot's search: its own waiting numbers, and then every roll that can come next.
//!
//! The limits below bound the work by count, so a decision is the same on any machine and under any load.

use std::cell::Cell;

use super::{
    evaluator::{Chances, Evaluator, Judge},
    network::Network,
    odds::Odds,
};
use crate::engine::{Move, Phase, Position, Rules};

/// The most moves in a row that are played out before a position is valued as it stands.
const PLAY_OUT_MOVES: usize = 3;
/// With more dice waiting, even listing the legal moves can be costly, so the position is valued as it stands.
const PLAY_OUT_DICE: usize = 2;
/// The most lines that are searched over the next roll.
const FINALISTS: usize = 3;
/// How far behind the best a line may be and still be searched, with one die and with two.
const MARGINS: [f32; 2] = [0.01, 0.002];
/// Where two dice may also go backward, the best play is to hang back and capture for thousands of rolls. So a bot gives
/// up this much chance for each square that its tokens gain.
const HASTE: f32 = 0.002;
/// About this many trial moves of the engine take as long as valuing one position.
const TRIALS_PER_UNIT: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Depth {
    /// Value the position after each move.
    Move,
    /// Play out the numbers that still wait.
    Numbers,
    /// Also average the closest lines over the next roll and its best reply.
    NextRoll,
}

/// A move, and where it leads.
#[derive(Clone)]
pub(super) struct Line {
    pub first: Move,
    pub end: Position,
    pub chances: Chances,
    /// The chance of the mover's side, with what a player adds for haste.
    pub value: f32,
}

pub(super) struct Search<'a, J = Evaluator<'a>> {
    pub rules: &'a Rules,
    pub judge: J,
    odds: &'static Odds,
    haste: f32,
    work: Cell<u32>,
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self::judged_by(rules, Evaluator::new(rules, Network::trained_for(rules)))
    }
}

impl<'a, J: Judge> Search<'a, J> {
    pub fn judged_by(rules: &'a Rules, judge: J) -> Self {
        Self { rules, judge, odds: Odds::of(rules), haste: 0.0, work: Cell::new(0) }
    }

    /// For choosing moves, where a review only judges them.
    pub fn for_play(self) -> Self {
        Self { haste: if self.rules.backward && self.rules.dice == 2 { HASTE } else { 0.0 }, ..self }
    }

    fn value(&self, position: &Position, chances: &Chances, seat: usize) -> f32 {
        if self.haste == 0.0 {
            return chances[seat];
        }
        let squares = position.tokens(seat as u8).iter().map(|&at| f32::from(self.rules.board.progress(at)));
        chances[seat] + self.haste * squares.sum::<f32>()
    }

    /// The work done so far, in positions valued.
    pub fn work(&self) -> u32 {
        self.work.get() / TRIALS_PER_UNIT
    }

    /// A line for each different move, best first.
    pub fn rank(&self, position: &Position, moves: &[Move], depth: Depth) -> Vec<Line> {
        let Some(seat) = position.turn().map(usize::from) else { return Vec::new() };
        let place = position.best_free_place();
        let follow = |mv: &Move| {
            let (end, chances) = self.follow(self.after(position, mv), place, depth);
            Line { first: *mv, value: self.value(&end, &chances, seat), end, chances }
        };
        let mut lines: Vec<Line> = distinct(moves).map(follow).collect();
        lines.sort_by(|a, b| b.value.total_cmp(&a.value));
        if depth == Depth::NextRoll {
            self.search_finalists(&mut lines, seat, place);
        }
        lines
    }

    /// Where the waiting numbers lead if each is played for the best immediate value, and the chances there.
    pub fn play_out(&self, position: Position) -> (Position, Chances) {
        let place = position.best_free_place();
        self.follow(position, place, Depth::Numbers)
    }

    /// The chances of `place`, averaged over every roll of the seat on turn.
    pub fn average_roll(&self, position: &Position, place: u8, depth: Depth) -> Chances {
        let rules = self.rules;
        let mut average = Chances::default();
        for (dice, likelihood) in self.odds.rolls(rules.dice) {
            let mut rolled = position.clone();
            let Ok(outcome) = rolled.roll(rules, &dice[..rules.dice.into()]) else {
                return self.evaluate(position, place);
            };
            self.count(outcome.trials);
            let (_, chances) = self.follow(rolled, place, depth);
            average.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += likelihood * chance);
        }
        average
    }

    pub fn follow(&self, mut position: Position, place: u8, depth: Depth) -> (Position, Chances) {
        let mut known = None;
        for _ in 0..if depth == Depth::Move { 0 } else { PLAY_OUT_MOVES } {
            let (Phase::Move, Some(seat)) = (position.phase(), position.turn().map(usize::from)) else { break };
            if position.dice().len() > PLAY_OUT_DICE {
                break;
            }
            let moves = position.legal_moves(self.rules);
            self.count(moves.trials());
            let valued = distinct(&moves).map(|mv| {
                let after = self.after(&position, mv);
                let chances = self.evaluate(&after, place);
                (self.value(&after, &chances, seat), chances, after)
            });
            let Some((_, chances, best)) = valued.min_by(|a, b| b.0.total_cmp(&a.0)) else { break };
            (position, known) = (best, Some(chances));
        }
        let chances = known.unwrap_or_else(|| self.evaluate(&position, place));
        (position, chances)
    }

    /// Revalues the lines that are close to the best. They stay ahead of the rest, whose values are less exact.
    /// Gives their number.
    pub fn search_finalists(&self, lines: &mut [Line], seat: usize, place: u8) -> usize {
        let Some(best) = lines.first().map(|line| line.value) else { return 0 };
        let margin = MARGINS[usize::from(self.rules.dice - 1)];
        // Two orders of the same dice often end on the same board, which is searched once.
        let mut finalists = 1;
        for index in 1..lines.len() {
            let is_new = lines[..finalists].iter().all(|line| !line.end.is_equivalent(&lines[index].end));
            if finalists < FINALISTS && best - lines[index].value < margin && is_new {
                lines[finalists..=index].rotate_right(1);
                finalists += 1;
            }
        }
        if finalists > 1 {
            for line in &mut lines[..finalists] {
                line.chances = self.average_roll(&line.end, place, Depth::Numbers);
                line.value = self.value(&line.end, &line.chances, seat);
            }
            let (searched, rest) = lines.split_at_mut(finalists);
            for line in rest {
                if let Some(twin) = searched.iter().find(|twin| twin.end.is_equivalent(&line.end)) {
                    (line.chances, line.value) = (twin.chances, twin.value);
                }
            }
            searched.sort_by(|a, b| b.value.total_cmp(&a.value));
        }
        finalists
    }

    pub fn after(&self, position: &Position, mv: &Move) -> Position {
        let mut after = position.clone();
        self.count(after.play_legal(self.rules, mv).trials);
        after
    }

    pub fn evaluate(&self, position: &Position, place: u8) -> Chances {
        self.count(TRIALS_PER_UNIT);
        self.judge.chances(position, place)
    }

    pub fn count(&self, trials: u32) {
        self.work.set(self.work.get().saturating_add(trials));
    }
}

/// The moves less those that repeat an earlier one with another token from the same square.
pub(super) fn distinct(moves: &[Move]) -> impl Iterator<Item = &Move> {
    let is_first = |&(index, mv): &(usize, &Move)| !moves[..index].iter().any(|earlier| are_twins(earlier, mv));
    moves.iter().enumerate().filter(is_first).map(|(_, mv)| mv)
}

/// Whether there is more to choose than which of the tokens on one square to take.
pub(crate) fn offer_a_choice(moves: &[Move]) -> bool {
    distinct(moves).nth(1).is_some()
}

pub(super) fn are_twins(a: &Move, b: &Move) -> bool {
    (a.from(), a.die(), a.backward(), a.pair()) == (b.from(), b.die(), b.backward(), b.pair())
}
