//! Files under `examples` that are no readable samples.

use crate::support::{PAGE, Sandbox, assert_has, plain_widget};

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
fn a_broken_sample_of_a_documented_group_fails_lint_and_the_site_only_if_it_is_named() {
    let sandbox = with_sample_file("samples/broken.yaml", format!("{SAMPLE}spec: [\n"));

    sandbox.ok("build").says(&["samples/broken.yaml:"]);
    sandbox
        .run("lint")
        .exits(1)
        .prints(&["this sample cannot be read"]);

    // A file that the config names cannot be skipped.
    sandbox.write(
        "crdbook.yaml",
        "{sources: crds, examples: samples/broken.yaml}",
    );
    sandbox.refuses("build", &["samples/broken.yaml:"]);
}

#[test]
fn samples_that_are_excluded_from_the_sources_are_still_shown() {
    let sandbox = with_sample_file("crdbook.yaml", "examples: samples\nexcludeFiles: samples\n");

    sandbox.ok("build");

    assert_has(&sandbox.read(PAGE), &["sound-sample"]);
}
