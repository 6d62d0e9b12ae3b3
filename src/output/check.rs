//! Reports how what is on disk differs from what would be written, for `--check`.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::{count, shorten, visible_line};
use crdbook_project::authorship::checksum;
use crdbook_project::authorship::file_list::{FileList, Producer};

const MOST_LINES: usize = 30;
const LONGEST_LINE: usize = 200;
/// Of a long line, this many characters are kept at its start, and before its first difference.
const CONTEXT: usize = 40;

/// Returns a short diff, or `None` if the file is fresh.
pub fn file(path: &Path, expected: &str) -> Result<Option<String>, Diagnostic> {
    let name = path.display().to_string();
    let actual = match std::fs::read(path) {
        Ok(bytes) => decode(&bytes).text,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(Some(format!("{} is missing\n", visible_line(&name))));
        }
        Err(error) => return Err(Diagnostic::io("read", path, error)),
    };
    // A part of a file keeps that file's line ends, which do not count here.
    let expected = &decode(expected.as_bytes()).text;
    // A reference that is right is fresh, even if someone has taken its checksum off.
    if actual == *expected || actual.trim_end() == checksum::without(expected).trim_end() {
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
    Ok(Some(shortened(&unified)))
}

/// Returns one report for each file that is stale, missing or left over.
///
/// `files` are the paths below `root`, each with its expected text.
pub fn folder<'a>(
    root: &Path,
    producer: Producer,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Vec<String>, Diagnostic> {
    let mut left_over = std::mem::take(FileList::read(root)?.files(producer));
    let mut reports = Vec::new();
    for (path, text) in files {
        left_over.remove(path);
        reports.extend(file(&root.join(path), text)?);
    }

    for path in left_over
        .into_iter()
        .map(|path| root.join(path))
        .filter(|path| path.exists())
    {
        reports.push(format!(
            "{} is left over\n",
            visible_line(&path.display().to_string())
        ));
    }
    Ok(reports)
}

fn shortened(diff: &str) -> String {
    let mut out = String::new();
    let mut previous = "";
    let mut lines = diff.lines().peekable();
    for _ in 0..MOST_LINES {
        let Some(line) = lines.next() else { return out };

        // A removed line is followed by the one that replaces it.
        let counterpart = if line.starts_with('-') {
            lines.peek().copied().unwrap_or_default()
        } else {
            previous
        };
        out += &visible_line(&shorten(
            &without_common_middle(line, counterpart),
            LONGEST_LINE,
        ));
        out.push('\n');
        previous = line;
    }

    match lines.count() {
        0 => out,
        rest => out + &format!("... and {}\n", count(rest, "more line")),
    }
}

/// A row of a table can be very long, so this cuts from near its start to near its difference.
fn without_common_middle(line: &str, other: &str) -> String {
    // The first character is only the sign of the diff.
    let alike = line
        .chars()
        .zip(other.chars())
        .skip(1)
        .take_while(|(a, b)| a == b)
        .count();
    if alike <= 3 * CONTEXT {
        return line.to_owned();
    }

    let start: String = line.chars().take(CONTEXT).collect();
    let end: String = line.chars().skip(alike - CONTEXT).collect();
    format!("{start}…{end}")
}
