//! The `links` of the config.

use crate::support::{Sandbox, plain_widget};

#[test]
fn a_faulty_entry_is_refused_at_its_line() {
    for (entry, cause) in [
        ("kubernetes: newest", "a version such as 1.34"),
        ("example.org/certs: javascript:alert(1)", "http or https"),
        ("example.org/certs: https://example.org/{name}", "{type}"),
        ("example.org/*: https://example.org/", "an import path"),
    ] {
        let sandbox = Sandbox::with(&plain_widget());
        sandbox.write(
            "crdbook.yaml",
            format!("sources: crds\n\nlinks:\n  {entry}\n"),
        );

        sandbox.refuses("markdown", &["crdbook.yaml:4", cause]);
    }
}
