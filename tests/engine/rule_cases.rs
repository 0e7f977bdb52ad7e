//! Each case of `rule-cases.json`, as a test of the same name.

use ludo_server::engine::{Choice, Position, Rules};
use serde_json::{Value, json};

use crate::table::Table;

fn all_cases() -> Vec<Value> {
    let file: Value = serde_json::from_str(include_str!("rule-cases.json")).unwrap();
    file["cases"].as_array().unwrap().clone()
}

fn test_name(case: &Value) -> String {
    let name = case["name"].as_str().unwrap().to_lowercase();
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

fn read<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn act(rules: &Rules, position: &mut Position, action: &Value) {
    if let Some(dice) = action.get("roll") {
        position.roll(rules, &read::<Vec<u8>>(dice)).unwrap();
    } else if let Some(named) = action.get("move") {
        let (backward, pair) = (named["backward"] == true, named["pair"] == true);
        position
            .play(rules, Choice { token: read(&named["token"]), die: read(&named["die"]), backward, pair })
            .unwrap();
    } else {
        position.resign(rules, read(&action["resign"])).unwrap();
    }
}

fn check(name: &str) {
    let case = all_cases().into_iter().find(|case| test_name(case) == name).expect("no case has this name");
    let rules = Rules::from_json(&case["rules"]).unwrap();
    let tokens: Vec<Vec<u8>> = read(&case["position"]["tokens"]);
    let mut position = Position::from_tokens(&rules, &tokens, read(&case["position"]["turn"])).unwrap();
    for action in case["actions"].as_array().unwrap() {
        act(&rules, &mut position, action);
    }

    let seats = 0..position.players();
    let found = json!({
        "tokens": seats.clone().map(|seat| position.tokens(seat)).collect::<Vec<_>>(),
        "places": seats.map(|seat| position.place(seat)).collect::<Vec<_>>(),
        "turn": position.turn(),
        "phase": position.phase(),
        "moves": Table { rules, position: position.clone() }.moves(),
    });
    for (field, mut expected) in case["expect"].as_object().unwrap().clone() {
        if field == "moves" {
            expected.as_array_mut().unwrap().sort_by_key(ToString::to_string);
        }
        assert_eq!(found[&field], expected, "{field}");
    }
}

macro_rules! cases {
    ($($name:ident)+) => {
        $(#[test] fn $name() { check(stringify!($name)) })+

        #[test]
        fn every_case_in_the_file_is_listed() {
            assert_eq!(all_cases().iter().map(test_name).collect::<Vec<_>>(), [$(stringify!($name)),+]);
        }
    };
}

cases! {
    only_a_six_enters
    a_six_enters_and_earns_a_roll
    a_six_may_enter_or_advance
    the_third_six_is_not_played
    a_six_with_no_move_still_earns_a_roll
    landing_on_a_lone_opponent_captures_it
    a_lone_opponent_may_be_passed
    entering_captures_on_the_start_square
    a_block_repels_a_lone_token
    a_block_may_not_be_passed
    a_block_on_the_start_square_bars_entry
    your_own_block_does_not_stop_you
    a_pair_captures_a_block
    a_pair_stays_on_the_track
    the_home_column_is_out_of_reach
    no_jumping_in_the_home_column
    overshooting_passes_the_turn
    the_exact_roll_wins
    the_others_play_on_for_places
    a_placed_seat_is_skipped
    without_play_on_the_rest_are_ranked_by_progress
    a_resigning_seat_comes_last_and_leaves_the_board
    a_resigned_block_stops_blocking
    the_roll_limit_ends_the_match
    strict_no_bonus_roll_while_the_yard_holds_a_token
    india_1_enters_and_6_moves_on
    india_a_double_six_earns_a_roll
    lucky_dice_any_one_six_is_enough
    india_a_star_is_shared
    india_two_on_a_star_are_no_block
    pakistan_each_die_goes_either_way
    pakistan_a_backward_move_captures
    pakistan_never_behind_the_start_nor_out_of_the_home_column
    fast_start_any_roll
    fast_start_is_only_for_an_idle_seat
    fast_start_one_or_six
    three_tries_still_my_roll_after_two
    three_tries_and_no_fourth
    step_back_takes_the_square_before
    step_back_may_capture
    step_back_with_nowhere_to_go
    a_6_passes_a_block
    a_1_hops_a_block
    a_single_takes_a_block
    a_pair_moves_half_an_even_die
    and_not_an_odd_one
    a_triple_is_weak
    roll_first_gathers_the_numbers
    roll_first_loses_all_to_a_third_six
    without_use_all_dice_a_die_may_be_wasted
    use_all_dice_keeps_both_dice_playable
    no_capture_with_a_number_to_spare
    unless_another_token_can_use_it
    a_finish_by_a_bonus_face_is_exempt
    a_capture_earns_a_roll
    owed_rolls_do_not_add_up
    a_finish_earns_steps
    bonus_steps_stop_at_a_block
    or_pass_it
    denmark_a_star_jumps_to_the_next
    denmark_the_jump_captures_only_where_it_ends
    denmark_the_last_star_finishes
    denmark_a_held_globe_sends_the_mover_back
    a_shared_globe_keeps_both
    denmark_entering_captures_on_the_globe
    denmark_overshooting_bounces
    vietnam_a_1_enters_and_earns_a_roll
    vietnam_stop_on_the_gate
    vietnam_climb_with_a_1_then_a_2
    vietnam_and_with_no_other_number
    mensch_clear_the_start_square_first
    mensch_a_six_must_enter
    mensch_a_slot_holds_one_token
    mensch_four_full_slots_win
    mensch_six_arms_are_eight_apart
    modern_a_start_square_is_shared
    modern_a_block_is_passed_not_landed_on
}
