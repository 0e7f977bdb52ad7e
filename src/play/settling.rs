//! After the end of a match: its log is packed, and its results go into its players' careers, exactly once.

use futures_util::future::{join, join_all};
use futures_util::{StreamExt, stream};

use super::{PlayError, Referee};
use crate::game::{MatchId, Results};
use crate::lane::LaneError;
use crate::store::{Codec, Loaded, StoreError};

/// Logs that are in memory at once. A very long one takes megabytes.
const LOGS_AT_ONCE: usize = 4;

struct Settlement {
    id: MatchId,
    packed_log: Vec<u8>,
    results: Results,
}

impl Referee {
    /// Settles these matches in this order, and gives back those that failed. One that fails holds up no other.
    pub async fn settle(&self, ids: &[MatchId]) -> Vec<(MatchId, PlayError)> {
        if ids.is_empty() {
            return Vec::new();
        }
        let (codec, loaded) = join(self.store.log_codec(), join_all(ids.iter().map(|&id| self.load_any(id)))).await;
        // Gzip is never wrong.
        let codec = codec.unwrap_or(Codec::Gzip);
        let prepare = async |loaded: Result<_, _>| self.prepare(loaded?, codec).await;
        let prepared = stream::iter(loaded).map(prepare).buffered(LOGS_AT_ONCE);
        let (mut ready, mut failed) = (Vec::new(), Vec::new());
        for (&id, outcome) in ids.iter().zip(prepared.collect::<Vec<_>>().await) {
            match outcome {
                Ok(settlement) => ready.push(settlement),
                Err(error) => failed.push((id, error)),
            }
        }
        match self.write(&ready, codec).await {
            Ok(()) => {}
            Err(error @ StoreError::Unavailable(_)) => {
                failed.extend(ready.iter().map(|one| (one.id, error.clone().into())))
            }
            Err(_) => {
                for alone in ready.chunks(1) {
                    failed.extend(self.write(alone, codec).await.err().map(|error| (alone[0].id, error.into())));
                }
            }
        }
        failed
    }

    async fn prepare(&self, Loaded { game, .. }: Loaded, codec: Codec) -> Result<Settlement, PlayError> {
        let raw = self.store.read_log(game.id, 0, u32::MAX).await?;
        let prepare = move || {
            let packed_log = raw.pack(codec)?;
            Ok(Settlement { id: game.id, packed_log, results: Results::of(&game, &raw.decode(0, u32::MAX)?) })
        };
        tokio::task::spawn_blocking(prepare).await.map_err(|_| LaneError::Failed)?
    }

    async fn write(&self, settlements: &[Settlement], codec: Codec) -> Result<(), StoreError> {
        if settlements.is_empty() {
            return Ok(());
        }
        let packed: Vec<_> = settlements.iter().map(|one| (one.id, one.packed_log.as_slice())).collect();
        let players = settlements.iter().flat_map(|one| one.results.players()).collect();
        let pairs = settlements.iter().flat_map(|one| one.results.rated_pairs()).collect();
        self.store
            .settle((codec, &packed), players, pairs, |unsettled, books| {
                for Settlement { id, results, .. } in settlements {
                    match unsettled.iter().find(|queued| queued.id == id.0) {
                        Some(queued) if queued.by_first_model => results.apply_as_first_release(books),
                        Some(_) => results.apply(books),
                        None => {}
                    }
                }
            })
            .await
    }
}
