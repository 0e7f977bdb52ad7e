//! A small network that scores one seat. A softmax over the seats' scores gives their chances.
//!
//! It uses only arithmetic that IEEE 754 defines exactly, so training and play give the same bits on every machine.

use std::{ops::Range, sync::LazyLock};

use rand::{Rng, RngExt};

use super::features::{RULE_FEATURES, SEAT_FEATURES};

const FIRST: usize = 32;
const SECOND: usize = 16;

// Where each matrix lies among the weights. A matrix has a row for each input.
const RULES_TO_FIRST: Range<usize> = 0..RULE_FEATURES * FIRST;
const SEAT_TO_FIRST: Range<usize> = after(RULES_TO_FIRST, SEAT_FEATURES * FIRST);
const FIRST_TO_SECOND: Range<usize> = after(SEAT_TO_FIRST, FIRST * SECOND);
const SECOND_BIAS: Range<usize> = after(FIRST_TO_SECOND, SECOND);
const SECOND_TO_SCORE: Range<usize> = after(SECOND_BIAS, SECOND);
const SEAT_TO_SCORE: Range<usize> = after(SECOND_TO_SCORE, SEAT_FEATURES);
pub(super) const WEIGHTS: usize = SEAT_TO_SCORE.end;

const fn after(previous: Range<usize>, len: usize) -> Range<usize> {
    previous.end..previous.end + len
}

/// What `ludo-server train` writes with its default settings.
pub(super) static TRAINED: LazyLock<Network> = LazyLock::new(|| {
    let bytes: &[u8; WEIGHTS * 4] = include_bytes!("weights.bin");
    Network { weights: std::array::from_fn(|index| f32::from_le_bytes(bytes.as_chunks().0[index])) }
});

pub(super) struct Network {
    pub weights: [f32; WEIGHTS],
}

/// The rules' share of the first layer, which is the same for a whole match.
pub(super) type RuleBias = [f32; FIRST];

pub(super) struct Activations {
    first: [f32; FIRST],
    second: [f32; SECOND],
    pub score: f32,
}

impl Network {
    pub fn random(rng: &mut impl Rng) -> Self {
        let mut weights = std::array::from_fn(|_| 0.4 * (rng.random::<f32>() - 0.5));
        weights[SEAT_TO_SCORE].fill(0.0);
        Self { weights }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub fn rule_bias(&self, rules: &[f32; RULE_FEATURES]) -> RuleBias {
        add_product([0.0; FIRST], rules, &self.weights[RULES_TO_FIRST])
    }

    pub fn forward(&self, bias: &RuleBias, seat: &[f32; SEAT_FEATURES]) -> Activations {
        let weights = &self.weights;
        let first = rectify(add_product(*bias, seat, &weights[SEAT_TO_FIRST]));
        let second = rectify(add_product(weights[SECOND_BIAS].as_chunks().0[0], &first, &weights[FIRST_TO_SECOND]));
        let score = dot(&second, &weights[SECOND_TO_SCORE]) + dot(seat, &weights[SEAT_TO_SCORE]);
        Activations { first, second, score }
    }

    /// Adds to `gradient` the slope of a loss whose slope at this seat's score is `error`.
    pub fn backward(
        &self,
        (rules, seat): (&[f32; RULE_FEATURES], &[f32; SEAT_FEATURES]),
        activations: &Activations,
        error: f32,
        gradient: &mut [f32; WEIGHTS],
    ) {
        let Activations { first, second, .. } = activations;
        let weights = &self.weights;
        let second_error: [f32; SECOND] =
            std::array::from_fn(|unit| f32::from(second[unit] > 0.0) * error * weights[SECOND_TO_SCORE][unit]);
        let first_error: [f32; FIRST] = std::array::from_fn(|unit| {
            f32::from(first[unit] > 0.0) * dot(&second_error, &weights[FIRST_TO_SECOND][unit * SECOND..][..SECOND])
        });
        add_outer_product(&mut gradient[SEAT_TO_SCORE], &[error], seat);
        add_outer_product(&mut gradient[SECOND_TO_SCORE], &[error], second);
        add_outer_product(&mut gradient[SECOND_BIAS], &[1.0], &second_error);
        add_outer_product(&mut gradient[FIRST_TO_SECOND], first, &second_error);
        add_outer_product(&mut gradient[SEAT_TO_FIRST], seat, &first_error);
        add_outer_product(&mut gradient[RULES_TO_FIRST], rules, &first_error);
    }
}

/// Turns scores into chances that add up to 1.
pub(super) fn softmax(scores: &mut [f32]) {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    // (1 + x/256)^256 stands in for e^x, whose last bits differ between C libraries.
    let exp = |x: f32| (0..8).fold(1.0 + f64::from(x.max(-40.0)) / 256.0, |power, _| power * power) as f32;
    scores.iter_mut().for_each(|score| *score = exp(*score - best));
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

#[inline]
fn rectify<const N: usize>(mut sums: [f32; N]) -> [f32; N] {
    for sum in &mut sums {
        *sum = if *sum > 0.0 { *sum } else { 0.0 };
    }
    sums
}

#[inline(always)]
fn add_product<const OUT: usize>(mut sums: [f32; OUT], inputs: &[f32], matrix: &[f32]) -> [f32; OUT] {
    for (&input, row) in inputs.iter().zip(matrix.as_chunks::<OUT>().0) {
        // A counted loop, because an iterator here makes the bots several times slower in unoptimised builds.
        let mut unit = 0;
        while unit < OUT {
            sums[unit] += input * row[unit];
            unit += 1;
        }
    }
    sums
}

#[inline]
fn add_outer_product<const OUT: usize>(matrix: &mut [f32], inputs: &[f32], errors: &[f32; OUT]) {
    for (&input, row) in inputs.iter().zip(matrix.as_chunks_mut::<OUT>().0) {
        *row = add_product(*row, &[input], errors);
    }
}

/// Sums in four lanes, since the compiler may not reorder one running sum. Lengths are multiples of four.
#[inline]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let pairs = left.as_chunks::<4>().0.iter().zip(right.as_chunks::<4>().0);
    let [a, b, c, d] = pairs
        .fold([0.0; 4], |[a, b, c, d], (l, r)| [a + l[0] * r[0], b + l[1] * r[1], c + l[2] * r[2], d + l[3] * r[3]]);
    (a + c) + (b + d)
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_score() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut network = Network::random(&mut rng);
        let (rules, seat) = (std::array::from_fn(|_| rng.random()), std::array::from_fn(|_| rng.random()));
        let forward = |network: &Network| network.forward(&network.rule_bias(&rules), &seat);
        let before = forward(&network);
        let mut gradient = [0.0; WEIGHTS];
        network.backward((&rules, &seat), &before, 1.0, &mut gradient);

        for (index, expected) in gradient.into_iter().enumerate() {
            let weight = network.weights[index];
            network.weights[index] += 0.001;
            let slope = (forward(&network).score - before.score) / 0.001;
            network.weights[index] = weight;
            assert!((slope - expected).abs() < 0.002, "weight {index}: {slope} against {expected}");
        }
    }
}
