//! Finds the fenced code blocks of a Markdown text, also in the notes and tabs of site generators.

use std::borrow::Cow;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use regex::Regex;

use super::block::{Block, Mark};

/// MkDocs indents what stands in a note or a tab, and one of those can hold another.
const DEEPEST_INDENTED_BLOCK: usize = 3;

pub fn yaml_blocks(markdown: &str) -> Vec<Block> {
    let plain = without_openers(&with_shortcodes_as_fences(markdown)).into_owned();
    let plain = with_plain_comments(&plain);

    let blocks = fenced_blocks(&plain, DEEPEST_INDENTED_BLOCK).into_iter();
    blocks
        .filter(|block| block.mark != Some(Mark::Skip))
        .flat_map(Block::into_yaml_parts)
        .collect()
}

/// Hugo has code between `{{< highlight yaml >}}` or `{{< tab lang="yaml" >}}` and their ends.
fn with_shortcodes_as_fences(markdown: &str) -> Cow<'_, str> {
    static SHORTCODE: LazyLock<Regex> = LazyLock::new(|| {
        let start = r#"\{\{< *(?:highlight +"?ya?ml|tab .*lang="ya?ml").*>\}\}"#;
        let end = r"\{\{< */ *(?:highlight|tab) *>\}\}";
        Regex::new(&format!(r"(?m)^( *){start} *\n((?s:.*?))^ *{end}")).expect("a valid pattern")
    });
    SHORTCODE.replace_all(markdown, "${1}```yaml\n${2}${1}```")
}

/// Blanks the lines that open a note or a tab. To CommonMark, a fence right after one is text.
fn without_openers(markdown: &str) -> Cow<'_, str> {
    static OPENER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^ *((!!!|\?\?\?\+?) \w.*|=== ".*|</?Tab(s|Item)\b.*>|<.*</summary>)$"#)
            .expect("a valid pattern")
    });
    OPENER.replace_all(markdown, "")
}

/// MDX has no HTML comments, so a mark stands there in `{/* */}`.
fn with_plain_comments(markdown: &str) -> Cow<'_, str> {
    static COMMENT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^( *)\{/\*(.*)\*/\} *$").expect("a valid pattern"));
    COMMENT.replace_all(markdown, "${1}<!--${2}-->")
}

/// Also looks for fences inside indented blocks, as many levels deep as are left.
fn fenced_blocks(markdown: &str, levels_left: usize) -> Vec<Block> {
    let mut fenced = Vec::new();
    for block in code_blocks(markdown) {
        if block.is_fenced {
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
    let mut mark_in_comment = None;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let line = line_starts.partition_point(|start| *start <= range.start) - 1;
                let info = match &kind {
                    CodeBlockKind::Fenced(info) => info.as_ref(),
                    CodeBlockKind::Indented => "",
                };
                open = Some(Block {
                    text: String::new(),
                    lines_before: line + usize::from(kind.is_fenced()),
                    indent: markdown[line_starts[line]..range.start].chars().count(),
                    is_fenced: kind.is_fenced(),
                    is_yaml: names_yaml(info),
                    mark: Mark::within(info).or(mark_in_comment.take()),
                });
            }
            (Event::Text(text), Some(block)) => block.text += &text,
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            (Event::Html(html), _) => mark_in_comment = Mark::within(&html).or(mark_in_comment),
            (Event::End(TagEnd::HtmlBlock), _) => {}
            _ => mark_in_comment = None,
        }
    }
    blocks
}

/// The language is the first word, as in `yaml title="a.yaml"` or `{.yaml .copy}`.
pub fn names_yaml(info: &str) -> bool {
    const YAML_LANGUAGES: [&str; 4] = ["yaml", "yml", "json", ""];

    // MyST has the name of a directive before it.
    let info = info.trim_start_matches("{code-block}");
    let mut words = info
        .trim_start_matches(['{', ' ', '.'])
        .split(|c: char| !c.is_ascii_alphanumeric());
    let language = words.next().unwrap_or_default();
    YAML_LANGUAGES.contains(&language.to_lowercase().as_str())
}
