//! The rules of Ludo, and the server that plays them.
//!
//! The library is the [`engine`]. With `default-features = false` it builds without the server and its dependencies.

pub mod engine;
