//! Finds the code and the headings of someone's own document.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::{Regex, regex};

/// All positions are offsets in the text, and each list is in their order.
#[derive(Default)]
pub struct DocumentOutline {
    pub code: Vec<Range<usize>>,
    pub headings: Vec<HeadingPlace>,
    pub anchors: Vec<Anchor>,
}

pub struct HeadingPlace {
    pub position: usize,
    /// The title is at depth 1.
    pub depth: usize,
}

pub struct Anchor {
    pub position: usize,
    /// An id, or the words of a heading that an engine makes one of.
    pub name: String,
}

impl DocumentOutline {
    pub fn of_markdown(text: &str) -> Self {
        let mut outline = Self::default();
        let mut words = String::new();

        // A byte order mark would hide the first heading, and spaces keep the offsets.
        let text = text.replace('\u{feff}', "   ");
        for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            let position = range.start;
            match event {
                Event::Start(Tag::CodeBlock(_)) => outline.code.push(range),
                Event::Code(code) => {
                    outline.code.push(range);
                    words.push_str(&code);
                }
                Event::Text(text) => words.push_str(&text),
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::End(TagEnd::Heading(level)) => {
                    let depth = level as usize;
                    outline.headings.push(HeadingPlace { position, depth });
                    let name = std::mem::take(&mut words);
                    outline.anchors.push(Anchor { position, name });
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    let anchor_pattern = regex!(r#"\s(?:id|name)=["']([^"']+)"#);
                    outline.add_anchors(anchor_pattern, &html, position);
                }
                _ => {}
            }
        }
        outline
    }

    pub fn of_asciidoc(text: &str) -> Self {
        let mut outline = Self::default();
        let mut open_listing: Option<(usize, &str)> = None;

        let mut position = 0;
        for whole_line in text.split_inclusive('\n') {
            let line = whole_line.trim_start_matches('\u{feff}').trim_end();
            match open_listing {
                Some((start, delimiter)) if line == delimiter => {
                    outline.code.push(start..position);
                    open_listing = None;
                }
                Some(_) => {}
                None if delimits_listing(line) => open_listing = Some((position, line)),
                None => outline.add_asciidoc_line(line, position),
            }
            position += whole_line.len();
        }
        outline
    }

    fn add_asciidoc_line(&mut self, line: &str, position: usize) {
        let title = line.trim_start_matches('=');
        let depth = line.len() - title.len();
        if depth > 0 && title.starts_with(' ') {
            self.headings.push(HeadingPlace { position, depth });
        }
        // An anchor is `[#id]` or `[[id]]`.
        self.add_anchors(regex!(r"\[[#\[]([\w.-]+)"), line, position);

        for code in regex!("`+[^`]+`+").find_iter(line) {
            self.code
                .push(position + code.start()..position + code.end());
        }
    }

    fn add_anchors(&mut self, pattern: &Regex, text: &str, position: usize) {
        for captures in pattern.captures_iter(text) {
            let name = captures[1].to_owned();
            self.anchors.push(Anchor { position, name });
        }
    }

    pub fn is_code(&self, position: usize) -> bool {
        let next = self.code.partition_point(|range| range.end <= position);
        self.code
            .get(next)
            .is_some_and(|range| range.contains(&position))
    }
}

fn delimits_listing(line: &str) -> bool {
    line.len() >= 4 && (line.trim_matches('-').is_empty() || line.trim_matches('.').is_empty())
}
