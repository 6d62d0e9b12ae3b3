//! Writes the changes between two catalogs for a terminal, or for release notes.

use anstyle::{AnsiColor, Style};
use crdbook_analysis::diff::fold::{self, FoldedChange, ImpactSection};
use crdbook_analysis::diff::{Change, Impact, Message};
use crdbook_core::markdown::prose::{self, Inline};
use crdbook_core::model::KindNames;
use crdbook_core::util::text::{count, thousands, visible_line};
use serde_json::{Value, json};

use crate::markup::markdown::Writer;
use crate::view::phrase::code;

/// A line lists this many fields and counts the rest, unless the change is breaking.
const MOST_PATHS: usize = 12;
/// A value with more bytes than this gets a line of its own.
const LONGEST_INLINE_VALUE: usize = 60;

/// The changes of one project.
#[derive(Clone, Copy)]
pub struct Chapter<'a> {
    /// Only one project of many has a name, and so a heading.
    pub project: Option<&'a str>,
    pub old_release: Option<&'a str>,
    pub new_release: Option<&'a str>,
    pub changes: &'a [Change],
}

/// What a text report has beyond the usual.
#[derive(Clone, Copy, Default)]
pub struct Detail {
    pub shows_witnesses: bool,
    pub lists_all_paths: bool,
}

pub fn text(chapters: &[Chapter<'_>], detail: Detail) -> String {
    report(chapters, text_heading, |section, names| {
        text_section(section, names, detail)
    })
}

pub fn markdown(chapters: &[Chapter<'_>]) -> String {
    report(chapters, markdown_heading, markdown_section)
}

pub(super) fn text_heading(title: &str) -> String {
    let underlined = Style::new().bold().underline();
    format!("{underlined}{}{underlined:#}\n\n", visible_line(title))
}

pub(super) fn markdown_heading(title: &str) -> String {
    format!("## {}\n\n", Writer::GITHUB.text(&visible_line(title)))
}

pub fn json(chapters: &[Chapter<'_>]) -> Value {
    let mut changes = Vec::new();
    for chapter in chapters {
        for change in chapter.changes {
            let mut entry = json!(change);
            if let Some(name) = chapter.project {
                entry["project"] = name.into();
            }
            changes.push(entry);
        }
    }
    json!({"changes": changes})
}

fn report(
    chapters: &[Chapter<'_>],
    write_heading: impl Fn(&str) -> String,
    write_section: impl Fn(&ImpactSection<'_>, &KindNames<'_>) -> String,
) -> String {
    let mut parts = Vec::new();
    for chapter in chapters
        .iter()
        .filter(|chapter| !chapter.changes.is_empty())
    {
        let heading = chapter.title().map(|title| write_heading(&title));
        parts.push(heading.unwrap_or_default() + &sections(chapter.changes, &write_section));
    }

    if parts.is_empty() {
        return "No changes.\n".to_owned();
    }
    parts.join("\n")
}

impl Chapter<'_> {
    /// Returns words such as "keda, from v2.18.3 to v2.20.2".
    pub fn title(&self) -> Option<String> {
        let name = self.project?;
        Some(match (&self.old_release, &self.new_release) {
            (Some(old), Some(new)) if old != new => format!("{name}, from {old} to {new}"),
            (Some(old), _) => format!("{name}, since {old}"),
            (None, _) => name.to_owned(),
        })
    }
}

fn sections(
    changes: &[Change],
    write_section: impl Fn(&ImpactSection<'_>, &KindNames<'_>) -> String,
) -> String {
    let names = KindNames::among(changes.iter().map(Change::kind_key));
    let sections: Vec<String> = fold::sections(changes)
        .iter()
        .map(|section| write_section(section, &names))
        .collect();
    sections.join("\n")
}

fn text_section(section: &ImpactSection<'_>, names: &KindNames<'_>, detail: Detail) -> String {
    let heading = colour_of(section.impact).on_default().bold();
    let bold = Style::new().bold();
    let mut out = format!("{heading}{}{heading:#}\n", title_of(section));

    let mut last_owner = None;
    for line in &section.lines {
        let owner = owner_of(line, names);
        if let Some(name) = &owner
            && owner != last_owner
        {
            out += &format!("  {bold}{name}{bold:#}\n");
        }

        let indent = if owner.is_some() { "    " } else { "  " };
        let most_paths = if detail.lists_all_paths {
            line.paths.len()
        } else {
            most_paths_of(line, section.impact)
        };
        out += &text_line(line, most_paths, indent);
        for remark in line.remarks() {
            out += &format!("{indent}  ({remark})\n");
        }
        if let Some(witness) = line.witness().filter(|_| detail.shows_witnesses) {
            out += &format!("\n{}\n", indented(&witness.to_yaml(), "        "));
        }
        last_owner = owner;
    }
    out
}

fn indented(text: &str, indent: &str) -> String {
    let with_indent = |line: &str| match line {
        "" => "\n".to_owned(),
        _ => format!("{indent}{line}\n"),
    };
    text.lines().map(with_indent).collect()
}

pub(super) fn colour_of(impact: Impact) -> AnsiColor {
    match impact {
        Impact::Breaking => AnsiColor::Red,
        Impact::Risky => AnsiColor::Yellow,
        Impact::Compatible => AnsiColor::Green,
        Impact::Docs => AnsiColor::Blue,
    }
}

fn text_line(line: &FoldedChange<'_>, most_paths: usize, indent: &str) -> String {
    let message = text_message(&line.message);
    let fields = count(line.paths.len(), "field");
    let mut out = match line.paths[..] {
        [] => return format!("{indent}{message}\n"),
        [only] => return format!("{indent}{}: {message}\n", visible_line(only.as_str())),
        _ if message.contains('\n') => format!("{indent}{message}\n{indent}at {fields}:\n"),
        _ => format!("{indent}{message}, at {fields}:\n"),
    };

    for path in listed_paths(line, most_paths, |path| visible_line(path).into_owned()) {
        out += &format!("      {path}\n");
    }
    out
}

/// Long values get lines of their own, so that the old and the new one stand above each other.
fn text_message(message: &Message) -> String {
    match message {
        Message::WithValue { words, value } if value.len() > LONGEST_INLINE_VALUE => {
            format!("{words}\n        {value}")
        }
        Message::FromTo { words, old, new } if old.len().max(new.len()) > LONGEST_INLINE_VALUE => {
            format!("{words}\n        {old}\n      to\n        {new}")
        }
        _ => prose::plain(&message.to_inlines()),
    }
}

fn markdown_section(section: &ImpactSection<'_>, names: &KindNames<'_>) -> String {
    let writer = Writer::GITHUB;
    let mut out = format!("### {}\n\n", title_of(section));
    for line in &section.lines {
        out += &format!("- {}\n", writer.inlines(&markdown_words(line, names)));
        if line.paths.len() > 1 {
            let most_paths = most_paths_of(line, section.impact);
            for path in listed_paths(line, most_paths, |path| writer.inlines(&[code(path)])) {
                out += &format!("  - {path}\n");
            }
        }
        if let Some(witness) = line.witness() {
            let yaml = writer.fenced(&witness.to_yaml(), "yaml");
            let fold = format!(
                "<details><summary>{}</summary>\n\n{yaml}\n\n</details>",
                witness.title()
            );
            out += &indented(&fold, "  ");
        }
    }
    out
}

fn markdown_words(line: &FoldedChange<'_>, names: &KindNames<'_>) -> Vec<Inline> {
    let mut words = Vec::new();
    if let Some(owner) = owner_of(line, names) {
        words.push(Inline::Strong(vec![Inline::Text(owner)]));
        if let [only] = line.paths[..] {
            words.extend([Inline::text(" "), code(only.as_str())]);
        }
        words.push(Inline::text(": "));
    }
    words.extend(line.message.to_inlines());
    for remark in line.remarks() {
        words.push(Inline::text(format!(" ({remark})")));
    }
    words
}

fn title_of(section: &ImpactSection<'_>) -> String {
    format!("{} ({})", section.impact.title(), thousands(section.total))
}

fn most_paths_of(line: &FoldedChange<'_>, impact: Impact) -> usize {
    let total = line.paths.len();
    // "And 1 more" would take as much room as the path.
    if impact == Impact::Breaking || total <= MOST_PATHS + 1 {
        total
    } else {
        MOST_PATHS
    }
}

/// Lists so many paths as `show` writes them, and perhaps "and 20 more" in place of the rest.
fn listed_paths(
    line: &FoldedChange<'_>,
    shown: usize,
    show: impl Fn(&str) -> String,
) -> Vec<String> {
    let total = line.paths.len();
    let mut listed: Vec<String> = line.paths[..shown]
        .iter()
        .map(|path| show(path.as_str()))
        .collect();
    if shown < total {
        listed.push(format!("and {} more", thousands(total - shown)));
    }
    listed
}

/// Returns words such as "HTTPRoute v1, v1beta1".
fn owner_of(line: &FoldedChange<'_>, names: &KindNames<'_>) -> Option<String> {
    let mut owner = names.of(line.kind?);
    if !line.versions.is_empty() {
        owner += &format!(" {}", line.versions.join(", "));
    }
    Some(owner)
}
