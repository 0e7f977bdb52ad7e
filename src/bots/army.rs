//! How far one seat has come.

use super::pace::Pace;
use crate::engine::{
    Phase, Position, Rules, is_idle,
    values::{OwnSquare, PairMoves},
};

/// Track progress is shared out between this many evenly spaced marks.
const MARKS: usize = 6;

/// The share of a token's journey that it saves by travelling in a pair.
pub(super) fn pair_gain(rules: &Rules) -> f32 {
    f32::from(rules.pair_moves == PairMoves::Full && rules.own_square == OwnSquare::Stack)
}

/// One seat's tokens, without regard to its opponents. The counts are of tokens.
#[derive(Default)]
pub(super) struct Army {
    /// The turns that it needs to bring every token home.
    pub turns: f32,
    /// The sum of its positions, which decides a match at the roll limit.
    pub squares: f32,
    pub idle: bool,
    pub in_yard: f32,
    pub on_track: f32,
    pub near_gate: f32,
    pub in_column: f32,
    pub home: f32,
    pub in_each_others_way: f32,
    pub marks: [f32; MARKS],
    pub column_turns: f32,
    pub rearmost_turns: f32,
    /// The turns that its pairs can save, and those that pairs one roll from forming could.
    pub paired_turns: f32,
    pub pairable_turns: f32,
}

impl Army {
    /// `wait` is the share of a round that passes before the seat is on turn.
    pub fn new(rules: &Rules, pace: &Pace, position: &Position, seat: u8, wait: f32) -> Self {
        let own = position.tokens(seat);
        let mut army = Self { idle: is_idle(rules, own), turns: wait + 3.0 / pace.dice_per_turn, ..Self::default() };
        for (token, &at) in own.iter().enumerate() {
            army.add_token(rules, pace, at);
            for &other in &own[..token] {
                army.add_neighbours(rules, pace, at.min(other), at.max(other));
            }
        }
        if army.idle {
            army.turns += 0.6 * pace.idle_wait;
        }
        if position.turn() == Some(seat) {
            let waiting: f32 = position.dice().iter().chain(position.bonus()).map(|&number| f32::from(number)).sum();
            let has_rolled = position.phase() == Phase::Move && !position.is_roll_owed();
            army.turns = (army.turns + f32::from(has_rolled) - waiting / pace.squares_per_turn).max(0.0);
            army.squares += waiting;
        }
        army
    }

    fn add_token(&mut self, rules: &Rules, pace: &Pace, at: u8) {
        let (gate, work) = (rules.board.gate(), pace.work[usize::from(at)]);
        self.turns += work;
        self.squares += f32::from(at);
        self.rearmost_turns = self.rearmost_turns.max(work);
        if at == 0 {
            self.in_yard += 1.0;
        } else if at <= gate {
            self.on_track += 1.0;
            self.near_gate += f32::from((at + 7).saturating_sub(gate + 1)) / 6.0;
            let along = f32::from(at - 1) / f32::from(gate) * (MARKS - 1) as f32;
            let mark = along as u8;
            self.marks[usize::from(mark)] += 1.0 - (along - f32::from(mark));
            self.marks[usize::from(mark) + 1] += along - f32::from(mark);
        } else {
            self.column_turns += work;
            *(if rules.board.is_home(at) { &mut self.home } else { &mut self.in_column }) += 1.0;
        }
    }

    fn add_neighbours(&mut self, rules: &Rules, pace: &Pace, rear: u8, front: u8) {
        let gate = rules.board.gate();
        if front > gate {
            let in_the_way = front < rules.board.last() && rear != front && rear + 6 > gate;
            self.in_each_others_way += f32::from(in_the_way);
        } else if front > 0 {
            let saved = pair_gain(rules) * f32::from(gate - front) / pace.squares_per_turn;
            let meets =
                if rear == 0 { f32::from(front == 1) * pace.entry } else { pace.reach[usize::from(front - rear)] };
            self.paired_turns += f32::from(rear == front) * saved / (1.0 + f32::from(self.paired_turns > 0.0));
            self.pairable_turns += meets * saved;
        }
    }
}
