//! The CommonMark that is made of Markdown for MkDocs, Hugo, Docusaurus and mdBook.

use insta::assert_snapshot;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::config::Generator;
use crdbook_project::guides::commonmark::{self, Included, Surroundings};
use crdbook_project::guides::shortcodes::{Invocation, Output};
use crdbook_testing::messages;

/// The names and texts of the files that a page may include.
struct Files<'a>(&'a [(&'a str, &'a str)]);

impl Surroundings for Files<'_> {
    fn generator(&self) -> Option<Generator> {
        None
    }

    fn has_shortcode(&self, _name: &str) -> bool {
        false
    }

    fn run_shortcode(&self, _invocation: &Invocation) -> Result<Output, Diagnostic> {
        unreachable!("there is no shortcode")
    }

    fn parameter(&self, _name: &str) -> Option<&str> {
        None
    }

    fn include(&self, name: &str, _from: &str) -> Result<Included, Diagnostic> {
        let (_, text) = self.0.iter().find(|(known, _)| *known == name).unwrap();
        Ok(Included {
            file: name.into(),
            name: name.to_owned(),
            text: (*text).to_owned(),
        })
    }
}

/// Converts the first file. Returns its text, followed by the warnings.
fn convert(files: &[(&str, &str)]) -> String {
    let (name, text) = files[0];
    let converted = commonmark::convert(text, 0, name, &Files(files));
    let mut warnings = converted.notes.warnings;
    warnings.extend(
        converted
            .notes
            .foreign_syntax
            .into_iter()
            .map(|own| own.warning),
    );
    converted.text + &messages(&warnings)
}

#[test]
fn what_stands_in_code_stays_as_it_is() {
    for text in [
        "```\n!!! note\n:::tip\n=== \"A\"\n{{< unknown >}}\nhttps://example.com\n```\n",
        "`{{< unknown >}}`\n",
    ] {
        assert_eq!(convert(&[("a.md", text)]), text);
    }
}

#[test]
fn an_include_keeps_every_line_that_is_no_mark() {
    let files = [
        ("a.md", "--8<-- 'b.txt'\n\n--8<-- 'b.txt:9:10'"),
        ("b.txt", "TRUST_ANCHOR: ca"),
    ];

    assert_snapshot!(convert(&files), @"
    TRUST_ANCHOR: ca

    --8<-- 'b.txt:9:10'
    warning: b.txt has no part `9:10`
      --> a.md:3:1
    ");
}

#[test]
fn an_unknown_component_or_directive_gets_a_warning() {
    let text = "<Card title='A' />\n\n> !!! note\n\nA {{#playground b}}";

    assert_snapshot!(convert(&[("a.mdx", text)]), @"
    <Card title='A' />

    > !!! note

    A {{#playground b}}
    warning: crdbook cannot render the component `Card`
      --> a.mdx:1:1
      help: write it as shortcodes/Card.html in the folder of `site.theme`
    warning: crdbook cannot render this `!!! note`
      --> a.mdx:3:1
    warning: crdbook cannot render this `{{#playground`
      --> a.mdx:5:1
    ");
}

#[test]
fn a_file_that_includes_itself_ends_in_a_warning() {
    let text = "--8<-- \"a.md\"\n--8<-- \"a.md\"";

    assert_snapshot!(convert(&[("a.md", text)]), @r#"
    --8<-- "a.md"
    --8<-- "a.md"
    --8<-- "a.md"
    --8<-- "a.md"
    --8<-- "a.md"
    --8<-- "a.md"
    --8<-- "a.md"
    --8<-- "a.md"
    --8<-- "a.md"
    --8<-- "a.md"
    warning: the includes of this page pass the limit of 8 levels
      --> a.md:1:1
      help: look for a file that includes itself
    "#);
}
