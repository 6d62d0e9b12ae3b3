//! Finds the YAML in a Markdown text: in code blocks, and in the here-documents of commands.

use std::borrow::Cow;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use regex::Regex;

use super::objects::Passage;
use crate::model::Completeness;

/// Either of these stands after a block's language, or in a comment before the block.
const SKIP: &str = "crdbook-skip";
const STRICT: &str = "crdbook-strict";

const YAML_LANGUAGES: [&str; 4] = ["yaml", "yml", "json", ""];
/// MkDocs indents what stands in a note or a tab, and one of those can hold another.
const DEEPEST_INDENTED_BLOCK: usize = 3;

pub struct Block {
    text: String,
    lines_before: usize,
    indent: usize,
    /// What follows the fence. An indented block has none.
    info: Option<String>,
    /// The HTML directly before the block.
    comment: String,
}

pub fn yaml_blocks(markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for block in fenced_blocks(&without_openers(markdown), DEEPEST_INDENTED_BLOCK) {
        if block.is_marked(SKIP) {
            continue;
        }
        let documents = block.here_documents();
        if documents.is_empty() && block.is_yaml() {
            blocks.push(block);
        } else {
            blocks.extend(documents);
        }
    }
    blocks
}

/// Blanks the lines that open a note or a tab. To CommonMark, a fence right after one is text.
fn without_openers(markdown: &str) -> Cow<'_, str> {
    static OPENER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^ *((!!!|\?\?\?\+?) \w.*|=== ".*|</?Tab(s|Item)\b.*>)$"#)
            .expect("a valid pattern")
    });
    OPENER.replace_all(markdown, "")
}

/// Also looks for fences inside indented blocks, as many levels deep as are left.
fn fenced_blocks(markdown: &str, levels_left: usize) -> Vec<Block> {
    let mut fenced = Vec::new();
    for block in code_blocks(markdown) {
        if block.info.is_some() {
            fenced.push(block);
        } else if levels_left > 0 {
            for mut inner in fenced_blocks(&block.text, levels_left - 1) {
                inner.lines_before += block.lines_before;
                inner.indent += block.indent;
                fenced.push(inner);
            }
        }
    }
    fenced
}

fn code_blocks(markdown: &str) -> Vec<Block> {
    let line_starts: Vec<usize> = std::iter::once(0)
        .chain(markdown.match_indices('\n').map(|(offset, _)| offset + 1))
        .collect();

    let mut blocks = Vec::new();
    let mut open: Option<Block> = None;
    let mut comment = String::new();
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let line = line_starts.partition_point(|start| *start <= range.start) - 1;
                open = Some(Block {
                    text: String::new(),
                    lines_before: line + usize::from(kind.is_fenced()),
                    indent: markdown[line_starts[line]..range.start].chars().count(),
                    info: match kind {
                        CodeBlockKind::Fenced(info) => Some(info.into_string()),
                        CodeBlockKind::Indented => None,
                    },
                    comment: std::mem::take(&mut comment),
                });
            }
            (Event::Text(text), Some(block)) => block.text += &text,
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            (Event::Html(html), _) => comment += &html,
            (Event::End(TagEnd::HtmlBlock), _) => {}
            _ => comment.clear(),
        }
    }
    blocks
}

impl Block {
    pub fn as_passage(&self) -> Passage<'_> {
        Passage {
            text: &self.text,
            lines_before: self.lines_before,
            indent: self.indent,
            completeness: if self.is_marked(STRICT) {
                Completeness::Whole
            } else {
                Completeness::Excerpt
            },
        }
    }

    fn is_marked(&self, mark: &str) -> bool {
        self.comment.contains(mark) || self.info.as_ref().is_some_and(|info| info.contains(mark))
    }

    /// The language is the first word, as in `yaml title="a.yaml"` or `{.yaml .copy}`.
    fn is_yaml(&self) -> bool {
        let info = self
            .info
            .as_deref()
            .unwrap_or_default()
            .trim_start_matches(['{', ' ', '.']);
        let language = info
            .split(|c: char| !c.is_ascii_alphanumeric())
            .next()
            .unwrap_or_default();
        YAML_LANGUAGES.contains(&language.to_lowercase().as_str())
    }

    /// Lists what stands between a line such as `kubectl apply -f - <<EOF` and its `EOF`.
    fn here_documents(&self) -> Vec<Self> {
        static OPENER: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"<<-? *['"\\]?(\w+)"#).expect("a valid pattern"));

        let is_yaml = self.is_yaml();
        let mut documents = Vec::new();
        let mut lines = self.text.split_inclusive('\n').enumerate();
        while let Some((number, line)) = lines.next() {
            // In a manifest, an indented command is part of some script in a string.
            let is_in_value = is_yaml && line.starts_with([' ', '#']);
            let Some(opener) = OPENER.captures(line).filter(|_| !is_in_value) else {
                continue;
            };
            let inside = lines.by_ref().map(|(_, line)| line);
            documents.push(Self {
                text: inside
                    .take_while(|line| line.trim() != &opener[1])
                    .collect(),
                lines_before: self.lines_before + number + 1,
                indent: self.indent,
                info: self.info.clone(),
                comment: self.comment.clone(),
            });
        }
        documents
    }
}
