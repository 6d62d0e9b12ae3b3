//! The `crdbook` command: the way from loaded projects to what people see.
//!
//! Pages, references and reports belong here, with writing and serving them, and the command line.
//! Reading a project belongs in `crdbook-project`, and judging it in the crates below that.

mod cli;
mod guides;
mod markup;
mod mcp;
mod output;
mod panics;
mod reference;
mod report;
mod serve;
mod site;
mod theme;
mod view;

#[cfg(test)]
mod test_project;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use crdbook_core::limits;

/// The system's allocator is slow at the many small allocations that every core makes here.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // No thread has room for the deepest input unless it asks for it, not even this one.
    rayon::ThreadPoolBuilder::new()
        .stack_size(limits::STACK_BYTES)
        .build_global()
        .expect("the system can start threads");

    let command = std::thread::Builder::new()
        .stack_size(limits::STACK_BYTES)
        .spawn(cli::run)
        .expect("the system can start a thread");
    command
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
