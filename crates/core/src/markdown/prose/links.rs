//! Decides which addresses become links.

use super::blocks::Inline;

const SAFE_SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];
/// At the end of an address, these belong to the sentence around it.
const TRAILING_PUNCTUATION: [char; 10] = ['.', ',', ';', ':', '!', '?', '\'', '*', '(', '['];

/// Whether a link may lead to `target`, which must be on the web or a mail address.
pub fn is_safe_target(target: &str) -> bool {
    let has_safe_scheme = SAFE_SCHEMES.iter().any(|scheme| {
        let parts = target.split_at_checked(scheme.len());
        parts.is_some_and(|(start, rest)| start.eq_ignore_ascii_case(scheme) && !rest.is_empty())
    });
    has_safe_scheme && !target.contains(|c: char| c.is_whitespace() || c.is_control())
}

/// Turns the bare addresses in text into links.
pub fn link_urls(inlines: Vec<Inline>) -> Vec<Inline> {
    let mut linked = Vec::with_capacity(inlines.len());
    for inline in inlines {
        match inline {
            Inline::Text(text) if text.contains("://") => push_text_and_urls(&text, &mut linked),
            Inline::Strong(inner) => linked.push(Inline::Strong(link_urls(inner))),
            other => linked.push(other),
        }
    }
    linked
}

fn push_text_and_urls(text: &str, out: &mut Vec<Inline>) {
    let mut rest = text;
    while let Some(FoundUrl { before, url, after }) = find_url(rest) {
        // In `<https://example.com>`, the brackets only mark the link.
        if let (Some(before), Some(after)) = (before.strip_suffix('<'), after.strip_prefix('>')) {
            push_text(before, out);
            out.push(Inline::Link {
                label: vec![Inline::text(url)],
                target: url.to_owned(),
            });
            rest = after;
        } else if let Some(before) = without_asciidoc_macro(before)
            && let Some((label, after)) = asciidoc_label(after)
        {
            push_text(before, out);
            out.push(Inline::Link {
                label: vec![Inline::text(if label.is_empty() { url } else { label })],
                target: url.to_owned(),
            });
            rest = after;
        } else {
            push_text(before, out);
            out.push(Inline::Url(url.to_owned()));
            rest = after;
        }
    }
    push_text(rest, out);
}

fn without_asciidoc_macro(before_url: &str) -> Option<&str> {
    let before_macro = before_url.strip_suffix("link:")?;
    (!before_macro.ends_with(char::is_alphanumeric)).then_some(before_macro)
}

/// Splits off the label of `link:https://example.com[_A guide_^]`, without AsciiDoc's symbols.
fn asciidoc_label(after_url: &str) -> Option<(&str, &str)> {
    let inside = after_url.strip_prefix('[')?;
    let (label, rest) = inside.split_at(inside.find(['[', ']'])?);
    let label = label.trim_end_matches('^').trim_matches(['_', '*']);
    Some((label, rest.strip_prefix(']')?))
}

fn push_text(text: &str, out: &mut Vec<Inline>) {
    if !text.is_empty() {
        out.push(Inline::text(text));
    }
}

pub struct FoundUrl<'a> {
    pub before: &'a str,
    pub url: &'a str,
    pub after: &'a str,
}

/// Finds the first address that is worth a link.
pub fn find_url(text: &str) -> Option<FoundUrl<'_>> {
    let mut searched = 0;
    loop {
        let start = searched + text[searched..].find("http")?;
        let (before, candidate) = text.split_at(start);
        let has_scheme = candidate.starts_with("http://") || candidate.starts_with("https://");
        if !has_scheme || before.ends_with(|c: char| c.is_ascii_alphanumeric()) {
            searched = start + "http".len();
            continue;
        }

        let (mut word, after_word) = candidate.split_at(url_length(candidate));
        if without_asciidoc_macro(before).is_some() {
            word = word.split('[').next().unwrap_or(word);
        }
        let url = word.trim_end_matches(TRAILING_PUNCTUATION);
        if has_host(url) && !starts_with_placeholder(after_word) {
            return Some(FoundUrl {
                before,
                url,
                after: &candidate[url.len()..],
            });
        }
        searched = start + word.len();
    }
}

/// It ends at a bracket that it did not open. A square one belongs only after its path: `?a[b]=c`.
fn url_length(text: &str) -> usize {
    let mut is_after_path = false;
    let mut depth = 0;
    for (offset, c) in text.char_indices() {
        is_after_path |= c == '?' || c == '#';
        match c {
            '[' if !is_after_path => return offset,
            '(' | '[' => depth += 1,
            ')' | ']' if depth == 0 => return offset,
            ')' | ']' => depth -= 1,
            _ if ends_url(c) => return offset,
            _ => {}
        }
    }
    text.len()
}

fn ends_url(c: char) -> bool {
    c.is_whitespace() || "<>\"`{}|\\^".contains(c) || (!c.is_ascii() && !c.is_alphanumeric())
}

fn has_host(url: &str) -> bool {
    url.split_once("://")
        .is_some_and(|(_, host)| host.starts_with(char::is_alphanumeric))
}

/// `https://example.com/<name>` and `https://host[:port]` are forms to fill in, and no addresses.
fn starts_with_placeholder(text: &str) -> bool {
    let is_optional_part = text.starts_with("[:") || text.starts_with("[/");
    is_optional_part || (text.starts_with(['<', '{']) && !text.starts_with("</"))
}
