//! Whatever was written against the first release keeps working. A failure here is a broken promise: mend the
//! product, not the test.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[cfg(feature = "server")]
mod document;
#[cfg(feature = "server")]
mod generated_client;
#[cfg(feature = "server")]
mod operating;
mod rust_items;
#[cfg(feature = "server")]
mod side_by_side;
#[cfg(feature = "server")]
#[path = "../support/mod.rs"]
mod support;
