//! Files under `examples` that are no readable samples.

use crate::support::{PAGE, Sandbox, assert_has, assert_lacks, plain_widget};

const SAMPLE: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: sound-sample}\n";
const TEMPLATE: &str =
    "{{- if .Values.enabled }}\napiVersion: example.com/v1\nkind: Widget\n{{- end }}\n";

/// Returns a project with one sound sample, and this file beside it.
fn with_sample_file(name: &str, content: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "sources: crds\nexamples: samples\n");
    sandbox.write("samples/sound.yaml", SAMPLE);
    sandbox.write(name, content);
    sandbox
}

#[test]
fn a_helm_template_is_skipped_with_a_warning() {
    let sandbox = with_sample_file("samples/chart/templates/widget.yaml", TEMPLATE);
    sandbox.write("samples/chart/Chart.yaml", "name: chart");

    sandbox.ok("build").says(&[
        "this is a template",
        "samples/chart/templates/widget.yaml",
        "excludeFiles",
    ]);
    sandbox.ok("lint");

    assert_has(&sandbox.read(PAGE), &["sound-sample"]);
}

#[test]
fn a_file_that_is_no_text_is_skipped_with_a_warning() {
    let sandbox = with_sample_file("samples/packed.yaml", b"\x1f\x8b\x08\x00");

    sandbox
        .ok("build")
        .says(&["not UTF-8 text", "samples/packed.yaml"]);
}

#[test]
fn a_broken_sample_of_a_documented_group_fails_lint_but_not_the_site() {
    let sandbox = with_sample_file("samples/broken.yaml", format!("{SAMPLE}spec: [\n"));

    sandbox.ok("build").says(&["samples/broken.yaml:"]);
    sandbox
        .run("lint")
        .exits(1)
        .prints(&["this sample cannot be read"]);
}

#[test]
fn a_broken_file_that_the_config_names_is_an_error() {
    let sandbox = with_sample_file("samples/broken.yaml", format!("{SAMPLE}spec: [\n"));
    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nexamples: samples/broken.yaml\n",
    );

    sandbox.refuses("build", &["samples/broken.yaml:"]);
}

#[test]
fn excluded_files_are_not_read() {
    let sandbox = with_sample_file("samples/chart/templates/widget.yaml", TEMPLATE);
    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nexamples: samples\nexcludeFiles: chart\n",
    );

    assert_lacks(&sandbox.ok("build").stderr, &["warning"]);
}

#[test]
fn samples_that_are_excluded_from_the_sources_are_still_shown() {
    let sandbox = with_sample_file("crdbook.yaml", "examples: samples\nexcludeFiles: samples\n");

    sandbox.ok("build");

    assert_has(&sandbox.read(PAGE), &["sound-sample"]);
}

#[test]
fn braces_inside_a_string_make_no_template() {
    let sandbox = with_sample_file(
        "samples/broken.yaml",
        format!("{SAMPLE}note: 'x: {{{{ y }}}}'\nspec: [\n"),
    );

    sandbox
        .run("lint")
        .exits(1)
        .prints(&["this sample cannot be read"]);
}
