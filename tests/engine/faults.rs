//! Faults that players report of other Ludo servers.

use ludo_server::engine::{ActionError, Choice, DropReason, Phase};
use serde_json::json;

use crate::table::Table;

#[test]
fn the_game_does_not_hang_when_the_last_token_would_overshoot() {
    for (rules, own) in [("classic", [56, 57, 57, 57]), ("vietnam", [56, 57, 57, 57]), ("mensch", [40, 42, 43, 44])] {
        for die in 2..=5 {
            let mut table = Table::new(json!(rules), &[&own, &[5]]);
            let dropped = table.roll(&[die]).dropped.unwrap();
            assert_eq!((dropped.dice(), dropped.reason()), (&[die][..], DropReason::NoMove));
            assert_eq!(table.waiting_for(), (Some(1), Phase::Roll), "{rules} {die}");
        }
    }
}

#[test]
fn nor_when_only_the_second_die_would_overshoot() {
    let mut table = Table::new(json!("india"), &[&[52, 57, 57, 57], &[5]]);
    table.roll(&[4, 3]);
    assert_eq!(table.play(0, 4).1.dropped.unwrap().dice(), [3]);
    assert_eq!(table.waiting_for(), (Some(1), Phase::Roll));
}

#[test]
fn a_player_cannot_roll_again_before_moving() {
    for die in [3, 6] {
        let mut table = Table::new(json!({}), &[&[10], &[5]]);
        table.roll(&[die]);
        let before = table.position.clone();
        assert_eq!(table.position.roll(&table.rules, &[5]), Err(ActionError::WrongPhase { phase: Phase::Move }));
        assert_eq!(table.position, before);
    }
}

#[test]
fn a_player_cannot_move_twice_on_one_roll() {
    let mut table = Table::new(json!({}), &[&[10], &[5]]);
    table.roll(&[6]);
    table.play(0, 6);
    assert_eq!(
        table.position.play(&table.rules, Choice::default()),
        Err(ActionError::WrongPhase { phase: Phase::Roll })
    );
}

#[test]
fn a_token_in_the_home_column_or_a_slot_is_never_captured() {
    for (rules, last, sheltered) in [("classic", 57, 52..=57), ("denmark", 57, 52..=57), ("mensch", 44, 41..=44)] {
        for (from, at) in (0..last).flat_map(|from| sheltered.clone().map(move |at| (from, at))) {
            for die in 1..=6 {
                let mut table = Table::new(json!(rules), &[&[from], &[at]]);
                table.roll(&[die]);
                let moves = table.position.legal_moves(&table.rules);
                assert!(moves.iter().all(|mv| mv.captures().count() == 0), "{rules}: {from} by {die} takes {at}");
            }
        }
    }
}

#[test]
fn a_token_on_a_safe_square_is_never_captured_from_the_track() {
    let kinds: [(_, &[u8]); 4] = [
        ("stars", &[9, 22, 35, 48]),
        ("stars_and_starts", &[1, 9, 14, 22, 35, 40, 48]),
        ("globes", &[1, 9, 14, 22, 35, 40, 48]),
        ("globes_shared", &[1, 9, 14, 22, 35, 40, 48]),
    ];
    for (safe_squares, positions) in kinds {
        for &at in positions {
            let target = (at + 26) % 52;
            let rules = json!({"safe_squares": safe_squares, "backward": true});
            let mut table = Table::new(rules, &[&[target - 2, target - 2, target + 2], &[at]]);
            table.roll(&[2]);
            let moves = table.position.legal_moves(&table.rules);
            let landing: Vec<_> = moves.iter().filter(|mv| mv.path().last() == Some(target)).collect();
            assert_eq!(landing.len(), 5, "two alone, two as a pair and one backward");
            assert!(landing.iter().all(|mv| mv.captures().count() == 0), "{safe_squares} {at}");
        }
    }
}

#[test]
fn the_turn_never_goes_to_a_seat_that_has_finished() {
    let mut table = Table::new(json!("modern"), &[&[51, 57, 57, 57], &[], &[]]);
    table.roll(&[6]);
    table.play(0, 6);
    for seat in [1, 2, 1, 2] {
        assert_eq!(table.waiting_for(), (Some(seat), Phase::Roll));
        table.roll(&[3]);
    }
}

#[test]
fn the_turn_never_goes_to_a_seat_that_has_resigned() {
    let mut table = Table::new(json!({}), &[&[10], &[], &[], &[]]);
    table.resign(1);
    table.roll(&[6]);
    table.resign(0);
    assert!(table.position.dice().is_empty());
    for seat in [2, 3, 2, 3] {
        assert_eq!(table.waiting_for(), (Some(seat), Phase::Roll));
        table.roll(&[3]);
    }
    table.resign(2);
    assert_eq!(table.places(), [Some(3), Some(4), Some(2), Some(1)]);
}
