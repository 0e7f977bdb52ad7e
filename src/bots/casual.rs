//! The `casual` bot: one move ahead, scored in squares gained and squares at risk.

use super::search::distinct;
use crate::engine::{Move, Position, Rules, values::LandOnBlock};

/// What being out of the yard is worth.
const ENTERED: f32 = 15.0;
/// What being past the gate, out of everyone's reach, is worth.
const OUT_OF_REACH: f32 = 10.0;
const HOME: f32 = 3.0;
/// Of two equal moves, prefer that of the token further on.
const FRONT_RUNNER: f32 = 0.002;

pub(super) fn choose(rules: &Rules, position: &Position, moves: &[Move]) -> Option<Move> {
    let seat = position.turn()?;
    let scored = distinct(moves).map(|mv| {
        let captured: f32 =
            mv.captures().map(|(seat, token)| worth(rules, position.tokens(seat)[usize::from(token)])).sum();
        let mut after = position.clone();
        after.play_legal(rules, mv);
        let kept = after.tokens(seat).iter().map(|&at| worth(rules, at) * (1.0 - risk(rules, &after, seat, at)));
        (mv, captured + kept.sum::<f32>())
    });
    scored.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(&mv, _)| mv)
}

fn worth(rules: &Rules, at: u8) -> f32 {
    let milestones = [(at > 0, ENTERED), (at > rules.board.gate(), OUT_OF_REACH), (rules.board.is_home(at), HOME)];
    let squares = f32::from(at);
    squares + FRONT_RUNNER * squares * squares + milestones.iter().filter(|m| m.0).map(|m| m.1).sum::<f32>()
}

/// The chance that some opponent's next roll lands on the token of `seat` at `at`.
fn risk(rules: &Rules, position: &Position, seat: u8, at: u8) -> f32 {
    let (board, players) = (rules.board, position.players());
    let company = position.tokens(seat).iter().filter(|&&other| other == at).count();
    let in_block = company > 1 && rules.land_on_block != LandOnBlock::Captures;
    if !board.on_track(at) || rules.is_safe(at) || in_block {
        return 0.0;
    }
    let mut threats = 0;
    for rival in position.playing().filter(|&rival| rival != seat) {
        let target = board.shift(at, board.seat_lead(seat, rival, players));
        let reaches =
            |from: u8| board.on_track(from) && from.abs_diff(target) <= 6 && (from < target || rules.backward);
        if target <= board.gate() {
            let tokens = position.tokens(rival);
            threats += tokens.iter().filter(|&&from| reaches(from)).count();
            threats += usize::from(target == 1 && tokens.contains(&0));
        }
    }
    1.0 - (0..threats * usize::from(rules.dice)).fold(1.0, |missed, _| missed * 5.0 / 6.0)
}
