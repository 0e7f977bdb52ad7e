//! Where everything stands, and how a position is set up.

use super::{MAX_SEATS, MAX_TOKENS, Phase, PositionError, Rules, numbers::Numbers};

/// The whole state of play. It does not hold the rules: pass the same [`Rules`] to every call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// Zero past `players` and `tokens_each`.
    pub(super) tokens: [[u8; MAX_TOKENS]; MAX_SEATS],
    /// Zero for a seat that still plays.
    pub(super) places: [u8; MAX_SEATS],
    pub(super) players: u8,
    pub(super) tokens_each: u8,
    pub(super) seat: u8,
    pub(super) phase: Phase,
    pub(super) rolls: u16,
    pub(super) progress: TurnProgress,
}

/// What is forgotten when the turn passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TurnProgress {
    pub dice: Numbers,
    pub bonus: Numbers,
    /// Lucky rolls in a row, counted only where a third forfeits.
    pub lucky_rolls: u8,
    /// Extra rolls granted by `three_tries`.
    pub retries: u8,
    pub roll_owed: bool,
}

impl Position {
    /// The start of a match in which seat `first` begins.
    pub fn start(rules: &Rules, players: u8, first: u8) -> Result<Self, PositionError> {
        let mut position = Self::empty(rules, players.into(), first)?;
        for tokens in &mut position.tokens[..players.into()] {
            tokens[0] = rules.head_start.into();
        }
        Ok(position)
    }

    /// The start of seat `turn`'s turn, with each seat's tokens at the given positions.
    pub fn from_tokens(rules: &Rules, tokens: &[Vec<u8>], turn: u8) -> Result<Self, PositionError> {
        let mut position = Self::empty(rules, tokens.len(), turn)?;
        for (seat, own) in (0..).zip(tokens) {
            check_seat(rules, seat, own)?;
            position.tokens[usize::from(seat)][..own.len()].copy_from_slice(own);
        }
        position.check_shared_squares(rules)?;
        Ok(position)
    }

    /// How many seats there are.
    pub fn players(&self) -> u8 {
        self.players
    }

    /// The seat that must act, or `None` once the match is over.
    pub fn turn(&self) -> Option<u8> {
        (self.phase != Phase::Over).then_some(self.seat)
    }

    /// What the match waits for.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The position of each token of `seat`; empty if there is no such seat.
    pub fn tokens(&self, seat: u8) -> &[u8] {
        if seat < self.players { &self.tokens[usize::from(seat)][..self.tokens_each.into()] } else { &[] }
    }

    /// The dice that wait to be played, in the order rolled.
    pub fn dice(&self) -> &[u8] {
        &self.progress.dice
    }

    /// The lengths of the bonus moves that wait until the dice are played, in the order earned.
    pub fn bonus(&self) -> &[u8] {
        &self.progress.bonus
    }

    /// The place of `seat`, from 1, once it has one. Seats can share a place.
    pub fn place(&self, seat: u8) -> Option<u8> {
        self.places.get(usize::from(seat)).copied().filter(|&place| place != 0)
    }

    /// How many rolls have been made.
    pub(crate) fn rolls(&self) -> u16 {
        self.rolls
    }

    /// Whether the seat on turn rolls again once its numbers are played.
    pub(crate) fn is_roll_owed(&self) -> bool {
        self.progress.roll_owed
    }

    /// Whether the two differ at most in which of a seat's tokens stands where.
    pub(crate) fn is_equivalent(&self, other: &Self) -> bool {
        let sorted = |position: &Self| {
            let mut position = position.clone();
            position.tokens.iter_mut().for_each(|own| own.sort_unstable());
            position
        };
        sorted(self) == sorted(other)
    }

    /// The seats that have no place yet.
    pub(crate) fn playing(&self) -> impl Iterator<Item = u8> {
        (0..self.players).filter(|&seat| self.places[usize::from(seat)] == 0)
    }

    fn empty(rules: &Rules, players: usize, turn: u8) -> Result<Self, PositionError> {
        rules.check_players(players)?;
        let players = players as u8;
        if turn >= players {
            return Err(PositionError::NoSuchTurn { turn, players });
        }
        Ok(Self {
            tokens: Default::default(),
            places: Default::default(),
            players,
            tokens_each: rules.tokens,
            seat: turn,
            phase: Phase::Roll,
            rolls: 0,
            progress: TurnProgress::default(),
        })
    }

    fn check_shared_squares(&self, rules: &Rules) -> Result<(), PositionError> {
        let board = rules.board;
        let on_track = |seat| self.tokens(seat).iter().copied().filter(move |&position| board.on_track(position));
        for seat in 0..self.players {
            for other_seat in seat + 1..self.players {
                let lead = board.seat_lead(other_seat, seat, self.players);
                for position in on_track(seat).filter(|&position| !rules.is_shared(position)) {
                    if let Some(other_position) = on_track(other_seat).find(|&at| board.shift(at, lead) == position) {
                        return Err(PositionError::SharedSquare { seat, position, other_seat, other_position });
                    }
                }
            }
        }
        Ok(())
    }
}

fn check_seat(rules: &Rules, seat: u8, own: &[u8]) -> Result<(), PositionError> {
    let board = rules.board;
    if own.len() != usize::from(rules.tokens) {
        return Err(PositionError::TokenCount { seat, found: own.len(), expected: rules.tokens });
    }
    for (token, &position) in (0..).zip(own) {
        if position > board.last() {
            return Err(PositionError::OutOfRange { seat, token, position, last: board.last() });
        }
        if board.has_slots() && board.is_home(position) && own[..token.into()].contains(&position) {
            return Err(PositionError::SharedSlot { seat, position });
        }
    }
    if own.iter().all(|&position| board.is_home(position)) {
        return Err(PositionError::AllHome { seat });
    }
    Ok(())
}
