//! The variables of `field.html`.

use std::borrow::Cow;

use crdbook_core::model::Keyword;
use crdbook_core::util::text::visible_line;
use crdbook_core::yaml;
use crdbook_project::config::Links;
use serde::Serialize;

use crate::markup::html::Html;
use crate::site::pages::details::{self, LevelVariables};
use crate::view::fact::Label;
use crate::view::levels::Levels;
use crate::view::page::KindPage;
use crate::view::place::PathFacts;
use crate::view::row::{Marks, Row};
use crate::view::types::TypeIndex;
use crate::view::urls;

/// A default with more characters than this moves from the head of its row to the facts.
const LONGEST_DEFAULT: usize = 32;

#[derive(Hash, Serialize)]
pub struct FieldVariables<'a> {
    pub name: Cow<'a, str>,
    #[serde(rename = "type")]
    type_name: String,
    kubernetes_url: Option<String>,
    /// The address that the config gives a named type from outside the project.
    external_url: Option<String>,
    /// The way from the page to that of the field's named type.
    type_url: Option<String>,
    /// The default as JSON, if it is short.
    default: Option<String>,
    /// Whether it is an `apiVersion`, `kind` or `metadata` with nothing of its own to say.
    is_boilerplate: bool,
    /// The one value that an `apiVersion` or a `kind` can have.
    fixed_value: Option<String>,
    levels: Vec<LevelVariables>,
    /// The number of fields right below this one.
    field_count: usize,
    #[serde(flatten)]
    marks: Marks<'a>,
    #[serde(flatten)]
    path_facts: PathFacts<'a>,
    #[serde(flatten)]
    location: Location<'a>,
}

/// The three variables that differ for nearly every place of a field.
#[derive(Hash, Serialize)]
pub struct Location<'a> {
    pub path: &'a str,
    /// The path, encoded for a link.
    pub anchor: &'a str,
    /// The fields below this one.
    pub fields: Html,
}

/// What all rows of one page need to know.
pub struct RowContext<'a> {
    pub page: &'a KindPage<'a>,
    pub types: &'a TypeIndex,
    pub links: &'a Links,
}

impl FieldVariables<'_> {
    /// Returns the description of the field itself, as opposed to those of its items or values.
    pub fn own_description(&mut self) -> &mut Html {
        &mut self.levels[0].description
    }
}

impl RowContext<'_> {
    pub fn variables<'a>(
        &self,
        row: Row<'a>,
        mut levels: Levels,
        path_facts: PathFacts<'a>,
        location: Location<'a>,
    ) -> FieldVariables<'a> {
        let default = short_default(row);
        if default.is_some() {
            levels
                .own
                .facts
                .retain(|fact| fact.label != Label::Default || !fact.only_in.is_empty());
        }

        let type_name = row.type_name();
        let type_entry = type_name.named_type.and_then(|own| self.types.get(own));
        FieldVariables {
            name: visible_line(row.name),
            type_name: type_name.to_string(),
            kubernetes_url: type_name.kubernetes_url(self.links),
            external_url: type_name.configured_url(self.links),
            type_url: type_entry.map(|entry| urls::from_page(&entry.path)),
            default,
            is_boilerplate: self.page.is_boilerplate(row),
            fixed_value: self.page.fixed_value(row),
            levels: details::levels(&levels),
            field_count: row.schema.fields().len(),
            marks: row.marks(),
            path_facts,
            location,
        }
    }
}

fn short_default(row: Row<'_>) -> Option<String> {
    let default = yaml::write::json(row.schema.get(&Keyword::Default)?);
    (default.chars().count() <= LONGEST_DEFAULT).then_some(default)
}
