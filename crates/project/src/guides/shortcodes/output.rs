//! What a shortcode gives, in a form that can stand among the Markdown of a page.

use regex::{Captures, regex};
use tera::{Kwargs, State, Value};

/// The filter `markdown` puts this on both sides of a text. It is no character, so no page has it.
const MARK: char = '\u{FDD0}';

pub struct Output {
    pub pieces: Vec<Piece>,
}

pub enum Piece {
    /// It has no blank line and no indent, either of which would end the HTML for CommonMark.
    Html(String),
    Markdown(String),
}

/// The text is left for the page's own steps, so that its links and manifests are checked.
pub fn mark_as_markdown(text: &str, _: Kwargs, _: &State<'_>) -> Value {
    Value::safe_string(&format!("{MARK}{}{MARK}", text.replace(MARK, "")))
}

impl Output {
    pub fn of_markdown(text: &str) -> Self {
        let text = text.replace(MARK, "").trim_matches('\n').to_owned();
        Self {
            pieces: vec![Piece::Markdown(text)],
        }
    }

    pub fn of_html(text: &str) -> Self {
        let mut pieces = Vec::new();
        for (index, part) in text.split(MARK).enumerate() {
            let is_between_marks = index % 2 == 1;
            pieces.push(if is_between_marks {
                Piece::Markdown(part.to_owned())
            } else {
                Piece::Html(compact(part))
            });
        }
        Self { pieces }
    }

    pub fn has_lines_of_markdown(&self) -> bool {
        self.pieces
            .iter()
            .any(|piece| matches!(piece, Piece::Markdown(text) if text.trim().contains('\n')))
    }

    pub fn starts_with_block_of_html(&self) -> bool {
        let inline_pattern = regex!(r"^<(?:a|abbr|b|code|em|i|kbd|small|span|strong|sub|sup)[\s>]");
        matches!(self.pieces.first(), Some(Piece::Html(html)) if html.starts_with('<') && !inline_pattern.is_match(html))
    }

    /// Returns it for a place in code, which is escaped later.
    pub fn as_code(&self) -> String {
        let entities = [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&quot;", "\""),
            ("&#39;", "'"),
            ("&amp;", "&"),
        ];
        let texts = self.pieces.iter().map(|piece| match piece {
            Piece::Html(html) => entities.iter().fold(html.clone(), |text, (entity, plain)| {
                text.replace(entity, plain)
            }),
            Piece::Markdown(markdown) => markdown.clone(),
        });
        texts.collect()
    }

    /// Returns it for the middle of a line.
    pub fn as_inline(&self) -> String {
        let texts = self.pieces.iter().map(|piece| match piece {
            Piece::Html(html) => html.replace('\n', " "),
            Piece::Markdown(markdown) => markdown.clone(),
        });
        String::from_iter(texts).trim().to_owned()
    }

    pub fn size(&self) -> usize {
        let texts = self
            .pieces
            .iter()
            .map(|(Piece::Html(text) | Piece::Markdown(text))| text);
        texts.map(String::len).sum()
    }
}

/// A `<pre>` keeps its lines as entities.
fn compact(html: &str) -> String {
    let space_pattern = regex!(r"(?s)(?<pre><pre[\s>].*?</pre>)|\s*\n\s*");

    let compacted =
        space_pattern.replace_all(html, |found: &Captures<'_>| match found.name("pre") {
            Some(pre) => pre.as_str().replace('\n', "&#10;"),
            None => "\n".to_owned(),
        });
    compacted.trim_matches('\n').to_owned()
}
