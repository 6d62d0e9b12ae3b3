//! The tables of fields, as `kind.md` sees them.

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
    appears_in: Vec<TableLink<'a>>,
    rows: Vec<RowVariables<'a>>,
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
#[derive(Serialize)]
struct TypeVariables {
    /// The lists and maps around the type, such as "list of ".
    containers: String,
    name: &'static str,
    url: Option<&'static str>,
    #[serde(flatten)]
    marks: Marks,
}

/// Each distinct row without its anchor, which differs from one document to the next.
#[derive(Default)]
pub struct RowCache(Memo<RowVariables<'static>>);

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
            let anchor = link.map(|target| self.link_to(target).anchor);
            rows.push(RowVariables {
                anchor,
                ..self.cached_row(field.row)?
            });
        }

        let path = table.path.as_str();
        Ok(TableVariables {
            heading: &table.heading.text,
            path: (!table.heading.text.contains(path)).then(|| self.writer.inlines(&[code(path)])),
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

    fn cached_row(self, row: Row<'_>) -> Result<RowVariables<'static>, Diagnostic> {
        let key = Fingerprint::of(&row);
        if let Some(known) = self.rows.0.get(key) {
            return Ok(known);
        }

        let writer = self.writer.in_cell();
        let name = if row.name.is_empty() {
            "\"\""
        } else {
            row.name
        };
        let variables = RowVariables {
            name: Prepared::new(&writer.in_link().inlines(&[code(name)])),
            type_and_marks: Prepared::new(&self.type_and_marks(row)?),
            description: Prepared::new(&writer.cell(&row.levels())),
            anchor: None,
        };
        self.rows.0.insert(key, variables.clone());
        Ok(variables)
    }

    fn type_and_marks(self, row: Row<'_>) -> Result<String, Diagnostic> {
        let type_name = row.type_name();
        let variables = TypeVariables {
            containers: type_name.containers,
            name: type_name.name,
            url: type_name.url,
            marks: row.marks(),
        };
        Ok(self
            .theme
            .render("field-type.md", &variables)?
            .trim_end()
            .to_owned())
    }
}
