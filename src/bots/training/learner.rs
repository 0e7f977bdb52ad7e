//! Fits one network to samples, with Adam.

use arrayvec::ArrayVec;

use super::self_play::Sample;
use crate::{
    bots::{
        features::Inputs,
        network::{LANES, Network, Pass, ROWS, Row, into_chances},
    },
    engine::MAX_SEATS,
};

/// Draws a weight that few samples speak of towards zero.
const DECAY: f32 = 0.01;
/// Keeps such a weight from taking large steps on little evidence.
const LEAST_VARIANCE: f32 = 1e-5;

pub(super) struct Learner {
    pub network: Network,
    scratch: (Inputs, Pass),
    gradient: Vec<Row>,
    /// The running means of each weight's gradient, and of its square.
    momentum: Vec<Row>,
    variance: Vec<Row>,
}

impl Learner {
    pub fn new(network: Network) -> Self {
        let zeros = vec![Row::default(); ROWS];
        Self {
            network,
            scratch: Default::default(),
            gradient: zeros.clone(),
            momentum: zeros,
            variance: vec![Row([0.01; LANES]); ROWS],
        }
    }

    /// Takes note of the slope of the cross-entropy between the network's chances and the target.
    pub fn study(&mut self, Sample { game, position, target }: &Sample) {
        let (inputs, pass) = &mut self.scratch;
        inputs.describe(&game.rules, &game.pace, position);
        self.network.forward(&self.network.rule_bias(&game.features), inputs, pass);
        into_chances(&mut pass.scores, inputs.sides);
        let error = |(seat, chance): (u8, &f32)| chance - target[usize::from(seat)];
        let errors: ArrayVec<f32, MAX_SEATS> = position.playing().zip(&pass.scores).map(error).collect();
        self.network.backward((&game.features, inputs), pass, &errors, &mut self.gradient);
    }

    /// One step down the slopes noted since the last.
    pub fn step(&mut self, rate: f32) {
        let means = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weights, slopes), (momentum, variance)) in
            self.network.weights.iter_mut().zip(&mut self.gradient).zip(means)
        {
            for lane in 0..LANES {
                let slope = std::mem::take(&mut slopes.0[lane]);
                // The constants keep what belongs to an unused weight from decaying into slow subnormal numbers.
                momentum.0[lane] += 0.1 * (slope + 1e-12 - momentum.0[lane]);
                variance.0[lane] += 0.002 * (slope * slope + LEAST_VARIANCE - variance.0[lane]);
                weights.0[lane] -= rate * (momentum.0[lane] / variance.0[lane].sqrt() + DECAY * weights.0[lane]);
            }
        }
    }
}
