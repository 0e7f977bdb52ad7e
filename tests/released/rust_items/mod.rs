//! A program that uses every public Rust item of the first release, and stops compiling if one changes.
//!
//! The items are those that rustdoc lists for commit 146010f. Never edit what is here: a release only adds to it.

mod behaviour;
mod errors;
mod shapes;
mod signatures;
mod traits;
