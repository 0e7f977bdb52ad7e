//! A small network that scores each seat. A softmax over the sides' scores gives their chances.
//!
//! A first layer sees each token by itself: the sum of one learned row for each of its traits. The tokens of a seat are
//! added up, and two more layers score the seat from that, from the same of its rivals, and from its features.

mod backward;
mod row;
mod weights;

use std::ops::Range;

use arrayvec::ArrayVec;
use rand::{Rng, RngExt};

pub(super) use row::{LANES, Row};
use row::{add_product, add_rows, dot};
pub(crate) use weights::WEIGHTS_VERSION;
pub(super) use weights::{Family, to_file};

use super::{
    features::{Features, Inputs},
    traits::{MOST_STACKS, TRAITS},
};
use crate::engine::MAX_SEATS;

/// What a seat is scored from, in rows: its tokens, its rivals' tokens, and two of features.
const SEEN: usize = 4;
const FIRST: usize = 2;

const fn after(previous: &Range<usize>, rows: usize) -> Range<usize> {
    previous.end..previous.end + rows
}

// Where each matrix lies among the weights.
const TRAIT_TO_TOKEN: Range<usize> = 0..TRAITS;
const RULES_TO_TOKEN: Range<usize> = after(&TRAIT_TO_TOKEN, 2 * LANES);
const RULES_TO_FIRST: Range<usize> = after(&RULES_TO_TOKEN, 2 * LANES * FIRST);
const SEEN_TO_FIRST: Range<usize> = after(&RULES_TO_FIRST, SEEN * LANES * FIRST);
const FIRST_TO_SECOND: Range<usize> = after(&SEEN_TO_FIRST, FIRST * LANES);
const SECOND_BIAS: Range<usize> = after(&FIRST_TO_SECOND, 1);
const SECOND_TO_SCORE: Range<usize> = after(&SECOND_BIAS, 1);
const SEEN_TO_SCORE: Range<usize> = after(&SECOND_TO_SCORE, SEEN);
pub(super) const ROWS: usize = SEEN_TO_SCORE.end;

pub(super) struct Network {
    pub weights: Vec<Row>,
}

/// The rules' share of the layers, which is the same for a whole match.
pub(super) struct RuleBias {
    token: Row,
    first: [Row; FIRST],
}

/// What each layer made of one position. `scores` is the result, and training needs the rest.
#[derive(Default)]
pub(super) struct Pass {
    tokens: ArrayVec<Row, MOST_STACKS>,
    seats: ArrayVec<SeatPass, MAX_SEATS>,
    pub scores: ArrayVec<f32, MAX_SEATS>,
}

struct SeatPass {
    seen: [Row; SEEN],
    first: [Row; FIRST],
    second: Row,
}

impl Network {
    /// Where training begins: a seat's score is its lead in the race, and a little noise.
    pub fn untrained(rng: &mut impl Rng) -> Self {
        let mut weights = vec![Row::default(); ROWS];
        let spreads = [
            (TRAIT_TO_TOKEN, 0.01),
            (RULES_TO_TOKEN, 0.1),
            (RULES_TO_FIRST, 0.1),
            (SEEN_TO_FIRST, 0.3),
            (FIRST_TO_SECOND, 0.4),
            (SECOND_TO_SCORE, 0.3),
        ];
        for (matrix, spread) in spreads {
            let lanes = weights[matrix].iter_mut().flat_map(|row| &mut row.0);
            lanes.for_each(|weight| *weight = spread * (rng.random::<f32>() - 0.5));
        }
        weights[SEEN_TO_SCORE][2].0[0] = 1.0;
        Self { weights }
    }

    pub fn rule_bias(&self, rules: &Features) -> RuleBias {
        let [token] = add_product([Row::default()], rules, &self.weights[RULES_TO_TOKEN]);
        RuleBias { token, first: add_product(Default::default(), rules, &self.weights[RULES_TO_FIRST]) }
    }

    /// Fills `pass`, which is too large to be made anew for each position.
    pub fn forward(&self, bias: &RuleBias, inputs: &Inputs, pass: &mut Pass) {
        let weights = &self.weights[..ROWS];
        pass.tokens.clear();
        pass.seats.clear();
        pass.scores.clear();
        let mut armies = [Row::default(); MAX_SEATS];
        for (stack, traits) in inputs.tokens.each() {
            let token = add_rows(bias.token, weights, traits).rectified();
            armies[stack.owner].add_times(stack.weight, &token);
            pass.tokens.push(token);
        }
        for (index, (army, features)) in armies.iter().zip(&inputs.seats).enumerate() {
            let mut seen = [*army, Row::default(), features[0], features[1]];
            for (rival, share) in inputs.rivals_of(index) {
                seen[1].add_times(share, &armies[rival]);
            }
            let [low, high] = add_product(bias.first, &seen, &weights[SEEN_TO_FIRST]);
            let first = [low.rectified(), high.rectified()];
            let second = add_product([weights[SECOND_BIAS.start]], &first, &weights[FIRST_TO_SECOND])[0].rectified();
            pass.scores.push(dot(&[second], &weights[SECOND_TO_SCORE]) + dot(&seen, &weights[SEEN_TO_SCORE]));
            pass.seats.push(SeatPass { seen, first, second });
        }
    }
}

/// Turns the scores of the seats that play into their sides' chances. Partners add up their scores.
pub(super) fn into_chances(scores: &mut [f32], sides: usize) {
    let (sides, partners) = scores.split_at_mut(sides);
    sides.iter_mut().zip(&*partners).for_each(|(side, partner)| *side += partner);
    softmax(sides);
    partners.iter_mut().zip(&*sides).for_each(|(partner, side)| *partner = *side);
}

/// Turns scores into chances that add up to 1.
fn softmax(scores: &mut [f32]) {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    // (1 + x/256)^256 stands in for e^x, whose last bits differ between C libraries.
    let exp = |x: f32| (0..8).fold(1.0 + f64::from(x.max(-40.0)) / 256.0, |power, _| power * power) as f32;
    scores.iter_mut().for_each(|score| *score = exp(*score - best));
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}
