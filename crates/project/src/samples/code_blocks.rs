//! Finds the code blocks of a page, in the same text from which the site renders it.

use crdbook_core::markdown::fences::Fence;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::block::{CodeBlock, Mark};
use crate::guides::commonmark::{Converted, Line, language_of};

/// Other generators indent what stands in a container that crdbook does not know.
const DEEPEST_INDENTED_BLOCK: usize = 16;

/// A code block, by its lines in the text that holds it.
struct Code {
    text: String,
    lines_before: usize,
    is_fenced: bool,
    is_yaml: bool,
    mark: Option<Mark>,
}

pub fn yaml_blocks(page: &Converted) -> Vec<CodeBlock> {
    let all = innermost_code(&page.text, DEEPEST_INDENTED_BLOCK);
    all.into_iter()
        .filter(|code| code.mark != Some(Mark::Skip))
        .flat_map(|code| as_block(&code, page).into_yaml_parts())
        .collect()
}

fn as_block(code: &Code, page: &Converted) -> CodeBlock {
    let numbered = code.text.lines().zip(code.lines_before..);
    let lines = numbered.filter_map(|(text, index)| {
        Some(Line {
            text: text.to_owned(),
            origin: page.origin_of_line(index)?.clone(),
        })
    });

    let mut lines = Vec::from_iter(lines);
    if lines.is_empty() {
        // A message about an empty block points at its fence.
        let fence = page.origin_of_line(code.lines_before.saturating_sub(1));
        lines.extend(fence.map(|origin| Line {
            text: String::new(),
            origin: origin.clone(),
        }));
    }
    CodeBlock {
        lines,
        is_yaml: code.is_yaml,
        mark: code.mark,
    }
}

/// An indented block that holds fences stands for those.
fn innermost_code(markdown: &str, levels_left: usize) -> Vec<Code> {
    let mut all = Vec::new();
    for code in code_blocks(markdown) {
        let holds_fence = code
            .text
            .lines()
            .any(|line| Fence::opened_by(line).is_some());
        if code.is_fenced || !holds_fence || levels_left == 0 {
            all.push(code);
            continue;
        }
        for mut inner in innermost_code(&code.text, levels_left - 1) {
            inner.lines_before += code.lines_before;
            all.push(inner);
        }
    }
    all
}

fn code_blocks(markdown: &str) -> Vec<Code> {
    let line_ends = Vec::from_iter(memchr::memchr_iter(b'\n', markdown.as_bytes()));

    let mut blocks = Vec::new();
    let mut open: Option<Code> = None;
    let mut mark_in_comment = None;
    for (event, range) in Parser::new_ext(markdown, Options::ENABLE_FOOTNOTES).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let line = line_ends.partition_point(|end| *end < range.start);
                let info = match &kind {
                    CodeBlockKind::Fenced(info) => info.as_ref(),
                    CodeBlockKind::Indented => "",
                };
                open = Some(Code {
                    text: String::new(),
                    lines_before: line + usize::from(kind.is_fenced()),
                    is_fenced: kind.is_fenced(),
                    is_yaml: names_yaml(info),
                    mark: Mark::within(info).or(mark_in_comment.take()),
                });
            }
            (Event::Text(text), Some(code)) => code.text += &text,
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            (Event::Html(html), _) => mark_in_comment = Mark::within(&html).or(mark_in_comment),
            (Event::End(TagEnd::HtmlBlock), _) => {}
            _ => mark_in_comment = None,
        }
    }
    blocks
}

/// `info` is what follows the opening fence. A block without a language may be YAML too.
pub fn names_yaml(info: &str) -> bool {
    const YAML_LANGUAGES: [&str; 4] = ["yaml", "yml", "json", ""];

    // Some put a file's name right after it, as in `yaml:a.yaml`.
    let mut words = language_of(info).split(|c: char| !c.is_ascii_alphanumeric());
    let language = words.next().unwrap_or_default();
    YAML_LANGUAGES.contains(&language.to_lowercase().as_str())
}
