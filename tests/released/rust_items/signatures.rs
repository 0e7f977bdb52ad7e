//! Every function and constant, with its exact type.
#![allow(clippy::type_complexity, reason = "the types are spelt out on purpose")]

use ludo_server::engine::{
    ActionError, Board, Choice, DropReason, Dropped, MAX_SEATS, Move, Moves, Outcome, Phase, Position, PositionError,
    Preset, Rules, RulesError,
};
use serde_json::Value;

#[cfg(feature = "cli")]
const _: fn() -> std::process::ExitCode = ludo_server::run;

const _: [(); 6] = [(); MAX_SEATS];

const _: [Board; 4] = Board::ALL;
const _: fn(Board) -> &'static str = Board::name;
const _: fn(Board) -> u8 = Board::arms;
const _: fn(Board) -> u8 = Board::track;
const _: fn(Board) -> u8 = Board::gate;
const _: fn(Board) -> u8 = Board::last;
const _: fn(Board, u8, u8) -> u8 = Board::arm_of;
const _: fn(u8) -> &'static str = Board::color;
// These two are `const fn`.
const _: () = assert!(Board::CrossSix.arms() == 6 && Board::Cross.arm_of(1, 2) == 2);

const _: &[Preset] = Preset::ALL;
const _: fn(Preset) -> &'static str = Preset::name;
const _: fn(Preset) -> &'static str = Preset::description;
const _: fn(Preset) -> Rules = Preset::rules;

const _: fn(&Value) -> Result<Rules, RulesError> = Rules::from_json;
const _: fn(&Rules) -> Board = Rules::board;
const _: fn(&Rules) -> u8 = Rules::dice;
const _: fn(&Rules) -> u8 = Rules::tokens;
const _: fn(&Rules, usize) -> Result<(), RulesError> = Rules::check_players;

const _: fn(&Rules, u8, u8) -> Result<Position, PositionError> = Position::start;
const _: fn(&Rules, &[Vec<u8>], u8) -> Result<Position, PositionError> = Position::from_tokens;
const _: fn(&Position) -> u8 = Position::players;
const _: fn(&Position) -> Option<u8> = Position::turn;
const _: fn(&Position) -> Phase = Position::phase;
const _: fn(&Position, u8) -> &[u8] = Position::tokens;
const _: fn(&Position) -> &[u8] = Position::dice;
const _: fn(&Position) -> &[u8] = Position::bonus;
const _: fn(&Position, u8) -> Option<u8> = Position::place;
const _: fn(&Position, &Rules) -> Moves = Position::legal_moves;
const _: fn(&mut Position, &Rules, &[u8]) -> Result<Outcome, ActionError> = Position::roll;
const _: fn(&mut Position, &Rules, Choice) -> Result<(Move, Outcome), ActionError> = Position::play;
const _: fn(&mut Position, &Rules, u8) -> Result<Outcome, ActionError> = Position::resign;

const _: fn(&Move) -> u8 = Move::token;
const _: fn(&Move) -> u8 = Move::die;
const _: fn(&Move) -> bool = Move::backward;
const _: fn(&Move) -> bool = Move::pair;
const _: fn(&Move) -> Option<u8> = Move::partner;
const _: fn(&Move) -> u8 = Move::from;
const _: fn(&Move) -> u8 = Move::to;

const _: fn(&Dropped) -> &[u8] = Dropped::dice;
const _: fn(&Dropped) -> DropReason = Dropped::reason;

/// `pick` need be no more than `FnOnce`.
pub fn play_with(
    position: &mut Position,
    rules: &Rules,
    pick: impl FnOnce(&[Move]) -> &Move,
) -> Result<(Move, Outcome), ActionError> {
    position.play_with(rules, pick)
}

/// It outlives the move, and may go to another thread.
pub fn path(played: &Move) -> impl Iterator<Item = u8> + Send + Sync + Unpin + use<> {
    played.path()
}

pub fn captures(played: &Move) -> impl Iterator<Item = (u8, u8)> + Send + Sync + Unpin + use<> {
    played.captures()
}
