//! Pages of events that streams share, so that a thousand readers of a match cost one read. Events never change, so a
//! page is never out of date. Readers who keep up and readers who catch up have a cache each, and share no queue.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use tokio::sync::Semaphore;

use super::page::Page;

const NEWS_BYTES: u64 = 4_000_000;
const HISTORY_BYTES: u64 = 8_000_000;
/// What a small page counts as, which bounds their number too.
const LEAST_PAGE_BYTES: usize = 4096;
/// Half of the default pool, so that moves and news find a connection free.
const HISTORY_READS_AT_ONCE: usize = 8;
const LEAST_PAGE_EVENTS: u32 = 64;
/// A stalled reader holds on to its page.
const MOST_PAGE_EVENTS: u32 = 512;

/// The events after `after`, up to `through`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub after: u32,
    pub through: u32,
}

impl Span {
    fn of_news(after: u32) -> Self {
        Self { after, through: after.saturating_add(LEAST_PAGE_EVENTS) }
    }

    /// Pages begin at round numbers, so that readers share them wherever each began. Every read of a packed log
    /// unpacks it from its start, so a long log has larger pages.
    fn of_history(after: u32, latest: u32) -> Self {
        let events = 1 << (latest / 32).clamp(LEAST_PAGE_EVENTS, MOST_PAGE_EVENTS).ilog2();
        let start = after - after % events;
        Self { after: start, through: latest.min(start.saturating_add(events)) }
    }
}

#[derive(Clone)]
struct ByBytes;

impl<K> Weighter<K, Arc<Page>> for ByBytes {
    fn weight(&self, _: &K, page: &Arc<Page>) -> u64 {
        page.bytes().max(LEAST_PAGE_BYTES) as u64
    }
}

/// By the number of the hub's channel.
type Pages = Cache<(u64, Span), Arc<Page>, ByBytes>;

pub(super) struct SharedPages {
    news: Pages,
    history: Pages,
    history_reads: Semaphore,
}

impl Default for SharedPages {
    fn default() -> Self {
        // An estimate this low keeps a cache in one shard, which any page fits.
        let cache = |bytes| Cache::with_weighter(32, bytes, ByBytes);
        Self {
            news: cache(NEWS_BYTES),
            history: cache(HISTORY_BYTES),
            history_reads: Semaphore::new(HISTORY_READS_AT_ONCE),
        }
    }
}

impl SharedPages {
    pub async fn news<E>(
        &self,
        channel: u64,
        after: u32,
        read: impl AsyncFnOnce(Span) -> Result<Page, E>,
    ) -> Result<Arc<Page>, E> {
        let span = Span::of_news(after);
        self.news.get_or_insert_async(&(channel, span), async { read(span).await.map(Arc::new) }).await
    }

    pub async fn history<E>(
        &self,
        channel: u64,
        after: u32,
        latest: u32,
        read: impl AsyncFnOnce(Span) -> Result<Page, E>,
    ) -> Result<Arc<Page>, E> {
        let span = Span::of_history(after, latest);
        let read_in_turn = async {
            let _turn = self.history_reads.acquire().await;
            read(span).await.map(Arc::new)
        };
        self.history.get_or_insert_async(&(channel, span), read_in_turn).await
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::future::pending;

    use futures_util::FutureExt;

    use super::*;

    fn page(span: Span) -> Result<Page, ()> {
        Page::of((span.after + 1..=span.through).map(|seq| (seq.into(), seq.to_string(), false))).ok_or(())
    }

    #[test]
    fn readers_share_pages_wherever_they_begin() {
        let (pages, reads) = (SharedPages::default(), RefCell::new(Vec::new()));
        let read = async |span: Span| {
            reads.borrow_mut().push(span.through);
            page(span)
        };
        for after in 0..300 {
            let page = pages.history(1, after, 300, &read).now_or_never().unwrap().unwrap();
            assert_eq!(page.piece_after(after.into(), 0).unwrap().last, i64::from(after) + 1);
            pages.news(1, 300, &read).now_or_never().unwrap().unwrap();
        }
        assert_eq!(reads.into_inner(), [64, 364, 128, 192, 256, 300]);
    }

    #[test]
    fn news_goes_out_while_every_read_of_history_hangs() {
        let pages = SharedPages::default();
        let catch_up = |channel| Box::pin(pages.history(channel, 0, 64, async |_| pending::<Result<_, ()>>().await));
        let mut hanging: Vec<_> = (0..HISTORY_READS_AT_ONCE as u64).map(catch_up).collect();
        assert!(hanging.iter_mut().all(|read| read.now_or_never().is_none()));
        assert!(pages.history(99, 0, 64, async |span| page(span)).now_or_never().is_none());
        assert!(pages.news(1, 0, async |span| page(span)).now_or_never().is_some());
    }
}
