//! The real binary as an operator meets it: its database, its faults, backups and old data.
#![cfg(feature = "server")]
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod audit;
mod backlogs;
mod backup;
mod backup_elsewhere;
mod cluster;
mod disk;
mod drill;
mod fairness;
mod fitness;
mod golden;
mod golden_busy;
mod hosts;
mod kills;
mod logging_in;
mod migrations;
mod outages;
mod packaging;
mod pooler;
mod private_db;
mod repack;
mod replicated;
mod running;
mod sample;
mod schema;
mod standby;
#[path = "../support/mod.rs"]
mod support;
mod tls;
