//! A position with its rules, for tests that set up a few tokens and play.

use ludo_server::engine::{Choice, Move, Outcome, Phase, Position, Rules};
use serde_json::Value;

pub struct Table {
    pub rules: Rules,
    pub position: Position,
}

impl Table {
    /// Seat 0 is on turn, and tokens that are not given are in the yard.
    pub fn new(rules: Value, tokens: &[&[u8]]) -> Self {
        let rules = Rules::from_json(&rules).unwrap();
        let padded = |own: &&[u8]| own.iter().copied().chain([0; 4]).take(rules.tokens().into()).collect();
        let tokens: Vec<Vec<u8>> = tokens.iter().map(padded).collect();
        Self { rules, position: Position::from_tokens(&rules, &tokens, 0).unwrap() }
    }

    pub fn roll(&mut self, dice: &[u8]) -> Outcome {
        self.position.roll(&self.rules, dice).unwrap()
    }

    pub fn play(&mut self, token: u8, die: u8) -> (Move, Outcome) {
        self.position.play(&self.rules, Choice { token, die: Some(die), ..Choice::default() }).unwrap()
    }

    pub fn resign(&mut self, seat: u8) -> Outcome {
        self.position.resign(&self.rules, seat).unwrap()
    }

    pub fn waiting_for(&self) -> (Option<u8>, Phase) {
        (self.position.turn(), self.position.phase())
    }

    pub fn places(&self) -> Vec<Option<u8>> {
        (0..self.position.players()).map(|seat| self.position.place(seat)).collect()
    }

    /// The legal moves as `token:from>to`, sorted.
    pub fn moves(&self) -> Vec<String> {
        let name =
            |mv: &Move| format!("{}:{}>{}{}", mv.token(), mv.from(), mv.to(), if mv.pair() { " pair" } else { "" });
        let mut names: Vec<_> = self.position.legal_moves(&self.rules).iter().map(name).collect();
        names.sort();
        names
    }
}
