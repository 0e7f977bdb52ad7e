//! What the accessors answer in play.

use ludo_server::engine::{Board, Choice, DropReason, Phase, Position, Rules};
use serde_json::json;

use super::signatures::{captures, path, play_with};

#[test]
fn a_capture_and_its_bonus_move_read_as_released() {
    let rules = Rules::from_json(&json!({"tokens": 2, "capture_steps": 10})).unwrap();
    assert_eq!((rules.board(), rules.dice(), rules.tokens()), (Board::Cross, 1, 2));
    let mut position = Position::from_tokens(&rules, &[vec![7, 0], vec![0, 36]], 0).unwrap();

    assert_eq!(position.roll(&rules, &[3]).unwrap().dropped, None);
    assert_eq!((position.players(), position.phase(), position.dice()), (2, Phase::Move, &[3][..]));
    let moves = position.legal_moves(&rules);
    let choices: Vec<_> = (&moves).into_iter().map(Choice::from).collect();
    assert_eq!(choices, [Choice { token: 0, die: Some(3), backward: false, pair: false }]);

    let (played, _) = position.play(&rules, choices[0]).unwrap();
    assert_eq!(played, moves[0]);
    assert_eq!((played.token(), played.die(), played.from(), played.to()), (0, 3, 7, 10));
    assert_eq!((played.backward(), played.pair(), played.partner()), (false, false, None));
    assert!(path(&played).eq([8, 9, 10]) && captures(&played).eq([(1, 1)]));
    assert_eq!(position.bonus(), [10]);

    play_with(&mut position, &rules, |moves| &moves[0]).unwrap();
    assert_eq!([position.tokens(0), position.tokens(1), position.tokens(2)], [&[20, 0][..], &[0, 0], &[]]);
    assert_eq!((position.turn(), position.place(0)), (Some(1), None));
}

#[test]
fn dropped_dice_and_places_read_as_released() {
    let rules = Rules::default();
    let mut position = Position::start(&rules, 2, 1).unwrap();
    let dropped = position.roll(&rules, &[4]).unwrap().dropped.unwrap();
    assert_eq!((dropped.dice(), dropped.reason()), (&[4][..], DropReason::NoMove));

    position.resign(&rules, 0).unwrap();
    assert_eq!((position.phase(), position.turn()), (Phase::Over, None));
    assert_eq!([0, 1, 2].map(|seat| position.place(seat)), [Some(2), Some(1), None]);
}
