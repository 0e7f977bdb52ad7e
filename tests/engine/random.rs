//! Seeded random rules, positions and play.

use ludo_server::engine::{Choice, Position, Rules};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::{Value, json};

pub struct Random(pub Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Every option drawn at random, except those that `fixed` sets.
    pub fn rules(&mut self, fixed: &Value) -> Rules {
        let choices = json!({
            "board": ["cross", "cross_six", "slots", "slots_six"], "tokens": [1, 2, 3, 4, 4], "dice": [1, 2],
            "entry_faces": [[6], [1, 6], [5], [2, 3, 4], [1, 2, 3, 4, 5, 6]],
            "fast_start": ["off", "any_roll", "one_or_six", "three_tries"],
            "bonus_faces": [[6], [], [1, 6], [1, 3, 5]], "lucky_dice": ["all", "any"],
            "bonus_roll": ["always", "empty_yard"], "third_six": ["forfeit", "play"],
            "own_square": ["stack", "stack", "step_back", "forbidden"],
            "land_on_block": ["repelled", "forbidden", "captures"], "pass_blocks": ["never", "one_or_six", "always"],
            "pair_moves": ["full", "half", "none"],
            "safe_squares": ["none", "none", "none", "stars", "stars_and_starts", "globes", "globes_shared"],
            "star_jumps": ["off", "off", "next", "next_or_finish"], "home_entry": ["exact", "exact", "bounce", "ladder"],
            "capture_steps": [0, 0, 1, 6, 20, 30], "finish_steps": [0, 0, 1, 10, 30], "roll_limit": [20, 300, 1500],
        });
        loop {
            let mut options = serde_json::to_value(Rules::default()).unwrap();
            for (name, value) in options.as_object_mut().unwrap() {
                *value = match fixed.get(name) {
                    Some(fixed) => fixed.clone(),
                    None if value.is_boolean() => self.0.random::<bool>().into(),
                    None => choices[name].as_array().expect(name).choose(&mut self.0).unwrap().clone(),
                };
            }
            if let Ok(rules) = Rules::from_json(&options) {
                return rules;
            }
        }
    }

    pub fn start(&mut self, rules: &Rules) -> Position {
        let players = self.0.random_range(2..=rules.board().arms());
        Position::start(rules, players, self.0.random_range(0..players)).unwrap()
    }

    /// Rolls, or makes any legal move.
    pub fn act(&mut self, rules: &Rules, position: &mut Position) {
        match position.legal_moves(rules).choose(&mut self.0) {
            Some(mv) => assert_eq!(position.play(rules, Choice::from(mv)).unwrap().0, *mv),
            None => {
                let dice = [self.0.random_range(1..=6), self.0.random_range(1..=6)];
                position.roll(rules, &dice[..rules.dice().into()]).unwrap();
            }
        }
    }
}
