//! Files as people save them. What is harmless changes nothing, and any other cause is named.

use insta::assert_snapshot;
use serde_json::json;

use crdbook_core::model::Catalog;
use crdbook_testing::{messages, outline, plain_widget, yaml};

use crate::support::{defined_by, errors_in, read_found};

fn widget_text() -> String {
    yaml(&plain_widget())
}

#[track_caller]
fn assert_reads_as_clean(content: impl AsRef<[u8]>) {
    let reading = read_found(content);

    assert_eq!(messages(&reading.errors), "");
    assert_eq!(reading.incomplete.len(), 0);
    assert_eq!(
        outline(&Catalog::new(reading.kinds)),
        outline(&defined_by(&plain_widget()))
    );
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    assert_reads_as_clean(format!("\u{feff}{}", widget_text()));
}

#[test]
fn the_line_endings_of_windows_change_nothing() {
    assert_reads_as_clean(widget_text().replace('\n', "\r\n"));
}

#[test]
fn utf_16_is_read_in_either_byte_order() {
    let text = format!("\u{feff}{}", widget_text());
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();

    assert_reads_as_clean(little);
    assert_reads_as_clean(big);
}

#[test]
fn json_may_be_indented_with_tabs() {
    assert_reads_as_clean(format!("{:#}", plain_widget()).replace("  ", "\t"));
}

#[test]
fn a_list_gives_its_definitions() {
    let items = json!([plain_widget(), {"kind": "Secret"}]);
    let list = json!({"apiVersion": "v1", "kind": "List", "items": items});

    assert_reads_as_clean(list.to_string());
}

#[test]
fn the_last_line_needs_no_line_break() {
    assert_reads_as_clean(widget_text().trim_end());
}

#[test]
fn latin_1_is_named() {
    let bytes = [widget_text().as_bytes(), b"# gr\xf6\xdfe\n"].concat();

    assert_snapshot!(errors_in(bytes), @"
    error: the file is not UTF-8 text
      --> widget.yaml:27:5
      help: save it as UTF-8, or unpack it if it is compressed
    ");
}

#[test]
fn a_tab_in_the_indentation_is_named() {
    let text = widget_text().replace("\n  scope", "\n\tscope");

    assert_snapshot!(errors_in(text), @"
    error: invalid YAML: while scanning a plain scalar, found a tab
      --> widget.yaml:9:13
      help: indent with plain spaces: YAML takes neither tabs nor no-break spaces
    ");
}

#[test]
fn a_markdown_fence_is_named() {
    let text = format!("```yaml\n{}```\n", widget_text());

    assert_snapshot!(errors_in(text), @"
    error: invalid YAML: unexpected character: ``'
      --> widget.yaml:1:1
      help: remove the ``` lines of the Markdown fence around it
    ");
}

#[test]
fn a_no_break_space_is_named() {
    let text = widget_text().replace("scope: ", "scope:\u{a0}");

    assert_snapshot!(errors_in(text), @"
    error: invalid YAML: simple key expected ':'
      --> widget.yaml:10:3
      help: a no-break space follows a key's colon, as in text from a web page; use a plain space
    ");
}

#[test]
fn a_number_in_quotes_is_named() {
    let text = widget_text().replace("type: integer", "maxLength: '3'");

    assert_snapshot!(errors_in(text), @r#"
    error: `maxLength` must be a whole number, zero or more, not the string "3"
      --> widget.yaml:22:28
      help: write it without quotes
    "#);
}

#[test]
fn a_merge_conflict_is_named() {
    let text = widget_text().replace("  scope:", "<<<<<<< HEAD\n  scope:");

    assert_snapshot!(errors_in(text), @"
    error: invalid YAML: simple key expected ':'
      --> widget.yaml:10:1
      help: the file holds an unresolved merge conflict
    ");
}

#[test]
fn required_on_the_field_itself_is_named() {
    let text = widget_text().replace("type: integer", "required: true");

    assert_snapshot!(errors_in(text), @"
    error: `required` must be a list of field names on the parent object, not the boolean true
      --> widget.yaml:22:27
      help: Kubernetes refuses this too; check the value and its indentation
    ");
}

#[test]
fn a_syntax_error_beside_a_misspelt_kind_is_named() {
    let text = widget_text()
        .replace("Definition", "Defintion")
        .replace("  scope", "\tscope");

    assert_snapshot!(errors_in(text), @"
    error: invalid YAML: while scanning a plain scalar, found a tab
      --> widget.yaml:9:13
      help: indent with plain spaces: YAML takes neither tabs nor no-break spaces
    ");
}
