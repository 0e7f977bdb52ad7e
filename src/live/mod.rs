//! Waking streams. A wake-up carries no event, only how far a log has got: the stream then reads the log.

mod hub;
mod relay;

pub(crate) use hub::{Hub, Page, Subscription, Topic};
pub(crate) use relay::relay;
