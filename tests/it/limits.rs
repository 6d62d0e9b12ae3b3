//! The limits that guard memory or the stack, and those of a site. Each is refused by its name.

use std::fs::File;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use crdbook_testing::nested_widget;

use crate::support::{Run, Sandbox, plain_widget, widget, yaml};

const MEBIBYTE: usize = 1024 * 1024;

/// Asserts that a build names this limit and writes nothing.
///
/// On Linux, the run has a cap on its memory and its processor time.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, source: &str, limit: &str) {
    let arguments = format!("build {source}");
    let run = if cfg!(target_os = "linux") {
        let mut capped = sandbox.limited_command("ulimit -d 2000000; ulimit -t 60", &arguments);
        // Each thread's stack counts towards the cap.
        Run::of(capped.env("RAYON_NUM_THREADS", "2"), b"")
    } else {
        sandbox.run(&arguments)
    };

    run.exits(2).says(&[limit]);
    assert!(!sandbox.has("site"));
}

fn with_text(text: String) -> Sandbox {
    Sandbox::with_file("crds/widget.yaml", text)
}

#[test]
fn a_huge_file_is_refused() {
    let sandbox = Sandbox::with(&plain_widget());
    let path = sandbox.path("crds/widget.yaml");
    let file = File::options().write(true).open(path).unwrap();
    file.set_len(257 * MEBIBYTE as u64).unwrap();

    assert_refused(&sandbox, "crds", "size limit of 256 MiB");
}

#[test]
fn an_archive_that_unpacks_to_too_much_is_refused() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&vec![0; MEBIBYTE]).unwrap();
    let member = encoder.finish().unwrap();
    let sandbox = Sandbox::with_file("chart.tgz", member.repeat(257));

    assert_refused(&sandbox, "chart.tgz", "size limit of 256 MiB");
}

#[test]
fn deep_nesting_is_refused_in_flow_style() {
    let brackets = "[".repeat(100_000) + &"]".repeat(100_000);
    let sandbox = with_text(format!("{}extra: {brackets}\n", yaml(&plain_widget())));

    assert_refused(&sandbox, "crds", "nesting limit of 200");
}

#[test]
fn nesting_within_the_limit_works_in_every_command() {
    let sandbox = Sandbox::with(&nested_widget(94));

    sandbox.ok("build");
    sandbox.ok("markdown");
    sandbox.ok("lint");
    sandbox.ok("strip");
    sandbox.ok("explain widget --recursive");
    sandbox.ok("example widget --full");
    sandbox.ok("diff crds crds");
}

#[test]
fn an_alias_bomb_is_refused() {
    let mut text = yaml(&plain_widget()) + "l0: &l0 x\n";
    for level in 1..12 {
        let ten_of_the_last = format!("*l{}, ", level - 1).repeat(10);
        text += &format!("l{level}: &l{level} [{ten_of_the_last}]\n");
    }

    assert_refused(&with_text(text), "crds", "alias limit of 1,000,000");
}

#[test]
fn too_many_fields_are_refused() {
    // So many fields are much faster to write as text than as values.
    let mut fields = String::new();
    for number in 0..200_001 {
        fields += &format!(r#""f{number}": {{"type": "string"}},"#);
    }
    let crd = widget(json!({"last": {"type": "string"}})).to_string();
    let text = crd.replace(r#""last""#, &format!(r#"{fields}"last""#));

    assert_refused(&with_text(text), "crds", "field limit of 200,000");
}

fn with_branches(count: usize) -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    let branches = "{% elif false %}".repeat(count);
    sandbox.write("crdbook.yaml", "site: {theme: theme}");
    sandbox.write(
        "theme/templates/footer.html",
        format!("{{% if false %}}{branches}{{% endif %}}"),
    );
    sandbox
}

#[test]
fn a_template_may_have_a_thousand_branches() {
    with_branches(1000).ok("build");

    assert_refused(&with_branches(1001), "crds", "branch limit of 1,000");
}

#[test]
fn front_matter_has_the_nesting_limit_too() {
    let page = format!("---\na: {}\n---\n", "[".repeat(60_000));

    crate::support::with_pages("", &[("docs/a.md", &page)]).refuses("build", &["nesting limit"]);
}
