//! The page of a named type: what it is, and where it is used.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::prose;
use crdbook_core::model::{DeclaredIn, Shared};
use crdbook_core::util::text::visible_line;
use serde::Serialize;

use super::details::{self, ValuesVariables};
use crate::markup::html::{self, Html};
use crate::site::book::Book;
use crate::site::edition::Edition;
use crate::site::frame::{Frame, Topic};
use crate::view::types::{TypeEntry, Use};
use crate::view::{links, page, type_facts, urls};

/// The variables of `type.html`. Addresses start at the root of the edition.
#[derive(Serialize)]
struct TypePageVariables<'a> {
    name: &'a str,
    /// The import path of its package.
    package: Cow<'a, str>,
    is_external: bool,
    /// A type that is not from Go is from an OpenAPI document.
    is_from_go: bool,
    /// The channels that use it, if the main set does not.
    only_in: BTreeSet<&'a String>,
    /// The whole address that the config gives a type from outside the project.
    external_url: Option<String>,
    /// The address of its declaration in the repository.
    source_url: Option<String>,
    description: Html,
    values: Option<ValuesVariables>,
    /// Its fields, which lead to where it is first used.
    fields: Vec<FieldEntry<'a>>,
    /// Each version of a kind that uses it.
    users: Vec<User<'a>>,
}

#[derive(Serialize)]
struct FieldEntry<'a> {
    name: Cow<'a, str>,
    url: String,
    summary: String,
    only_in: &'a [String],
}

#[derive(Serialize)]
struct User<'a> {
    title: String,
    group: &'a str,
    url: String,
    places: Vec<PlaceLink<'a>>,
}

#[derive(Serialize)]
struct PlaceLink<'a> {
    /// The path is empty for the kind itself.
    path: Cow<'a, str>,
    url: String,
    /// Whether the field has this type's fields beside others.
    is_embedded: bool,
    only_in: &'a [String],
}

pub fn render(
    book: &Book,
    path: &str,
    edition: &Edition,
    entry: &TypeEntry,
) -> Result<String, Diagnostic> {
    let named_type = &entry.named_type;
    let same_page = entry
        .uses
        .chunk_by(|a, b| std::ptr::eq(a.version(), b.version()));

    let variables = TypePageVariables {
        name: &named_type.name,
        package: visible_line(&named_type.package),
        is_external: named_type.is_external,
        is_from_go: named_type.declared_in == DeclaredIn::Go,
        only_in: channels_of(entry),
        external_url: links::named_type(named_type, &book.config().links),
        source_url: book.source_url(edition, |repository| repository.line_of_type(named_type)),
        description: html::blocks(&prose::parse(&named_type.comment)),
        values: entry
            .schema
            .as_ref()
            .and_then(|schema| type_facts::values(schema))
            .as_ref()
            .map(details::values),
        fields: field_entries(entry).unwrap_or_default(),
        users: same_page.map(user).collect(),
    };
    let first_use = entry.uses.first();
    Frame::new(book, path, &named_type.name)
        .in_edition(edition)
        .about(first_use.map_or(Topic::General, |place| Topic::Type(&place.kind.group)))
        .render("type.html", variables)
}

fn channels_of(entry: &TypeEntry) -> BTreeSet<&String> {
    if entry.uses.iter().any(|place| place.only_in().is_empty()) {
        return BTreeSet::new();
    }
    entry.uses.iter().flat_map(Use::only_in).collect()
}

fn field_entries(entry: &TypeEntry) -> Option<Vec<FieldEntry<'_>>> {
    let first_use = entry.uses.iter().find(|place| !place.is_embedded)?;
    let fields = entry.schema.as_ref()?.fields_in_order();
    Some(
        fields
            .into_iter()
            .map(|(name, field)| field_entry(name, field, first_use))
            .collect(),
    )
}

fn field_entry<'a>(name: &'a str, field: &'a Shared, parent: &Use) -> FieldEntry<'a> {
    FieldEntry {
        name: visible_line(name),
        url: urls::field(
            &parent.kind,
            parent.version(),
            parent.path.child(name).as_str(),
        ),
        summary: prose::summary(field.own_words()),
        only_in: field.only_in(),
    }
}

/// `uses` are all in one version of one kind.
fn user(uses: &[Use]) -> User<'_> {
    let kind = &uses[0].kind;
    let version = uses[0].version();
    let places = uses.iter().map(|place| PlaceLink {
        path: visible_line(place.path.as_str()),
        url: urls::field(kind, version, place.path.as_str()),
        is_embedded: place.is_embedded,
        only_in: place.only_in(),
    });
    User {
        title: page::title(kind, version),
        group: &kind.group,
        url: urls::page(kind, version),
        places: places.collect(),
    }
}
