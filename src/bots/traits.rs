//! The traits of each token: where it stands, and how far it is from every token that it can meet.
//!
//! A trait is the number of a row that the network has learned. So a 6 behind need be nothing like a 7 behind.

use arrayvec::ArrayVec;

use super::{
    pace::POSITIONS,
    stacks::{Field, Stack},
    walker::Walker,
};
use crate::engine::{Board, MAX_SEATS, MAX_TOKENS, Position, Rules};

pub(super) const MOST_STACKS: usize = MAX_SEATS * MAX_TOKENS;
/// Six for each other stack, and room for those that a stack has by itself.
const MOST_TRAITS: usize = MOST_STACKS * (6 * MOST_STACKS + 8);
/// Distances up to this are told apart exactly, and longer ones in fours.
const EXACT: u8 = 20;
const GAPS: usize = 32;
const STAGES: usize = 16;

/// A run of traits: some variants of the same number each.
struct Table {
    start: usize,
    each: usize,
    end: usize,
}

impl Table {
    const fn then(&self, variants: usize, each: usize) -> Self {
        Self { start: self.end, each, end: self.end + variants * each }
    }
}

const SQUARE: Table = Table { start: 0, each: 0, end: 0 }.then(Board::all().len(), POSITIONS);
/// How much of its way is left, on any board. Variants: whether its seat is on turn.
const STAGE: Table = SQUARE.then(2, STAGES);
/// The tokens in the stack. Variants: safe, and a block.
const SIZE: Table = STAGE.then(4, MAX_TOKENS);
/// The seats that play. Variants: whether its gate is shut.
const SEATS: Table = SIZE.then(2, MAX_SEATS);
/// How many of its seat's tokens are ahead. Variants: how many have not left the track for home.
const RANK: Table = SEATS.then(MAX_TOKENS + 1, MAX_TOKENS);
// The variants of the next four: whether the hunter moves first, and whether the hunted is covered.
const CHASER: Table = RANK.then(4, GAPS);
const PREY: Table = CHASER.then(4, GAPS);
const BACKWARD_CHASER: Table = PREY.then(4, GAPS);
const BACKWARD_PREY: Table = BACKWARD_CHASER.then(4, GAPS);
/// A rival stack of several tokens. Variants: whether it is ahead.
const RIVAL_PAIR: Table = BACKWARD_PREY.then(2, GAPS);
/// The start square of a rival with a token to enter. Variants: as for a chaser.
const YARD_BEHIND: Table = RIVAL_PAIR.then(4, GAPS);
const YARD_AHEAD: Table = YARD_BEHIND.then(1, GAPS);
/// For a token in the yard: a rival, from its start square. Variants: as for prey.
const AMBUSH: Table = YARD_AHEAD.then(4, GAPS);
/// Variants: whether the other token is ahead, and whether the one in front is past the gate.
const OWN: Table = AMBUSH.then(4, GAPS);
/// Variants: whether it is ahead.
const PARTNER: Table = OWN.then(2, GAPS);
/// A number that its seat has yet to play.
const WAITING: Table = PARTNER.then(1, GAPS);
/// A waiting number leads from the hunter to the hunted. Variants: whether this token is the hunter.
const AIMED: Table = WAITING.then(2, 2);
pub(super) const TRAITS: usize = AIMED.end;

/// The tokens of one seat at one position.
pub(super) struct Described {
    /// Its seat's index among those that play.
    pub owner: usize,
    /// What it counts for in the sum over its seat.
    pub weight: f32,
    end: usize,
}

#[derive(Default)]
pub(super) struct Tokens {
    stacks: ArrayVec<Described, MOST_STACKS>,
    traits: ArrayVec<u16, MOST_TRAITS>,
}

/// One position, as the tokens see it.
pub(super) struct Scene<'a> {
    pub rules: &'a Rules,
    pub position: &'a Position,
    pub field: &'a Field,
    /// How many seats move before the tokens of each.
    pub order: &'a [u8; MAX_SEATS],
    pub seats: usize,
}

impl Tokens {
    pub fn each(&self) -> impl Iterator<Item = (&Described, &[u16])> {
        let mut start = 0;
        self.stacks.iter().map(move |stack| (stack, &self.traits[std::mem::replace(&mut start, stack.end)..stack.end]))
    }

    pub fn clear(&mut self) {
        self.stacks.clear();
        self.traits.clear();
    }

    /// Each token of `seat` counts for `weight`.
    pub fn add_seat(&mut self, scene: &Scene, (owner, seat): (usize, u8), shut_out: bool, weight: f32) {
        let Scene { position, field, .. } = *scene;
        let (board, own, on_turn) = (scene.rules.board, position.tokens(seat), position.turn() == Some(seat));
        let outside = own.iter().filter(|&&at| !board.is_past_gate(at)).count();
        for (_, &at) in own.iter().enumerate().filter(|&(token, at)| !own[..token].contains(at)) {
            let stack = field.stacks.iter().find(|stack| stack.seat == usize::from(seat) && stack.at == at);
            let (mut size, mut ahead) = (0, 0);
            for &other in own {
                (size, ahead) = (size + usize::from(other == at), ahead + usize::from(other > at));
                if other != at && other != 0 {
                    self.add_gap(&OWN, variant(other > at, board.is_past_gate(at.max(other))), at.abs_diff(other));
                }
            }
            let stage = (usize::from(at) * (STAGES - 1)).div_ceil(board.last().into());
            self.add(&SQUARE, board as usize, at.into());
            self.add(&STAGE, on_turn.into(), if stage < STAGES { stage } else { 1 });
            self.add(&SIZE, stack.map_or(0, |stack| variant(stack.safe, stack.block)), size - 1);
            self.add(&SEATS, shut_out.into(), scene.seats - 1);
            self.add(&RANK, outside, ahead);
            if on_turn {
                waiting(position).for_each(|number| self.add_gap(&WAITING, 0, number));
            }
            match stack {
                Some(stack) => self.add_meetings(scene, stack),
                None if at == 0 => self.add_ambush(scene, seat.into()),
                None => {}
            }
            self.stacks.push(Described { owner, weight: weight * size as f32, end: self.traits.len() });
        }
    }

    fn add_meetings(&mut self, scene: &Scene, own: &Stack) {
        let square = own.walker.square;
        for other in scene.field.stacks.iter().filter(|other| other.seat != own.seat) {
            let (behind, ahead) = (steps(&other.walker, own), steps(&own.walker, other));
            if other.side == own.side {
                behind.into_iter().for_each(|gap| self.add_gap(&PARTNER, 0, gap));
                ahead.into_iter().for_each(|gap| self.add_gap(&PARTNER, 1, gap));
                continue;
            }
            for (is_hunter, gap, table) in [(false, behind, &CHASER), (true, ahead, &PREY)] {
                let Some(gap) = gap else { continue };
                self.add_hunt(scene, table, if is_hunter { (own, other) } else { (other, own) }, is_hunter, gap);
                if other.tokens > 1.0 {
                    self.add_gap(&RIVAL_PAIR, is_hunter.into(), gap);
                }
            }
            if scene.rules.backward {
                if let Some(gap) = other.walker.steps_back_to(square) {
                    self.add_hunt(scene, &BACKWARD_CHASER, (other, own), false, gap);
                }
                if let Some(gap) = own.walker.steps_back_to(other.walker.square) {
                    self.add_hunt(scene, &BACKWARD_PREY, (own, other), true, gap);
                }
            }
        }
        for yard in scene.field.yards.iter().filter(|yard| yard.side != own.side) {
            if let Some(gap) = steps(&yard.entered, own).filter(|&gap| gap <= EXACT) {
                self.add_gap(&YARD_BEHIND, scene.hunt(yard.seat, own), gap);
            }
            if own.walker.will_reach(yard.entered.square) {
                self.add_gap(&YARD_AHEAD, 0, own.walker.distance_to(yard.entered.square));
            }
        }
    }

    fn add_hunt(&mut self, scene: &Scene, table: &Table, (hunter, hunted): (&Stack, &Stack), is_hunter: bool, gap: u8) {
        self.add_gap(table, scene.hunt(hunter.seat, hunted), gap);
        let position = scene.position;
        if position.turn() == Some(hunter.seat as u8) && waiting(position).any(|number| number == gap) {
            self.add(&AIMED, is_hunter.into(), (hunted.safe || hunted.block).into());
        }
    }

    fn add_ambush(&mut self, scene: &Scene, seat: usize) {
        let Some(yard) = scene.field.yards.iter().find(|yard| yard.seat == seat) else { return };
        for rival in scene.field.stacks.iter().filter(|rival| rival.side != yard.side) {
            if let Some(gap) = steps(&yard.entered, rival) {
                self.add_gap(&AMBUSH, scene.hunt(seat, rival), gap);
            }
        }
    }

    #[inline]
    fn add_gap(&mut self, table: &Table, variant: usize, gap: u8) {
        let bucket = if gap <= EXACT { gap } else { EXACT + (gap - EXACT).div_ceil(4) };
        self.add(table, variant, usize::from(bucket).min(GAPS - 1));
    }

    #[inline]
    fn add(&mut self, table: &Table, variant: usize, index: usize) {
        self.traits.push((table.start + variant * table.each + index) as u16);
    }
}

impl Scene<'_> {
    fn hunt(&self, hunter: usize, hunted: &Stack) -> usize {
        variant(self.order[hunter] < self.order[hunted.seat], hunted.safe || hunted.block)
    }
}

fn variant(first: bool, second: bool) -> usize {
    2 * usize::from(first) + usize::from(second)
}

/// How far forward `walker` has to go to land on `target`, if it ever can.
fn steps(walker: &Walker, target: &Stack) -> Option<u8> {
    let square = target.walker.square;
    (target.walker.lead_in == 0 && walker.will_reach(square)).then(|| walker.distance_to(square))
}

/// The next few numbers to be played.
fn waiting(position: &Position) -> impl Iterator<Item = u8> {
    position.dice().iter().chain(position.bonus()).copied().take(3)
}
