//! A reference that is only a part of its file, or that is split by group or by version.

use crate::support::{
    Entries, Sandbox, assert_has, assert_in_order, assert_lacks, captures, gadget, plain_widget,
    root_schema, spec_schema, yaml,
};

const BEFORE: &str = "# My operator\n\nMy  own words.\n\n<!-- crdbook:start -->";
const AFTER: &str = "<!-- crdbook:end -->\n\n## Licence\n\nNo line end";

fn with_readme(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("README.md", text);
    sandbox
}

#[test]
fn only_what_lies_between_the_markers_is_written() {
    let sandbox = with_readme(format!("{BEFORE}\nStale.\n{AFTER}"));
    sandbox.write("crdbook.yaml", "markdown: {frontMatter: {weight: 1}}");

    sandbox
        .ok("markdown -o README.md")
        .never_mentions(&["warning"]);

    let readme = sandbox.read("README.md");
    assert!(
        readme.starts_with(BEFORE) && readme.ends_with(AFTER),
        "{readme}"
    );
    assert_has(&readme, &["How large."]);
    assert_lacks(&readme, &["Stale.", "API reference", "weight"]);
}

#[test]
fn only_what_lies_between_the_markers_is_checked() {
    let sandbox = with_readme(format!("{BEFORE}{AFTER}"));
    sandbox.run("markdown -o README.md --check").exits(1);
    sandbox.ok("markdown -o README.md");
    let fresh = sandbox.read("README.md");

    sandbox.write("README.md", fresh.replace("own words", "new words"));
    sandbox.ok("markdown -o README.md --check");

    sandbox.write("README.md", fresh.replace("How large", "How big"));
    sandbox.run("markdown -o README.md --check").exits(1);
}

#[test]
fn a_file_from_windows_keeps_its_mark_and_its_line_ends() {
    let text = format!("\u{feff}{BEFORE}\n{AFTER}").replace('\n', "\r\n");
    let sandbox = with_readme(text);

    sandbox.ok("markdown -o README.md");

    let readme = sandbox.read("README.md");
    assert!(readme.starts_with('\u{feff}'));
    assert_lacks(&readme.replace("\r\n", ""), &["\n"]);
    sandbox.ok("markdown -o README.md --check");
}

#[test]
fn the_reference_leaves_the_anchors_of_the_files_own_headings_alone() {
    let sandbox = with_readme(format!("# Widget\n\n{BEFORE}\n{AFTER}"));

    sandbox.ok("markdown -o README.md --layout types");

    let reference = Entries::read(&sandbox.read("README.md"));
    assert_eq!(reference.follow("Widget (v1)", "spec"), "WidgetSpec");
}

#[test]
fn mdx_and_asciidoc_have_markers_of_their_own() {
    for (name, flavor, start, end) in [
        (
            "a.mdx",
            "portable",
            "{/* crdbook:start */}",
            "{/* crdbook:end */}",
        ),
        ("a.adoc", "asciidoc", "// crdbook:start", "// crdbook:end"),
    ] {
        let sandbox = Sandbox::with(&plain_widget());
        sandbox.write(name, format!("Mine.\n\n{start}\n{end}\n"));

        sandbox.ok(&format!("markdown -o {name} --flavor {flavor}"));

        assert_in_order(&sandbox.read(name), &["Mine.", start, "How large.", end]);
    }
}

#[test]
fn markers_that_are_only_shown_do_not_count() {
    let shown = "Write `<!-- crdbook:start -->`, or:\n\n```\n<!-- crdbook:end -->\n```\n\n";
    let sandbox = with_readme(format!("{shown}{BEFORE}\n{AFTER}"));

    sandbox.ok("markdown -o README.md");

    assert!(sandbox.read("README.md").starts_with(shown));
}

#[test]
fn faulty_markers_are_refused_and_nothing_is_lost() {
    let start = "<!-- crdbook:start -->\n";
    let end = "<!-- crdbook:end -->\n";
    for (parts, line, cause) in [
        (&["Mine.\n", start][..], 2, "has no `crdbook:end`"),
        (&[end, start], 1, "has no `crdbook:start`"),
        (&[start, start], 2, "a second `crdbook:start`"),
        (&[start, end, start, end], 3, "more than one pair"),
        (&["```\n", start, end], 2, "only inside code"),
    ] {
        let text = parts.concat();
        let sandbox = with_readme(&text);

        sandbox.refuses(
            "markdown -o README.md",
            &[&format!("README.md:{line}"), cause],
        );

        assert_eq!(sandbox.read("README.md"), text);
    }
}

#[test]
fn a_description_that_holds_a_marker_does_not_end_the_part() {
    let sandbox = with_readme(format!("{BEFORE}\n{AFTER}"));
    let description = "Ends at <!-- crdbook:end --> or {/* crdbook:end */}.\n\n    \
                       // crdbook:end\n    <!-- crdbook:end -->";
    let mut crd = plain_widget();
    root_schema(&mut crd)["description"] = description.into();
    spec_schema(&mut crd)["description"] = description.into();
    sandbox.crd(&crd);

    for flavor in ["github", "portable"] {
        sandbox.ok(&format!("markdown -o README.md --flavor {flavor}"));
        sandbox.ok(&format!("markdown -o README.md --flavor {flavor} --check"));
    }
}

#[test]
fn a_whole_file_may_quote_a_marker_in_any_flavour() {
    let mut crd = plain_widget();
    root_schema(&mut crd)["description"] = "Write `<!-- crdbook:start -->`.".into();
    let sandbox = Sandbox::with(&crd);

    for flavor in ["github", "portable", "asciidoc"] {
        sandbox.ok(&format!("markdown --flavor {flavor}"));
        sandbox.ok(&format!("markdown --flavor {flavor} --check"));
    }
}

#[test]
fn an_asciidoc_file_is_read_as_asciidoc() {
    let mut crd = plain_widget();
    root_schema(&mut crd)["description"] = "So:\n\n```\n~~~~~\n```".into();
    let sandbox = Sandbox::with(&crd);
    let markers = "// crdbook:start\n// crdbook:end\n";
    let opening = format!("= Mine\n\n----\n{markers}----\n\n== API\n\n");
    sandbox.write("a.adoc", format!("{opening}{markers}"));

    sandbox.ok("markdown -o a.adoc --flavor asciidoc");
    sandbox.ok("markdown -o a.adoc --flavor asciidoc --check");

    assert_has(&sandbox.read("a.adoc"), &[&opening, "\n=== example.com\n"]);
}

#[test]
fn the_part_stands_under_the_heading_before_it() {
    let sandbox = with_readme(format!("## API\n\n<!-- crdbook:start -->\n{AFTER}"));

    sandbox.ok("markdown -o README.md --layout types");

    assert_in_order(
        &sandbox.read("README.md"),
        &[
            "\n### example.com\n",
            "\n#### Widget\n",
            "\n##### WidgetSpec\n",
        ],
    );
}

#[test]
fn the_part_leaves_the_files_own_ids_alone() {
    let sandbox = with_readme(format!("<a id=\"widgetspec\"></a>\n\n{BEFORE}\n{AFTER}"));

    sandbox.ok("markdown -o README.md --layout types");

    let reference = Entries::read(&sandbox.read("README.md"));
    assert_eq!(reference.follow("Widget", "spec"), "WidgetSpec (v1)");
}

#[test]
fn a_file_whose_name_fits_another_flavour_gets_a_warning() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox
        .ok("markdown -o a.adoc")
        .says(&["--flavor asciidoc"]);
    sandbox
        .ok("markdown -o a.md --flavor asciidoc")
        .says(&["a.md does not fit the asciidoc flavour"]);
}

#[test]
fn a_split_reference_refuses_to_replace_a_file_with_markers() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("markdown --split");
    let mine = format!("{BEFORE}\n{AFTER}");
    sandbox.write("api/README.md", &mine);

    sandbox.refuses("markdown --split", &["api/README.md has crdbook's markers"]);

    assert_eq!(sandbox.read("api/README.md"), mine);
}

/// Returns Widget in example.com/v1, Gadget in example.com/v2, and Gadget in example.org/v1.
fn three_api_versions() -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    let gadget = yaml(&gadget());
    sandbox.write("crds/a.yaml", gadget.replace("name: v1", "name: v2"));
    sandbox.write("crds/b.yaml", gadget.replace("example.com", "example.org"));
    sandbox
}

/// Returns the documents in `api/`, and asserts that each link of the index leads into one.
fn split_documents(sandbox: &Sandbox) -> Vec<String> {
    for link in captures(r"\]\((.*?)\)", &sandbox.read("api/README.md")) {
        let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
        let reference = Entries::read(&sandbox.read(&format!("api/{file}")));
        if !anchor.is_empty() {
            reference.heading_at(anchor);
        }
    }

    let names = sandbox.files("api").into_keys();
    names.filter(|name| name.ends_with(".md")).collect()
}

#[test]
fn split_by_group() {
    for flag in ["--split=group", "--split group"] {
        let sandbox = three_api_versions();

        sandbox.ok(&format!("markdown crds {flag}"));

        assert_eq!(
            split_documents(&sandbox),
            ["README.md", "example.com.md", "example.org.md"]
        );
    }
}

#[test]
fn split_by_version() {
    let sandbox = three_api_versions();
    sandbox.write("crdbook.yaml", "markdown: {split: version, layout: types}");

    sandbox.ok("markdown crds");
    sandbox.ok("markdown crds --check");

    assert_eq!(
        split_documents(&sandbox),
        [
            "README.md",
            "example.com/v1.md",
            "example.com/v2.md",
            "example.org/v1.md"
        ]
    );
}

#[test]
fn another_split_removes_the_files_of_the_last() {
    let sandbox = three_api_versions();
    sandbox.ok("markdown crds --split");

    sandbox.ok("markdown crds --split=group");

    assert_eq!(split_documents(&sandbox).len(), 3);
}

#[test]
fn a_source_after_a_bare_split_is_still_a_source() {
    let sandbox = Sandbox::with_file("group/widget.yaml", yaml(&plain_widget()));

    sandbox.ok("markdown --split group");

    assert!(sandbox.has("api/example.com/Widget.md"));
}

#[test]
fn only_the_word_right_after_split_says_how_to_split() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox.refuses("markdown crds group --split", &["cannot read group"]);
}
