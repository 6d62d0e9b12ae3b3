//! Writes the objects that an upgrade affects: for a terminal, a pull request or a script.

use std::collections::BTreeSet;

use anstyle::Style;
use crdbook_analysis::affected::{Affected, Effect};
use crdbook_analysis::diff::Impact;
use crdbook_core::markdown::prose::{self, Inline};
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::{count, shorten, thousands, visible_line};
use serde_json::{Value, json};

use super::diff::{self, Chapter};
use crate::markup::markdown::Writer;
use crate::view::phrase::code;

/// A comment on GitHub takes 65,536 characters. This leaves room for the headings that follow.
const LONGEST_MARKDOWN: usize = 50_000;
const MOST_OBJECTS_OF_A_CHANGE: usize = 20;
const LONGEST_SENTENCE: usize = 300;

/// The objects of one project.
pub struct ObjectChapter<'a> {
    pub chapter: Chapter<'a>,
    pub checked: usize,
    /// The worst effect comes first.
    pub affected: Vec<Affected<'a>>,
}

pub fn json(chapters: &[ObjectChapter<'_>]) -> Value {
    let mut entries = Vec::new();
    for ObjectChapter {
        chapter, affected, ..
    } in chapters
    {
        for own in affected {
            let mut entry = json!(own);
            entry["change"] = json!(own.change.map(|change| change.class));
            entry["change_message"] = json!(own.change.map(|change| &change.message));
            if let Some(reason) = own.change.and_then(|change| change.accepted.as_deref()) {
                entry["accepted"] = reason.into();
            }
            if let Some(name) = chapter.project {
                entry["project"] = name.into();
            }
            entries.push(entry);
        }
    }

    let mut report = diff::json(&Vec::from_iter(chapters.iter().map(|own| own.chapter)));
    report["affected"] = entries.into();
    report
}

pub fn text(chapters: &[ObjectChapter<'_>]) -> String {
    let bold = Style::new().bold();

    let mut parts = Vec::new();
    for chapter in with_changes(chapters) {
        let title = chapter.chapter.title();
        let mut out = title.as_deref().map(diff::text_heading).unwrap_or_default();
        for section in chapter.affected.chunk_by(|a, b| a.effect == b.effect) {
            let colour = diff::colour_of(section[0].impact).on_default().bold();
            out += &format!("{colour}{}{colour:#}\n", title_of(section));
            for objects in by_change(section) {
                let change = prose::plain(&change_in_words(objects[0]));
                out += &format!("  {bold}{}{bold:#}\n", visible_line(&change));
                for affected in objects {
                    out += &format!(
                        "    {}\n",
                        visible_line(&prose::plain(&object_in_words(affected)))
                    );
                    out += &format!("      {}\n", visible_line(&affected.message));
                }
            }
            out += "\n";
        }
        parts.push(out + &verdict(chapter) + "\n");
    }
    joined(parts)
}

pub fn markdown(chapters: &[ObjectChapter<'_>]) -> String {
    let mut room = LONGEST_MARKDOWN;

    let mut parts = Vec::new();
    for chapter in with_changes(chapters) {
        let title = chapter.chapter.title();
        let mut out = title
            .as_deref()
            .map(diff::markdown_heading)
            .unwrap_or_default();
        out += &format!("{}\n", verdict(chapter));
        for section in chapter.affected.chunk_by(|a, b| a.effect == b.effect) {
            out += &format!(
                "\n### {}\n\n{}",
                title_of(section),
                markdown_list(section, &mut room)
            );
        }
        parts.push(out);
    }
    joined(parts)
}

fn with_changes<'c, 'a>(
    chapters: &'c [ObjectChapter<'a>],
) -> impl Iterator<Item = &'c ObjectChapter<'a>> {
    chapters
        .iter()
        .filter(|own| !own.chapter.changes.is_empty())
}

fn joined(parts: Vec<String>) -> String {
    if parts.is_empty() {
        return "No changes.\n".to_owned();
    }
    parts.join("\n")
}

/// Lists as many changes as there is `room` for, and takes from that.
fn markdown_list(section: &[Affected<'_>], room: &mut usize) -> String {
    let changes = by_change(section);

    let mut out = String::new();
    for (index, objects) in changes.iter().enumerate() {
        let item = markdown_item(objects);
        let Some(left) = room.checked_sub(item.len()) else {
            let rest = count(changes.len() - index, "more change");
            return out + &format!("- and {rest}; the text report lists them all\n");
        };
        *room = left;
        out += &item;
    }
    out
}

fn markdown_item(objects: &[&Affected<'_>]) -> String {
    let writer = Writer::GITHUB;

    let mut out = format!("- {}\n", writer.inlines(&change_in_words(objects[0])));
    for affected in objects.iter().take(MOST_OBJECTS_OF_A_CHANGE) {
        let mut words = object_in_words(affected);
        words.push(Inline::text(": "));
        words.extend(with_code_spans(&shorten(
            &affected.message,
            LONGEST_SENTENCE,
        )));
        out += &format!("  - {}\n", writer.inlines(&words));
    }
    if objects.len() > MOST_OBJECTS_OF_A_CHANGE {
        out += &format!(
            "  - and {} more\n",
            thousands(objects.len() - MOST_OBJECTS_OF_A_CHANGE)
        );
    }
    out
}

/// A message has fields and rules between backticks. All else in it stays text.
fn with_code_spans(message: &str) -> Vec<Inline> {
    let message = visible_line(message);
    let pieces = message
        .split('`')
        .enumerate()
        .filter(|(_, piece)| !piece.is_empty());
    let inlines = pieces.map(|(index, piece)| {
        if index % 2 == 1 {
            code(piece)
        } else {
            Inline::text(piece)
        }
    });
    inlines.collect()
}

fn by_change<'s, 'a>(section: &'s [Affected<'a>]) -> Vec<Vec<&'s Affected<'a>>> {
    group_by(section, |own| {
        let change = own.change.map(|change| (&change.path, &change.message));
        (&own.group, &own.kind, &own.version, change, &own.release)
    })
}

/// Returns words such as "Widget v1 `spec.size`: maximum added: `3` (since v1.2.0)".
fn change_in_words(affected: &Affected<'_>) -> Vec<Inline> {
    let owner = format!("{} {}", affected.kind, affected.version);
    let mut words = vec![Inline::Strong(vec![Inline::Text(owner)])];
    if let Some(change) = affected.change {
        if !change.path.is_root() {
            words.extend([Inline::text(" "), code(change.path.as_str())]);
        }
        words.push(Inline::text(": "));
        // The line of each object quotes a rule once more.
        if change.message.has_quotation() {
            words.push(Inline::text(change.message.without_values()));
        } else {
            words.extend(change.message.to_inlines());
        }
    }

    if let Some(release) = &affected.release {
        words.push(Inline::text(format!(" (since {release})")));
    }
    if let Some(reason) = affected.change.and_then(|change| change.accepted.as_ref()) {
        words.push(Inline::text(format!(" (accepted: {reason})")));
    }
    words
}

fn object_in_words(affected: &Affected<'_>) -> Vec<Inline> {
    let mut object = affected.object.in_words(&affected.kind);
    if affected.count > 1 {
        object += &format!(", in {} places", thousands(affected.count));
    }
    vec![
        code(&format!("{}:{}", affected.file, affected.line)),
        Inline::text(format!(" {}", visible_line(&object))),
    ]
}

fn title_of(section: &[Affected<'_>]) -> String {
    let title = match section[0].effect {
        Effect::Refused => "Refused",
        Effect::Pruned => "Pruned, or refused by kubectl",
        Effect::Unchecked => "Could not be judged",
        Effect::Defaulted => "Defaulted differently",
        Effect::Deprecated => "Deprecated",
    };
    format!("{title} ({})", count(objects_among(section), "object"))
}

fn objects_among(affected: &[Affected<'_>]) -> usize {
    BTreeSet::from_iter(affected.iter().map(Affected::identity)).len()
}

/// Returns words such as "The upgrade has 37 breaking changes, and affects 2 of 40 objects."
fn verdict(chapter: &ObjectChapter<'_>) -> String {
    let all = count(chapter.checked, "object");
    let changes = chapter.chapter.changes.iter();
    let breaking = count(
        changes
            .filter(|change| change.impact == Impact::Breaking)
            .count(),
        "breaking change",
    );
    match objects_among(&chapter.affected) {
        _ if chapter.checked == 0 => {
            format!("The upgrade has {breaking}. No object is of its kinds.")
        }
        0 => format!("The upgrade has {breaking}, and affects none of {all}."),
        affected => format!(
            "The upgrade has {breaking}, and affects {} of {all}.",
            thousands(affected)
        ),
    }
}
