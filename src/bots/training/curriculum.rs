//! The matches that training plays.

use std::iter::repeat_with;

use rand::{Rng, RngExt};

use crate::{
    bots::network::Family,
    engine::{Position, Preset, Rules},
};

/// Some house rules hardly ever end.
const MOST_ROLLS: u16 = 2500;

/// Rules of `family` that need no more than `version`, and a start. `None` if there are no such rules.
pub(super) fn draw_match(family: Family, version: u32, rng: &mut impl Rng) -> Option<(Rules, Position)> {
    let mut presets = Preset::all().iter().filter(|preset| preset.rules().version() <= version);
    presets.find(|preset| Family::of(&preset.rules()) == family)?;
    let drawn = || {
        let rules = Some(draw_rules(version, rng)).filter(|rules| Family::of(rules) == family)?;
        Some((rules, draw_table(&rules, rng)?)).filter(|_| rules.version() <= version)
    };
    repeat_with(drawn).flatten().next()
}

/// Mostly presets as they are; otherwise house rules, from a few changes to many.
fn draw_rules(version: u32, rng: &mut impl Rng) -> Rules {
    let mut rules = draw_preset(rng).rules();
    match rng.random_range(0..100u32) {
        0..8 => rules.teams = true,
        8..20 => rules.tokens = 2,
        20..22 => rules.tokens = 3,
        _ => {}
    }
    let changes = [0, 0, 0, 0, 0, 0, 0, 3, 8, 30][rng.random_range(0..10u32) as usize];
    rules = (0..changes).fold(rules, |rules, _| rules.with_random_option_in(version, |n| rng.random_range(0..n)));
    rules.roll_limit = if rng.random_bool(0.04) { rng.random_range(20..300) } else { MOST_ROLLS };
    rules
}

/// Above all the most played of each family.
fn draw_preset(rng: &mut impl Rng) -> Preset {
    match rng.random_range(0..28u32) as usize {
        0..5 => Preset::Classic,
        5..9 => Preset::Modern,
        9 => Preset::Quick,
        10..12 => Preset::Pakistan,
        _ => Preset::all()[rng.random_range(0..Preset::all().len() as u32) as usize],
    }
}

/// Mostly two players, whose matches are the cheapest to learn from.
fn draw_table(rules: &Rules, rng: &mut impl Rng) -> Option<Position> {
    let wanted = if rng.random_bool(0.68) { 2 } else { rng.random_range(3..=rules.board.arms() + 1) };
    let players = rules.player_counts().find(|&players| players >= wanted.min(rules.board.arms()))?;
    let mut start = Position::start(rules, players, rng.random_range(0..players)).ok()?;
    // Those who play on for a lower place may sit side by side, as the players of a smaller table do not.
    while !rules.teams && start.playing().count() > 2 && rng.random_bool(0.15) {
        let seat = start.playing().nth(rng.random_range(0..start.playing().count() as u32) as usize)?;
        start.resign(rules, seat).ok()?;
    }
    Some(start)
}
