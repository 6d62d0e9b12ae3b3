//! pulldown-cmark's events for masked text, into blocks.

use std::iter::Peekable;

use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Parser, Tag};

use super::links::{is_safe_target, link_urls};
use super::mask::unmask;
use super::{Block, Inline, Item};

const LANGUAGES: [&str; 20] = [
    "", "bash", "cel", "console", "go", "hcl", "html", "ini", "js", "json", "lua", "promql",
    "python", "sh", "shell", "sql", "text", "toml", "xml", "yaml",
];

pub fn blocks(masked: &str) -> Vec<Block> {
    Reader {
        source: masked,
        events: Parser::new(masked).into_offset_iter().peekable(),
    }
    .blocks()
}

struct Reader<'a> {
    source: &'a str,
    events: Peekable<OffsetIter<'a>>,
}

impl Reader<'_> {
    /// Reads up to and including the end of the enclosing element.
    fn blocks(&mut self) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list hold text without a paragraph around it.
            blocks.extend(paragraph(link_urls(self.inlines())));
            match self.events.next() {
                None | Some((Event::End(_), _)) => return blocks,
                Some((Event::Start(Tag::List(_)), _)) => blocks.push(self.list()),
                Some((Event::Start(Tag::CodeBlock(kind)), _)) => blocks.extend(self.code(&kind)),
                Some((Event::Start(Tag::Heading { .. }), _)) => {
                    let heading = self.enclosed();
                    blocks.extend(paragraph(link_urls(vec![Inline::Strong(heading)])));
                }
                Some((Event::Start(_), _)) => blocks.extend(self.blocks()),
                Some((_, range)) => blocks.extend(paragraph(vec![Inline::Text(unmask(
                    self.source[range].trim(),
                ))])),
            }
        }
    }

    fn list(&mut self) -> Block {
        let mut items = Vec::new();
        while let Some((Event::Start(Tag::Item), range)) = self.events.next() {
            let digits = self.source[range]
                .trim_start()
                .split(|c: char| !c.is_ascii_digit())
                .next();
            items.push(Item {
                number: digits.and_then(|digits| digits.parse().ok()),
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

    fn enclosed(&mut self) -> Vec<Inline> {
        let inlines = self.inlines();
        self.events.next();
        inlines
    }

    /// Reads up to, but not including, the next event that is not inline.
    fn inlines(&mut self) -> Vec<Inline> {
        let is_inline = |event: &Event<'_>| match event {
            Event::Start(tag) => matches!(tag, Tag::Strong | Tag::Emphasis | Tag::Link { .. }),
            _ => matches!(
                event,
                Event::Text(_) | Event::Code(_) | Event::SoftBreak | Event::HardBreak
            ),
        };
        let mut inlines = Vec::new();
        while let Some((event, range)) = self.events.next_if(|(event, _)| is_inline(event)) {
            let inline = match event {
                Event::Text(text) => Inline::Text(unmask(&text).replace('\t', " ")),
                Event::Code(code) => Inline::Code(unmask(&code)),
                Event::SoftBreak | Event::HardBreak => Inline::text(" "),
                Event::Start(Tag::Strong) => Inline::Strong(self.enclosed()),
                Event::Start(Tag::Link {
                    dest_url, title, ..
                }) if title.is_empty() && is_safe_target(&unmask(&dest_url)) => Inline::Link {
                    label: self.enclosed(),
                    target: unmask(&dest_url),
                },
                _ => {
                    self.enclosed();
                    Inline::Text(unmask(&self.source[range]).replace(['\n', '\t'], " "))
                }
            };
            match (inlines.last_mut(), inline) {
                (Some(Inline::Text(before)), Inline::Text(text)) => before.push_str(&text),
                (_, inline) => inlines.push(inline),
            }
        }
        inlines
    }
}

fn paragraph(inlines: Vec<Inline>) -> Option<Block> {
    (!inlines.is_empty()).then_some(Block::Paragraph(inlines))
}

fn dedent(code: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = code
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(indent)
        .min()
        .unwrap_or(0);
    code.lines()
        .map(|line| line[common.min(indent(line))..].trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}
