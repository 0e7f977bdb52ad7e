//! The rules of Ludo, and the server that plays them.
//!
//! The library is the [`engine`]. With `default-features = false` it builds without the server and its dependencies.

#[cfg(feature = "cli")]
mod bots;
#[cfg(feature = "cli")]
mod cli;
pub mod engine;

/// Runs the `ludo-server` program on the arguments of this process.
#[cfg(feature = "cli")]
pub fn run() -> std::process::ExitCode {
    cli::run()
}
