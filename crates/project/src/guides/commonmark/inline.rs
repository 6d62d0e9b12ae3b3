//! Rewrites what other generators allow within a line.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

use super::Surroundings;
use super::arguments::{Arguments, SHORTCODE, Shortcode};
use super::code_spans::replace_in_prose;
use super::lines::Line;
use super::openers;
use crate::config::Generator;

/// This starts a link that was Hugo's `ref`, which may name a page in any folder.
pub const REF_SCHEME: &str = "hugo-ref:";

/// A page could otherwise grow to the square of its size.
const LONGEST_PARAMETER: usize = 1000;

/// Puts in the values of the site's parameters. Hugo and MkDocs' macros do that in code too.
pub fn with_parameters(line: Line, surroundings: &dyn Surroundings) -> Line {
    let variable_pattern =
        regex!(r#"\{\{ *(?:(?<name>[a-zA-Z_][\w.]*)|["'](?<braces>[{}%#]{2})["']) *\}\}"#);

    if !line.text.contains("{{") {
        return line;
    }
    let value_of = |name: &str| {
        let value = surroundings.parameter(name)?;
        (value.len() <= LONGEST_PARAMETER).then(|| value.to_owned())
    };

    let text = SHORTCODE.replace_all(&line.text, |found: &Captures<'_>| {
        let shortcode = Shortcode::of(found);
        let name = shortcode
            .arguments
            .unnamed()
            .next()
            .filter(|_| shortcode.name == "param");
        name.and_then(value_of)
            .unwrap_or_else(|| found[0].to_owned())
    });
    if surroundings.generator() != Some(Generator::Mkdocs) {
        return line.with_text(text);
    }

    line.with_text(variable_pattern.replace_all(&text, |found: &Captures<'_>| {
        match found.name("name") {
            Some(name) => value_of(name.as_str()).unwrap_or_else(|| found[0].to_owned()),
            None => found["braces"].to_owned(),
        }
    }))
}

pub fn in_code(line: Line) -> Line {
    if !line.text.contains("{{") {
        return line;
    }
    line.with_text(unescaped(&line.text))
}

/// One line can become several, since what opens or closes a box gets a line of its own.
pub fn in_prose(line: Line) -> Vec<Line> {
    let suspect_pattern =
        regex!(r"\{|<!--|^\[TOC\]|</?Tab|</?Admonition|:(?:octicons|material|fontawesome|simple)-");
    if !suspect_pattern.is_match(&line.text) {
        return vec![line];
    }

    let text = with_shortcodes_expanded(&with_id_from_comment(&line.text));
    let text = with_tags_apart(&without_decoration(&text));
    let text = with_braces_kept_in_heading(text);
    let text = unescaped(&text);

    let mut parts = text.split('\n');
    let first = line.with_text(parts.next().unwrap_or_default());
    let further = parts
        .filter(|part| !part.trim().is_empty())
        .map(|part| line.with_text(format!("{}{}", line.leading_space(), part.trim())));
    std::iter::once(first).chain(further).collect()
}

/// Returns the Markdown for one of the shortcodes that stand within a line.
pub fn built_in(shortcode: &Shortcode<'_>) -> Option<String> {
    match shortcode.name {
        "ref" | "relref" => reference(&shortcode.arguments),
        "figure" => figure(&shortcode.arguments),
        "card" | "link-card" => card(&shortcode.arguments),
        _ => None,
    }
}

fn with_shortcodes_expanded(text: &str) -> String {
    replace_in_prose(text, &SHORTCODE, |found| {
        let shortcode = Shortcode::of(found);
        if openers::is_name_of_box(shortcode.name) {
            // A cell of a table can hold no box, so it keeps only the words.
            let is_in_table = text.starts_with('|');
            return if is_in_table {
                String::new()
            } else {
                format!("\n{}\n", &found[0])
            };
        }

        built_in(&shortcode).unwrap_or_else(|| {
            // The space keeps `<name>` from being taken for a tag, which a browser would hide.
            let (opening, rest) = found[0].split_at("{{<".len());
            format!("{opening} {}", rest.trim_start())
        })
    })
}

/// Docusaurus takes the id of a heading from a comment, since MDX has a use for bare braces.
fn with_id_from_comment(text: &str) -> Cow<'_, str> {
    let id_pattern =
        regex!(r"^(#.*?)(?:(?:\{/\*|<!--) *#([\w-]+) *(?:\*/\}|-->)|\\\{#([\w-]+)\\?\})\s*$");
    id_pattern.replace(text, "${1}{#${2}${3}}")
}

fn reference(arguments: &Arguments<'_>) -> Option<String> {
    let path = arguments.named_or_first(&["path"])?;
    Some(format!("{REF_SCHEME}{}", path.replace(' ', "%20")))
}

fn figure(arguments: &Arguments<'_>) -> Option<String> {
    let source = arguments.named(&["src"])?;
    let words = arguments.named(&["alt", "title", "caption"]);
    let image = format!("![{}](<{source}>)", words.unwrap_or_default());
    Some(match arguments.named(&["caption", "title"]) {
        Some(caption) => format!("{image}<br>*{caption}*"),
        None => image,
    })
}

fn card(arguments: &Arguments<'_>) -> Option<String> {
    let title = arguments.named(&["title"])?;
    let link = format!("- [{title}](<{}>)", arguments.named(&["href", "link"])?);
    Some(match arguments.named(&["description", "subtitle"]) {
        Some(description) => format!("{link}: {description}"),
        None => link,
    })
}

/// `{{</* name */>}}` is how a page for Hugo shows a shortcode.
fn unescaped(text: &str) -> Cow<'_, str> {
    let escaped_pattern = regex!(r"\{\{([<%])/\*(.*?)\*/([>%])\}\}");
    escaped_pattern.replace_all(text, "{{${1}${2}${3}}}")
}

/// Drops what only styles a page elsewhere: lists of attributes, icons and the mark for contents.
fn without_decoration(text: &str) -> String {
    static DECORATION: LazyLock<Regex> = LazyLock::new(|| {
        let list = r#" *(?:(?:[.#][\w-]+|[\w-]+=(?:"[^"{}]*"|[^\s{}]+)|toc) *)+\}"#;
        let attributes = format!(r"\{{:{list}|(?<kept>\]\([^()]*\))\{{{list}");
        let icon =
            r"(?<before>^|[\s\[(|*>]):(?:octicons|material|fontawesome|simple)-[a-z0-9-]+: ?";
        let mdx_comment = r"^(?<indent>\s*)\{/\*(?:.*?(?<mark>crdbook-[a-z]+))?.*\*/\}\s*$";
        Regex::new(&format!(r"{attributes}|{icon}|{mdx_comment}|^\[TOC\]\s*$"))
            .expect("a valid pattern")
    });
    let id_pattern = regex!(r"^\{: *#([\w-]+)");

    replace_in_prose(text, &DECORATION, |found| {
        // The parser understands the id of a heading, once the colon is gone.
        if is_heading(text) && found[0].starts_with("{:") {
            return found[0].replacen(':', "", 1);
        }
        if let Some(id) = id_pattern.captures(&found[0]) {
            return format!("<span id=\"{}\"></span>", &id[1]);
        }
        // The block that follows is checked as its mark says.
        if let Some(mark) = found.name("mark") {
            return format!("{}<!-- {} -->", &found["indent"], mark.as_str());
        }
        let kept = found.name("kept").or(found.name("before"));
        kept.map_or("", |kept| kept.as_str()).to_owned()
    })
}

/// CommonMark takes the rest of a line for HTML if that starts with a comment.
fn with_tags_apart(text: &str) -> String {
    let tag_pattern =
        regex!(r"(?<comment>^ {0,3}<!--.*?-->)|</?(?:Tabs|TabItem|Admonition)\b[^>]*>");

    replace_in_prose(text, tag_pattern, |found| match found.name("comment") {
        Some(_) => format!("{}\n", &found[0]),
        None => format!("\n{}\n", &found[0]),
    })
}

/// The parser would take the end of `## Use {name}` for attributes, and drop it.
fn with_braces_kept_in_heading(text: String) -> String {
    let word_in_braces_pattern = regex!(r"\{(\w[^{}=#]*)\}\s*$");

    if !is_heading(&text) {
        return text;
    }
    word_in_braces_pattern
        .replace(&text, "&#123;${1}}")
        .into_owned()
}

fn is_heading(text: &str) -> bool {
    text.starts_with('#')
}
