//! The changes between two catalogs, for a terminal or for release notes.

use std::collections::BTreeSet;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::markdown::Writer;
use crate::config::Flavor;
use crate::diff::fold::{self, Line};
use crate::diff::{Change, Impact};
use crate::prose::{self, Inline};
use crate::text::{count, thousands, visible_line};
use crate::view::code;

/// Past this many fields, a line counts the rest, unless it is breaking.
const MOST_PATHS: usize = 12;

pub fn text(changes: &[Change]) -> String {
    let mut out = String::new();
    let ambiguous = ambiguous_kinds(changes);
    for section in fold::sections(changes) {
        let colour = match section.impact {
            Impact::Breaking => AnsiColor::Red,
            Impact::Risky => AnsiColor::Yellow,
            Impact::Compatible => AnsiColor::Green,
            Impact::Docs => AnsiColor::Blue,
        };
        let (heading, bold) = (colour.on_default().bold(), Style::new().bold());
        writeln!(
            out,
            "{}{heading}{} ({}){heading:#}",
            if out.is_empty() { "" } else { "\n" },
            section.title(),
            thousands(section.total)
        )
        .ok();
        let mut last_owner = None;
        for line in &section.lines {
            let owner = owner(line, &ambiguous);
            if owner != last_owner {
                owner
                    .iter()
                    .for_each(|owner| out += &format!("  {bold}{owner}{bold:#}\n"));
            }
            let (indent, message) = (
                if owner.is_some() { "    " } else { "  " },
                message_lines(&line.message),
            );
            let (paths, rest) = paths(line, section.impact);
            match paths[..] {
                [only] => writeln!(out, "{indent}{}: {message}", visible_line(only)),
                [] => writeln!(out, "{indent}{message}"),
                _ if message.contains('\n') => {
                    writeln!(
                        out,
                        "{indent}{message}\n{indent}at {}:",
                        count(line.paths.len(), "field")
                    )
                }
                _ => writeln!(
                    out,
                    "{indent}{message}, at {}:",
                    count(line.paths.len(), "field")
                ),
            }
            .ok();
            let listed = paths
                .iter()
                .filter(|_| paths.len() > 1)
                .map(|path| visible_line(path).into_owned());
            listed
                .chain(rest)
                .for_each(|path| out += &format!("      {path}\n"));
            last_owner = owner;
        }
    }
    if out.is_empty() {
        "No changes.\n".to_owned()
    } else {
        out
    }
}

/// A long value gets a line of its own, so that the old and the new one stand above each other.
fn message_lines(message: &[Inline]) -> String {
    const LONGEST_INLINE: usize = 60;
    let has_long_value = message
        .iter()
        .any(|inline| matches!(inline, Inline::Code(value) if value.len() > LONGEST_INLINE));
    let piece = |inline: &Inline| match inline {
        Inline::Code(value) if has_long_value => format!("\n        {value}"),
        Inline::Text(words) if has_long_value && words == " to " => "\n      to".to_owned(),
        other => prose::plain(std::slice::from_ref(other)),
    };
    message
        .iter()
        .map(piece)
        .collect::<String>()
        .replace(" \n", "\n")
}

pub fn markdown(changes: &[Change]) -> String {
    let (mut out, writer) = (String::new(), Writer::new(Flavor::Github));
    let ambiguous = ambiguous_kinds(changes);
    for section in fold::sections(changes) {
        writeln!(
            out,
            "{}### {} ({})\n",
            if out.is_empty() { "" } else { "\n" },
            section.title(),
            thousands(section.total)
        )
        .ok();
        for line in &section.lines {
            let (paths, rest) = paths(line, section.impact);
            let owner =
                owner(line, &ambiguous).map(|owner| Inline::Strong(vec![Inline::Text(owner)]));
            let only_path = if let [only] = paths[..] {
                vec![Inline::text(" "), code(only)]
            } else {
                Vec::new()
            };
            let colon = owner.is_some().then(|| Inline::text(": "));
            let words: Vec<_> = owner
                .into_iter()
                .chain(only_path)
                .chain(colon)
                .chain(line.message.iter().cloned())
                .collect();
            writeln!(out, "- {}", writer.inlines(&words)).ok();
            let listed = paths
                .iter()
                .filter(|_| paths.len() > 1)
                .map(|path| writer.inlines(&[code(path)]));
            listed
                .chain(rest)
                .for_each(|path| out += &format!("  - {path}\n"));
        }
    }
    if out.is_empty() {
        "No changes.\n".to_owned()
    } else {
        out
    }
}

fn ambiguous_kinds(changes: &[Change]) -> BTreeSet<&str> {
    let kinds: BTreeSet<(&str, &str)> = changes
        .iter()
        .map(|change| (&*change.kind, &*change.group))
        .collect();
    kinds
        .iter()
        .zip(kinds.iter().skip(1))
        .filter(|(a, b)| a.0 == b.0)
        .map(|(a, _)| a.0)
        .collect()
}

/// Such as `HTTPRoute v1, v1beta1`, with the group where two kinds share the name.
fn owner(line: &Line<'_>, ambiguous: &BTreeSet<&str>) -> Option<String> {
    let (group, kind) = line.kind?;
    let name = if ambiguous.contains(kind) {
        format!("{kind}.{group}")
    } else {
        kind.to_owned()
    };
    Some(
        format!("{name} {}", line.versions.join(", "))
            .trim_end()
            .to_owned(),
    )
}

fn paths<'a>(line: &Line<'a>, impact: Impact) -> (Vec<&'a str>, Option<String>) {
    let shown = if impact == Impact::Breaking || line.paths.len() <= MOST_PATHS + 1 {
        line.paths.len()
    } else {
        MOST_PATHS
    };
    let rest = (shown < line.paths.len())
        .then(|| format!("and {} more", thousands(line.paths.len() - shown)));
    (
        line.paths[..shown]
            .iter()
            .map(|path| path.as_str())
            .collect(),
        rest,
    )
}
