//! Clients' connections. actix-web waits for ever on a peer that has stopped reading, and cannot close an idle
//! connection to make room for a new one, so both are done here. `docs/limits.md` states the numbers.

mod activity;
mod registry;
mod reply_memory;
mod socket;

pub(super) use activity::{Activity, Busy};
pub(super) use registry::Connections;
pub(super) use socket::Socket;
