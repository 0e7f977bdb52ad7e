//! What a log has said so far, from which its next event is guessed.
//!
//! No rule is applied here. A wrong guess costs a few bits and nothing else, so a log reads the same whatever becomes
//! of the engine.

use crate::engine::Phase;
use crate::game::{By, Event, Happening, Next};

/// What is remembered of a seat.
#[derive(Clone, Default)]
pub(super) struct Seat {
    pub tokens: Vec<u8>,
    pub last_token: u8,
    /// Who last rolled for it, and who last moved, as indexes into [`ACTORS`].
    pub by: [u8; 2],
    pub stand_in: Option<u8>,
    /// Whose turn followed its last.
    pub successor: Option<u8>,
}

pub(super) const ACTORS: [By; 4] = [By::Player, By::Autoplay, By::Bot, By::Clock];
const SEATS: usize = 8;

pub(super) struct Memory {
    seats: [Seat; SEATS],
    /// The latest that was stated, with the numbers that have been rolled and played since.
    pub next: Next,
    pub dice_a_roll: usize,
    /// Where a token last came to from its yard.
    pub entry_square: u8,
}

impl Memory {
    pub fn new() -> Self {
        let next = Next { turn: None, stand_in: None, phase: Phase::Over, dice: vec![], bonus: vec![], places: vec![] };
        Self { seats: Default::default(), next, dice_a_roll: 1, entry_square: 1 }
    }

    pub fn seat(&mut self, seat: u8) -> &mut Seat {
        &mut self.seats[usize::from(seat) % SEATS]
    }

    pub fn note_happening(&mut self, what: &Happening) {
        let index_of = |by: &By| ACTORS.iter().position(|actor| actor == by).unwrap_or(0) as u8;
        match what {
            Happening::Started(_, tokens) => {
                self.seats.iter_mut().zip(tokens).for_each(|(seat, tokens)| seat.tokens.clone_from(tokens));
                self.next.places = vec![None; tokens.len()];
            }
            Happening::Rolled(seat, by, dice) => {
                self.seat(*seat).by[0] = index_of(by);
                self.dice_a_roll = dice.len();
                self.next.dice.truncate(SEATS);
                self.next.dice.extend(dice);
            }
            Happening::Moved(seat, by, played) => {
                (self.seat(*seat).by[1], self.seat(*seat).last_token) = (index_of(by), played.token);
                let movers = [Some(played.token), played.partner].into_iter().flatten();
                let victims = played.captures.iter().map(|&(seat, token)| (seat, token, 0));
                for (seat, token, to) in movers.map(|token| (*seat, token, played.to)).chain(victims) {
                    self.seat(seat).tokens.get_mut(usize::from(token)).into_iter().for_each(|at| *at = to);
                }
                if played.from == 0 {
                    self.entry_square = played.path.first().copied().unwrap_or(played.to);
                }
                let waiting = if self.next.dice.is_empty() { &mut self.next.bonus } else { &mut self.next.dice };
                if let Some(index) = waiting.iter().position(|&die| die == played.die) {
                    waiting.remove(index);
                }
            }
            _ => {}
        }
    }

    pub fn note_outcome(&mut self, event: &Event) {
        let Some(next) = &event.next else { return };
        if let Some(seat) = self.next.turn.filter(|&seat| Some(seat) != next.turn) {
            self.seat(seat).successor = next.turn;
        }
        if let Some(seat) = next.turn {
            self.seat(seat).stand_in = next.stand_in;
        }
        self.next.clone_from(next);
    }
}
