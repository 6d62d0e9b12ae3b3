//! Decides where a very long description is folded.

use super::blocks::{Block, plain};

/// About this many characters fill one line of a page.
const LINE_LENGTH: usize = 90;
const FEWEST_LINES_SHOWN: usize = 3;
/// A fold that hides fewer lines than this is not worth a click.
const FEWEST_LINES_FOLDED: usize = 7;

/// Splits a description into what is shown and what is folded, unless all of it is shown.
pub fn start_and_rest(blocks: &[Block]) -> Option<(&[Block], &[Block])> {
    if blocks.len() < 2 {
        return None;
    }

    let mut lines_shown = 0;
    let last_shown = blocks.iter().position(|block| {
        lines_shown += lines_of(block);
        lines_shown >= FEWEST_LINES_SHOWN && !text_of(block).ends_with(':')
    })?;
    let (start, rest) = blocks.split_at(last_shown + 1);

    let is_long = rest.iter().map(lines_of).sum::<usize>() >= FEWEST_LINES_FOLDED;
    // Such a paragraph says what to use instead, which no reader should miss.
    let has_warning = rest
        .iter()
        .any(|block| text_of(block).starts_with("Deprecated"));
    (is_long && !has_warning).then_some((start, rest))
}

fn lines_of(block: &Block) -> usize {
    match block {
        Block::Paragraph(inlines) => plain(inlines).len().div_ceil(LINE_LENGTH),
        Block::Code(code) => code.lines().count(),
        Block::List(items) => items
            .iter()
            .flat_map(|item| &item.blocks)
            .map(lines_of)
            .sum(),
    }
}

fn text_of(block: &Block) -> String {
    match block {
        Block::Paragraph(inlines) => plain(inlines),
        Block::Code(_) | Block::List(_) => String::new(),
    }
}
