//! The three filters against a plain reading of them that remembers nothing and tries everything.

use ludo_server::engine::{Move, Phase, Position, Rules};
use rand::RngExt;
use serde_json::{Value, json};

use crate::random::Random;

struct Reference {
    options: Value,
    /// The same rules with no filter.
    loose: Rules,
}

impl Reference {
    fn new(rules: &Rules) -> Self {
        let mut loose = json!(rules);
        for filter in ["no_spare_numbers", "entry_first", "use_all_dice"] {
            loose[filter] = false.into();
        }
        Self { options: json!(rules), loose: Rules::from_json(&loose).unwrap() }
    }

    fn after(&self, position: &Position, mv: &Move) -> Position {
        let mut after = position.clone();
        after.play(&self.loose, mv.into()).unwrap();
        after
    }

    fn is_home(&self, at: u8) -> bool {
        let board = self.loose.board();
        at == board.last() || board.name().starts_with("slots") && at > board.gate()
    }

    fn wins(&self, position: &Position, mv: &Move) -> bool {
        self.after(position, mv).tokens(position.turn().unwrap()).iter().all(|&at| self.is_home(at))
    }

    /// Whether, after `mv`, tokens other than `frozen` can play all the dice that are left.
    fn others_can_play_the_rest(&self, position: &Position, mv: &Move, frozen: &[Option<u8>]) -> bool {
        let after = self.after(position, mv);
        let is_free = |next: &&Move| {
            !frozen.contains(&Some(next.token())) && (next.partner().is_none() || !frozen.contains(&next.partner()))
        };
        position.dice().len() == 1
            || !after.dice().is_empty()
                && after
                    .legal_moves(&self.loose)
                    .iter()
                    .filter(is_free)
                    .any(|next| self.others_can_play_the_rest(&after, next, frozen))
    }

    fn spares_no_number(&self, position: &Position, mv: &Move) -> bool {
        let finishes = self.is_home(mv.to()) && !self.is_home(mv.from());
        let by_bonus_face = self.options["bonus_faces"].as_array().unwrap().contains(&mv.die().into());
        let exempt =
            self.loose.dice() == 2 && self.wins(position, mv) || self.options["roll_first"] == true && by_bonus_face;
        !finishes && mv.captures().count() == 0
            || finishes && exempt
            || self.others_can_play_the_rest(position, mv, &[Some(mv.token()), mv.partner()])
    }

    fn after_two_filters(&self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves(&self.loose).to_vec();
        if self.options["no_spare_numbers"] == true {
            moves.retain(|mv| self.spares_no_number(position, mv));
        }
        if self.options["entry_first"] == true && position.tokens(position.turn().unwrap()).contains(&0) {
            for from in [1, 0] {
                if moves.iter().any(|mv| mv.from() == from) {
                    moves.retain(|mv| mv.from() == from);
                }
            }
        }
        moves
    }

    fn dice_played(&self, position: &Position, mv: &Move) -> usize {
        let after = self.after(position, mv);
        if self.wins(position, mv) {
            position.dice().len()
        } else if after.dice().is_empty() {
            1
        } else {
            1 + self.after_two_filters(&after).iter().map(|next| self.dice_played(&after, next)).max().unwrap_or(0)
        }
    }

    fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let moves = self.after_two_filters(position);
        if self.options["use_all_dice"] == false {
            return moves;
        }
        let played: Vec<usize> = moves.iter().map(|mv| self.dice_played(position, mv)).collect();
        moves.into_iter().zip(&played).filter(|pair| Some(pair.1) == played.iter().max()).map(|pair| pair.0).collect()
    }
}

/// Seat 0's tokens close together among blocks, near the start or near home, where dice are hard to play.
fn crowded(random: &mut Random, rules: &Rules) -> Option<Position> {
    let (board, rng) = (rules.board(), &mut random.0);
    let base = if rng.random() { 0 } else { board.last() - 12 };
    let own = (0..rules.tokens()).map(|_| base + rng.random_range(0..=12)).collect();
    let mut opposite = || (base + rng.random_range(1..=12) + board.track() / 2 - 1) % board.track() + 1;
    let squares = [opposite(), opposite(), opposite()];
    let rival = (0..rules.tokens()).map(|_| squares[rng.random_range(0..3)]).collect();
    Position::from_tokens(rules, &[own, rival], 0).ok()
}

#[test]
fn the_filters_keep_the_moves_that_an_exhaustive_search_keeps() {
    let mut random = Random::new(1);
    // How often a filter removed a move, by the number of dice waiting.
    let mut filtered = [0; 5];
    for round in 0..450 {
        let rules = random.rules(&json!({"roll_first": round % 3 != 0, "bonus_faces": [1, 4, 6], "roll_limit": 100}));
        let reference = Reference::new(&rules);
        for _ in 0..12 {
            let Some(mut position) = crowded(&mut random, &rules) else { continue };
            while position.turn() == Some(0) && position.phase() == Phase::Roll {
                random.act(&reference.loose, &mut position);
            }
            let waiting = position.dice().len();
            if position.phase() == Phase::Move && waiting < filtered.len() {
                let expected = reference.legal_moves(&position);
                assert_eq!(*position.legal_moves(&rules), expected, "{} {position:?}", reference.options);
                filtered[waiting] += usize::from(expected.len() < position.legal_moves(&reference.loose).len());
            }
        }
    }
    assert!(filtered[2..].iter().all(|&count| count >= 10), "too few cases test anything: {filtered:?}");
}
