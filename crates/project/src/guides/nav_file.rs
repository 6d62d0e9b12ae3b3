//! Reads the navigation from a `mkdocs.yml`, or from the `SUMMARY.md` of an mdBook.

use std::iter::Peekable;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::yaml;
use regex::regex;

use crate::config::nav::{self, NavEntry};
use crate::source::{folder, read_text};

/// The navigation of `site.nav`.
pub struct WrittenNav {
    pub entries: Vec<NavEntry>,
    /// The config, or the file that it names.
    pub file: PathBuf,
}

/// Returns `None` for a `mkdocs.yml` that leaves the navigation to the folders.
pub fn read(file: &Path) -> Result<Option<Vec<NavEntry>>, Diagnostic> {
    let text = read_text(file)?;
    let entries = if folder::is_markdown(file) {
        Ok(Some(of_summary(&text)))
    } else {
        of_mkdocs(&text)
    };
    entries.map_err(|error| error.in_file(folder::display(file)))
}

fn of_mkdocs(text: &str) -> Result<Option<Vec<NavEntry>>, Diagnostic> {
    for chunk in yaml::split(text) {
        for document in chunk.parse()? {
            if let Some(list) = document.root.get("nav") {
                return nav::entries(list).map(Some);
            }
        }
    }
    Ok(None)
}

/// Each link is an entry, those indented below it are its children, and a heading starts a section.
fn of_summary(text: &str) -> Vec<NavEntry> {
    let lines = text.lines().zip(1..);
    let entries = lines.filter_map(|(line, number)| summary_entry(line, number));
    let mut entries = entries.peekable();
    // A heading with which the file opens is its own title.
    entries.next_if(|(depth, _)| *depth == 0);
    nested(&mut entries, 0)
}

/// Returns the entry of a line, and a depth that is 0 for a heading and grows with the indent.
fn summary_entry(line: &str, number: usize) -> Option<(usize, NavEntry)> {
    let link_pattern = regex!(r"^\s*(?:[-*+]\s+)?\[(.+)\]\(<?(.*?)>?\)\s*$");

    let (depth, title, target) = match line.strip_prefix("# ") {
        Some(title) => (0, title, ""),
        None => {
            let (_, [title, target]) = link_pattern.captures(line)?.extract();
            (1 + line.len() - line.trim_start().len(), title, target)
        }
    };
    let entry = NavEntry {
        title: Some(title.trim().replace('`', "")),
        target: (!target.is_empty()).then(|| target.to_owned()),
        children: Vec::new(),
        position: Position::new(number, 1),
    };
    Some((depth, entry))
}

fn nested(
    entries: &mut Peekable<impl Iterator<Item = (usize, NavEntry)>>,
    least_depth: usize,
) -> Vec<NavEntry> {
    let mut level = Vec::new();
    while let Some((depth, mut entry)) = entries.next_if(|(depth, _)| *depth >= least_depth) {
        entry.children = nested(entries, depth + 1);
        level.push(entry);
    }
    level
}
