//! What the tests share: a folder to run crdbook in, CRDs to give it, and readers of its outputs.

mod agent;
mod changes;
mod docs;
mod go;
mod guides;
mod run;
mod sandbox;
mod server;
mod text;
mod web_server;

use crdbook_testing::output::assert_links_resolve_in;

pub use agent::Agent;
pub use changes::pair;
pub use crdbook_testing::output::{Entries, Page, captures, select, text_of, texts_at};
pub use crdbook_testing::{
    GO_FILE, crd_of, gadget, go_file, label_selector, object, parse_yaml, plain_widget, project,
    read, root_schema, spec_schema, widget, with_backticks, yaml,
};
pub use docs::Docs;
pub use go::{with_go, without_crd};
pub use guides::{attributes_at, built_pages, guide_from, links_in, redirect_at, with_pages};
pub use run::Run;
pub use sandbox::Sandbox;
pub use server::Server;
pub use text::{assert_has, assert_in_order, assert_lacks, line_number};
pub use web_server::{web_server, web_server_with};

pub const COMMANDS: [&str; 15] = [
    "build",
    "serve",
    "markdown",
    "explain",
    "example",
    "lint",
    "validate",
    "diff",
    "mcp",
    "strip",
    "fill",
    "init",
    "theme",
    "completions",
    "config-schema",
];

/// A build writes the Widget's page to this file.
pub const PAGE: &str = "site/example.com/Widget/v1/index.html";

/// Returns a sandbox that is a copy of the sample of three projects.
pub fn platform() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("sample-platform", ".");
    sandbox
}

/// Checks every link of the site that was built in the sandbox.
#[track_caller]
pub fn assert_links_resolve(sandbox: &Sandbox) {
    assert_links_resolve_in(&sandbox.files("site"));
}

/// Runs `crdbook markdown` with these arguments, and reads what it prints.
#[track_caller]
pub fn printed_entries(sandbox: &Sandbox, arguments: &str) -> Entries {
    Entries::read(&sandbox.ok(&format!("markdown -o - {arguments}")).stdout)
}
