//! Renders `kind.md`: all that a document says about one version of a kind.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::prose;
use crdbook_project::config::Layout;
use crdbook_project::loaded::Extras;
use serde::Serialize;

use super::document::followed_by;
use super::plan::VersionSection;
use super::table::{TableVariables, TableWriter};
use super::type_entry;
use crate::markup::{Markup, TextPosition};
use crate::view::fact::Fact;
use crate::view::headings::Heading;
use crate::view::page::{KindPage, PrinterColumn};
use crate::view::phrase::led_by;

/// The variables of `kind.md`. All text in them is markup already.
#[derive(Serialize)]
struct SectionVariables<'a> {
    /// The signs that open the section's heading.
    level: String,
    /// A heading to put before the section, because it opens an API group.
    group_heading: Option<&'a str>,
    group_anchor: Option<&'a str>,
    group_level: String,
    /// The comments on the Go packages of the API group that the section opens.
    package_comments: Vec<String>,
    notes: &'a str,
    notices: Vec<Notice>,
    description: String,
    facts: Vec<String>,
    columns: Vec<String>,
    samples: &'a [String],
    example: &'a str,
    /// A cluster refuses every manifest of a version that it does not serve.
    served: bool,
    /// The first table is the kind's own. In the layout by types, it is the only one.
    tables: Vec<TableVariables<'a>>,
}

/// The manifests of a version, as blocks of code. They take far less room than their values do.
pub struct Manifests {
    samples: Vec<String>,
    example: String,
}

/// What depends on the document in which a section stands.
#[derive(Clone, Copy)]
pub struct SectionContext<'a> {
    /// The depth of the section's heading.
    pub depth: usize,
    pub group_heading: Option<&'a Heading>,
    pub notes: &'a str,
}

#[derive(Serialize)]
struct Notice {
    label: &'static str,
    text: String,
}

impl Manifests {
    pub fn new(extras: &Extras<'_>, markup: &dyn Markup) -> Self {
        let samples = extras.samples.iter();
        Self {
            samples: Vec::from_iter(samples.map(|sample| markup.listing(&sample.text, "yaml"))),
            example: markup.listing(&extras.example.to_yaml(), "yaml"),
        }
    }
}

pub fn render(
    section: &VersionSection<'_>,
    manifests: &Manifests,
    context: SectionContext<'_>,
    tables: TableWriter<'_>,
) -> Result<String, Diagnostic> {
    let reference = tables.reference;
    let markup = reference.markup();
    let page = KindPage::new(section.subject.kind, section.subject.version);

    let (nested_tables, type_entries) = match reference.settings.layout {
        Layout::Paths => (&section.nested[..], &[][..]),
        Layout::Types => (&[][..], &section.nested[..]),
    };
    let own_tables = std::iter::once(&section.root).chain(nested_tables);
    let facts = page.about.iter().flat_map(|level| &level.facts);

    let variables = SectionVariables {
        level: markup.heading_level(context.depth),
        group_heading: context.group_heading.map(|heading| &*heading.text),
        group_anchor: context.group_heading.map(|heading| &*heading.anchor),
        group_level: markup.heading_level(context.depth - 1),
        package_comments: package_comments(section, tables),
        notes: context.notes,
        notices: Vec::from_iter(page.notices.iter().map(|fact| notice(fact, markup))),
        description: description(&page, markup),
        facts: Vec::from_iter(
            page.resource
                .iter()
                .chain(facts)
                .map(|fact| fact_line(fact, markup)),
        ),
        columns: Vec::from_iter(
            page.columns
                .iter()
                .map(|column| column_line(column, markup)),
        ),
        samples: &manifests.samples,
        example: &manifests.example,
        served: section.subject.version.served,
        tables: own_tables
            .map(|id| tables.table(*id))
            .collect::<Result<_, _>>()?,
    };

    let of_kind = reference.render("kind", &variables)?;
    let of_types = type_entry::render_all(type_entries, context.depth + 1, tables)?;
    Ok(followed_by(of_kind, &of_types))
}

fn package_comments(section: &VersionSection<'_>, tables: TableWriter<'_>) -> Vec<String> {
    if section.group_heading.is_none() {
        return Vec::new();
    }

    let subjects = tables.plan.sections.iter().map(|other| other.subject);
    subjects
        .filter(|other| other.kind.group == section.subject.kind.group)
        .filter_map(|other| other.version.go_package.as_ref())
        .map(|package| {
            tables
                .reference
                .markup()
                .paragraphs(&prose::parse(&package.comment))
        })
        .filter(|comment| !comment.is_empty())
        .collect()
}

fn description(page: &KindPage<'_>, markup: &dyn Markup) -> String {
    let mut texts = Vec::new();
    for level in page.about.iter() {
        let type_comment = level.type_comment.as_ref().map(|comment| &comment.prose);
        for blocks in level.description.iter().chain(type_comment) {
            texts.push(markup.paragraphs(blocks));
        }
    }
    texts.join("\n\n")
}

fn notice(fact: &Fact, markup: &dyn Markup) -> Notice {
    Notice {
        label: fact.label.as_str(),
        text: markup.phrase(&fact.value, TextPosition::InLine),
    }
}

fn fact_line(fact: &Fact, markup: &dyn Markup) -> String {
    let value = markup.phrase(&fact.value, TextPosition::InLine);
    format!("{}: {value}", fact.label.as_str())
}

fn column_line(column: &PrinterColumn, markup: &dyn Markup) -> String {
    let words = led_by(format!("{}: ", column.name), column.shows.clone());
    markup.phrase(&words, TextPosition::LineStart)
}
