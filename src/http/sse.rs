//! Server-sent events. A stream reads a page only when the last has been taken, so a slow reader costs one page,
//! and it holds a database connection only while it reads.

use std::convert::Infallible;
use std::time::Duration;

use actix_web::http::header;
use actix_web::{HttpResponse, web};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use tokio::time::{Instant, sleep, sleep_until};

use super::App;
use super::limits::StreamSlot;
use crate::game::{Caller, MatchId};
use crate::live::{Page, Subscription};
use crate::play::PlayError;
use crate::public::events_of;

const KEEP_ALIVE: Duration = Duration::from_secs(15);
const READ_AGAIN: Duration = Duration::from_millis(500);
const PAGE: u32 = 64;
/// Each page of a packed log unpacks it from its start, so a very long one is read in no more pages than this.
const MOST_PAGES: u32 = 32;

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// `member` is checked at each read, since one can leave a private match.
    Match {
        id: MatchId,
        member: Option<Caller>,
    },
    Notices(Caller),
}

pub(super) struct Feed {
    app: web::Data<App>,
    source: Source,
    subscription: Subscription,
    /// The id of the last item sent. None once the stream is complete.
    after: Option<i64>,
    _slot: StreamSlot,
}

impl Feed {
    pub fn new(app: web::Data<App>, source: Source, subscription: Subscription, after: i64, slot: StreamSlot) -> Self {
        app.metrics.streams.inc();
        Self { app, source, subscription, after: Some(after), _slot: slot }
    }

    pub fn respond(self) -> HttpResponse {
        // The first bytes make proxies and browsers report the stream as open.
        let opening = stream::iter([match (self.source, self.after) {
            // This stream begins now, so a reader who has had no notice yet needs an id to resume from.
            (Source::Notices(_), Some(after)) => format!(": open\nid: {after}\n\n").into(),
            _ => Bytes::from_static(b": open\n\n"),
        }]);
        let rest = stream::unfold(self, async |mut feed| feed.next_frames().await.map(|frames| (frames, feed)));
        HttpResponse::Ok()
            .content_type("text/event-stream")
            .insert_header((header::CACHE_CONTROL, "no-cache, no-transform"))
            .insert_header(("x-accel-buffering", "no"))
            .streaming(opening.chain(rest).map(Ok::<_, Infallible>))
    }

    async fn next_frames(&mut self) -> Option<Bytes> {
        let keep_alive_at = Instant::now() + KEEP_ALIVE;
        loop {
            let after = self.after?;
            let latest = tokio::select! {
                biased;
                () = self.app.stopping.cancelled() => return None,
                () = sleep_until(keep_alive_at) => return Some(Bytes::from_static(b": keep-alive\n\n")),
                latest = self.subscription.news_after(after) => latest,
            };
            // Boxed, so that an idle stream does not carry the room for a query.
            match Box::pin(self.read(after, latest)).await {
                Ok(Some(page)) => {
                    self.after = (!page.ends_stream).then_some(page.last);
                    return Some(page.frames);
                }
                Err(PlayError::SignedOut | PlayError::NotFound) => return None,
                // Those notices have expired.
                Ok(None) if matches!(self.source, Source::Notices(_)) => self.after = Some(latest),
                // The reader stays connected while the database is away, and misses nothing.
                Ok(None) | Err(_) => sleep(READ_AGAIN).await,
            }
        }
    }

    async fn read(&self, after: i64, latest: i64) -> Result<Option<Page>, PlayError> {
        match self.source {
            Source::Match { id, member } => {
                if member.is_some() {
                    self.app.referee.load(id, member).await?;
                }
                let limit = PAGE.max(latest as u32 / MOST_PAGES);
                self.subscription.shared_page(after, self.read_events(id, after as u32, limit)).await
            }
            Source::Notices(caller) => {
                let notices = self.app.store().read_notices(caller, after, PAGE).await?.ok_or(PlayError::SignedOut)?;
                Ok(page(notices.into_iter().map(|(id, body)| (id, body, false))))
            }
        }
    }

    async fn read_events(&self, id: MatchId, after: u32, limit: u32) -> Result<Option<Page>, PlayError> {
        let log = self.app.referee.read_log(id, after, limit).await?;
        let events = log.0.iter().flat_map(events_of).filter(|event| event.seq > after);
        Ok(page(events.map(|event| {
            (event.seq.into(), serde_json::to_string(&event).unwrap_or_default(), event.body.ends_match())
        })))
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.app.metrics.streams.dec();
    }
}

/// From each item's id, its JSON, and whether it is the last there will be. Frames name no event type, so that
/// `onmessage` gets them all.
fn page(items: impl Iterator<Item = (i64, String, bool)>) -> Option<Page> {
    let (mut frames, mut end) = (String::new(), None);
    for (id, json, is_last) in items {
        frames.push_str(&format!("id: {id}\ndata: {json}\n\n"));
        end = Some((id, is_last));
    }
    end.map(|(last, ends_stream)| Page { frames: frames.into(), last, ends_stream })
}
