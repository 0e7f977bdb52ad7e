//! The log of a match, and what can be read from it without playing it again.

use super::{Command, Entry, Event, Happening, Next};
use crate::engine::{Action, Choice, Position, Rules};

impl Entry {
    /// Whether this entry is what `seat`'s player got for sending `command` at `version`.
    pub fn answers(&self, seat: u8, version: u32, command: Command) -> bool {
        let own = self.events.first().filter(|event| event.is_command_of(seat));
        let same_command = match (own.map(|event| &event.what), command) {
            (Some(Happening::Rolled(..)), Command::Roll) => true,
            (Some(Happening::Moved(_, _, played)), Command::Move(sent)) => {
                played.choice() == Choice { die: sent.die.or(Some(played.die)), ..sent }
            }
            _ => false,
        };
        same_command && self.first_seq - 1 == version
    }
}

/// A position as a viewer sees it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub tokens: Vec<Vec<u8>>,
    /// By seat: whether its side has captured. Kept only under `capture_first`.
    pub captured: Vec<bool>,
    pub next: Next,
}

impl From<&Position> for Scene {
    fn from(position: &Position) -> Self {
        let tokens = (0..position.players()).map(|seat| position.tokens(seat).to_vec()).collect();
        let captured = (0..position.players()).map(|seat| position.has_captured(seat)).collect();
        Self { tokens, captured, next: position.into() }
    }
}

/// Consecutive entries, oldest first.
#[derive(Debug, Default)]
pub(crate) struct Log(pub Vec<Entry>);

impl Log {
    pub fn events(&self) -> impl Iterator<Item = (u32, &Event)> {
        self.0.iter().flat_map(Entry::numbered)
    }

    /// The position after event `seq`, by the outcomes that the events state. None before the start.
    pub fn scene_after(&self, rules: &Rules, seq: u32) -> Option<Scene> {
        let mut tokens: Vec<Vec<u8>> = Vec::new();
        let mut captured = Vec::new();
        let mut next = None;
        for (_, event) in self.events().take_while(|&(at, _)| at <= seq) {
            let players = tokens.len() as u8;
            let side = |seat: u8| [Some(seat), rules.partner_of(seat, players)].into_iter().flatten().map(usize::from);
            match &event.what {
                Happening::Started(_, start) => (tokens, captured) = (start.clone(), vec![false; start.len()]),
                Happening::Moved(seat, _, played) => {
                    let movers = [Some(played.token), played.partner].into_iter().flatten();
                    let victims = played.captures.iter().map(|&(seat, token)| (seat, token, 0));
                    for (seat, token, to) in movers.map(|token| (*seat, token, played.to)).chain(victims) {
                        *tokens.get_mut(usize::from(seat))?.get_mut(usize::from(token))? = to;
                    }
                    for seat in side(*seat).filter(|_| rules.capture_first && !played.captures.is_empty()) {
                        *captured.get_mut(seat)? = true;
                    }
                }
                Happening::Resigned(seat) => {
                    for seat in side(*seat) {
                        tokens.get_mut(seat)?.fill(0);
                    }
                }
                _ => {}
            }
            next = event.next.as_ref().or(next);
        }
        Some(Scene { tokens, captured, next: next?.clone() })
    }

    /// The `seq` of the start, and the seat that began.
    pub fn start(&self) -> Option<(u32, u8)> {
        self.events().find_map(|(seq, event)| match event.what {
            Happening::Started(first, _) => Some((seq, first)),
            _ => None,
        })
    }

    /// What was done on the board, each with its `seq`.
    pub fn actions(&self) -> impl Iterator<Item = (u32, Action)> {
        self.events().filter_map(|(seq, event)| match &event.what {
            Happening::Rolled(_, _, dice) => Some((seq, Action::Roll(dice.as_slice().try_into().ok()?))),
            Happening::Moved(_, _, played) => Some((seq, Action::Move(played.choice()))),
            Happening::Resigned(seat) => Some((seq, Action::Resign(*seat))),
            _ => None,
        })
    }
}
