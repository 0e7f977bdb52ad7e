//! The signs on the track, and the rules that put them there.

use super::layout::{Condition, Mark, MarkKind};
use crate::engine::Board;

const fn safe_squares(values: &'static [&'static str]) -> Condition {
    Condition { option: "safe_squares", values }
}

const GLOBES: Condition = safe_squares(&["globes", "globes_shared"]);
const JUMPS: Condition = Condition { option: "star_jumps", values: &["next", "next_or_finish"] };

/// By position. They repeat on every arm of a cross board.
const CROSS_MARKS: [(u8, MarkKind, Condition); 6] = [
    (1, MarkKind::SafeStar, safe_squares(&["stars_and_starts"])),
    (1, MarkKind::Globe, GLOBES),
    (5, MarkKind::JumpStar, JUMPS),
    (9, MarkKind::SafeStar, safe_squares(&["stars", "stars_and_starts"])),
    (9, MarkKind::Globe, GLOBES),
    (12, MarkKind::JumpStar, JUMPS),
];

pub(super) fn all(board: Board) -> Vec<Mark> {
    let optional: &[_] = if matches!(board, Board::Cross | Board::CrossSix) { &CROSS_MARKS } else { &[] };
    let mut marks = Vec::new();
    for arm in 0..board.arms() {
        let start = arm * (board.track() / board.arms());
        marks.push(Mark { kind: MarkKind::Start, square: start, arm, when: None });
        for &(position, kind, when) in optional {
            marks.push(Mark { kind, square: start + position - 1, arm, when: Some(when) });
        }
    }
    marks
}

impl Mark {
    /// `rules` are resolved, as a match shows them, so that this is the very test that a client makes.
    pub(super) fn applies(&self, rules: &serde_json::Value) -> bool {
        self.when.is_none_or(|when| rules[when.option].as_str().is_some_and(|value| when.values.contains(&value)))
    }
}
