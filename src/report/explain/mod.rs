//! Writes a kind or a field in the layout of `kubectl explain`, with what kubectl leaves out.

mod screen;
mod types;
mod words;

#[cfg(test)]
mod tests;

use crdbook_core::markdown::prose;
use crdbook_core::model::{CORE_GROUP, FieldPath, Keyword, Shared};
use crdbook_core::util::text::visible_line;

use crate::view::channels;
use crate::view::combined::combined;
use crate::view::fields::{Field, Node};
use crate::view::page::KindPage;
use crate::view::row::Row;
use crate::view::types::TypeIndex;

pub use words::type_of;

use screen::Screen;

pub struct Explanation<'a> {
    pub page: &'a KindPage<'a>,
    /// Without a field, the kind itself is explained.
    pub field: Option<Field<'a>>,
    pub path: &'a FieldPath,
    /// The Go types of this version.
    pub types: &'a TypeIndex,
    pub listing: FieldListing,
    /// The number of columns at which lines wrap.
    pub width: usize,
}

/// How the fields below the explained one are listed.
#[derive(Clone, Copy, PartialEq)]
pub enum FieldListing {
    /// Each has its description and its constraints.
    Full,
    /// Each has the first sentence of its description.
    Brief,
    /// Each has the fields below it, at every depth, and no description.
    Recursive,
}

impl Explanation<'_> {
    pub fn render(&self) -> String {
        let mut screen = Screen::new(self.width);
        self.write_header(&mut screen);

        let node = match &self.field {
            Some(field) => {
                write_field(field.row, &mut screen);
                if let Some(entry) = field
                    .row
                    .type_name()
                    .named_type
                    .and_then(|named_type| self.types.get(named_type))
                {
                    types::write_other_uses(entry, self.path, &mut screen);
                }
                &field.node
            }
            None => {
                write_descriptions(&self.page.version.schema, &mut screen);
                types::write_type_comments(&self.page.about, &mut screen);
                write_constraints(&words::facts(&self.page.about), &mut screen);
                &self.page.root
            }
        };

        if node.schema.field_count() > 0 {
            screen.line("\nFIELDS:");
            self.write_fields(node, "  ", &mut screen);
        }
        screen.into_text()
    }

    fn write_header(&self, screen: &mut Screen) {
        let KindPage {
            kind,
            version,
            notices,
            ..
        } = self.page;
        if kind.group != CORE_GROUP {
            screen.line(&format!("GROUP:      {}", kind.group));
        }
        screen.line(&format!("KIND:       {}", kind.name));
        screen.line(&format!("VERSION:    {}", version.name));
        for notice in notices {
            let label = notice.label.as_str().to_uppercase();
            screen.wrapped(
                &format!("{label}: {}", prose::plain(&notice.value)),
                "",
                "    ",
            );
        }

        let only_in = version.channels_of_field(&self.path.names());
        if only_in != version.only_in {
            let notice = format!(
                "CHANNEL: This field is only in {}.",
                channels::named(only_in)
            );
            screen.wrapped(&notice, "", "    ");
        }
        if self.is_in_open_field() {
            screen.wrapped(
                "UNCHECKED: The API server does not check this field.",
                "",
                "    ",
            );
        }
        screen.line("");
    }

    fn is_in_open_field(&self) -> bool {
        let names = self.path.names();
        let mut above = (1..names.len()).filter_map(|depth| self.page.root.at(&names[..depth]));
        above.any(|node| node.schema.is_open_field())
    }

    fn write_fields(&self, parent: &Node, indent: &str, screen: &mut Screen) {
        for Field { row, node } in parent.fields() {
            self.write_name_and_type(row, indent, screen);

            let words = row.schema.own_words();
            match self.listing {
                FieldListing::Full => {
                    screen.description(words_or(words, "<no description>"));
                    screen.constraints(&words::constraints(row));
                    screen.line("");
                }
                FieldListing::Brief if prose::has_words(words) => {
                    screen.line(&format!("    {}", prose::summary(words)));
                }
                FieldListing::Brief => {}
                FieldListing::Recursive => self.write_fields(&node, &format!("{indent}  "), screen),
            }
        }
    }

    fn write_name_and_type(&self, row: Row<'_>, indent: &str, screen: &mut Screen) {
        // kubectl marks a standard field as required only if the CRD does.
        let is_required = if row.is_standard {
            self.page.version.schema.requires(row.name)
        } else {
            row.marks().required
        };
        let mut mark = String::from(if is_required { " -required-" } else { "" });
        // In a full listing, the constraints say so.
        if self.listing != FieldListing::Full && !row.schema.only_in().is_empty() {
            mark += &format!(" -{}-", channels::only(row.schema.only_in()));
        }
        screen.line(&format!(
            "{indent}{}\t<{}>{mark}",
            visible_line(row.name),
            words::type_name(row)
        ));

        let allowed: Vec<String> = combined(row.schema)
            .list(&Keyword::Enum)
            .iter()
            .map(words::enum_value)
            .collect();
        if !allowed.is_empty() {
            screen.wrapped(
                &format!("enum: {}", allowed.join(", ")),
                indent,
                &format!("{indent}      "),
            );
        }
    }
}

fn write_field(row: Row<'_>, screen: &mut Screen) {
    screen.line(&format!(
        "FIELD: {} <{}>",
        visible_line(row.name),
        words::type_name(row)
    ));

    let schema = combined(row.schema);
    let allowed = schema.list(&Keyword::Enum);
    if !allowed.is_empty() {
        screen.line("ENUM:");
    }
    for value in allowed {
        screen.line(&format!("    {}", words::enum_value(value)));
    }
    screen.line("");

    let levels = row.levels();
    write_descriptions(row.schema, screen);
    types::write_type_comments(&levels, screen);
    write_constraints(&words::constraints(row), screen);
    types::write_values(&levels, screen);
}

/// Writes the description of a schema, and then those of its items or values.
fn write_descriptions(schema: &Shared, screen: &mut Screen) {
    let mut descriptions: Vec<&str> = schema.levels().map(|level| level.words()).collect();
    descriptions.retain(|text| prose::has_words(text));
    descriptions.dedup();
    if descriptions.is_empty() {
        descriptions.push(words_or(schema.own_words(), "<empty>"));
    }

    screen.line("DESCRIPTION:");
    for description in descriptions {
        screen.description(description);
    }
}

fn write_constraints(constraints: &[String], screen: &mut Screen) {
    if !constraints.is_empty() {
        screen.line("\nCONSTRAINTS:");
        screen.constraints(constraints);
    }
}

fn words_or<'a>(text: &'a str, stand_in: &'a str) -> &'a str {
    if prose::has_words(text) {
        text
    } else {
        stand_in
    }
}
