//! Checking a database: each match against its log, and each player's record against their matches.

use std::collections::HashMap;

use crate::game::{Happening, Log, Match, PlayerId, Rating, Status, Totals};
use crate::replay::Verifier;
use crate::store::{Evidence, Record};

#[derive(Default)]
pub(crate) struct Audit {
    /// What the settled matches seen so far add up to: totals, and the number of rated matches.
    earned: HashMap<PlayerId, (Totals, i64)>,
}

impl Audit {
    pub fn check_match(&mut self, evidence: Evidence) -> Result<(), String> {
        let (game, log, settled) = evidence.open()?;
        if settled && game.state.status == Status::Finished {
            for (seat, player) in (0..).zip(&game.state.seats).filter_map(|(index, seat)| Some((index, seat.player()?)))
            {
                let (totals, rated_matches) = self.earned.entry(player).or_default();
                totals.add(&log, seat);
                *rated_matches += i64::from(game.rated);
            }
        }
        check_row_against_log(&game, &log)
    }

    /// Call after every match has been checked.
    pub fn check_record(&mut self, record: &Record) -> Result<(), String> {
        let (totals, rated_matches) = self.earned.remove(&record.player.id).unwrap_or_default();
        if record.rated_matches != rated_matches {
            return Err(format!("rated {} times, for {rated_matches} rated matches", record.rated_matches));
        }
        if rated_matches == 0 && record.rating != Rating::NEWCOMER {
            return Err("the rating has changed with no rated match".into());
        }
        if record.totals != totals {
            return Err(format!("the record has {:?}, but the matches add up to {totals:?}", record.totals));
        }
        Ok(())
    }
}

fn check_row_against_log(game: &Match, log: &Log) -> Result<(), String> {
    let state = &game.state;
    let mut verifier = Verifier::new(*game.rules(), state.seats.len() as u8, game.dice());
    let mut taken = vec![false; state.seats.len()];
    let mut status = Status::Waiting;
    for (seq, event) in log.events() {
        verifier.check(seq, &event.into())?;
        match event.what {
            Happening::Created => taken[0] = true,
            Happening::Joined(seat) => taken[usize::from(seat)] = true,
            Happening::Left(seat) => taken[usize::from(seat)] = false,
            Happening::Started(..) => status = Status::Playing,
            Happening::Finished(_) => status = Status::Finished,
            Happening::Cancelled(_) => status = Status::Cancelled,
            _ => {}
        }
    }
    if verifier.seen != state.version || verifier.is_cut_short() {
        return Err(format!("the row is at version {}, but the log stops at event {}", state.version, verifier.seen));
    }
    let differences = [
        (status != state.status, "status"),
        (verifier.table != state.table, "position"),
        (!state.seats.iter().map(|seat| seat.is_taken()).eq(taken), "seating"),
    ];
    match differences.into_iter().find(|&(differs, _)| differs) {
        Some((_, what)) => Err(format!("the row's {what} differs from the log's")),
        None => Ok(()),
    }
}
