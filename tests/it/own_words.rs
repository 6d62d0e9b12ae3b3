//! `markdown` and `init` lose nobody's words.

use serde_json::json;

use crate::support::{Sandbox, assert_has, assert_lacks, gadget, plain_widget, widget, yaml};

const START: &str = "<!-- crdbook:start -->";
const END: &str = "<!-- crdbook:end -->";

/// Each has the flags of a flavour, and the file that it writes.
const FLAVOURS: [(&str, &str); 3] = [
    ("--flavor github", "api.md"),
    ("--flavor portable", "api.md"),
    ("--flavor asciidoc", "api.adoc"),
];

const OF_OTHER_TOOLS: [&str; 4] = [
    "## `Widget` {#Widget}\n\n<table>\n<tr><td><code>apiVersion</code><br/></td></tr>\n</table>\n\n\
     ## `Mode` {#Mode}\n\n(Alias of `string`)\n\n**Appears in:**\n\n- [Widget](#Widget)\n\n<p>How\nfast.</p>\n",
    "# API Reference\n\n## Packages\n- [example.com/v1](#examplecomv1)\n\n## example.com/v1\n\n\
     Package v1 has widgets.\n\n#### WidgetSpec\n\nIt is what it should be.\n\n_Appears in:_\n\
     - [Widget](#widget)\n\n| Field | Description |\n| --- | --- |\n| `size` _integer_ | Big. |\n",
    "<p>Packages:</p>\n<h2 id=\"example.com/v1\">example.com/v1</h2>\n\
     <h3 id=\"example.com/v1.Name\">Name\n(string alias)</h3>\n<p>It is\na name.</p>\n\
     <h3 id=\"example.com/v1.WidgetSpec\">WidgetSpec\n</h3>\n<p>\n(<em>Appears on:</em>Widget)\n</p>\n<p>It is.</p>\n<h1>Modes</h1>\n\
     <table>\n<tr><td>size</td></tr>\n</table>\n<hr/>\n<p><em>\nGenerated with <code>a tool</code>.\n</em></p>\n",
    "---\ntitle: API\n---\nPackages:\n\n- [example.com/v1](#examplecomv1)\n\n# example.com/v1\n\n\
     ## Widget\n<sup><sup>[↩ Parent](#examplecomv1 )</sup></sup>\n\nIt holds things.\n\n\
     <table>\n<tr><td>size</td></tr>\n</table>\n",
];

fn change_the_crd(sandbox: &Sandbox) {
    sandbox.crd(&widget(json!({"weight": {"type": "string"}})));
}

/// Expects a refusal with these words, and that no file has changed.
#[track_caller]
fn assert_kept(sandbox: &Sandbox, arguments: &str, words: &[&str]) {
    let before = sandbox.files("");
    sandbox.refuses(arguments, words);
    assert!(sandbox.files("") == before, "`{arguments}` changed a file");
}

#[test]
fn a_readme_whose_markers_are_broken_is_kept() {
    for flavor in ["github", "portable"] {
        let sandbox = Sandbox::with(&plain_widget());
        let command = format!("markdown -o README.md --flavor {flavor}");
        sandbox.write(
            "README.md",
            format!("# Mine\n\nMy words.\n\n{START}\n{END}\n"),
        );
        sandbox.ok(&command);
        let sound = sandbox.read("README.md");

        for broken in [
            sound.replace("My words.", "~~~\nMy words."),
            sound.replace("<!-- crdbook", "    <!-- crdbook"),
            sound.replace("crdbook:", "crdbok:"),
            sound.replace(START, "").replace(END, ""),
            sound
                .replace(START, "")
                .replace(END, "")
                .replace("My words.", ""),
        ] {
            sandbox.write("README.md", broken);

            assert_kept(&sandbox, &command, &["README.md:"]);
        }

        sandbox.write("README.md", format!("~~~\n{sound}"));
        assert_kept(&sandbox, &format!("{command} --overwrite"), &["open fence"]);
    }
}

#[test]
fn a_document_by_hand_is_replaced_only_when_asked() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("api.md", "# API reference\n\nMy words.\n");

    assert_kept(
        &sandbox,
        "markdown",
        &["api.md:3:1", "My words.", "--overwrite"],
    );
    sandbox.run("markdown --check").exits(1);

    sandbox.ok("markdown --overwrite");
    assert_lacks(&sandbox.read("api.md"), &["My words."]);
}

#[test]
fn words_that_were_added_to_our_output_are_kept() {
    for (flags, file) in FLAVOURS {
        let sandbox = Sandbox::with(&plain_widget());
        let command = format!("markdown {flags}");
        sandbox.ok(&command);
        let ours = sandbox.read(file);

        for edited in [
            format!("My words.\n\n{ours}"),
            format!("{ours}\nMy words.\n"),
            ours.replace("How large.", "How large. My words."),
        ] {
            sandbox.write(file, edited);

            assert_kept(&sandbox, &command, &["was edited", "My words."]);
        }
    }
}

#[test]
fn our_output_is_known_after_a_formatter_or_a_checkout_on_windows() {
    for (flags, file) in FLAVOURS {
        let sandbox = Sandbox::with(&plain_widget());
        sandbox.ok(&format!("markdown {flags}"));
        let padded = sandbox
            .read(file)
            .replace(" |", "   |")
            .replace("\n- ", "\n* ");
        sandbox.write(file, format!("\u{feff}{}", padded.replace('\n', "\r\n")));
        change_the_crd(&sandbox);

        sandbox.ok(&format!("markdown {flags}"));

        assert_has(&sandbox.read(file), &["weight"]);
    }
}

#[test]
fn the_conflict_of_two_branches_is_resolved_by_running_it_again() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crds/gadget.yaml", yaml(&gadget()));
    sandbox.ok("markdown");
    sandbox.tag("base");
    change_the_crd(&sandbox);
    sandbox.ok("markdown");
    sandbox.tag("first");
    sandbox.git("checkout base");
    sandbox.write(
        "crds/gadget.yaml",
        yaml(&gadget()).replace("Namespaced", "Cluster"),
    );
    sandbox.ok("markdown");
    sandbox.tag("second");

    let mut merge = sandbox.program("git");
    merge.args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "merge",
        "first",
    ]);
    assert_eq!(merge.output().unwrap().status.code(), Some(1));
    // With this, one side has a line that the new file lacks.
    sandbox.crd(&widget(json!({"height": {"type": "string"}})));
    sandbox.ok("markdown");

    assert_has(&sandbox.read("api.md"), &["height", "Cluster"]);
    assert_lacks(&sandbox.read("api.md"), &["<<<<<<<"]);
}

#[test]
fn a_reference_without_a_checksum_is_replaced_if_it_is_nothing_else() {
    let sandbox = Sandbox::with(&plain_widget());
    let ours = sandbox.ok("markdown -o -").stdout;
    change_the_crd(&sandbox);

    for reference in OF_OTHER_TOOLS.into_iter().chain([ours.as_str()]) {
        for mixed in [
            format!("My words.\n\n{reference}"),
            format!("{reference}\nMy words.\n"),
            format!("{reference}\n## Notes\n\nMy words.\n"),
            format!("{reference}\n| My words. |\n| --- |\n"),
            format!("{reference}\n## Notes\n\n```yaml\n# My words.\n```\n"),
            format!("{reference}\n## Notes\n\nMy words.\n\nType: any\n\n- Note: none\n"),
            format!("{reference}\n## My words.\n"),
        ] {
            sandbox.write("api.md", mixed);
            assert_kept(&sandbox, "markdown", &["My words."]);
        }

        sandbox.write("api.md", reference);
        sandbox.ok("markdown").never_mentions(&["warning"]);
    }
}

#[test]
fn the_words_of_the_old_tools_templates_are_not_lost_with_its_output() {
    let sandbox = Sandbox::with(&plain_widget());
    let reference = OF_OTHER_TOOLS[1].replace("## Packages", "See our blog.\n\n## Packages");
    sandbox.write("api.md", reference);
    sandbox.write(
        "hack/list.tpl",
        "# API Reference\n\nSee our blog.\n{{ range . }}",
    );

    sandbox.ok("markdown");
}

#[test]
fn an_edited_file_of_a_split_reference_is_neither_replaced_nor_removed() {
    let page = "api/example.com/Widget.md";
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("markdown --split");
    let edited = sandbox.read(page) + "My words.\n";
    sandbox.write(page, &edited);

    assert_kept(&sandbox, "markdown --split", &[page, "My words."]);
    sandbox.crd(&gadget());
    sandbox
        .ok("markdown --split")
        .says(&[page, "is stale, but stays"]);
    assert_eq!(sandbox.read(page), edited);

    sandbox.write("api/README.md", "My words.\n");
    assert_kept(&sandbox, "markdown --split", &["api/README.md"]);
}

#[test]
fn init_chooses_a_name_that_is_free() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("api.md", "My words.\n");

    sandbox.ok("init").says(&["goes to api-reference.md"]);
    sandbox.ok("markdown");

    assert_eq!(sandbox.read("api.md"), "My words.\n");
    assert_has(&sandbox.read("api-reference.md"), &["How large."]);
}

#[test]
fn init_keeps_the_name_of_a_file_that_is_ours_to_write() {
    for text in [None, Some(format!("My words.\n{START}\n{END}\n"))] {
        let sandbox = Sandbox::with(&plain_widget());
        match text {
            Some(text) => sandbox.write("api.md", text),
            None => drop(sandbox.ok("markdown")),
        }

        sandbox.ok("init");

        assert_has(&sandbox.read("crdbook.yaml"), &["output: api.md"]);
    }
}

#[test]
fn words_in_a_released_reference_are_kept_wherever_they_were_added() {
    for (old, new) in [
        ("holds things.\n", "holds things.\n\nMy words.\n"),
        ("weight: 4", "weight: 4\nnote: My words."),
        ("# Widgets", "# My words."),
    ] {
        let sandbox = Sandbox::new();
        sandbox.copy_in("tests/released/0.2.0/project", ".");
        let released = sandbox.read("api.md");
        sandbox.write("api.md", released.replacen(old, new, 1));

        assert_kept(&sandbox, "markdown", &["My words."]);
    }
}

#[test]
fn a_stale_file_without_a_checksum_goes_only_if_it_is_nothing_but_generated() {
    let page = "split/example.com/Gadget.md";
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/released/0.2.0/project", ".");
    sandbox.write(page, sandbox.read(page) + "\nMy words.\n");
    sandbox.remove("crds/gadgets.yaml");

    sandbox.ok("markdown --split -o split").says(&[page]);

    assert_has(&sandbox.read(page), &["My words."]);
}

#[test]
fn a_line_with_which_the_next_one_starts_is_no_loss() {
    let sandbox = Sandbox::with(&plain_widget());
    let printed = sandbox.ok("markdown -o -").stdout;
    sandbox.write(
        "api.md",
        printed.replace("\nA Widget.\n", "\nA Wid\n\nA Widget.\n"),
    );

    sandbox.ok("markdown");

    assert_lacks(&sandbox.read("api.md"), &["A Wid\n"]);
}

#[test]
fn what_only_resembles_a_fence_hides_no_words() {
    let table = "_Appears in:_\n- [B](#b)\n\n| Field | Description |\n| --- | --- |\n";
    for line in ["~~~~~", "> ```"] {
        let section = |name| format!("#### {name}\n\nModes\n{line}\n\n{table}");
        let old = format!(
            "# API\n\n{}\nMy own words.\n\n{}",
            section("A"),
            section("B")
        );
        let sandbox = Sandbox::with(&plain_widget());
        sandbox.write("api.md", &old);

        sandbox.refuses("markdown", &["My own words."]);

        assert_eq!(sandbox.read("api.md"), old);
    }
}
