//! Writes the objects that an upgrade affects: for a terminal, a pull request or a script.

use std::collections::BTreeSet;

use anstyle::Style;
use crdbook_analysis::affected::{Affected, Effect};
use crdbook_analysis::diff::{Class, Impact};
use crdbook_core::markdown::prose::{self, Inline};
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::{capitalized, count, shorten, thousands, visible_line};
use serde::Serialize;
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

/// What could not be judged. The members are the keys of the JSON report.
#[derive(Default, Serialize)]
pub struct Gaps {
    pub unread_inputs: usize,
    pub unserved_objects: usize,
    pub unknown_values: usize,
}

impl Gaps {
    fn in_words(&self) -> Option<String> {
        let all = [
            (self.unread_inputs, "input", "that could not be read"),
            (
                self.unserved_objects,
                "object",
                "of a version that was not served before either",
            ),
            (
                self.unknown_values,
                "value",
                "that Flux substitutes or SOPS decrypts",
            ),
        ];
        let present = all.iter().filter(|(number, ..)| *number > 0);
        let parts = Vec::from_iter(
            present.map(|(number, noun, rest)| format!("{} {rest}", count(*number, noun))),
        );
        (!parts.is_empty()).then(|| format!("Not checked: {}.\n", parts.join("; ")))
    }
}

pub fn json(chapters: &[ObjectChapter<'_>], gaps: &Gaps) -> Value {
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
    report["not_checked"] = json!(gaps);
    report
}

pub fn text(chapters: &[ObjectChapter<'_>], gaps: &Gaps) -> String {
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
                    if needs_own_words(affected) {
                        out += &format!("      {}\n", visible_line(&affected.message));
                    }
                }
            }
            out += "\n";
        }
        parts.push(out + &verdict(chapter) + "\n");
    }
    joined(parts, gaps)
}

pub fn markdown(chapters: &[ObjectChapter<'_>], gaps: &Gaps) -> String {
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
            let title = title_of(section);
            let list = markdown_list(section, &mut room);
            out += &match section[0].impact {
                Impact::Breaking => format!("\n### {title}\n\n{list}"),
                _ => format!("\n<details><summary>{title}</summary>\n\n{list}\n</details>\n"),
            };
        }
        parts.push(out);
    }
    joined(parts, gaps)
}

fn with_changes<'c, 'a>(
    chapters: &'c [ObjectChapter<'a>],
) -> impl Iterator<Item = &'c ObjectChapter<'a>> {
    chapters
        .iter()
        .filter(|own| !own.chapter.changes.is_empty())
}

fn joined(mut parts: Vec<String>, gaps: &Gaps) -> String {
    if parts.is_empty() {
        return "No changes.\n".to_owned();
    }
    parts.extend(gaps.in_words());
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
        if needs_own_words(affected) {
            words.push(Inline::text(": "));
            words.extend(with_code_spans(&shorten(
                &affected.message,
                LONGEST_SENTENCE,
            )));
        }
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

/// The line of the change says all about another default, or about a field that is deprecated.
fn needs_own_words(affected: &Affected<'_>) -> bool {
    let is_said = affected.change.is_some_and(|change| {
        change.path == affected.path
            && !change.path.is_root()
            && change.class != Class::FieldAdded
            && change.class != Class::FieldRemoved
    });
    affected.impact == Impact::Breaking || !is_said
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
    // As code, a name that starts with `@` mentions nobody in a pull request.
    let mut words = vec![
        code(&visible_line(&format!(
            "{}:{}",
            affected.file, affected.line
        ))),
        Inline::text(" "),
        code(&visible_line(&affected.object.in_words(&affected.kind))),
    ];
    if affected.count > 1 {
        words.push(Inline::text(format!(
            ", in {} places",
            thousands(affected.count)
        )));
    }
    words
}

fn title_of(section: &[Affected<'_>]) -> String {
    let words = capitalized(effect_in_words(section[0].effect));
    format!("{words} ({})", count(objects_among(section), "object"))
}

fn effect_in_words(effect: Effect) -> &'static str {
    match effect {
        Effect::Refused => "refused",
        Effect::Pruned => "pruned",
        Effect::Unchecked => "not judged",
        Effect::Defaulted => "defaulted differently",
        Effect::Deprecated => "deprecated",
    }
}

fn objects_among(affected: &[Affected<'_>]) -> usize {
    BTreeSet::from_iter(affected.iter().map(Affected::identity)).len()
}

/// Returns words such as "The upgrade breaks 2 of 40 objects (2 refused). It has 37 breaking changes in all."
fn verdict(chapter: &ObjectChapter<'_>) -> String {
    let changes = chapter.chapter.changes.iter();
    let breaking = changes
        .filter(|change| change.impact == Impact::Breaking)
        .count();
    let in_all = count(breaking, "breaking change");
    if chapter.checked == 0 {
        return format!(
            "No object is of a kind and version that the old CRDs serve. The upgrade has {in_all} in all."
        );
    }

    let affected = &chapter.affected;
    let broken = &affected[..affected.partition_point(|own| own.impact == Impact::Breaking)];
    let mut words = format!(
        "The upgrade breaks {} of {}",
        thousands(objects_among(broken)),
        count(chapter.checked, "object")
    );

    let sections = affected.chunk_by(|a, b| a.effect == b.effect);
    let effects = Vec::from_iter(sections.map(|own| {
        format!(
            "{} {}",
            thousands(objects_among(own)),
            effect_in_words(own[0].effect)
        )
    }));
    if !effects.is_empty() {
        words += &format!(" ({})", effects.join(", "));
    }
    format!("{words}. It has {in_all} in all.")
}
