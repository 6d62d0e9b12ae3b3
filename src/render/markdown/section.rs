//! Renders `kind.md`: all that a document says about one version of a kind.

use serde::Serialize;

use super::table::{TableVariables, TableWriter};
use super::writer::Writer;
use crate::diagnostic::Diagnostic;
use crate::view::fact::Fact;
use crate::view::page::{Extras, KindPage, PrinterColumn};
use crate::view::phrase::led_by;
use crate::view::tables::Section;

/// The variables of `kind.md`. All text in them is Markdown already.
#[derive(Serialize)]
struct SectionVariables<'a> {
    #[serde(flatten)]
    surroundings: Surroundings<'a>,
    notices: Vec<Notice>,
    description: String,
    facts: Vec<String>,
    columns: Vec<String>,
    /// The samples and the example are fenced code blocks.
    samples: Vec<String>,
    example: String,
    /// The first table is the kind's own.
    tables: Vec<TableVariables<'a>>,
}

/// What depends on the document in which a section stands.
#[derive(Clone, Copy, Serialize)]
pub struct Surroundings<'a> {
    /// The hash signs of the section's heading.
    pub level: &'a str,
    /// A heading to put before the section, because it opens an API group.
    pub group_heading: Option<&'a str>,
    pub notes: &'a str,
}

#[derive(Serialize)]
struct Notice {
    label: &'static str,
    text: String,
}

pub fn render(
    section: &Section<'_>,
    extras: &Extras<'_>,
    surroundings: Surroundings<'_>,
    tables: TableWriter<'_>,
) -> Result<String, Diagnostic> {
    let writer = tables.writer;
    let page = KindPage::new(section.kind, section.version);

    let mut descriptions = Vec::new();
    for level in page.about.iter() {
        let type_comment = level.type_comment.as_ref().map(|comment| &comment.prose);
        descriptions.extend(
            level
                .description
                .iter()
                .chain(type_comment)
                .map(|blocks| writer.blocks(blocks)),
        );
    }
    let facts = page
        .resource
        .iter()
        .chain(page.about.iter().flat_map(|level| &level.facts));

    let variables = SectionVariables {
        surroundings,
        notices: page
            .notices
            .iter()
            .map(|fact| notice(fact, writer))
            .collect(),
        description: descriptions.join("\n\n"),
        facts: facts.map(|fact| fact_line(fact, writer)).collect(),
        columns: page
            .columns
            .iter()
            .map(|column| column_line(column, writer))
            .collect(),
        samples: extras
            .samples
            .iter()
            .map(|sample| writer.fenced(&sample.text, "yaml"))
            .collect(),
        example: writer.fenced(&extras.example.to_yaml(), "yaml"),
        tables: tables.tables_of(section)?,
    };
    tables.theme.render("kind.md", &variables)
}

fn notice(fact: &Fact, writer: Writer) -> Notice {
    Notice {
        label: fact.label.as_str(),
        text: writer.inlines(&fact.value),
    }
}

fn fact_line(fact: &Fact, writer: Writer) -> String {
    format!("{}: {}", fact.label.as_str(), writer.inlines(&fact.value))
}

fn column_line(column: &PrinterColumn, writer: Writer) -> String {
    writer.line(&led_by(format!("{}: ", column.name), column.shows.clone()))
}
