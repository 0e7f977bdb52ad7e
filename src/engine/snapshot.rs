//! The stored form of a position. Databases hold it, so its fields never change their names or meanings.

use serde::{Deserialize, Serialize};

use super::{
    Board, MAX_SEATS, MAX_TOKENS, Phase, Position, PositionError,
    numbers::{MAX_WAITING, Numbers},
    position::TurnProgress,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    #[serde(rename = "t")]
    tokens: Vec<Vec<u8>>,
    /// Zero for a seat that still plays.
    #[serde(rename = "p")]
    places: Vec<u8>,
    #[serde(rename = "s")]
    seat: u8,
    #[serde(rename = "ph")]
    phase: Phase,
    #[serde(rename = "r")]
    rolls: u16,
    #[serde(rename = "d", default, skip_serializing_if = "is_default")]
    dice: Vec<u8>,
    #[serde(rename = "b", default, skip_serializing_if = "is_default")]
    bonus: Vec<u8>,
    #[serde(rename = "l", default, skip_serializing_if = "is_default")]
    lucky_rolls: u8,
    #[serde(rename = "y", default, skip_serializing_if = "is_default")]
    retries: u8,
    #[serde(rename = "o", default, skip_serializing_if = "is_default")]
    roll_owed: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn ensure(holds: bool, field: &'static str) -> Result<(), PositionError> {
    if holds { Ok(()) } else { Err(PositionError::Damaged(field)) }
}

impl Position {
    pub(crate) fn snapshot(&self) -> Snapshot {
        let TurnProgress { dice, bonus, lucky_rolls, retries, roll_owed } = self.progress;
        Snapshot {
            tokens: (0..self.players).map(|seat| self.tokens(seat).to_vec()).collect(),
            places: self.places[..self.players.into()].to_vec(),
            seat: self.seat,
            phase: self.phase,
            rolls: self.rolls,
            dice: dice.to_vec(),
            bonus: bonus.to_vec(),
            lucky_rolls,
            retries,
            roll_owed,
        }
    }

    /// Refuses whatever would overrun the engine's fixed capacities.
    pub(crate) fn restore(snapshot: &Snapshot) -> Result<Self, PositionError> {
        let &Snapshot { seat, phase, rolls, lucky_rolls, retries, roll_owed, .. } = snapshot;
        let players = snapshot.tokens.len();
        ensure((2..=MAX_SEATS).contains(&players) && usize::from(seat) < players, "seats")?;

        let tokens_each = snapshot.tokens[0].len();
        let mut tokens = [[0; MAX_TOKENS]; MAX_SEATS];
        for (own, stored) in tokens.iter_mut().zip(&snapshot.tokens) {
            ensure((1..=MAX_TOKENS).contains(&stored.len()) && stored.len() == tokens_each, "tokens")?;
            ensure(stored.iter().all(|&at| at <= Board::CrossSix.last()), "tokens")?;
            own[..tokens_each].copy_from_slice(stored);
        }

        let mut places = [0; MAX_SEATS];
        ensure(snapshot.places.len() == players, "places")?;
        ensure(snapshot.places.iter().all(|&place| usize::from(place) <= players), "places")?;
        places[..players].copy_from_slice(&snapshot.places);

        let dice = Numbers::from_slice(&snapshot.dice).ok_or(PositionError::Damaged("dice"))?;
        let bonus = Numbers::from_slice(&snapshot.bonus).ok_or(PositionError::Damaged("bonus moves"))?;
        ensure(dice.iter().all(|die| (1..=6).contains(die)) && lucky_rolls <= 2, "dice")?;
        ensure(bonus.iter().all(|steps| (1..=30).contains(steps)), "bonus moves")?;
        let fits_phase = match phase {
            Phase::Roll => bonus.is_empty() && dice.len() <= usize::from(2 * lucky_rolls),
            Phase::Move => (1..=MAX_WAITING).contains(&(dice.len() + bonus.len())),
            Phase::Over => !snapshot.places.contains(&0),
        };
        ensure(fits_phase && (phase == Phase::Over || places[usize::from(seat)] == 0), "phase")?;

        let progress = TurnProgress { dice, bonus, lucky_rolls, retries, roll_owed };
        Ok(Self {
            tokens,
            places,
            players: players as u8,
            tokens_each: tokens_each as u8,
            seat,
            phase,
            rolls,
            progress,
        })
    }
}
