//! Which addresses become links.

use super::Inline;

pub fn is_safe_target(target: &str) -> bool {
    let has_scheme = |scheme: &&str| {
        target.len() > scheme.len()
            && target
                .get(..scheme.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    };
    ["https://", "http://", "mailto:"].iter().any(has_scheme)
        && !target.contains(|c: char| c.is_whitespace() || c.is_control())
}

/// Turns the bare addresses in text into links.
pub fn link_urls(inlines: Vec<Inline>) -> Vec<Inline> {
    let mut linked = Vec::with_capacity(inlines.len());
    for inline in inlines {
        match inline {
            Inline::Text(text) if text.contains("://") => split_text(&text, &mut linked),
            Inline::Strong(inner) => linked.push(Inline::Strong(link_urls(inner))),
            other => linked.push(other),
        }
    }
    linked
}

fn split_text(text: &str, out: &mut Vec<Inline>) {
    let (mut done, mut searched) = (0, 0);
    while let Some(start) = text[searched..].find("http").map(|found| searched + found) {
        searched = start + "http".len();
        let has_scheme =
            text[searched..].starts_with("://") || text[searched..].starts_with("s://");
        if !has_scheme || text[..start].ends_with(|c: char| c.is_ascii_alphanumeric()) {
            continue;
        }
        let ends_url = |c: char| {
            c.is_whitespace() || "<>\"`{}|\\^".contains(c) || !c.is_ascii() && !c.is_alphanumeric()
        };
        let run = text[start..].split(ends_url).next().unwrap_or_default();
        searched = start + run.len();
        let url = without_trailing_punctuation(run);
        let end = start + url.len();
        let has_host = url
            .split_once("://")
            .is_some_and(|(_, host)| host.starts_with(char::is_alphanumeric));
        // `https://example.com/<name>` is a form to fill in, not an address.
        let has_placeholder =
            text[searched..].starts_with(['<', '{']) && !text[searched..].starts_with("</");
        if !has_host || has_placeholder {
            continue;
        }
        let bracketed =
            usize::from(text[done..start].ends_with('<') && text[end..].starts_with('>'));
        out.extend(
            (done < start - bracketed).then(|| Inline::text(&text[done..start - bracketed])),
        );
        out.push(match bracketed {
            0 => Inline::Url(url.to_owned()),
            _ => Inline::Link {
                label: vec![Inline::text(url)],
                target: url.to_owned(),
            },
        });
        done = end + bracketed;
        searched = searched.max(done);
    }
    out.extend((done < text.len()).then(|| Inline::text(&text[done..])));
}

fn without_trailing_punctuation(run: &str) -> &str {
    let mut open = 0_usize;
    let closes_outer_bracket = |c: char| match c {
        '(' | '[' => {
            open += 1;
            false
        }
        ')' | ']' => open.checked_sub(1).map(|left| open = left).is_none(),
        _ => false,
    };
    run.split(closes_outer_bracket)
        .next()
        .unwrap_or(run)
        .trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '*', '(', '['])
}
