//! What a player gives away, by the exact solution.

use anyhow::{Context, Result};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    bots::{offer_a_choice, throw_die},
    engine::{Move, Position},
    player::Player,
    solver::Solution,
    statistics::Mean,
};

/// The sum, over a match, of the exact chance between the best move and the one made. Its mean is how far the player's
/// share of wins against perfect play falls short of a half.
pub fn of(player: &mut dyn Player, solution: &Solution, matches: u32, seed: u64) -> Result<Mean> {
    let (rules, rng) = (&solution.rules, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut losses = Mean::default();
    for index in 0..matches {
        let (measured, mut lost) = ((index % 2) as u8, 0.0);
        let mut position = Position::start(rules, 2, 0)?;
        while let Some(seat) = position.turn() {
            let moves = position.legal_moves(rules);
            if moves.is_empty() {
                position.roll(rules, &[throw_die(rules, rng)])?;
                continue;
            }
            let valued = |mv: &Move| {
                let mut after = position.clone();
                after.play_legal(rules, mv);
                Ok((solution.chance(&after, seat)?, after))
            };
            let all = moves.iter().map(valued).collect::<Result<Vec<_>>>()?;
            let best = all.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).context("no move")?;
            position = if seat == measured && offer_a_choice(&moves) {
                let (chance, after) = valued(&player.choose(&position, &moves)?)?;
                lost += best.0 - chance;
                after
            } else {
                best.1
            };
        }
        losses.add(lost);
    }
    Ok(losses)
}
