//! The `ludo-server` program.

/// A command makes hundreds of small allocations, on which the system's allocator spends a sixth of the server's time.
#[cfg(feature = "server")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ludo_server::run()
}
