//! Hides from the Markdown parser every symbol that it would swallow, and restores it afterwards.
//!
//! A masked symbol is a Unicode noncharacter, which has no meaning to CommonMark. What stays unmasked is
//! what authors do mean as Markdown: lists, code, absolute links, headings, and `**bold**` around words.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

const SYMBOLS: &[u8] = b"<>&\\_~![]*#-+=.)";
const FIRST_STAND_IN: u32 = 0xfdd0;
/// Deeper list markers stay text, which bounds the depth of the blocks.
const DEEPEST_INDENT: usize = 40;

pub fn mask(text: &str) -> String {
    let mut meant = meant_as_markdown(text).into_iter().peekable();
    let mut out = String::with_capacity(text.len() + 16);
    let (mut opens_line, mut after_digits) = (true, false);
    for (offset, c) in text.char_indices() {
        while meant.next_if(|range| range.end <= offset).is_some() {}
        let is_meant = meant.peek().is_some_and(|range| range.contains(&offset));
        let is_syntax = match c {
            '<' | '&' | '\\' | '_' | '~' | '!' | '[' | ']' | '*' | '#' => true,
            '>' | '-' | '+' | '=' => opens_line && !after_digits,
            '.' | ')' => opens_line && after_digits,
            _ => false,
        };
        out.push(match c {
            _ if is_syntax && !is_meant => stand_in(c),
            _ if symbol(c).is_some() => '\u{fffd}',
            _ => c,
        });
        // A list item's text opens a line of its own, where further blocks could start.
        (opens_line, after_digits) = match c {
            '\n' => (true, false),
            '0'..='9' => (opens_line, true),
            ' ' | '\t' => (opens_line && !after_digits, false),
            _ => (opens_line && is_meant, false),
        };
    }
    out
}

pub fn unmask(text: &str) -> String {
    if text.is_ascii() {
        text.to_owned()
    } else {
        text.chars().map(|c| symbol(c).unwrap_or(c)).collect()
    }
}

fn stand_in(symbol: char) -> char {
    let index = SYMBOLS
        .iter()
        .position(|known| char::from(*known) == symbol);
    index
        .and_then(|index| char::from_u32(FIRST_STAND_IN + index as u32))
        .unwrap_or(symbol)
}

fn symbol(stand_in: char) -> Option<char> {
    SYMBOLS
        .get((stand_in as u32).checked_sub(FIRST_STAND_IN)? as usize)
        .copied()
        .map(char::from)
}

/// The marker with which `line` opens a list item, such as `-` or `2.`.
pub fn list_marker(line: &str) -> Option<&str> {
    let (marker, rest) = line.split_once([' ', '\t'])?;
    let is_number = |digits: &str| {
        (1..=4).contains(&digits.len()) && digits.bytes().all(|b| b.is_ascii_digit())
    };
    let is_marker =
        matches!(marker, "-" | "*" | "+") || marker.strip_suffix(['.', ')']).is_some_and(is_number);
    // `* * * * *` is a schedule.
    let is_repeated = rest
        .split_whitespace()
        .next()
        .is_none_or(|word| word == marker || marker == "*" && word.starts_with("*/"));
    (is_marker && !is_repeated).then_some(marker)
}

/// Sorted byte ranges of the symbols to leave alone.
fn meant_as_markdown(text: &str) -> Vec<Range<usize>> {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\[[^\[\]]*[^\[\]\s][^\[\]]*(\])\((?i-u:https?://|mailto:)(?:[^\s()<>]|\([^\s()<>]*\))+\)")
            .expect("a valid pattern")
    });
    static BOLD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:^|[\s("])(\*\*)[[:alnum:]`](?:[^*]*[^*\s/])?(\*\*)"#)
            .expect("a valid pattern")
    });

    let mut ranges = block_markers(text);
    if text.contains("](") {
        for link in LINK.captures_iter(text) {
            let start = link.get_match().start();
            ranges.push(start..start + 1);
            ranges.extend(link.get(1).map(|bracket| bracket.range()));
        }
    }
    if text.contains("**") {
        for bold in BOLD.captures_iter(text) {
            if !text[bold.get_match().end()..]
                .starts_with(|c: char| c.is_alphanumeric() || c == '/' || c == '*')
            {
                ranges.extend(
                    [bold.get(1), bold.get(2)]
                        .into_iter()
                        .flatten()
                        .map(|stars| stars.range()),
                );
            }
        }
    }
    ranges.sort_by_key(|range| range.start);
    ranges
}

fn block_markers(text: &str) -> Vec<Range<usize>> {
    let lines: Vec<&str> = text.split('\n').collect();
    let uses = |bullet| {
        lines
            .iter()
            .filter(|line| list_marker(line.trim_start()) == Some(bullet))
            .count()
    };
    let bullet_counts = ["-", "*", "+"].map(|bullet| (bullet, uses(bullet)));
    let (mut ranges, mut offset, mut last_words) = (Vec::new(), 0, "");
    for (index, line) in lines.iter().enumerate() {
        let content = line.trim_start_matches([' ', '\t']);
        let start = offset + line.len() - content.len();
        let is_blank = |index: Option<usize>| {
            index
                .and_then(|index| lines.get(index))
                .is_none_or(|line| line.trim().is_empty())
        };
        let hashes = content.len() - content.trim_start_matches('#').len();
        if let Some(marker) = list_marker(content).filter(|_| start - offset <= DEEPEST_INDENT) {
            // A lone `* matches anything` is about the star.
            if !bullet_counts.contains(&(marker, 1)) || last_words.ends_with(':') {
                ranges.push(start..start + marker.len());
            }
        } else if hashes > 0
            && !content[hashes..].trim().is_empty()
            && is_blank(index.checked_sub(1))
            && is_blank(Some(index + 1))
        {
            ranges.push(start..start + hashes);
        }
        if !content.trim().is_empty() {
            last_words = content.trim_end();
        }
        offset += line.len() + 1;
    }
    ranges
}
