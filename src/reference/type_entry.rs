//! Renders `type.md`: one entry of the layout by types.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::prose;
use crdbook_core::util::text::visible_line;
use rayon::prelude::*;
use serde::Serialize;

use super::document::followed_by;
use super::listings::Listing;
use super::plan::{Appendix, EntryBody, EntryId, PlanEntry};
use super::table::{TableVariables, TableWriter};
use crate::markup::TextPosition;
use crate::view::levels::Levels;
use crate::view::links;
use crate::view::phrase::literal;
use crate::view::row::{Marks, TypeName};
use crate::view::type_facts::Values;

/// The variables of `type.md`. All text in them is markup already.
#[derive(Serialize)]
struct TypeEntryVariables<'a> {
    /// The signs that open its heading.
    level: String,
    table: TableVariables<'a>,
    /// The comment on the Go type.
    description: String,
    /// Where a type from outside the project comes from.
    origin: Option<OriginLink>,
    /// What a manifest holds for a type that is no struct, such as "string".
    underlying: Option<String>,
    values: Option<ValueTable>,
    /// Whether it is a struct that is only ever inlined.
    is_inline: bool,
    /// The names of the fields of such a struct, if they are known.
    inline_fields: Vec<String>,
    /// Whether no manifest can hold it, as with an interface.
    is_go_only: bool,
}

#[derive(Serialize)]
struct OriginLink {
    /// "Kubernetes", or an import path.
    name: String,
    url: Option<String>,
}

#[derive(Serialize)]
struct ValueTable {
    label: &'static str,
    is_explained: bool,
    all: Vec<ValueRow>,
    listings: Vec<Listing>,
}

#[derive(Serialize)]
struct ValueRow {
    value: String,
    description: String,
}

/// The variables of `appendix.md`.
#[derive(Serialize)]
struct AppendixVariables<'a> {
    level: String,
    heading: &'a str,
    anchor: &'a str,
    /// Whether several kinds lead to its entries, as opposed to none.
    is_shared: bool,
}

/// `depth` is that of its heading.
pub fn render_appendix(
    appendix: &Appendix,
    depth: usize,
    tables: TableWriter<'_>,
) -> Result<String, Diagnostic> {
    let variables = AppendixVariables {
        level: tables.reference.markup().heading_level(depth),
        heading: &appendix.heading.text,
        anchor: &appendix.heading.anchor,
        is_shared: appendix.is_shared,
    };
    let opening = tables.reference.render("appendix", &variables)?;
    let entries = render_all(&appendix.entries, depth + 1, tables)?;
    Ok(followed_by(opening, &entries))
}

/// `depth` is that of their headings.
pub fn render_all(
    ids: &[EntryId],
    depth: usize,
    tables: TableWriter<'_>,
) -> Result<Vec<String>, Diagnostic> {
    ids.par_iter()
        .map(|id| render(*id, depth, tables))
        .collect()
}

fn render(id: EntryId, depth: usize, tables: TableWriter<'_>) -> Result<String, Diagnostic> {
    let entry = &tables.plan[id];
    let markup = tables.reference.markup();
    let comment = entry.named_type.as_ref().map_or("", |own| &own.comment);

    let mut variables = TypeEntryVariables {
        level: markup.heading_level(depth),
        table: tables.table(id)?,
        description: markup.paragraphs(&prose::parse(comment)),
        origin: origin(entry, tables),
        underlying: None,
        values: None,
        is_inline: false,
        inline_fields: Vec::new(),
        is_go_only: matches!(entry.body, EntryBody::GoOnly),
    };
    match &entry.body {
        EntryBody::Table(_) | EntryBody::GoOnly => {}
        EntryBody::Value(named) => {
            let type_name = TypeName::without_own_name(&named.schema, 0);
            let types = tables.type_links(&named.types);
            variables.underlying = Some(tables.type_text(&type_name, Marks::default(), &types)?);
            variables.values = named.values.to_values().map(|all| values(&all, tables));
        }
        EntryBody::Inline { fields } => {
            variables.is_inline = true;
            variables.inline_fields = fields.iter().map(|name| tables.code(name)).collect();
        }
    }
    tables.reference.render("type", &variables)
}

fn origin(entry: &PlanEntry<'_>, tables: TableWriter<'_>) -> Option<OriginLink> {
    let table = entry.table()?;
    let external = entry.named_type.as_deref().filter(|own| own.is_external);

    let name = match external {
        Some(named_type) => &named_type.package,
        None => table.kubernetes_name.and(Some("Kubernetes"))?,
    };
    let url = links::best(external, table.kubernetes_type, tables.reference.links);

    let markup = tables.reference.markup();
    Some(OriginLink {
        name: markup.words(&visible_line(name), TextPosition::InLink),
        url: url.map(|url| markup.address(&url)),
    })
}

fn values(values: &Values, tables: TableWriter<'_>) -> ValueTable {
    let reference = tables.reference;
    let mut variables = ValueTable {
        label: values.label,
        is_explained: values.is_explained(),
        all: Vec::new(),
        listings: Vec::new(),
    };
    let position = if variables.is_explained {
        TextPosition::InCell
    } else {
        TextPosition::InLine
    };

    for explained in &values.all {
        let value = literal(&explained.value);
        let cell = reference.cell(Levels::of_words(explained.prose.clone()), &value);
        variables.all.push(ValueRow {
            value: reference.markup().phrase(&[value], position),
            description: cell.text,
        });
        variables.listings.extend(cell.listings);
    }
    variables
}
