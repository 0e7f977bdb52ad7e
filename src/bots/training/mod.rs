//! Learning the evaluation by self-play.

mod curriculum;
mod learner;
mod self_play;

use std::{collections::VecDeque, panic::resume_unwind, thread};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::network::{Family, Network, to_file};
use curriculum::draw_match;
use learner::Learner;

/// Batches are drawn from this many of the latest samples, since those of one match are much alike.
const WINDOW: usize = 100_000;
const BATCH: usize = 256;
/// How often a sample is studied, on average.
const REUSE: usize = 2;
const LEARNING_RATE: f32 = 0.001;

/// A run of training. The same settings give the same weights, bit for bit.
pub(crate) struct Training {
    /// It plays rules up to this version.
    pub version: u32,
    pub seed: u64,
    /// Of all families together.
    pub matches: u32,
}

impl Training {
    /// The file that the program embeds. Each family learns on a thread of its own, and tells of each match played.
    pub fn run(&self, played: impl Fn() + Sync) -> Vec<u8> {
        let networks = thread::scope(|scope| {
            let threads = Family::ALL.map(|family| (family, &played));
            let threads = threads.map(|(family, played)| scope.spawn(move || self.learn(family, played)));
            threads.map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
        });
        to_file(&networks)
    }

    fn matches_of(&self, family: Family) -> u32 {
        let percent = match family {
            Family::Open => 20,
            Family::Sheltered => 35,
            Family::TwoDice => 35,
            Family::Cowries => 10,
        };
        (u64::from(self.matches) * percent).div_ceil(100) as u32
    }

    fn learn(&self, family: Family, played: impl Fn()) -> Network {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(self.seed ^ (family as u64) << 32);
        let mut learner = Learner::new(Network::untrained(rng));
        let (matches, mut window, mut owed) = (self.matches_of(family), VecDeque::new(), 0);
        for index in 0..matches {
            played();
            let Some((rules, start)) = draw_match(family, self.version, rng) else { continue };
            let left = 1.0 - index as f32 / matches as f32;
            let samples = self_play::play_match(rules, start, &learner.network, rng);
            owed += REUSE * samples.len();
            window.extend(samples);
            window.drain(..window.len().saturating_sub(WINDOW));
            while owed >= BATCH {
                owed -= BATCH;
                (0..BATCH).for_each(|_| learner.study(&window[rng.random_range(0..window.len() as u32) as usize]));
                learner.step(LEARNING_RATE * left);
            }
        }
        learner.network
    }
}
