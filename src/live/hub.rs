//! Who on this server is listening to what.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use tokio::sync::{Notify, watch};

use crate::game::{MatchId, PlayerId};

/// A larger page is somebody catching up, which nobody else is likely to want.
const MAX_SHARED_PAGE_BYTES: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Match(MatchId),
    Player(PlayerId),
}

/// Items of a log, ready to send.
#[derive(Clone)]
pub(crate) struct Page {
    pub frames: Bytes,
    pub last: i64,
    pub ends_stream: bool,
}

struct Channel {
    latest: watch::Sender<i64>,
    /// The page last read, with the id that it follows.
    shared: tokio::sync::Mutex<Option<(i64, Page)>>,
}

#[derive(Default)]
pub(crate) struct Hub {
    channels: Mutex<HashMap<Topic, Arc<Channel>>>,
    /// News that other servers have yet to be told.
    unsent: Mutex<HashMap<Topic, i64>>,
    has_unsent: Notify,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Hub {
    pub fn subscribe(self: &Arc<Self>, topic: Topic) -> Subscription {
        let new = || Arc::new(Channel { latest: watch::Sender::new(0), shared: None.into() });
        let channel = Arc::clone(lock(&self.channels).entry(topic).or_insert_with(new));
        Subscription { hub: Arc::clone(self), topic, latest: channel.latest.subscribe(), channel: Some(channel) }
    }

    /// Tells the streams of every server that this topic's log has reached `latest`.
    pub fn publish(&self, topic: Topic, latest: i64) {
        self.wake(topic, latest);
        lock(&self.unsent).entry(topic).and_modify(|known| *known = latest.max(*known)).or_insert(latest);
        self.has_unsent.notify_one();
    }

    /// Tells the streams of this server.
    pub fn wake(&self, topic: Topic, latest: i64) {
        if let Some(channel) = lock(&self.channels).get(&topic) {
            channel.latest.send_if_modified(|known| latest > std::mem::replace(known, latest.max(*known)));
        }
    }

    pub(super) fn topics(&self) -> Vec<Topic> {
        lock(&self.channels).keys().copied().collect()
    }

    pub(super) async fn take_unsent(&self) -> HashMap<Topic, i64> {
        self.has_unsent.notified().await;
        std::mem::take(&mut lock(&self.unsent))
    }
}

pub(crate) struct Subscription {
    hub: Arc<Hub>,
    topic: Topic,
    latest: watch::Receiver<i64>,
    /// Taken on drop, under the hub's lock, so that the last subscriber knows that it is the last.
    channel: Option<Arc<Channel>>,
}

impl Subscription {
    /// Waits until the log is known to go beyond `after`, and says how far.
    pub async fn news_after(&mut self, after: i64) -> i64 {
        self.latest.wait_for(|&latest| latest > after).await.map_or(after, |latest| *latest)
    }

    /// The page that follows `after`. A thousand spectators of one match cost one `read`.
    pub async fn shared_page<E>(
        &self,
        after: i64,
        read: impl Future<Output = Result<Option<Page>, E>>,
    ) -> Result<Option<Page>, E> {
        let Some(channel) = self.channel.as_ref().filter(|channel| channel.latest.receiver_count() > 1) else {
            return read.await;
        };
        let mut shared = channel.shared.lock().await;
        if let Some((_, page)) = shared.as_ref().filter(|(follows, _)| *follows == after) {
            return Ok(Some(page.clone()));
        }
        let page = read.await?;
        if let Some(page) = page.as_ref().filter(|page| page.frames.len() <= MAX_SHARED_PAGE_BYTES) {
            *shared = Some((after, page.clone()));
        }
        Ok(page)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut channels = lock(&self.hub.channels);
        self.channel = None;
        if channels.get(&self.topic).is_some_and(|channel| Arc::strong_count(channel) == 1) {
            channels.remove(&self.topic);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn news_never_goes_back_and_the_last_subscriber_frees_the_topic() {
        let (hub, topic) = (Arc::new(Hub::default()), Topic::Match(MatchId::random()));
        let (mut first, second) = (hub.subscribe(topic), hub.subscribe(topic));
        hub.wake(topic, 9);
        hub.wake(topic, 4);
        assert!(first.news_after(8).now_or_never().is_some());
        assert!(first.news_after(9).now_or_never().is_none());
        drop(first);
        assert_eq!(hub.topics(), [topic]);
        drop(second);
        assert_eq!(hub.topics(), []);
    }

    #[tokio::test]
    async fn spectators_at_the_same_event_share_one_read() {
        let (hub, topic) = (Arc::new(Hub::default()), Topic::Match(MatchId::random()));
        let (first, second) = (hub.subscribe(topic), hub.subscribe(topic));
        let read = async |last| Ok::<_, ()>(Some(Page { frames: Bytes::new(), last, ends_stream: false }));
        assert_eq!(first.shared_page(3, read(5)).await.unwrap().unwrap().last, 5);
        assert_eq!(second.shared_page(3, read(6)).await.unwrap().unwrap().last, 5);
        assert_eq!(second.shared_page(5, read(6)).await.unwrap().unwrap().last, 6);
    }
}
