//! The read of a command: a match with its players' names, the caller's session and the time, in one round trip.

use diesel::QueryableByName;
use diesel::sql_types::{BigInt, Bool};

use super::{Loaded, MatchRow, select_matches};
use crate::game::{Caller, MatchId};
use crate::store::postgres::Pool;
use crate::store::{Store, StoreError};

pub(crate) struct Lookup {
    pub found: Option<Loaded>,
    pub signed_in: bool,
}

#[derive(QueryableByName)]
pub(in crate::store) struct LookupRow {
    #[diesel(sql_type = BigInt)]
    index: i64,
    #[diesel(embed)]
    found: MatchRow,
    #[diesel(sql_type = Bool)]
    signed_in: bool,
}

impl Store {
    pub async fn look_up(&self, id: MatchId, caller: Option<Caller>) -> Result<Lookup, StoreError> {
        Ok(match (self.lookups.submit((id, caller)).await?, caller) {
            (Some(row), _) => Lookup { found: Some(row.found.decode()?), signed_in: row.signed_in },
            (None, Some(caller)) => Lookup { found: None, signed_in: self.signed_in_player(caller).await?.is_some() },
            (None, None) => Lookup { found: None, signed_in: false },
        })
    }
}

pub(in crate::store) async fn look_up_all(
    pool: Pool,
    asked: Vec<(MatchId, Option<Caller>)>,
) -> Result<Vec<(usize, LookupRow)>, StoreError> {
    let select = select_matches("array_remove(m.people, asked.player) || asked.player")
        .sql(
            ", asked.number - 1 AS index, \
             (SELECT true FROM sessions WHERE id = asked.session) IS NOT NULL AS signed_in \
             FROM clock, unnest((SELECT ?::uuid[]), (SELECT ?::uuid[]), (SELECT ?::uuid[])) \
                 WITH ORDINALITY asked (id, player, session, number), \
             LATERAL (SELECT * FROM matches WHERE id = asked.id LIMIT 1) m",
        )
        .bind_each(&asked, |(id, _)| id.0)
        .bind_each(&asked, |(_, caller)| caller.map(|caller| caller.player.0))
        .bind_each(&asked, |(_, caller)| caller.map(|caller| caller.session.0));
    Ok(pool.rows::<LookupRow>(select).await?.into_iter().map(|row| (row.index as usize, row)).collect())
}
