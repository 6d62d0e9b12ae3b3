//! `--check`: how what is on disk differs from what would be written.

use std::path::Path;
use std::time::Duration;

use crate::decode::decode;
use crate::diagnostic::Diagnostic;
use crate::record::{Producer, Record};
use crate::text::{count, shorten, visible_line};

const MOST_LINES: usize = 30;
const LONGEST_LINE: usize = 200;

/// A short diff, or `None` if the file is fresh.
pub fn file(path: &Path, expected: &str) -> Result<Option<String>, Diagnostic> {
    let name = path.display().to_string();
    let actual = match std::fs::read(path) {
        Ok(bytes) => decode(&bytes).text,
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            return Ok(Some(format!("{} is missing\n", visible_line(&name))));
        }
        Err(error) => return Err(Diagnostic::io("read", path, error)),
    };
    if actual == expected {
        return Ok(None);
    }
    let diff = similar::TextDiff::configure()
        .timeout(Duration::from_secs(2))
        .diff_lines(&actual, expected);
    let unified = diff
        .unified_diff()
        .context_radius(0)
        .header(&name, &format!("{name} (fresh)"))
        .to_string();
    let lines: Vec<&str> = unified.lines().collect();
    let rest = (lines.len() > MOST_LINES)
        .then(|| format!("... and {}", count(lines.len() - MOST_LINES, "more line")));
    let shown = lines
        .iter()
        .enumerate()
        .take(MOST_LINES)
        .map(|(index, line)| clipped(line, counterpart(&lines, index)));
    Ok(Some(shown.chain(rest).map(|line| line + "\n").collect()))
}

/// The line that replaces this one, or that it replaces.
fn counterpart<'a>(lines: &[&'a str], index: usize) -> &'a str {
    let neighbour = if lines[index].starts_with('-') {
        index + 1
    } else {
        index.saturating_sub(1)
    };
    lines.get(neighbour).copied().unwrap_or_default()
}

/// A row of a table can be very long, so keep its start and the part where it begins to differ.
fn clipped(line: &str, other: &str) -> String {
    const KEPT: usize = 40;
    let alike = line
        .chars()
        .zip(other.chars())
        .skip(1)
        .take_while(|(a, b)| a == b)
        .count();
    let line = match alike
        .checked_sub(KEPT)
        .filter(|skipped| *skipped > 2 * KEPT)
    {
        Some(skipped) => line
            .chars()
            .take(KEPT)
            .chain(['…'])
            .chain(line.chars().skip(skipped))
            .collect(),
        None => line.to_owned(),
    };
    visible_line(&shorten(&line, LONGEST_LINE)).into_owned()
}

/// One report for each file that is stale, missing or left over.
pub fn folder(
    root: &Path,
    producer: Producer,
    files: &[(String, String)],
) -> Result<Vec<String>, Diagnostic> {
    let mut left_over = std::mem::take(Record::read(root)?.files(producer));
    let mut reports = Vec::new();
    for (path, text) in files {
        left_over.remove(path);
        reports.extend(file(&root.join(path), text)?);
    }
    let left_over = left_over
        .into_iter()
        .map(|path| root.join(path))
        .filter(|path| path.exists());
    reports.extend(left_over.map(|path| {
        format!(
            "{} is left over\n",
            visible_line(&path.display().to_string())
        )
    }));
    Ok(reports)
}
