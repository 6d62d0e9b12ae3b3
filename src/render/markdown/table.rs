//! The tables of fields, as `kind.md` sees them.

use std::sync::Arc;

use serde::Serialize;

use super::writer::Writer;
use crate::diagnostic::Diagnostic;
use crate::fingerprint::Fingerprint;
use crate::memo::Memo;
use crate::render::theme::Theme;
use crate::render::values::Prepared;
use crate::view::phrase::code;
use crate::view::row::{Marks, Row};
use crate::view::tables::{Plan, Section, Table, TableId};

#[derive(Serialize)]
pub struct TableVariables<'a> {
    heading: &'a str,
    /// The table's path, if the heading had to leave out some of its symbols.
    path: Option<String>,
    /// The name of its Go type.
    go_type: Option<String>,
    appears_in: Vec<TableLink<'a>>,
    rows: Vec<Prepared<RowVariables<'a>>>,
}

#[derive(Serialize)]
struct TableLink<'a> {
    heading: &'a str,
    anchor: &'a str,
}

#[derive(Clone, Serialize)]
struct RowVariables<'a> {
    name: Prepared<String>,
    #[serde(rename = "type")]
    type_and_marks: Prepared<String>,
    description: Prepared<String>,
    /// The anchor of the table that has this field's own fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: Option<&'a str>,
}

/// The variables of `field-type.md`.
#[derive(Hash, Serialize)]
struct TypeVariables {
    /// The lists and maps around the type, such as "list of ".
    containers: String,
    name: String,
    /// What a manifest holds for a Go type that is no struct, such as "string".
    underlying: Option<String>,
    url: Option<&'static str>,
    #[serde(flatten)]
    marks: Marks,
}

#[derive(Default)]
pub struct RowCache {
    rows: Memo<Arc<CachedRow>>,
    /// What `field-type.md` gives. Far more rows than types are distinct.
    types: Memo<Result<Prepared<String>, Diagnostic>>,
}

/// A row without its anchor, which differs from one document to the next.
struct CachedRow {
    cells: RowVariables<'static>,
    /// Most rows never get an anchor, and can all share this.
    without_anchor: Prepared<RowVariables<'static>>,
}

#[derive(Clone, Copy)]
pub struct TableWriter<'a> {
    pub plan: &'a Plan<'a>,
    pub writer: Writer,
    pub theme: &'a Theme,
    pub rows: &'a RowCache,
}

impl<'a> TableWriter<'a> {
    pub fn tables_of(self, section: &Section<'_>) -> Result<Vec<TableVariables<'a>>, Diagnostic> {
        self.plan
            .tables_of(section)
            .into_iter()
            .map(|id| self.table(&self.plan[id]))
            .collect()
    }

    fn table(self, table: &'a Table) -> Result<TableVariables<'a>, Diagnostic> {
        let mut rows = Vec::with_capacity(table.links.len());
        for (field, link) in table.node.fields().iter().zip(&table.links) {
            let row = self.cached_row(field.row)?;
            rows.push(match link {
                Some(target) => Prepared::new(&RowVariables {
                    anchor: Some(self.link_to(*target).anchor),
                    ..row.cells.clone()
                }),
                None => row.without_anchor.clone(),
            });
        }

        let path = table.path.as_str();
        Ok(TableVariables {
            heading: &table.heading.text,
            path: (!table.heading.text.contains(path)).then(|| self.writer.inlines(&[code(path)])),
            go_type: table
                .node
                .schema
                .holder()
                .go_type()
                .map(|go_type| self.writer.inlines(&[code(&go_type.name)])),
            appears_in: table.users.iter().map(|user| self.link_to(*user)).collect(),
            rows,
        })
    }

    fn link_to(self, table: TableId) -> TableLink<'a> {
        let heading = &self.plan[table].heading;
        TableLink {
            heading: &heading.text,
            anchor: &heading.anchor,
        }
    }

    fn cached_row(self, row: Row<'_>) -> Result<Arc<CachedRow>, Diagnostic> {
        let key = Fingerprint::of(&row);
        if let Some(known) = self.rows.rows.get(key) {
            return Ok(known);
        }

        let writer = self.writer.in_cell();
        let name = if row.name.is_empty() {
            "\"\""
        } else {
            row.name
        };
        let cells = RowVariables {
            name: Prepared::new(&writer.in_link().inlines(&[code(name)])),
            type_and_marks: self.type_and_marks(row)?,
            description: Prepared::new(&writer.cell(&row.levels())),
            anchor: None,
        };
        let row = Arc::new(CachedRow {
            without_anchor: Prepared::new(&cells),
            cells,
        });
        self.rows.rows.insert(key, Arc::clone(&row));
        Ok(row)
    }

    fn type_and_marks(self, row: Row<'_>) -> Result<Prepared<String>, Diagnostic> {
        let type_name = row.type_name();
        let variables = TypeVariables {
            containers: type_name.containers,
            name: self.writer.in_cell().in_link().text(type_name.name),
            underlying: type_name
                .underlying
                .map(|words| self.writer.in_cell().text(&words)),
            url: type_name.url,
            marks: row.marks(),
        };
        self.rows.types.get_or(Fingerprint::of(&variables), || {
            let text = self.theme.render("field-type.md", &variables)?;
            Ok(Prepared::new(&text.trim_end().to_owned()))
        })
    }
}
