//! Files under `examples` that are no readable samples.

use insta::assert_snapshot;

use crdbook_core::diagnostic::Failure;
use crdbook_core::model::Samples;
use crdbook_project::samples;
use crdbook_testing::plain_widget;

use crate::support::Folder;

const SAMPLE: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: sound-sample}\n";
const TEMPLATE: &str =
    "{{- if .Values.enabled }}\napiVersion: example.com/v1\nkind: Widget\n{{- end }}\n";

/// Returns a folder with one sound sample, and this file beside it.
fn with_sample_file(name: &str, content: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with_file("samples/sound.yaml", SAMPLE);
    folder.write(name, content);
    folder
}

fn read(folder: &Folder, config: &str) -> Result<Samples, Failure> {
    samples::read(&folder.config(config).unwrap())
}

/// Asserts that the sound sample is the only readable one, and returns the warnings of the others.
#[track_caller]
fn skipped(folder: &Folder, config: &str) -> String {
    let samples = read(folder, config).unwrap();

    let texts = Vec::from_iter(samples.readable.iter().map(|sample| &sample.text));
    assert_eq!(texts, [SAMPLE]);
    let warnings = samples.unreadable.iter().map(|file| file.to_warning());
    folder.messages(&Vec::from_iter(warnings))
}

#[test]
fn a_file_that_is_no_text_is_skipped_with_a_warning() {
    let folder = with_sample_file("samples/packed.yaml", b"\x1f\x8b\x08\x00");

    assert_snapshot!(skipped(&folder, "examples: samples"), @"
    warning: the file is not UTF-8 text
      --> samples/packed.yaml:1:2
      help: save it as UTF-8, or unpack it if it is compressed
      help: it was skipped; list it under `excludeFiles` if it is no sample
    ");
}

#[test]
fn a_broken_file_that_the_config_names_is_an_error() {
    let folder = with_sample_file("samples/broken.yaml", format!("{SAMPLE}spec: [\n"));

    let Failure(errors) = read(&folder, "examples: samples/broken.yaml")
        .err()
        .unwrap();

    assert_snapshot!(folder.messages(&errors), @"
    error: invalid YAML: unclosed bracket '['
      --> samples/broken.yaml:4:7
      help: check the indentation here and just above, and quote text that holds `: ` or starts with a symbol
    ");
}

#[test]
fn excluded_files_are_not_read() {
    let folder = with_sample_file("samples/chart/templates/widget.yaml", TEMPLATE);

    assert_eq!(
        skipped(&folder, "{examples: samples, excludeFiles: chart}"),
        ""
    );
}

#[test]
fn braces_inside_a_string_make_no_template() {
    let text = format!("{SAMPLE}note: 'x: {{{{ y }}}}'\nspec: [\n");
    let folder = with_sample_file("samples/broken.yaml", text);

    let checked = folder.check("samples/broken.yaml", &plain_widget());

    assert_snapshot!(checked.findings, @"
    error[invalid-example]: this sample cannot be read: invalid YAML: unclosed bracket '['
      --> samples/broken.yaml:5:7
      help: check the indentation here and just above, and quote text that holds `: ` or starts with a symbol
    ");
}
