//! From the habits of Go comments to those of Markdown: markers, paragraph breaks and indented code.

use std::borrow::Cow;

use super::mask::list_marker;
use crate::text::visible;

/// Markers that take no value. Any other must have a `:` or `=`, so that a word such as `+build` stays.
const BARE_MARKERS: [&str; 9] = [
    "optional",
    "required",
    "nullable",
    "union",
    "unionDiscriminator",
    "enum",
    "immutable",
    "genclient",
    "structType",
];

const GENERATORS: [&str; 4] = ["kubebuilder", "k8s", "operator-sdk", "default"];

pub fn tidy(description: &str) -> String {
    let mut text = description.replace("\r\n", "\n");
    // Old controller-gen joined the lines of a paragraph, and wrote " \n " between paragraphs.
    if text.matches('\n').count() == text.matches(" \n ").count() {
        text = text.replace(" \n ", "\n\n");
    }
    set_off_code(
        visible(&without_markers(&text))
            .trim_matches('\n')
            .trim_start_matches(' '),
    )
}

pub fn without_markers(description: &str) -> Cow<'_, str> {
    if memchr::memchr2(b'+', b'<', description.as_bytes()).is_none() {
        return Cow::Borrowed(description);
    }
    let mut fenced = false;
    let kept = description.lines().filter_map(|line| {
        fenced ^= is_fence(line);
        if fenced {
            return Some(Cow::Borrowed(line));
        }
        let untagged = without_gateway_tags(line);
        let was_only_tags = untagged.len() < line.len() && untagged.trim().is_empty();
        (!was_only_tags && !is_marker(line.trim())).then_some(untagged)
    });
    Cow::Owned(kept.collect::<Vec<_>>().join("\n"))
}

fn is_marker(line: &str) -> bool {
    let Some(marker) = line.strip_prefix('+') else {
        return false;
    };
    let name_end = marker
        .find(|c: char| !c.is_ascii_alphanumeric() && !"-_./".contains(c))
        .unwrap_or(marker.len());
    let (name, rest) = marker.split_at(name_end);
    // With spaces in it, it may be a sentence that starts with `+key=value`.
    let is_generators = !rest.contains(' ')
        || GENERATORS.contains(&name)
        || rest.starts_with(':')
            && rest
                .split(' ')
                .next()
                .is_some_and(|first| first.contains('='));
    let has_value = is_generators
        && rest
            .strip_prefix([':', '='])
            .is_some_and(|value| !value.starts_with(' '));
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && (has_value || rest.is_empty() && BARE_MARKERS.contains(&name))
}

/// Gateway API's generator leaves tags such as `<gateway:experimental>`. A quoted rule in one may hold `>`.
fn without_gateway_tags(line: &str) -> Cow<'_, str> {
    if !line.contains("gateway:") {
        return Cow::Borrowed(line);
    }
    let (mut kept, mut rest) = (String::new(), line);
    while let Some((before, tag)) = rest.split_once('<') {
        kept.push_str(before);
        let is_tag = ["experimental", "standard", "util"].iter().any(|channel| {
            tag.trim_start_matches('/')
                .strip_prefix("gateway:")
                .is_some_and(|name| name.starts_with(channel))
        });
        if !is_tag {
            kept.push('<');
            rest = tag;
            continue;
        }
        let mut quote = None;
        let closes = |c: char| {
            match quote {
                None if c == '"' || c == '`' => quote = Some(c),
                Some(open) if open == c => quote = None,
                _ => {}
            }
            quote.is_none() && c == '>'
        };
        let Some(end) = tag.find(closes) else {
            return Cow::Owned(format!("{kept}<{tag}"));
        };
        rest = &tag[end + 1..];
    }
    Cow::Owned(kept + rest)
}

fn is_fence(line: &str) -> bool {
    line.trim_start()
        .strip_prefix("```")
        .is_some_and(|info| !info.trim_start_matches('`').contains('`'))
}

/// Go needs no blank line before indented code or a drawn table, but Markdown would reflow them.
fn set_off_code(text: &str) -> String {
    let is_indented =
        |line: &str| (line.starts_with('\t') || line.starts_with("  ")) && !line.trim().is_empty();
    let is_drawn = |line: &str| {
        line.starts_with("+--") || line.starts_with('|') && line.trim_end().ends_with('|')
    };
    let lines: Vec<&str> = text.lines().collect();
    let (mut out, mut index, mut fenced) = (String::with_capacity(text.len()), 0, false);
    while let Some(&line) = lines.get(index) {
        fenced ^= is_fence(line);
        let introduced = index
            .checked_sub(1)
            .map(|before| lines[before])
            .is_some_and(|before| {
                before.trim_end().ends_with(':')
                    && !is_indented(before)
                    && list_marker(before.trim_start()).is_none()
            });
        let run = |belongs: &dyn Fn(&str) -> bool| {
            lines[index..]
                .iter()
                .take_while(|line| belongs(line))
                .count()
        };
        let code_lines = match line {
            _ if fenced || is_fence(line) => 0,
            _ if is_drawn(line) => Some(run(&is_drawn)).filter(|rows| *rows > 1).unwrap_or(0),
            _ if introduced && list_marker(line.trim_start()).is_none() => {
                run(&|line| is_indented(line) && !is_fence(line))
            }
            _ => 0,
        };
        if code_lines == 0 {
            out.extend([line, "\n"]);
        } else {
            out.push('\n');
            lines[index..index + code_lines]
                .iter()
                .for_each(|line| out.extend(["    ", line, "\n"]));
            out.push('\n');
        }
        index += code_lines.max(1);
    }
    out
}
