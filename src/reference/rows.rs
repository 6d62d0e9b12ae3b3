//! The rows of a table of fields. A row that was written lately is not written again.

use std::sync::{Arc, OnceLock};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::NamedType;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;
use crdbook_project::config::Layout;
use serde::Serialize;

use super::listings::{Cell, Listing};
use super::plan::{EntryId, RowPlan};
use super::table::TableWriter;
use crate::markup::TextPosition;
use crate::theme::Prepared;
use crate::view::levels::Levels;
use crate::view::links;
use crate::view::phrase::code;
use crate::view::row::{Marks, Row, TypeName};

/// Most rows repeat only within their kind, so a long document need not keep them all.
const RECENT_ROWS: usize = 2048;

#[derive(Clone, Serialize)]
pub struct RowVariables<'a> {
    name: Prepared<String>,
    #[serde(rename = "type")]
    type_and_marks: Prepared<String>,
    description: Prepared<String>,
    /// The anchor of the table that has this field's own fields, unless its type links there.
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: Option<&'a str>,
}

pub struct WrittenRow<'a> {
    pub variables: Prepared<RowVariables<'a>>,
    pub listings: Vec<Listing>,
}

/// The variables of `field-type.md`.
#[derive(Hash, Serialize)]
struct FieldTypeVariables<'a> {
    /// The lists and maps around the type, such as "list of ".
    containers: &'a str,
    name: String,
    /// What a manifest holds for a named type that is no struct, such as "string".
    underlying: Option<String>,
    /// Where the type is explained. If that is in the same file, there is an `anchor` too.
    url: Option<String>,
    anchor: Option<&'a str>,
    #[serde(flatten)]
    marks: Marks<'a>,
}

/// The entry for a field's type, or for that of its items or values.
#[derive(Clone, Copy, Hash)]
pub struct TypeLink<'a> {
    anchor: &'a str,
    is_table: bool,
    kubernetes_name: Option<&'static str>,
}

pub struct TableCache {
    rows: Memo<Arc<CachedRow>>,
    /// What `field-type.md` gives. Far more rows than types are distinct.
    types: Memo<Result<Arc<str>, Diagnostic>>,
}

impl Default for TableCache {
    fn default() -> Self {
        Self {
            rows: Memo::of_recent(RECENT_ROWS),
            types: Memo::default(),
        }
    }
}

/// A row without the anchor of its name, which differs from one document to the next.
struct CachedRow {
    cells: RowVariables<'static>,
    /// Most rows never get an anchor, and can all share this.
    without_anchor: OnceLock<Prepared<RowVariables<'static>>>,
    listings: Vec<Listing>,
}

impl<'a> TableWriter<'a> {
    pub fn row(self, row: Row<'_>, planned: &RowPlan) -> Result<WrittenRow<'a>, Diagnostic> {
        let cached = self.cached_row(row, &self.type_links(&planned.types))?;

        // A reader expects the first link of a row to lead to the field's own fields.
        let first_type = planned.types.iter().flatten().next();
        let variables = match planned.table.filter(|table| Some(table) != first_type) {
            Some(table) => Prepared::new(&RowVariables {
                anchor: Some(self.anchor_of(table)),
                ..cached.cells.clone()
            }),
            None => {
                let shared = &cached.without_anchor;
                shared.get_or_init(|| Prepared::new(&cached.cells)).clone()
            }
        };
        Ok(WrittenRow {
            variables,
            listings: cached.listings.clone(),
        })
    }

    pub fn type_links(self, types: &[Option<EntryId>]) -> Vec<Option<TypeLink<'a>>> {
        let links = types.iter().map(|id| id.map(|id| self.type_link(id)));
        links.collect()
    }

    fn type_link(self, id: EntryId) -> TypeLink<'a> {
        let table = self.plan[id].table();
        TypeLink {
            anchor: self.anchor_of(id),
            is_table: table.is_some(),
            kubernetes_name: table.and_then(|table| table.kubernetes_name),
        }
    }

    fn cached_row(
        self,
        row: Row<'_>,
        types: &[Option<TypeLink<'_>>],
    ) -> Result<Arc<CachedRow>, Diagnostic> {
        let cache = &self.reference.cache.rows;
        let key = Fingerprint::of(&(row, types));
        if let Some(known) = cache.get(key) {
            return Ok(known);
        }

        let name = code(if row.name.is_empty() {
            "\"\""
        } else {
            row.name
        });
        let mut levels = Levels::beside_types(row.schema, &explained_levels(row, types));
        if self.reference.settings.layout == Layout::Types {
            levels.add_go_comment(row.schema);
        }
        let Cell { text, listings } = self.reference.cell(levels, &name);

        let cells = RowVariables {
            name: Prepared::new(
                &self
                    .reference
                    .markup()
                    .phrase(&[name], TextPosition::InLink),
            ),
            type_and_marks: Prepared::new(&self.type_text(&row.type_name(), row.marks(), types)?),
            description: Prepared::new(&text),
            anchor: None,
        };
        let row = Arc::new(CachedRow {
            without_anchor: OnceLock::new(),
            cells,
            listings,
        });
        cache.insert(key, Arc::clone(&row));
        Ok(row)
    }

    /// Renders `field-type.md`. `types` are the entries for each level of the field.
    pub fn type_text(
        self,
        type_name: &TypeName<'_>,
        marks: Marks<'_>,
        types: &[Option<TypeLink<'_>>],
    ) -> Result<String, Diagnostic> {
        let reference = self.reference;
        let markup = reference.markup();

        // The "string" in "Hostname (string)" is on the same level as the name, but is no link.
        let link = types.get(type_name.depth).copied().flatten();
        let link = link.filter(|link| link.is_table || type_name.named_type.is_some());
        let kubernetes_name = link.and_then(|link| link.kubernetes_name);
        let outside_url = links::best(
            type_name.named_type,
            type_name.kubernetes_type,
            reference.links,
        );

        let underlying = type_name.underlying.as_ref();
        let underlying = underlying.map(|inner| self.type_text(inner, Marks::default(), types));
        let variables = FieldTypeVariables {
            containers: &type_name.containers,
            name: markup.words(
                kubernetes_name.unwrap_or(type_name.name),
                TextPosition::InLink,
            ),
            underlying: underlying.transpose()?,
            url: match link {
                Some(link) => Some(format!("#{}", link.anchor)),
                None => outside_url.map(|url| markup.address(&url)),
            },
            anchor: link.map(|link| link.anchor),
            marks,
        };

        let text = reference
            .cache
            .types
            .get_or(Fingerprint::of(&variables), || {
                let text = reference.render("field-type", &variables)?;
                Ok(text.trim_end().into())
            })?;
        Ok(text.to_string())
    }
}

/// Tells for each level of a field whether its type is explained behind a link.
fn explained_levels(row: Row<'_>, types: &[Option<TypeLink<'_>>]) -> Vec<bool> {
    let levels = row.schema.levels().zip(types);
    levels
        .map(|(level, link)| {
            link.is_some() || level.named_type().is_some_and(NamedType::is_of_kubernetes)
        })
        .collect()
}
