use std::time::{Duration, Instant};

use super::{Proof, Signs, Turn};
use crate::game::{MatchId, PlayerId};
use crate::store::Beat;

/// A server's signs, in steps of half a second.
struct Story {
    signs: Signs,
    now: Instant,
    turn: Turn,
}

impl Story {
    fn new() -> Self {
        Self { signs: Signs::default(), now: Instant::now(), turn: (MatchId::random(), PlayerId(uuid::Uuid::nil())) }
    }

    /// Lets time pass in which each check of the path ends so, or never ends. Gives the last beat.
    fn pass(&mut self, seconds: f64, path: Option<Result<(), &str>>) -> Beat {
        let steps = (0..(seconds * 2.0) as u32).map(|_| {
            self.now += Duration::from_millis(500);
            if let Some(result) = path {
                self.signs.note_try(Proof::Path, self.now, result.map_err(str::to_owned));
            }
            self.signs.note_try(Proof::Heartbeat, self.now, Ok(()));
            self.signs.next_beat(self.now)
        });
        steps.collect::<Vec<_>>().pop().unwrap()
    }

    fn refuse_a_move_after(&mut self, seconds: u64) {
        self.signs.note_move_refused(self.turn, self.now - Duration::from_secs(seconds), "refused".into(), self.now);
    }

    fn unready(&self) -> Option<&str> {
        self.signs.unready_because(self.now)
    }
}

const SOUND: Option<Result<(), &str>> = Some(Ok(()));
const FAILING: Option<Result<(), &str>> = Some(Err("no room"));
const SILENT: Option<Result<(), &str>> = None;

fn holding(seconds: f64) -> Beat {
    Beat::Holding(Duration::from_secs_f64(seconds))
}

#[test]
fn a_failed_check_holds_the_clocks_from_the_last_that_passed_until_a_little_after_the_next() {
    let mut story = Story::new();
    assert_eq!((story.pass(10.0, SOUND), story.unready()), (Beat::Serving, None));
    assert_eq!((story.pass(0.5, FAILING), story.unready()), (holding(0.5), Some("no room")));
    assert_eq!((story.pass(2.5, SOUND), story.unready()), (holding(3.0), None));
    assert_eq!(story.pass(0.5, SOUND), Beat::Serving);
}

#[test]
fn a_slow_check_keeps_deadlines_back_at_once_then_holds_the_clocks_and_last_fails_readiness() {
    let mut story = Story::new();
    story.pass(1.0, SOUND);
    assert_eq!(story.pass(2.0, SILENT), Beat::Serving);
    assert_eq!(story.signs.in_doubt_for(story.now), Duration::from_secs(2));
    assert_eq!((story.pass(3.0, SILENT), story.unready()), (holding(5.0), None));
    story.pass(0.5, SILENT);
    assert!(story.unready().is_some());
}

#[test]
fn one_refused_move_holds_the_clocks_from_when_it_was_sent_even_if_others_get_through() {
    let mut story = Story::new();
    story.pass(10.0, SOUND);
    story.refuse_a_move_after(4);
    assert_eq!(story.unready(), Some("refused"));
    story.signs.note_move_made((MatchId::random(), story.turn.1));
    assert_eq!((story.pass(0.5, SOUND), story.unready()), (holding(4.5), None));
    assert_eq!(story.pass(5.0, SOUND), Beat::Serving);
}

#[test]
fn a_server_is_ready_as_soon_as_the_fault_that_refused_a_move_has_ended() {
    let mut story = Story::new();
    story.pass(1.0, FAILING);
    story.refuse_a_move_after(0);
    story.pass(0.5, SOUND);
    assert_eq!(story.unready(), None);
}

#[test]
fn a_server_that_stays_broken_holds_the_others_clocks_only_while_players_come_to_it() {
    let mut story = Story::new();
    story.pass(1.0, SOUND);
    assert_eq!(story.pass(29.0, FAILING), holding(15.0));
    assert_eq!(story.pass(2.0, FAILING), Beat::Absent);
    story.refuse_a_move_after(0);
    assert_eq!(story.pass(0.5, FAILING), holding(15.0));
    assert_eq!(story.pass(3.0, FAILING), Beat::Absent);
}

#[test]
fn after_an_outage_clients_get_time_to_come_back() {
    let mut story = Story::new();
    story.signs.note_outage(story.now);
    assert_eq!((story.pass(2.5, SOUND), story.unready()), (holding(2.5), None));
    assert_eq!(story.pass(0.5, SOUND), Beat::Serving);
}

#[test]
fn one_match_that_keeps_failing_stops_the_others_clocks_for_half_a_minute_and_its_own_while_its_player_tries() {
    let mut story = Story::new();
    let beats = [(); 40].map(|()| {
        story.refuse_a_move_after(0);
        story.pass(1.0, SOUND)
    });
    assert!(beats[..30].iter().all(|&beat| beat != Beat::Serving) && beats[36..] == [Beat::Serving; 4]);
    assert_eq!(story.unready(), None);
    assert_eq!(story.signs.stuck.still_trying(story.now), [story.turn]);

    // A pause does not start the half minute anew.
    story.pass(60.0, SOUND);
    assert!(story.signs.stuck.still_trying(story.now).is_empty());
    story.refuse_a_move_after(0);
    assert_eq!(story.pass(0.5, SOUND), Beat::Serving);
    story.signs.note_move_made(story.turn);
    assert!(story.signs.stuck.still_trying(story.now).is_empty());
}
