//! The `ludo-server` program.

fn main() -> std::process::ExitCode {
    ludo_server::run()
}
