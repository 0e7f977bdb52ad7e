//! Which codec a database's logs are packed with, and packing the stored ones anew.

use diesel::QueryableByName;
use diesel::sql_types::{self, Binary, Nullable};
use uuid::Uuid;

use super::packing::{self, Codec};
use crate::store::postgres::{Count, Statement};
use crate::store::{Store, StoreError};

const PAGE: i64 = 200;

pub(in crate::store) const ALLOW_COMPACT_LOGS: &str = "INSERT INTO compact_logs DEFAULT VALUES ON CONFLICT DO NOTHING";

/// Holds for a write with the codec that is bound here as a flag: true for `Compact`. The lock keeps such a write from
/// landing after that codec has been turned off.
pub(super) const CODEC_IS_ALLOWED: &str = "(NOT ? OR EXISTS (SELECT FROM compact_logs FOR KEY SHARE))";

#[derive(QueryableByName)]
struct PackedLog {
    #[diesel(sql_type = sql_types::Uuid)]
    match_id: Uuid,
    /// None if it is packed as wanted.
    #[diesel(sql_type = Nullable<Binary>)]
    entries: Option<Vec<u8>>,
}

/// How far a walk over all packed logs has come.
#[derive(Default)]
pub(crate) struct Repacked {
    reached: Uuid,
    pub seen: u64,
    pub rewritten: u64,
    pub bytes_before: usize,
    pub bytes_after: usize,
    /// Those that stay gzipped, since the compact form would not give them back exactly.
    pub unfit: u64,
    /// Left as they are.
    pub unreadable: Vec<(Uuid, StoreError)>,
}

impl Store {
    pub async fn log_codec(&self) -> Result<Codec, StoreError> {
        let allowed: Count = self.pool.row(Statement::new("SELECT count(*) FROM compact_logs")).await?;
        Ok(if allowed.count > 0 { Codec::Compact } else { Codec::Gzip })
    }

    /// For the matches that end from now on, at every server of this release.
    pub async fn set_log_codec(&self, codec: Codec) -> Result<(), StoreError> {
        let sql = if codec == Codec::Compact { ALLOW_COMPACT_LOGS } else { "DELETE FROM compact_logs" };
        self.pool.execute(Statement::new(sql)).await.map(drop)
    }

    pub async fn count_packed_logs(&self) -> Result<u64, StoreError> {
        Ok(self.pool.row::<Count>(Statement::new("SELECT count(*) FROM packed_logs")).await?.count.unsigned_abs())
    }

    /// Repacks the next few logs in one short write, which holds up no reader. False once there are no more.
    pub async fn repack_next(&self, codec: Codec, so_far: &mut Repacked) -> Result<bool, StoreError> {
        let select = Statement::new(
            "SELECT match_id, CASE WHEN substring(entries FOR 1) <> ? THEN entries END AS entries \
             FROM packed_logs WHERE match_id > ? ORDER BY match_id LIMIT ?",
        );
        let page: Vec<PackedLog> =
            self.pool.rows(select.bind(vec![codec.tag()]).bind(so_far.reached).bind(PAGE)).await?;
        let mut anew = Vec::new();
        for PackedLog { match_id, entries } in &page {
            (so_far.reached, so_far.seen) = (*match_id, so_far.seen + 1);
            let Some(before) = entries else { continue };
            match packing::lines_of(before).and_then(|lines| packing::pack(&lines, codec)) {
                Ok(after) if after.first() == Some(&codec.tag()) => {
                    so_far.bytes_before += before.len();
                    so_far.bytes_after += after.len();
                    anew.push((*match_id, after));
                }
                Ok(_) => so_far.unfit += 1,
                Err(error) => so_far.unreadable.push((*match_id, error)),
            }
        }
        let update = Statement::from_template(
            "UPDATE packed_logs p SET entries = anew.entries FROM unnest(?, ?) anew (match_id, entries) \
             WHERE p.match_id = anew.match_id AND {allowed}",
            &[("{allowed}", CODEC_IS_ALLOWED)],
        );
        let update = update.bind_each(&anew, |(id, _)| *id).bind_each(&anew, |(_, after)| after.as_slice());
        so_far.rewritten += self.pool.execute(update.bind(codec == Codec::Compact)).await? as u64;
        Ok(!page.is_empty())
    }
}
