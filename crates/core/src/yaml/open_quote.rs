//! Finds a quote that was never closed. A parser notices that only at the next quote, far below.

use crate::diagnostic::Position;
use crate::util::text::indent_of;

/// Returns where the quote opens that has swallowed the lines up to the one with the error.
pub fn before(text: &str, error_line: usize) -> Option<Position> {
    let lines = Vec::from_iter(text.lines());
    let mut number = 0;
    while number < error_line.min(lines.len()) {
        let Some((column, quote)) = opening_in(lines[number]) else {
            number += 1 + lines_of_block_after(&lines, number);
            continue;
        };

        let later = &lines[number + 1..];
        let closing = later.iter().position(|line| closes(line, quote));
        let swallowed = &later[..closing.map_or(later.len(), |at| at + 1)];
        // Text that really goes on is indented further than its key.
        let is_outside =
            |line: &&str| !line.trim().is_empty() && indent_of(line) <= key_column(lines[number]);
        let last_line = number + 1 + swallowed.len();
        if last_line + 1 >= error_line && (closing.is_none() || swallowed.iter().any(is_outside)) {
            return Some(Position::new(number + 1, column + 1));
        }
        number += 1 + swallowed.len();
    }
    None
}

/// Counts the lines of the text that a line with `|` or `>` at its end starts. A quote there is text.
fn lines_of_block_after(lines: &[&str], number: usize) -> usize {
    let line = lines[number].trim_end();
    let head = line.trim_end_matches(|last: char| last.is_ascii_digit() || "+-".contains(last));
    if !head.ends_with(" |") && !head.ends_with(" >") {
        return 0;
    }

    // The text of a bare item, as in `- |`, starts in the column of its `|`.
    let column = if line.contains(": ") {
        key_column(line)
    } else {
        indent_of(line)
    };
    let is_inside = |next: &&&str| next.trim().is_empty() || indent_of(next) > column;
    lines[number + 1..].iter().take_while(is_inside).count()
}

/// Returns the column and the sort of a quote that starts the line's value, and that the line leaves open.
fn opening_in(line: &str) -> Option<(usize, char)> {
    let entry = &line[key_column(line)..];
    let value = match entry.split_once(": ") {
        Some((key, value)) if !key.starts_with(['"', '\'', '#']) => value.trim_start(),
        _ => entry,
    };
    let quote = value
        .chars()
        .next()
        .filter(|first| "\"'".contains(*first))?;
    let column = line[..line.len() - value.len()].chars().count();
    (!closes(&value[1..], quote)).then_some((column, quote))
}

fn key_column(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '-']).len()
}

fn closes(text: &str, quote: char) -> bool {
    let unescaped = match quote {
        '"' => text.replace("\\\\", "").replace("\\\"", ""),
        _ => text.replace("''", ""),
    };
    unescaped.contains(quote)
}

#[cfg(test)]
mod tests {
    use crate::yaml;

    fn hint_for(text: &str) -> String {
        yaml::split(text)[0].parse().err().unwrap().hints.join("; ")
    }

    #[test]
    fn an_unclosed_quote_is_named_where_it_opens() {
        for (text, place) in [
            ("a: \"x\nb: 1\nc: \"y\"\n", "line 1, column 4"),
            ("a:\n- b: 'it''s\n  c: 1\n- d: 'y'\n", "line 2, column 6"),
            ("a:\n  - \"x \\\" y\n  - z\nb: 1\n", "line 2, column 5"),
            (
                "a: 'goes\n  on'\nb: \"x\nc: \\q\nd: \"y\"\n",
                "line 3, column 4",
            ),
        ] {
            let hint = hint_for(text);

            assert_eq!(
                hint,
                format!("the quote at {place} seems never to be closed"),
                "{text}"
            );
        }
    }

    #[test]
    fn text_that_rightly_goes_on_is_not_blamed() {
        for text in [
            "a: 'goes\n  on'\n b: 1\n",
            "a: 'ends with a line\n\n  '\nb: 1\n c: 2\n",
            "a: |-\n  \"is text\nb: 1\n c: 2\n",
        ] {
            let hint = hint_for(text);

            assert!(hint.starts_with("check the indentation"), "{text}: {hint}");
        }
    }
}
