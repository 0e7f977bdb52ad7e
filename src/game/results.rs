//! What a finished match adds to its players' records.

use std::collections::BTreeMap;

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::{Happening, Log, Match, PlayerId, Table};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub matches: i64,
    pub wins: i64,
    pub captures: i64,
    /// How often each face came up, opening rolls included.
    pub faces: [i64; 6],
}

impl Totals {
    /// Counts in what `seat` did in one match.
    pub fn add(&mut self, log: &Log, seat: u8) {
        for (_, event) in log.events() {
            match &event.what {
                Happening::OpeningRolled(actor, die) if *actor == seat => self.count(&[*die]),
                Happening::Rolled(actor, _, dice) if *actor == seat => self.count(dice),
                Happening::Moved(actor, _, played) if *actor == seat => self.captures += played.captures.len() as i64,
                Happening::Finished(places) => {
                    self.matches += 1;
                    self.wins += i64::from(places.get(usize::from(seat)) == Some(&1));
                }
                _ => {}
            }
        }
    }

    fn add_totals(&mut self, more: &Self) {
        self.matches += more.matches;
        self.wins += more.wins;
        self.captures += more.captures;
        self.faces.iter_mut().zip(more.faces).for_each(|(count, more)| *count += more);
    }

    fn count(&mut self, dice: &[u8]) {
        for (face, count) in (1..).zip(&mut self.faces) {
            *count += dice.iter().filter(|&&die| die == face).count() as i64;
        }
    }
}

/// A Weng-Lin rating, scaled so that a newcomer has 1500 ± 500.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    pub value: f64,
    pub deviation: f64,
}

impl Rating {
    /// The defaults of the `players` table.
    pub const NEWCOMER: Self = Self { value: 1500.0, deviation: 500.0 };
}

/// All that a player's finished matches add up to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Career {
    pub rating: Rating,
    pub rated_matches: i64,
    pub totals: Totals,
}

/// How a match went for its people. It is empty for a match that was cancelled.
pub(crate) struct Results {
    rated: bool,
    /// Each player, their place, and what they did.
    seats: Vec<(PlayerId, u8, Totals)>,
}

impl Results {
    pub fn of(game: &Match, log: &Log) -> Self {
        let places = game.state.table.as_ref().and_then(Table::places).unwrap_or_default();
        let seats = (0..).zip(&game.state.seats).zip(places).filter_map(|((index, seat), place)| {
            let mut totals = Totals::default();
            totals.add(log, index);
            Some((seat.player()?, place, totals))
        });
        Self { rated: game.rated, seats: seats.collect() }
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().map(|&(player, ..)| player)
    }

    pub fn apply(&self, careers: &mut BTreeMap<PlayerId, Career>) {
        let mut field = Vec::new();
        for (player, place, totals) in &self.seats {
            if let Some(career) = careers.get_mut(player) {
                career.totals.add_totals(totals);
                field.push((*player, (career.rating, *place)));
            }
        }
        if self.rated {
            let (players, field): (Vec<_>, Vec<_>) = field.into_iter().unzip();
            for (player, rating) in players.into_iter().zip(rate(&field)) {
                careers.entry(player).and_modify(|career| {
                    career.rating = rating;
                    career.rated_matches += 1;
                });
            }
        }
    }
}

/// Our points to one of the library's, whose newcomer has 25 ± 25/3.
const SCALE: f64 = 60.0;

/// The new ratings of players who took these places.
fn rate(field: &[(Rating, u8)]) -> Vec<Rating> {
    let unscaled =
        |rating: Rating| WengLinRating { rating: rating.value / SCALE, uncertainty: rating.deviation / SCALE };
    let teams: Vec<_> = field.iter().map(|&(rating, place)| ([unscaled(rating)], usize::from(place))).collect();
    let ranked: Vec<_> = teams.iter().map(|(team, place)| (&team[..], MultiTeamOutcome::new(*place))).collect();
    let rated = weng_lin_multi_team(&ranked, &WengLinConfig::new()).into_iter().flatten();
    rated.map(|new| Rating { value: new.rating * SCALE, deviation: new.uncertainty * SCALE }).collect()
}
