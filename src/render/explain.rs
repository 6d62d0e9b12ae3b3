//! A field in the layout of `kubectl explain`, with what kubectl leaves out.

use std::fmt::Write;

use crate::model::{Keyword, Kind, Schema, Type, Version};
use crate::prose::{self, Inline};
use crate::text::{visible, visible_line};
use crate::view::facts::{self, Level};
use crate::view::fields::{Field, Need, Node, levels};
use crate::view::kinds;

pub struct Explanation<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
    pub root: &'a Node,
    /// `None` for the kind itself.
    pub field: Option<&'a Field<'a>>,
    pub recursive: bool,
    pub width: usize,
}

impl Explanation<'_> {
    pub fn render(&self) -> String {
        let mut out = format!(
            "GROUP:      {}\nKIND:       {}\nVERSION:    {}\n",
            self.kind.group, self.kind.name, self.version.name
        );
        for notice in kinds::notices(self.kind, self.version) {
            self.wrapped(
                &format!(
                    "{}: {}",
                    notice.label.to_uppercase(),
                    prose::plain(&notice.value)
                ),
                "",
                "    ",
                &mut out,
            );
        }
        out.push('\n');
        let (node, described) = match self.field {
            None => (self.root, kinds::about(self.version)),
            Some(field) => {
                writeln!(
                    out,
                    "FIELD: {} <{}>",
                    visible_line(field.name),
                    type_name(field)
                )
                .ok();
                let allowed = field.node.schema.list(&Keyword::Enum);
                out += if allowed.is_empty() { "" } else { "ENUM:\n" };
                allowed
                    .iter()
                    .for_each(|value| out += &format!("    {}\n", enum_value(value)));
                out.push('\n');
                (&field.node, facts::describe(&field.node.schema))
            }
        };
        out += "DESCRIPTION:\n";
        let own = if self.field.is_some() {
            &node.schema
        } else {
            &self.version.schema
        };
        let mut descriptions: Vec<_> = levels(own)
            .map(|schema| schema.description.as_str())
            .filter(|text| prose::has_words(text))
            .collect();
        descriptions.dedup();
        if descriptions.is_empty() {
            descriptions.push(
                Some(own.own_words())
                    .filter(|title| prose::has_words(title))
                    .unwrap_or("<empty>"),
            );
        }
        descriptions
            .into_iter()
            .for_each(|text| self.description(text, &mut out));
        let mut constraints = String::new();
        self.facts(
            &described,
            &self.field.map(marks).unwrap_or_default(),
            "    ",
            &mut constraints,
        );
        if !constraints.is_empty() {
            write!(out, "\nCONSTRAINTS:\n{constraints}").ok();
        }
        if node.schema.field_count() > 0 {
            out += "\nFIELDS:\n";
            self.fields(node, 1, &mut out);
        }
        out.trim_end().to_owned() + "\n"
    }

    fn fields(&self, parent: &Node, depth: usize, out: &mut String) {
        let indent = "  ".repeat(depth);
        for field in parent.fields() {
            let schema = &field.node.schema;
            let is_required = if field.is_standard {
                self.version.schema.requires(field.name)
            } else {
                field.need == Need::Required
            };
            writeln!(
                out,
                "{indent}{}\t<{}>{}",
                visible_line(field.name),
                type_name(&field),
                if is_required { " -required-" } else { "" }
            )
            .ok();
            let allowed: Vec<_> = schema.list(&Keyword::Enum).iter().map(enum_value).collect();
            if !allowed.is_empty() {
                self.wrapped(
                    &format!("enum: {}", allowed.join(", ")),
                    &indent,
                    &format!("{indent}      "),
                    out,
                );
            }
            if self.recursive {
                self.fields(&field.node, depth + 1, out);
                continue;
            }
            self.description(
                Some(schema.own_words())
                    .filter(|text| prose::has_words(text))
                    .unwrap_or("<no description>"),
                out,
            );
            self.facts(&facts::describe(schema), &marks(&field), "    ", out);
            out.push('\n');
        }
    }

    /// Keeps the author's lines, as kubectl does, but runs a line on where wrapping would leave a stub.
    fn description(&self, description: &str, out: &mut String) {
        let text = visible(&prose::without_markers(&description.replace("\r\n", "\n")))
            .replace('\t', "    ");
        let mut lines = text.trim_matches('\n').lines().peekable();
        while let Some(line) = lines.next() {
            let indent = " "
                .repeat(4 + (line.len() - line.trim_start_matches(' ').len()).min(self.width / 2));
            let mut joined = line.trim().to_owned();
            if indent.len() + textwrap::core::display_width(&joined) > self.width {
                while let Some(next) = lines.next_if(|next| {
                    next.starts_with(char::is_alphabetic) && !joined.ends_with(['.', ':'])
                }) {
                    joined.extend([" ", next.trim()]);
                }
            }
            self.wrapped(&joined, &indent, &indent, out);
        }
    }

    fn facts(&self, described: &[Level], marks: &[&str], indent: &str, out: &mut String) {
        let hanging = format!("{indent}    ");
        marks
            .iter()
            .for_each(|mark| self.wrapped(&format!("[{mark}]"), indent, &hanging, out));
        for level in described {
            let scope = if level.label.is_empty() {
                String::new()
            } else {
                format!("{}: ", level.label.to_lowercase())
            };
            // kubectl has its own place for a field's enum.
            for fact in level
                .facts
                .iter()
                .filter(|fact| fact.label != facts::ALLOWED || !scope.is_empty())
            {
                self.wrapped(
                    &format!(
                        "[{scope}{}: {}]",
                        fact.label.to_lowercase(),
                        with_targets(&fact.value)
                    ),
                    indent,
                    &hanging,
                    out,
                );
            }
        }
    }

    fn wrapped(&self, text: &str, first: &str, others: &str, out: &mut String) {
        let options = textwrap::Options::new(self.width)
            .initial_indent(first)
            .subsequent_indent(others)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            // A broken address or pattern cannot be copied, but text without spaces has to break somewhere.
            .break_words(!text.is_ascii() && !text.contains("://"));
        textwrap::wrap(text, options)
            .iter()
            .for_each(|line| out.extend([line.trim_end(), "\n"]));
    }
}

fn marks(field: &Field<'_>) -> Vec<&'static str> {
    let marks = [
        (field.is_deprecated(), "deprecated"),
        (field.is_immutable(), "immutable"),
        (field.need == Need::ByRule, "required by a rule"),
    ];
    marks
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, mark)| mark)
        .collect()
}

fn with_targets(inlines: &[Inline]) -> String {
    let has_words = inlines
        .iter()
        .any(|inline| matches!(inline, Inline::Text(text) if text.contains(char::is_alphabetic)));
    let piece = |inline: &Inline| match inline {
        Inline::Code(code) if has_words => format!("`{code}`"),
        Inline::Link { label, target } if prose::plain(label) != *target => {
            format!("{} {target}", prose::plain(label))
        }
        other => prose::plain(std::slice::from_ref(other)),
    };
    inlines.iter().map(piece).collect()
}

/// Bare as in kubectl, unless that would mislead.
fn enum_value(value: &serde_json::Value) -> String {
    let is_plain =
        |text: &&str| !text.is_empty() && !text.contains(", ") && text.parse::<f64>().is_err();
    value.as_str().filter(is_plain).map_or_else(
        || crate::yaml::write::json(value),
        |text| visible_line(text).into_owned(),
    )
}

fn type_name(field: &Field<'_>) -> String {
    fn of(schema: &Schema) -> String {
        match (schema.element(), schema.effective_type()) {
            (Some(element), _) => {
                format!(
                    "{}{}",
                    if schema.items.is_some() {
                        "[]"
                    } else {
                        "map[string]"
                    },
                    of(element)
                )
            }
            _ if schema.flag(&Keyword::IntOrString) => "IntOrString".to_owned(),
            (_, None | Some(Type::Object)) => "Object".to_owned(),
            (_, Some(declared)) => declared.name().to_owned(),
        }
    }
    if field.is_standard && field.name == "metadata" {
        "ObjectMeta".to_owned()
    } else {
        of(&field.node.schema)
    }
}
