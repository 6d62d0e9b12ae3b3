//! Hides from the Markdown parser every symbol that it would swallow, and restores it afterwards.
//!
//! A masked symbol is replaced by a Unicode noncharacter, which means nothing to CommonMark. What
//! stays unmasked is what authors do mean as Markdown: lists, code, absolute links, headings, and
//! `**bold**` around words.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Regex, regex};

/// Each of these has a stand-in, at the same distance from `FIRST_STAND_IN`.
const SYMBOLS: &[u8] = b"<>&\\_~![]*#-+=.)";
const FIRST_STAND_IN: u32 = 0xfdd0;
const BULLETS: [&str; 3] = ["-", "*", "+"];
/// List markers that are indented further stay text, which bounds the depth of the blocks.
const DEEPEST_INDENT: usize = 40;
/// This pattern matches an address to which a link may lead.
pub const LINK_TARGET: &str = r"(?i-u:https?://|mailto:)(?:[^\s()<>]|\([^\s()<>]*\))+";

pub fn mask(text: &str) -> String {
    let mut meant_ranges = meant_as_markdown(text).into_iter().peekable();

    let mut masked = String::with_capacity(text.len() + 16);
    let mut context = Context::LineStart;
    let mut offset = 0;
    while let Some(c) = text[offset..].chars().next() {
        while meant_ranges.peek().is_some_and(|range| range.end <= offset) {
            meant_ranges.next();
        }
        let is_meant = meant_ranges
            .peek()
            .is_some_and(|range| range.contains(&offset));

        if context.makes_syntax_of(c) && !is_meant {
            masked.push(stand_in_for(c));
        } else if symbol_behind(c).is_some() {
            // A noncharacter of the author's own must not come back as a symbol.
            masked.push(char::REPLACEMENT_CHARACTER);
        } else {
            masked.push(c);
        }

        // After a list's marker, the item's text starts as a line does.
        context = if is_meant && context != Context::Inside {
            Context::LineStart
        } else {
            context.after(c)
        };
        offset += c.len_utf8();

        if context == Context::Inside {
            let words = leading_words(&text[offset..]);
            masked.push_str(words);
            offset += words.len();
        }
    }
    masked
}

/// Letters, digits and spaces are most of any text, and mean nothing inside a line.
fn leading_words(text: &str) -> &str {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b' ';
    &text[..text.bytes().take_while(is_plain).count()]
}

pub fn unmask(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.chars()
        .map(|c| symbol_behind(c).unwrap_or(c))
        .collect()
}

/// What stands before a character on its line. Some symbols are syntax only at the start.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    LineStart,
    /// The line so far is a number, which a `.` would turn into a list item.
    AfterLeadingNumber,
    Inside,
}

impl Context {
    fn makes_syntax_of(self, c: char) -> bool {
        match c {
            '<' | '&' | '\\' | '_' | '~' | '!' | '[' | ']' | '*' | '#' => true,
            '>' | '-' | '+' | '=' => self == Self::LineStart,
            '.' | ')' => self == Self::AfterLeadingNumber,
            _ => false,
        }
    }

    fn after(self, c: char) -> Self {
        match (self, c) {
            (_, '\n') | (Self::LineStart, ' ' | '\t') => Self::LineStart,
            (Self::LineStart | Self::AfterLeadingNumber, '0'..='9') => Self::AfterLeadingNumber,
            _ => Self::Inside,
        }
    }
}

fn stand_in_for(symbol: char) -> char {
    let index = SYMBOLS
        .iter()
        .position(|known| char::from(*known) == symbol);
    index
        .and_then(|index| char::from_u32(FIRST_STAND_IN + index as u32))
        .unwrap_or(symbol)
}

fn symbol_behind(stand_in: char) -> Option<char> {
    let index = (stand_in as u32).checked_sub(FIRST_STAND_IN)?;
    SYMBOLS.get(index as usize).copied().map(char::from)
}

/// Returns the marker with which `line` opens a list item, such as `-` or `2.`.
pub fn list_marker(line: &str) -> Option<&str> {
    // Most lines start with a word, and need no further look.
    if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let (marker, rest) = line.split_once([' ', '\t'])?;
    let first_word = rest.split_whitespace().next()?;

    let is_marker =
        BULLETS.contains(&marker) || marker.strip_suffix(['.', ')']).is_some_and(is_item_number);
    // `* * * * *` and `* */5 * * *` are schedules.
    let is_repeated = first_word == marker || (marker == "*" && first_word.starts_with("*/"));
    (is_marker && !is_repeated).then_some(marker)
}

fn is_item_number(text: &str) -> bool {
    (1..=4).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns the sorted byte ranges of the symbols to leave unmasked.
fn meant_as_markdown(text: &str) -> Vec<Range<usize>> {
    let mut ranges = block_markers(text);
    if text.contains("](") {
        ranges.extend(link_brackets(text));
    }
    if text.contains("**") {
        ranges.extend(bold_stars(text));
    }
    ranges.sort_by_key(|range| range.start);
    ranges
}

/// Finds the square brackets of links such as `[words](https://example.com)`.
fn link_brackets(text: &str) -> Vec<Range<usize>> {
    const LABEL: &str = r"(\[)[^\[\]]*[^\[\]\s][^\[\]]*(\])";
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"{LABEL}\({LINK_TARGET}\)")).expect("a valid pattern")
    });

    LINK.captures_iter(text)
        .flat_map(|link| captured_ranges(&link))
        .collect()
}

/// Finds the stars around bold words, as opposed to those in a glob such as `**/a/**`.
fn bold_stars(text: &str) -> Vec<Range<usize>> {
    let bold_words = regex!(r#"(?:^|[\s("])(\*\*)[[:alnum:]`](?:[^*]*[^*\s/])?(\*\*)"#);

    let mut ranges = Vec::new();
    for bold in bold_words.captures_iter(text) {
        let after = &text[bold.get_match().end()..];
        if !after.starts_with(|c: char| c.is_alphanumeric() || c == '/' || c == '*') {
            ranges.extend(captured_ranges(&bold));
        }
    }
    ranges
}

fn captured_ranges(captures: &regex::Captures<'_>) -> Vec<Range<usize>> {
    captures
        .iter()
        .skip(1)
        .flatten()
        .map(|group| group.range())
        .collect()
}

/// Finds the markers of list items and headings.
fn block_markers(text: &str) -> Vec<Range<usize>> {
    let lines: Vec<&str> = text.split('\n').collect();
    let lone_bullets = bullets_used_once(&lines);

    let mut ranges = Vec::new();
    let mut line_start = 0;
    let mut follows_colon = false;
    for (index, line) in lines.iter().enumerate() {
        let content = line.trim_start_matches([' ', '\t']);
        let indent = line.len() - content.len();

        let marker = match list_marker(content) {
            // A lone `* matches anything` is about the star, unless a colon announces a list.
            Some(marker) if lone_bullets.contains(&marker) && !follows_colon => None,
            Some(marker) if indent <= DEEPEST_INDENT => Some(marker),
            _ => heading_marker(content).filter(|_| stands_alone(&lines, index)),
        };
        if let Some(marker) = marker {
            let start = line_start + indent;
            ranges.push(start..start + marker.len());
        }

        if !is_blank(content) {
            follows_colon = content.trim_end().ends_with(':');
        }
        line_start += line.len() + "\n".len();
    }
    ranges
}

fn bullets_used_once(lines: &[&str]) -> Vec<&'static str> {
    let markers: Vec<&str> = lines
        .iter()
        .filter_map(|line| list_marker(line.trim_start()))
        .collect();
    BULLETS
        .into_iter()
        .filter(|bullet| markers.iter().filter(|marker| *marker == bullet).count() == 1)
        .collect()
}

fn heading_marker(line: &str) -> Option<&str> {
    let title = line.trim_start_matches('#');
    let hashes = &line[..line.len() - title.len()];
    (!hashes.is_empty() && !is_blank(title)).then_some(hashes)
}

/// Whether no text stands on the line before this one, or on the line after it.
fn stands_alone(lines: &[&str], index: usize) -> bool {
    let before = lines[..index].last();
    let after = lines.get(index + 1);
    before.into_iter().chain(after).all(|line| is_blank(line))
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}
