//! Matches between two builds.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use anyhow::Result;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    bots::{offer_a_choice, throw_die, winning_chances},
    engine::{Position, Rules},
    player::{Player, Strong},
    statistics::Mean,
};

pub struct Contest {
    pub rules: Rules,
    pub players: u8,
}

#[derive(Default)]
pub struct Score {
    pub wins: Mean,
    /// Wins, less what each roll added to the side's chance over an average roll. That has a mean of zero whoever
    /// judges the chances, so this estimates the same share, with far less noise.
    pub less_luck: Mean,
    pub decision: Duration,
}

impl Contest {
    pub fn sides(&self) -> u8 {
        if self.rules.teams { self.players / 2 } else { self.players }
    }

    pub fn play(&self, released: &mut impl Player, matches: u32, seed: u64) -> Result<Score> {
        let (rules, rng) = (&self.rules, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let (mut score, mut decisions) = (Score::default(), 0);
        for index in 0..matches {
            let (side, mut luck) = ((index % u32::from(self.sides())) as u8, 0.0);
            let mut position = Position::start(rules, self.players, 0)?;
            while let Some(seat) = position.actor().filter(|_| position.best_free_place() == 1) {
                let moves = position.legal_moves(rules);
                let chosen = if moves.is_empty() {
                    luck += self.roll(&mut position, side, rng)?;
                    continue;
                } else if !offer_a_choice(&moves) {
                    moves[0]
                } else if seat % self.sides() == side {
                    let started = Instant::now();
                    let chosen = Strong(*rules).choose(&position, &moves)?;
                    (score.decision, decisions) = (score.decision + started.elapsed(), decisions + 1);
                    chosen
                } else {
                    released.choose(&position, &moves)?
                };
                position.play_legal(rules, &chosen);
            }
            let won = f64::from(winning_chances(rules, &position)[usize::from(side)]);
            score.wins.add(won);
            score.less_luck.add(won - luck);
        }
        score.decision /= decisions.max(1);
        Ok(score)
    }

    /// Rolls, and gives the luck of `side`.
    fn roll(&self, position: &mut Position, side: u8, rng: &mut impl Rng) -> Result<f64> {
        let rules = &self.rules;
        let chance_after = |dice: &[u8]| -> Result<f64> {
            let mut rolled = position.clone();
            rolled.roll(rules, dice)?;
            Ok(winning_chances(rules, &rolled)[usize::from(side)].into())
        };
        let mut thrown: Vec<u8> = (0..rules.dice).map(|_| throw_die(rules, rng)).collect();
        thrown.sort_unstable();
        let mut luck = 0.0;
        for (dice, chance) in rolls(rules) {
            luck += (f64::from(dice == thrown) - chance) * chance_after(&dice)?;
        }
        position.roll(rules, &thrown)?;
        Ok(luck)
    }
}

/// Every different roll, its dice in rising order, and its chance.
fn rolls(rules: &Rules) -> BTreeMap<Vec<u8>, f64> {
    let throws = rules.throws();
    let seconds = if rules.dice == 2 { throws } else { &[u8::MAX] };
    let mut rolls = BTreeMap::new();
    for (&first, &second) in throws.iter().flat_map(|first| seconds.iter().map(move |second| (first, second))) {
        let dice = [first.min(second), first.max(second)][..rules.dice.into()].to_vec();
        *rolls.entry(dice).or_default() += 1.0 / (throws.len() * seconds.len()) as f64;
    }
    rolls
}
