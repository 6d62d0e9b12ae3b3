//! crdbook turns Kubernetes CustomResourceDefinitions into documentation.
//!
//! Its interface is the `crdbook` command. This library only lets `main` start it.

mod checksum;
mod cli;
mod config;
mod content;
mod crd;
mod decode;
mod diagnostic;
mod dialect;
mod diff;
mod example;
mod fill;
mod fingerprint;
mod go;
mod grouping;
mod history;
mod limits;
mod lint;
mod load;
mod locate;
mod lookup;
mod memo;
mod model;
mod moving;
mod output;
mod paths;
mod progress;
mod project;
mod proof;
mod prose;
mod record;
mod render;
mod rewrite;
mod serve;
mod shapes;
mod site;
mod source;
mod strip;
mod text;
mod validate;
mod view;
mod witness;
mod yaml;

/// Runs the command that the process's arguments name.
pub fn run() -> std::process::ExitCode {
    // Another pool may exist already, if a program embeds this one.
    rayon::ThreadPoolBuilder::new()
        .stack_size(limits::STACK_BYTES)
        .build_global()
        .ok();

    let command = limits::thread()
        .spawn(cli::run)
        .expect("the system can start a thread");
    command
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
