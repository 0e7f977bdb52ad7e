//! One match of the network against itself, turned into samples.
//!
//! A position's target is the value of what follows it, plus a share λ of how far the next position's own target is
//! from its value. With one die, what follows is averaged over every roll, so luck adds next to no noise.

use std::sync::Arc;

use rand::{Rng, RngExt};

use crate::{
    bots::{
        Chances,
        evaluator::Evaluator,
        features::{self, Features},
        network::Network,
        odds::throw_die,
        pace::Pace,
        search::{Depth, Search},
    },
    engine::{Phase, Position, Rules},
};

/// Near 1, the network's own errors add up over a match and training diverges.
const LAMBDA: f32 = 0.6;
/// The share of choices made at random, so that the network also sees what follows a bad one.
const EXPLORATION: f64 = 0.04;
/// The shares of positions with a move to make that become samples: after a roll, and after another move.
const SAMPLED: [f64; 2] = [0.04, 0.5];

pub(super) struct Game {
    pub rules: Rules,
    pub pace: Pace,
    pub features: Features,
}

pub(super) struct Sample {
    pub game: Arc<Game>,
    pub position: Position,
    pub target: Chances,
}

struct Step {
    position: Position,
    /// The value of what follows it.
    ahead: Chances,
    /// The value of the position itself, if it waits for a roll.
    own: Option<Chances>,
    /// Whether a random move was made, after which the match says nothing of this position.
    strayed: bool,
    is_sample: bool,
}

pub(super) fn play_match(rules: Rules, start: Position, network: &Network, rng: &mut impl Rng) -> Vec<Sample> {
    let search = Search::judged_by(&rules, Evaluator::new(&rules, network)).for_play();
    let steps = play_to_first_winner(&search, start, rng);
    let pace = Pace::new(&rules);
    let game = Arc::new(Game { rules, features: features::of_rules(&rules, &pace), pace });

    let mut samples = Vec::new();
    let mut correction = Chances::default();
    for Step { position, ahead, own, strayed, is_sample } in steps.into_iter().rev() {
        if strayed {
            correction = Chances::default();
        }
        let target: Chances = std::array::from_fn(|seat| ahead[seat] + correction[seat]);
        if let Some(own) = own {
            correction = std::array::from_fn(|seat| LAMBDA * (target[seat] - own[seat]));
        }
        if is_sample {
            samples.push(Sample { game: game.clone(), position, target });
        }
    }
    samples
}

fn play_to_first_winner(search: &Search, mut position: Position, rng: &mut impl Rng) -> Vec<Step> {
    let rules = search.rules;
    let mut steps: Vec<Step> = Vec::new();
    let mut value = search.evaluate(&position, 1);
    while position.best_free_place() == 1 {
        let roll = steps.len();
        steps.push(Step {
            position: position.clone(),
            ahead: value,
            own: Some(value),
            strayed: false,
            is_sample: true,
        });
        let dice = [throw_die(rules, rng), throw_die(rules, rng)];
        if position.roll(rules, &dice[..rules.dice.into()]).is_err() {
            break;
        }
        while position.phase() == Phase::Move {
            let lines = search.rank(&position, &position.legal_moves(rules), Depth::Numbers);
            let pick = if rng.random_bool(EXPLORATION) { rng.random_range(0..lines.len() as u32) as usize } else { 0 };
            let is_sample = rng.random_bool(SAMPLED[usize::from(steps.len() > roll + 1)]);
            let (ahead, strayed) = (lines[0].chances, pick != 0);
            steps.push(Step { position: position.clone(), ahead, own: None, strayed, is_sample });
            position.play_legal(rules, &lines[pick].first);
            value = lines[pick].chances;
        }
        if steps.len() == roll + 1 {
            value = search.evaluate(&position, 1);
        }
        steps[roll].ahead = match rules.dice {
            1 => search.average_roll(&steps[roll].position, 1, Depth::Numbers),
            _ => steps.get(roll + 1).map_or(value, |first_move| first_move.ahead),
        };
    }
    steps
}
