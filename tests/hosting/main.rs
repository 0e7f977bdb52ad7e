//! The real binary as an operator meets it: its database, its faults, backups and old data.
#![cfg(feature = "server")]
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod audit;
mod backup;
mod backup_elsewhere;
mod cluster;
mod drill;
mod fitness;
mod golden;
mod golden_busy;
mod hosts;
mod kills;
mod logging_in;
mod migrations;
mod outages;
mod packaging;
mod private_db;
mod running;
mod sample;
mod schema;
#[path = "../support/mod.rs"]
mod support;
mod tls;
