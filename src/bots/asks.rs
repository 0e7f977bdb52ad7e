//! How much must be at stake for `routine` autoplay to ask its player.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::sides::{side_of, side_size};
use crate::engine::{MAX_TOKENS, Position, Rules, values::SafeSquares};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Asks {
    Few,
    #[default]
    Some,
    Many,
}

/// Steers towards a number of questions a match. With one fixed bar, that number would depend on the rules, the size of
/// the table and the luck of the match.
struct Quota {
    questions: f32,
    /// The bar of a player who is on course, as a multiple of that of `some`.
    on_course: f32,
    /// Each question that they are ahead multiplies the bar by this, and each that they are behind divides it.
    step: f32,
    lowest: f32,
    highest: f32,
}

/// `few` asks nothing that `some` would not. `many` leaves out a question of `some` only for a player far ahead.
const FEW: Quota = Quota { questions: 6.0, on_course: 1.4, step: 1.6, lowest: 1.0, highest: 8.0 };
const MANY: Quota = Quota { questions: 20.0, on_course: 0.4, step: 1.5, lowest: 0.005, highest: 2.0 };

impl Asks {
    pub fn name(self) -> &'static str {
        match self {
            Self::Few => "few",
            Self::Some => "some",
            Self::Many => "many",
        }
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// The least stake that the seat on turn is asked about, having `answered` so many questions.
    pub(super) fn bar(self, rules: &Rules, position: &Position, answered: u8) -> f32 {
        let quota = match self {
            Self::Few => FEW,
            Self::Some => return usual_bar(rules),
            Self::Many => MANY,
        };
        let ahead = f32::from(answered) - quota.questions * progress(rules, position);
        usual_bar(rules) * (quota.on_course * quota.step.powf(ahead)).clamp(quota.lowest, quota.highest)
    }
}

/// Set so that a player is asked about a dozen times a match. A second die doubles the choices. Safe squares make each
/// choice matter less; shells offset that by making some squares far riskier than others, and a shut gate by hanging
/// much on one capture.
fn usual_bar(rules: &Rules) -> f32 {
    match rules.safe_squares {
        _ if rules.dice == 2 => 0.043,
        _ if rules.cowries || rules.capture_first => 0.037,
        SafeSquares::None => 0.037,
        _ => 0.03,
    }
}

/// How much of the match is over for the side on turn, from 0 to 1. It ends when they are home, or their rivals are.
fn progress(rules: &Rules, position: &Position) -> f32 {
    let board = rules.board();
    let covered = |seat: u8| {
        let squares: f32 =
            side_of(rules, position, seat).map(|member| squares_towards_goal(rules, position, member)).sum();
        squares / (side_size(rules) as f32 * f32::from(rules.goal()) * f32::from(board.last()))
    };
    let is_rival = |&seat: &u8| side_of(rules, position, seat).all(|member| Some(member) != position.turn());
    let plays_on = rules.play_on && rules.goal() == rules.tokens();
    let decisive_rival =
        position.playing().filter(is_rival).map(covered).reduce(if plays_on { f32::min } else { f32::max });
    let rolled = f32::from(position.rolls()) / f32::from(rules.roll_limit);
    position.turn().map(covered).into_iter().chain(decisive_rival).fold(rolled, f32::max)
}

/// The squares covered by as many of a seat's leading tokens as it needs to win.
fn squares_towards_goal(rules: &Rules, position: &Position, seat: u8) -> f32 {
    let mut covered: ArrayVec<u8, MAX_TOKENS> =
        position.tokens(seat).iter().map(|&at| rules.board().progress(at)).collect();
    covered.sort_unstable();
    covered.iter().rev().take(rules.goal().into()).map(|&squares| f32::from(squares)).sum()
}
