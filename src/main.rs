//! Starts the `crdbook` command.

/// The system's allocator is slow at the many small allocations that every core makes here.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    crdbook::run()
}
