//! Rebuilds when a file is added to a folder that the binary embeds.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
    // A debug build reads the web client from disk.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rerun-if-changed=web/public");
    }
}
