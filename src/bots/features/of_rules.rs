//! The features of the rules.

use super::{Features, in_rows};
use crate::{
    bots::{army::pair_gain, pace::Pace},
    engine::{
        Rules,
        values::{
            BonusRoll, HomeEntry, LandOnBlock, OwnSquare, PairMoves, PassBlocks, SafeSquares, StarJumps, ThirdSix,
        },
    },
};

pub(in crate::bots) fn of_rules(rules: &Rules, pace: &Pace) -> Features {
    let spec = rules.board.spec();
    in_rows([
        1.0,
        f32::from(rules.board.has_slots()),
        f32::from(rules.board.gate()) / 26.0 - 2.0,
        f32::from(4 - rules.goal()) / 2.0,
        f32::from(rules.dice - 1),
        pace.rolls_per_turn - 1.2,
        pace.entry,
        pace.idle_wait / 5.0,
        f32::from(rules.entry_first),
        f32::from(rules.bonus_roll == BonusRoll::EmptyYard),
        f32::from(rules.backward),
        f32::from(rules.own_square == OwnSquare::Stack),
        f32::from(rules.land_on_block == LandOnBlock::Captures),
        f32::from(rules.pass_blocks == PassBlocks::Never),
        pair_gain(rules),
        rules.safe_positions().take_while(|&at| at < spec.first + spec.squares_per_arm).count() as f32 / 2.0,
        f32::from(rules.safe_squares == SafeSquares::Globes),
        f32::from(rules.star_jumps != StarJumps::Off),
        f32::from(rules.home_jumping),
        f32::from(rules.home_entry == HomeEntry::Bounce),
        f32::from(rules.home_entry == HomeEntry::Ladder),
        f32::from(rules.capture_roll) + f32::from(rules.capture_steps) / 10.0,
        f32::from(rules.finish_roll) + f32::from(rules.finish_steps) / 10.0,
        f32::from(rules.no_spare_numbers),
        f32::from(rules.teams),
        f32::from(rules.cowries),
        f32::from(rules.entry_doubles),
        f32::from(rules.must_enter),
        f32::from(rules.must_capture),
        f32::from(rules.barriers),
        f32::from(rules.capture_first),
        f32::from(rules.tokens - rules.goal()) / 2.0,
        f32::from(rules.third_six == ThirdSix::Finish),
        f32::from(rules.third_six == ThirdSix::SendBack),
        f32::from(rules.safe_squares == SafeSquares::Castles),
        f32::from(spec.first > 1),
        f32::from(rules.third_six == ThirdSix::Play),
        f32::from(rules.land_on_block == LandOnBlock::Forbidden),
        f32::from(rules.goal() <= 2),
        f32::from(rules.six_is_seven),
        f32::from(rules.pair_moves == PairMoves::None),
        f32::from(rules.roll_first),
    ])
}
