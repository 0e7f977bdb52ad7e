//! The `ludo-server` program.

fn main() {}
