//! The engine, through its public interface.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod rule_cases;
