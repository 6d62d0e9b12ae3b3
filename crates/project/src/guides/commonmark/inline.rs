//! Rewrites what other generators allow within a line.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use crdbook_core::diagnostic::Diagnostic;
use regex::{Captures, Regex, regex};

use super::Surroundings;
use super::arguments::{Arguments, SHORTCODE, Shortcode};
use super::lines::Line;
use super::openers::{self, Opener};
use super::template_tags::{self, TEMPLATE_TAG};

/// This starts a link that was Hugo's `ref`, which may name a page in any folder.
pub const REF_SCHEME: &str = "hugo-ref:";

/// A page could otherwise grow to the square of its size.
const LONGEST_PARAMETER: usize = 1000;

/// Hugo expands its parameters in code too.
pub fn in_code(
    line: Line,
    surroundings: &dyn Surroundings,
    warnings: &mut Vec<Diagnostic>,
) -> Line {
    if !line.text.contains("{{") {
        return line;
    }

    for found in SHORTCODE.captures_iter(&line.text) {
        let shortcode = Shortcode::of(&found);
        if shortcode.name == "param" && parameter(&shortcode, surroundings).is_none() {
            warnings.push(line.place(cannot_render(&name_of(&shortcode))));
        }
    }
    line.with_text(with_parameters(&line.text, surroundings))
}

fn with_parameters(text: &str, surroundings: &dyn Surroundings) -> String {
    let expanded = SHORTCODE.replace_all(text, |found: &Captures<'_>| {
        parameter(&Shortcode::of(found), surroundings).unwrap_or_else(|| found[0].to_owned())
    });
    unescaped(&expanded).into_owned()
}

/// One line can become several, since what opens or closes a box gets a line of its own.
pub fn in_prose(
    line: Line,
    surroundings: &dyn Surroundings,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Line> {
    let suspect_pattern = regex!(
        r"\{|^[\s>]*(?:import |<!--|<[A-Z]|\[TOC\]|!!!|:::|-+8<)|</?Tab|:(?:octicons|material|fontawesome|simple)-"
    );
    if !suspect_pattern.is_match(&line.text) {
        return vec![line];
    }

    let mut unknown = Vec::new();
    unknown.extend(unknown_directive(&line));
    let text = without_import(&line.text, &mut unknown);
    let text = with_shortcodes_expanded(text, surroundings, &mut unknown);
    let text = without_template_tags(&text, &mut unknown);
    let text = with_tags_apart(&without_decoration(&text));
    let text = with_parameters(&with_braces_kept_in_heading(text), surroundings);
    warnings.extend(unknown.iter().map(|what| line.place(cannot_render(what))));

    let mut parts = text.split('\n');
    let first = line.with_text(parts.next().unwrap_or_default());
    let further = parts
        .filter(|part| !part.trim().is_empty())
        .map(|part| line.with_text(format!("{}{}", line.leading_space(), part.trim())));
    std::iter::once(first).chain(further).collect()
}

fn cannot_render(what: &str) -> Diagnostic {
    Diagnostic::warning(format!("crdbook cannot render {what}"))
}

/// Names what looks like a box, an include or a component, but is none that crdbook knows.
fn unknown_directive(line: &Line) -> Option<String> {
    let directive_pattern = regex!(r"^[\s>]*(!!! \w+|:::+\w+|-+8<-+)|(\{\{ *#\w+)");
    let component_pattern = regex!(r"^\s*<([A-Z]\w*)[\s/>]");

    if Opener::of(&line.text).is_some() {
        return None;
    }
    if let Some(found) = component_pattern.captures(&line.text) {
        let is_unknown = line.origin.file.ends_with(".mdx") && !found[1].starts_with("Tab");
        return is_unknown.then(|| format!("the component `{}`", &found[1]));
    }

    let spans = code_spans(&line.text);
    let mut all = directive_pattern.captures_iter(&line.text);
    let found = all.find(|found| !starts_in_code(found, &spans))?;
    let (_, [start]) = found.extract();
    Some(format!("this `{start}`"))
}

/// Tabs need no import here. Whatever else an import brings is missing from the page.
fn without_import<'a>(text: &'a str, unknown: &mut Vec<String>) -> &'a str {
    let import_pattern = regex!(r#"^import [\w{*].* from ['"](.+)['"];?\s*$"#);

    let Some(found) = import_pattern.captures(text) else {
        return text;
    };
    if !["@theme/Tabs", "@theme/TabItem"].contains(&&found[1]) {
        unknown.push(format!("what is imported from `{}`", &found[1]));
    }
    ""
}

fn with_shortcodes_expanded(
    text: &str,
    surroundings: &dyn Surroundings,
    unknown: &mut Vec<String>,
) -> String {
    replace_in_prose(text, &SHORTCODE, |found| {
        let shortcode = Shortcode::of(found);
        if openers::is_part_of_box(&shortcode) {
            // A cell of a table can hold no box, so it keeps only the words.
            let is_in_table = text.starts_with('|');
            return if is_in_table {
                String::new()
            } else {
                format!("\n{}\n", &found[0])
            };
        }

        let expanded = match shortcode.name {
            "param" => parameter(&shortcode, surroundings),
            "ref" | "relref" => reference(&shortcode.arguments),
            "figure" => figure(&shortcode.arguments),
            "card" | "link-card" => card(&shortcode.arguments),
            _ => None,
        };
        expanded.unwrap_or_else(|| {
            if !shortcode.is_closing {
                unknown.push(name_of(&shortcode));
            }
            // The space keeps `<name>` from being taken for a tag, which a browser would hide.
            let (opening, rest) = found[0].split_at("{{<".len());
            format!("{opening} {}", rest.trim_start())
        })
    })
}

fn name_of(shortcode: &Shortcode<'_>) -> String {
    match shortcode.arguments.unnamed().next() {
        Some(name) if shortcode.name == "param" => {
            format!("the parameter `{name}`, which `site.params` does not set")
        }
        _ => format!("the shortcode `{}`", shortcode.name),
    }
}

fn parameter(shortcode: &Shortcode<'_>, surroundings: &dyn Surroundings) -> Option<String> {
    let name = shortcode.arguments.unnamed().next()?;
    let value = surroundings.parameter(name)?;
    (shortcode.name == "param" && value.len() <= LONGEST_PARAMETER).then(|| value.to_owned())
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

/// Of the tags of a template, only `raw` means nothing here.
fn without_template_tags(text: &str, unknown: &mut Vec<String>) -> String {
    replace_in_prose(text, &TEMPLATE_TAG, |found| match &found["name"] {
        name if template_tags::is_raw(name) => found["before"].to_owned(),
        name => {
            if !name.starts_with("end") && name != "else" {
                unknown.push(format!("the template tag `{name}`"));
            }
            found[0].to_owned()
        }
    })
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
    let tag_pattern = regex!(r"(?<comment>^ {0,3}<!--.*?-->)|</?Tab(?:s|Item)\b[^>]*>");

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

/// Replaces the matches that do not start in inline code.
fn replace_in_prose(
    text: &str,
    wanted: &Regex,
    mut replacement: impl FnMut(&Captures<'_>) -> String,
) -> String {
    let spans = code_spans(text);
    let replaced = wanted.replace_all(text, |found: &Captures<'_>| {
        if starts_in_code(found, &spans) {
            found[0].to_owned()
        } else {
            replacement(found)
        }
    });
    replaced.into_owned()
}

fn starts_in_code(found: &Captures<'_>, spans: &[Range<usize>]) -> bool {
    let start = found.get_match().start();
    let next_span = spans.get(spans.partition_point(|span| span.end <= start));
    next_span.is_some_and(|span| span.contains(&start))
}

fn code_spans(text: &str) -> Vec<Range<usize>> {
    let backticks_pattern = regex!("`+");

    let mut spans = Vec::new();
    let mut runs = backticks_pattern.find_iter(text);
    while let Some(opening) = runs.next() {
        // A span that this line does not close goes on in the next.
        let closing = runs.find(|run| run.len() == opening.len());
        spans.push(opening.start()..closing.map_or(text.len(), |run| run.end()));
    }
    spans
}
