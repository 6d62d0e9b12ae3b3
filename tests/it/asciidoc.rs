//! The files of the AsciiDoc flavour. The end-to-end suite shows what Asciidoctor makes of them.

use crate::support::{Sandbox, assert_has, plain_widget};

#[test]
fn it_takes_its_own_extension() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "markdown: {output: docs/api.md}");

    sandbox.ok("markdown --flavor asciidoc");
    sandbox.ok("markdown --flavor asciidoc --check");

    assert_has(&sandbox.read("docs/api.adoc"), &["= API reference\n"]);
    assert!(!sandbox.has("docs/api.md"));
}

#[test]
fn the_index_of_a_split_reference_leads_to_its_files() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox.ok("markdown --flavor asciidoc --split");

    assert_has(
        &sandbox.read("api/index.adoc"),
        &["xref:./example.com/Widget.adoc[Widget]"],
    );
    assert!(sandbox.has("api/example.com/Widget.adoc"));
}
