//! Builds blocks from the events that pulldown-cmark gives for masked text.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Parser, Tag};

use super::blocks::{Block, Inline, Item};
use super::links::{is_safe_target, link_urls};
use super::mask::unmask;

const LANGUAGES: [&str; 20] = [
    "", "bash", "cel", "console", "go", "hcl", "html", "ini", "js", "json", "lua", "promql",
    "python", "sh", "shell", "sql", "text", "toml", "xml", "yaml",
];

pub fn blocks(masked: &str) -> Vec<Block> {
    let events = Parser::new(masked).into_offset_iter().peekable();
    EventReader {
        source: masked,
        events,
    }
    .blocks()
}

struct EventReader<'a> {
    source: &'a str,
    events: Peekable<OffsetIter<'a>>,
}

impl EventReader<'_> {
    /// Reads up to and including the end of the enclosing element.
    fn blocks(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list hold text without a paragraph around it.
            blocks.extend(paragraph(link_urls(self.inlines())));

            let Some((event, range)) = self.events.next() else {
                return blocks;
            };
            match event {
                Event::End(_) => return blocks,
                Event::Start(Tag::List(_)) => blocks.push(self.list()),
                Event::Start(Tag::CodeBlock(kind)) => blocks.extend(self.code(&kind)),
                // The page has its own headings, so one in a description becomes a bold line.
                Event::Start(Tag::Heading { .. }) => {
                    let heading = Inline::Strong(self.inlines_through_end());
                    blocks.extend(paragraph(link_urls(vec![heading])));
                }
                Event::Start(_) => blocks.extend(self.blocks()),
                // Anything else, such as a rule across the page, stays as it was written.
                _ => {
                    let written = unmask(self.source[range].trim());
                    blocks.push(Block::Paragraph(vec![Inline::Text(written)]));
                }
            }
        }
    }

    fn list(&mut self) -> Block {
        let mut items = Vec::new();
        while let Some((Event::Start(Tag::Item), range)) = self.events.next() {
            let number = leading_number(&self.source[range]);
            items.push(Item {
                number,
                blocks: self.blocks(),
            });
        }
        Block::List(items)
    }

    fn code(&mut self, kind: &CodeBlockKind<'_>) -> Option<Block> {
        let mut code = match kind {
            // Anything but the name of a language was meant as the first line.
            CodeBlockKind::Fenced(info) if !LANGUAGES.contains(&info.to_lowercase().as_str()) => {
                format!("{info}\n")
            }
            _ => String::new(),
        };
        while let Some((Event::Text(text), _)) = self.events.next() {
            code.push_str(&text);
        }

        let code = dedent(unmask(&code).trim_end().trim_start_matches('\n'));
        (!code.is_empty()).then_some(Block::Code(code))
    }

    /// Reads the content of an element, and its end.
    fn inlines_through_end(&mut self) -> Vec<Inline> {
        let inlines = self.inlines();
        self.events.next();
        inlines
    }

    /// Reads up to, but not including, the next event that is not inline.
    fn inlines(&mut self) -> Vec<Inline> {
        let mut inlines = Vec::new();
        while let Some((event, range)) = self.events.next_if(|(event, _)| is_inline(event)) {
            let inline = self.inline(event, range);
            match (inlines.last_mut(), inline) {
                (Some(Inline::Text(before)), Inline::Text(text)) => before.push_str(&text),
                (_, inline) => inlines.push(inline),
            }
        }
        inlines
    }

    fn inline(&mut self, event: Event<'_>, range: Range<usize>) -> Inline {
        match event {
            Event::Text(text) => Inline::Text(unmask(&text).replace('\t', " ")),
            Event::Code(code) => Inline::Code(unmask(&code)),
            Event::SoftBreak | Event::HardBreak => Inline::text(" "),
            Event::Start(Tag::Strong) => Inline::Strong(self.inlines_through_end()),
            Event::Start(Tag::Link {
                dest_url, title, ..
            }) if title.is_empty() && is_safe_target(&unmask(&dest_url)) => Inline::Link {
                label: self.inlines_through_end(),
                target: unmask(&dest_url),
            },
            // Emphasis and other links stay as they were written.
            _ => {
                self.inlines_through_end();
                Inline::Text(unmask(&self.source[range]).replace(['\n', '\t'], " "))
            }
        }
    }
}

fn is_inline(event: &Event<'_>) -> bool {
    match event {
        Event::Start(tag) => matches!(tag, Tag::Strong | Tag::Emphasis | Tag::Link { .. }),
        Event::Text(_) | Event::Code(_) | Event::SoftBreak | Event::HardBreak => true,
        _ => false,
    }
}

fn leading_number(item: &str) -> Option<u64> {
    let digits = item
        .trim_start()
        .split(|c: char| !c.is_ascii_digit())
        .next()?;
    digits.parse().ok()
}

fn paragraph(inlines: Vec<Inline>) -> Option<Block> {
    (!inlines.is_empty()).then_some(Block::Paragraph(inlines))
}

/// Removes the indentation that all lines share, and the space at their ends.
fn dedent(code: &str) -> String {
    let filled_lines = code.lines().filter(|line| !line.trim().is_empty());
    let shared = filled_lines.map(indent_with_tabs).min().unwrap_or(0);

    let lines: Vec<&str> = code
        .lines()
        .map(|line| line[shared.min(indent_with_tabs(line))..].trim_end())
        .collect();
    lines.join("\n")
}

fn indent_with_tabs(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}
