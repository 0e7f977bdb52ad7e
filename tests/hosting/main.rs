//! The real binary as an operator meets it: its private database, TLS to another, backup and restore.
#![cfg(feature = "server")]
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod backup;
mod kills;
mod private_db;
mod support;
mod tls;
