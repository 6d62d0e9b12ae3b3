//! Follows fenced code through the lines of a text, where that must be done before it is parsed.
//!
//! The rules are CommonMark's, except that a fence may have any indent. Only a parser could tell
//! how deep the lists and notes around it are.

use std::ops::Range;

const SHORTEST: usize = 3;

/// The run of backticks or tildes that opens a block of code.
#[derive(Clone, Copy, PartialEq)]
pub struct Fence {
    symbol: char,
    length: usize,
}

impl Fence {
    pub fn opened_by(line: &str) -> Option<Self> {
        let text = after_list_marker(after_indent(line));
        let symbol = text.chars().next().filter(|c| ['`', '~'].contains(c))?;
        let info = text.trim_start_matches(symbol);
        let length = text.len() - info.len();

        // A line such as "```a``` b" starts with code, and is no fence.
        let is_inline_code = symbol == '`' && info.contains('`');
        (length >= SHORTEST && !is_inline_code).then_some(Self { symbol, length })
    }

    pub fn is_closed_by(self, line: &str) -> bool {
        let text = after_indent(line).trim_end();
        text.len() >= self.length && text.chars().all(|c| c == self.symbol)
    }
}

/// Lists the blocks of code, each with its two fences. In a comment, a fence that nothing closes is
/// more likely an ornament or a slip, so it opens no block.
pub fn closed_blocks(lines: &[&str]) -> Vec<Range<usize>> {
    blocks_between(lines, Fence::opened_by, Fence::is_closed_by)
}

/// Does what [`closed_blocks`] does, for any sort of delimiter.
pub fn blocks_between<D: Copy + PartialEq>(
    lines: &[&str],
    opened_by: impl Fn(&str) -> Option<D>,
    is_closed_by: impl Fn(D, &str) -> bool,
) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    // Looking for the end of the same delimiter again and again would take quadratic time.
    let mut unclosed = Vec::new();
    let mut start = 0;
    while start < lines.len() {
        if let Some(delimiter) = opened_by(lines[start])
            && !unclosed.contains(&delimiter)
        {
            match (start + 1..lines.len()).find(|&index| is_closed_by(delimiter, lines[index])) {
                Some(last) => {
                    blocks.push(start..last + 1);
                    start = last;
                }
                None => unclosed.push(delimiter),
            }
        }
        start += 1;
    }
    blocks
}

/// Tells for each line whether it belongs to one of the [`closed_blocks`].
pub fn are_code(lines: &[&str]) -> Vec<bool> {
    let mut marks = vec![false; lines.len()];
    for block in closed_blocks(lines) {
        marks[block].fill(true);
    }
    marks
}

/// Returns a fence that nothing in the code can close.
pub fn fence_around(code: &str) -> String {
    "`".repeat(SHORTEST.max(longest_backtick_run(code) + 1))
}

pub fn longest_backtick_run(text: &str) -> usize {
    let runs = text.split(|letter| letter != '`');
    runs.map(str::len).max().unwrap_or(0)
}

/// The marks of block quotes count as indent.
fn after_indent(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>'])
}

fn after_list_marker(text: &str) -> &str {
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_marker = if after_number.len() < text.len() {
        after_number.strip_prefix(['.', ')'])
    } else {
        text.strip_prefix(['-', '*', '+'])
    };
    match after_marker {
        Some(rest) if rest.starts_with([' ', '\t']) => rest.trim_start(),
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code_in(text: &str) -> Vec<&str> {
        let lines = Vec::from_iter(text.lines());
        let blocks = closed_blocks(&lines).into_iter();
        blocks.flat_map(|block| lines[block].to_vec()).collect()
    }

    #[test]
    fn backticks_and_tildes_make_fences() {
        assert_eq!(code_in("a\n```go\nb\n```\nc"), ["```go", "b", "```"]);
        assert_eq!(code_in("a\n~~~ `go`\nb\n~~~\nc"), ["~~~ `go`", "b", "~~~"]);
    }

    #[test]
    fn only_a_bare_run_as_long_as_the_first_closes_it() {
        let block = ["````", "```", "~~~~", "```` a", "`````"];

        assert_eq!(code_in(&(block.join("\n") + "\nb")), block);
    }

    #[test]
    fn a_fence_may_stand_in_a_list_or_a_quote() {
        assert_eq!(
            code_in("1. ```\n   a\n   ```\nb"),
            ["1. ```", "   a", "   ```"]
        );
        assert_eq!(code_in("> - ~~~\n>   ~~~\nb"), ["> - ~~~", ">   ~~~"]);
    }

    #[test]
    fn inline_code_and_short_runs_open_nothing() {
        assert_eq!(code_in("```a``` b\n``\n~~a~~\n-```\na ```\n```"), [""; 0]);
    }

    #[test]
    fn a_fence_without_an_end_opens_nothing() {
        assert_eq!(
            code_in("Modes\n~~~~~\n```\na\n```\n```"),
            ["```", "a", "```"]
        );
    }

    #[test]
    fn a_fence_is_longer_than_any_run_inside() {
        assert_eq!(fence_around("a `b`"), "```");
        assert_eq!(fence_around("a\n````"), "`````");
    }
}
