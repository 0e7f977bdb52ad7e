//! Finding a player by name. The keys of a name come from Unicode's tables, so the stored ones may be out of date. A
//! name as it is stored therefore always finds its player, whatever the keys say.

use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use crate::game::PlayerId;
use crate::store::schema::players;
use crate::store::{Store, StoreError};

/// Two names are the same name if `text`, `spelling` or `shape` is equal. A name is not looked up by its shape.
#[derive(Clone, Debug)]
pub(crate) struct NameKeys {
    /// Before it was tidied, which another version of Unicode may have done differently.
    pub typed: String,
    pub text: String,
    pub spelling: String,
    pub shape: String,
}

/// The players whom a name may mean, best first: the exact text, and then the oldest. There is more than one only where
/// a name was registered again while its stored keys were out of date.
#[diesel::dsl::auto_type]
pub(super) fn named<'a>(keys: &'a NameKeys) -> _ {
    let typed: &'a str = &keys.typed;
    let text: &'a str = &keys.text;
    let spelling: &'a str = &keys.spelling;
    players::table
        .filter(players::name.eq(typed).or(players::name.eq(text)).or(players::name_key.eq(spelling)))
        .order((players::name.ne(typed), players::name.ne(text), players::created_at, players::id))
}

impl Store {
    /// Replaces a stale `spelling` key, unless another player has the new one. False if nothing changed.
    pub async fn renew_spelling(&self, player: PlayerId, name: &str, key: &str) -> Result<bool, StoreError> {
        let update = diesel::update(still_named(player, name)).set(players::name_key.eq(key));
        renewed(self.pool.run(async |db| update.execute(db).await).await)
    }

    /// The same for the `shape` key.
    pub async fn renew_shape(&self, player: PlayerId, name: &str, key: &str) -> Result<bool, StoreError> {
        let update = diesel::update(still_named(player, name)).set(players::shape_key.eq(key));
        renewed(self.pool.run(async |db| update.execute(db).await).await)
    }
}

#[diesel::dsl::auto_type]
fn still_named<'a>(player: PlayerId, name: &'a str) -> _ {
    let id: uuid::Uuid = player.0;
    players::table.filter(players::id.eq(id).and(players::name.eq(name)))
}

fn renewed(updated: Result<usize, StoreError>) -> Result<bool, StoreError> {
    match updated {
        Err(StoreError::Duplicate) => Ok(false),
        updated => Ok(updated? == 1),
    }
}
