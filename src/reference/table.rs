//! An entry's heading, links and table of fields, as the templates see them.

use crdbook_core::diagnostic::Diagnostic;
use serde::Serialize;

use super::Reference;
use super::listings::Listing;
use super::plan::{EntryId, Inlined, Plan};
use super::rows::RowVariables;
use crate::markup::TextPosition;
use crate::theme::Prepared;
use crate::view::links;
use crate::view::phrase::code;
use crate::view::row::Row;

#[derive(Serialize)]
pub struct TableVariables<'a> {
    heading: &'a str,
    anchor: &'a str,
    /// The anchors that another tool gave to the same thing.
    old_anchors: Vec<&'a str>,
    /// The table's path, if the heading had to leave out some of its symbols.
    path: Option<String>,
    /// The name of its Go type.
    go_type: Option<String>,
    /// The channels that lead here, if the main set does not.
    only_in: &'a [String],
    appears_in: Vec<EntryLink<'a>>,
    /// The structs whose fields it has taken in.
    inlined: Vec<InlinedLink<'a>>,
    /// The list is empty for a type that has no table.
    rows: Vec<Prepared<RowVariables<'a>>>,
    /// The code that the cells of this flavour cannot hold.
    listings: Vec<Listing>,
}

#[derive(Serialize)]
struct EntryLink<'a> {
    heading: &'a str,
    anchor: &'a str,
}

#[derive(Serialize)]
struct InlinedLink<'a> {
    name: String,
    /// One of the project's own types has an anchor, and one from outside may have an address.
    anchor: Option<&'a str>,
    url: Option<String>,
}

#[derive(Clone, Copy)]
pub struct TableWriter<'a> {
    pub reference: Reference<'a>,
    pub plan: &'a Plan<'a>,
}

impl<'a> TableWriter<'a> {
    pub fn table(self, id: EntryId) -> Result<TableVariables<'a>, Diagnostic> {
        let entry = &self.plan[id];
        let markup = self.reference.markup();
        let path = entry.path.as_str();
        let old_anchors = entry.old_anchors.iter().map(String::as_str);

        let mut variables = TableVariables {
            heading: &entry.heading.text,
            anchor: &entry.heading.anchor,
            old_anchors: Vec::from_iter(old_anchors.filter(|old| markup.can_add_anchor(old))),
            path: (!entry.heading.text.contains(path)).then(|| self.code(path)),
            go_type: entry.named_type.as_ref().map(|own| self.code(&own.name)),
            only_in: &entry.only_in,
            appears_in: entry.users.iter().map(|user| self.link(*user)).collect(),
            inlined: Vec::new(),
            rows: Vec::new(),
            listings: Vec::new(),
        };
        let Some(table) = entry.table() else {
            return Ok(variables);
        };

        variables.inlined = Vec::from_iter(table.inlined.iter().map(|own| self.inlined_link(own)));
        variables.rows.reserve(table.rows.len());
        for (field, planned) in table.node.fields().iter().zip(&table.rows) {
            let row = Row {
                need: planned.need,
                ..field.row
            };
            let written = self.row(row, planned)?;
            variables.rows.push(written.variables);
            variables.listings.extend(written.listings);
        }
        Ok(variables)
    }

    pub fn code(self, text: &str) -> String {
        self.reference
            .markup()
            .phrase(&[code(text)], TextPosition::InLine)
    }

    pub fn anchor_of(self, id: EntryId) -> &'a str {
        &self.plan[id].heading.anchor
    }

    fn link(self, id: EntryId) -> EntryLink<'a> {
        EntryLink {
            heading: &self.plan[id].heading.text,
            anchor: self.anchor_of(id),
        }
    }

    fn inlined_link(self, inlined: &Inlined) -> InlinedLink<'a> {
        let markup = self.reference.markup();
        let url = links::best(Some(&inlined.named_type), None, self.reference.links);
        InlinedLink {
            name: markup.words(&inlined.named_type.name, TextPosition::InLink),
            anchor: inlined.entry.map(|id| self.anchor_of(id)),
            url: url.map(|url| markup.address(&url)),
        }
    }
}
