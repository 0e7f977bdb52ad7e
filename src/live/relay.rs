//! Carries news between servers: by `NOTIFY` for speed, and by a sweep for whatever that misses.

use std::time::Duration;

use tokio::time::sleep;

use super::{Hub, Topic};
use crate::game::{MatchId, PlayerId};
use crate::store::{Connector, Listener, Store, StoreError};

/// `NOTIFY` takes a database-wide lock, so news is gathered for this long and sent together.
const GATHER: Duration = Duration::from_millis(25);
const SWEEP: Duration = Duration::from_secs(2);
const RECONNECT: Duration = Duration::from_millis(500);
/// So many fit in the 8,000 bytes of one message.
const MARKS_A_MESSAGE: usize = 120;

/// Runs until dropped.
pub(crate) async fn relay(hub: &Hub, store: &Store, connector: &Connector) {
    tokio::join!(send(hub, store), receive(hub, connector), async {
        loop {
            sleep(SWEEP).await;
            if let Err(error) = sweep(hub, store).await {
                tracing::debug!(%error, "cannot sweep for streams");
            }
        }
    });
}

async fn send(hub: &Hub, store: &Store) {
    loop {
        let marks: Vec<_> = hub.take_unsent().await.into_iter().map(|(topic, latest)| encode(topic, latest)).collect();
        let messages: Vec<_> = marks.chunks(MARKS_A_MESSAGE).map(|marks| marks.join(" ")).collect();
        if !messages.is_empty()
            && let Err(error) = store.broadcast(messages).await
        {
            tracing::debug!(%error, "cannot notify other servers");
        }
        sleep(GATHER).await;
    }
}

async fn receive(hub: &Hub, connector: &Connector) {
    loop {
        match Listener::connect(connector).await {
            Ok(mut listener) => {
                while let Some(message) = listener.next().await {
                    message.split(' ').filter_map(decode).for_each(|(topic, latest)| hub.wake(topic, latest));
                }
            }
            Err(error) => tracing::debug!(%error, "cannot listen to other servers"),
        }
        sleep(RECONNECT).await;
    }
}

async fn sweep(hub: &Hub, store: &Store) -> Result<(), StoreError> {
    let (mut matches, mut players) = (Vec::new(), Vec::new());
    for topic in hub.topics() {
        match topic {
            Topic::Match(id) => matches.push(id.0),
            Topic::Player(id) => players.push(id.0),
        }
    }
    for ids in matches.chunks(1000) {
        for mark in store.match_versions(ids.to_vec()).await? {
            hub.wake(Topic::Match(MatchId(mark.id)), mark.latest);
        }
    }
    for ids in players.chunks(1000) {
        for mark in store.latest_notices(ids.to_vec()).await? {
            hub.wake(Topic::Player(PlayerId(mark.id)), mark.latest);
        }
    }
    Ok(())
}

fn encode(topic: Topic, latest: i64) -> String {
    match topic {
        Topic::Match(id) => format!("m{id}:{latest}"),
        Topic::Player(id) => format!("p{id}:{latest}"),
    }
}

fn decode(mark: &str) -> Option<(Topic, i64)> {
    let (topic, latest) = mark.split_once(':')?;
    let topic = match topic.split_at_checked(1)? {
        ("m", id) => Topic::Match(MatchId(id.parse().ok()?)),
        ("p", id) => Topic::Player(PlayerId(id.parse().ok()?)),
        _ => return None,
    };
    Some((topic, latest.parse().ok()?))
}
