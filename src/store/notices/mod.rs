//! What is told of a match: notices, webhooks and wake-ups for streams.

mod news;
mod outbox;
mod webhooks;

pub(crate) use webhooks::{Delivery, Webhook};
