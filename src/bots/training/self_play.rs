//! One match of the network against itself, turned into samples.

use rand::{Rng, RngExt};

use crate::{
    bots::{
        Chances,
        features::{self, RULE_FEATURES, SeatFeatures},
        network::Network,
        search::{Depth, Search, offer_a_choice},
    },
    engine::{Phase, Position, Preset, Rules},
};

/// The share of moves made at random, so that the network also sees what follows a bad one.
const EXPLORATION: f64 = 0.03;
/// The shares of positions that become samples: of those that wait for a roll, and for a move.
const SAMPLED: [f64; 2] = [0.5, 0.1];
/// Some house rules hardly ever end.
const MOST_ROLLS: u16 = 3000;

pub(super) struct Sample {
    pub rules: [f32; RULE_FEATURES],
    pub seats: SeatFeatures,
    pub target: Chances,
}

struct Step {
    position: Position,
    /// Set where the next move was random: what the best move was worth, which stands in for the rest of the match.
    forgone: Option<Chances>,
}

pub(super) fn play_match(network: &Network, lambda: f32, rng: &mut impl Rng, samples: &mut Vec<Sample>) {
    let rules = draw_rules(rng);
    let players = rng.random_range(2..=rules.board.arms() + 1).min(rules.board.arms());
    let Ok(start) = Position::start(&rules, players, rng.random_range(0..players)) else { return };
    let search = Search::with_network(&rules, network);
    let (steps, end) = play_to_first_winner(&search, start, rng);

    let evaluator = &search.evaluator;
    let rule_features = features::of_rules(&rules, &evaluator.pace);
    let mut target = evaluator.chances(&end, 1);
    for Step { position, forgone } in steps.iter().rev() {
        target = forgone.unwrap_or(target);
        if rng.random_bool(SAMPLED[usize::from(position.phase() == Phase::Move)]) {
            let seats = features::of_seats(&rules, &evaluator.pace, position);
            samples.push(Sample { rules: rule_features, seats, target });
        }
        if position.phase() == Phase::Roll {
            let estimate = evaluator.chances(position, 1);
            target = std::array::from_fn(|seat| lambda * target[seat] + (1.0 - lambda) * estimate[seat]);
        }
    }
}

fn play_to_first_winner(search: &Search, mut position: Position, rng: &mut impl Rng) -> (Vec<Step>, Position) {
    let rules = search.evaluator.rules;
    let mut steps = Vec::new();
    while position.best_free_place() == 1 {
        let mut step = Step { position: position.clone(), forgone: None };
        let moves = position.legal_moves(rules);
        if moves.is_empty() {
            let dice = [rng.random_range(1..=6), rng.random_range(1..=6)];
            if position.roll(rules, &dice[..rules.dice.into()]).is_err() {
                break;
            }
        } else if !offer_a_choice(&moves) {
            position.play_legal(rules, &moves[0]);
        } else {
            let lines = search.rank(&position, &moves, Depth::Numbers);
            let pick = if rng.random_bool(EXPLORATION) { rng.random_range(0..lines.len() as u32) as usize } else { 0 };
            step.forgone = (pick != 0).then_some(lines[0].chances);
            position.play_legal(rules, &lines[pick].first);
        }
        steps.push(step);
    }
    (steps, position)
}

/// Mostly presets as they are, above all the two most played; otherwise house rules, from a few changes to many.
fn draw_rules(rng: &mut impl Rng) -> Rules {
    let preset = match rng.random_range(0..10u32) {
        0 => Preset::Classic,
        1 | 2 => Preset::Modern,
        _ => Preset::ALL[rng.random_range(0..Preset::ALL.len() as u32) as usize],
    };
    let changes = [0, 0, 0, 0, 3, 8, 30][rng.random_range(0..7u32) as usize];
    let mut rules = (0..changes).fold(preset.rules(), |rules, _| rules.with_random_option(|n| rng.random_range(0..n)));
    rules.roll_limit = if rng.random_bool(0.06) { rng.random_range(20..300) } else { MOST_ROLLS };
    rules
}
