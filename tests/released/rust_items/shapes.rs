//! Fields and variants, with their words, numbers and serde forms.

use std::fmt::Debug;

use ludo_server::engine::{Board, Choice, DropReason, Dropped, Outcome, Phase, Preset, Rules};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[track_caller]
fn assert_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, form: Value) {
    assert_eq!(json!(value), form);
    assert_eq!(serde_json::from_value::<T>(form).unwrap(), value);
}

#[test]
fn a_choice_has_four_fields_and_no_more() {
    let Choice { token, die, backward, pair } = Choice::default();
    let fields: (u8, Option<u8>, bool, bool) = (token, die, backward, pair);
    assert_eq!(fields, (0, None, false, false));
    let choice = Choice { token: 2, die: Some(4), backward: true, pair: true };
    assert_eq!(choice.to_string(), "moving token 2 backward as a pair by 4");
}

#[test]
fn an_outcome_shows_its_dropped_dice() {
    let mut outcome = Outcome::default();
    let dropped: Option<Dropped> = outcome.dropped.take();
    assert_eq!(dropped, None);
}

#[test]
fn there_are_three_phases_and_no_more() {
    for (number, phase) in [Phase::Roll, Phase::Move, Phase::Over].into_iter().enumerate() {
        let word = match phase {
            Phase::Roll => "roll",
            Phase::Move => "move",
            Phase::Over => "over",
        };
        assert_form(phase, json!(word));
        assert_eq!(phase as usize, number);
    }
}

#[test]
fn reasons_to_drop_dice_keep_their_words() {
    assert_form(DropReason::NoMove, json!("no_move"));
    assert_form(DropReason::ThirdSix, json!("third_six"));
    assert_eq!([DropReason::NoMove as u8, DropReason::ThirdSix as u8], [0, 1]);
}

#[test]
fn boards_keep_their_order_words_and_measures() {
    let boards = [
        (Board::Cross, "cross", [4, 52, 51, 57]),
        (Board::CrossSix, "cross_six", [6, 78, 77, 83]),
        (Board::Slots, "slots", [4, 40, 40, 44]),
        (Board::SlotsSix, "slots_six", [6, 48, 48, 52]),
    ];
    for (number, (board, word, measures)) in boards.into_iter().enumerate() {
        assert_eq!((Board::ALL[number], board as usize, board.name()), (board, number, word));
        assert_eq!([board.arms(), board.track(), board.gate(), board.last()], measures);
        assert_form(board, json!(word));
    }
    assert_eq!([0, 1, 2, 3, 4, 5].map(Board::color), ["red", "green", "yellow", "blue", "purple", "orange"]);
    assert_eq!([0, 1, 2, 3].map(|seat| Board::CrossSix.arm_of(seat, 4)), [0, 1, 3, 4]);
}

#[test]
fn presets_keep_their_order_words_and_rules() {
    let presets = [
        (Preset::Classic, "classic"),
        (Preset::Strict, "strict"),
        (Preset::Modern, "modern"),
        (Preset::Quick, "quick"),
        (Preset::India, "india"),
        (Preset::Pakistan, "pakistan"),
        (Preset::Denmark, "denmark"),
        (Preset::Vietnam, "vietnam"),
        (Preset::Mensch, "mensch"),
        (Preset::MenschSix, "mensch_six"),
    ];
    let released: Value = serde_json::from_str(include_str!("../../golden/format-1/presets.json")).unwrap();
    for (number, (preset, word)) in presets.into_iter().enumerate() {
        assert_eq!((Preset::ALL[number], preset as usize, preset.name()), (preset, number, word));
        assert_eq!(Rules::from_json(&json!(word)), Ok(preset.rules()));

        let (then, now) = (&released["items"][number]["rules"], json!(preset.rules()));
        assert_eq!(serde_json::from_value::<Rules>(then.clone()).unwrap(), preset.rules());
        for (option, value) in then.as_object().unwrap() {
            assert_eq!(&now[option], value, "{word}: {option}");
        }
    }
    assert_eq!((Preset::default(), Rules::default()), (Preset::Classic, Preset::Classic.rules()));
}
