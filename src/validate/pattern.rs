//! Go's regular expressions, each compiled once.

use std::sync::{Arc, LazyLock};

use regex::{Regex, RegexBuilder};

use crate::memo::{Fingerprint, Memo};

/// In bytes. Each pattern is kept, and a short one can compile to very much.
const LARGEST_PROGRAM: usize = 2 << 20;

pub fn compile(go_pattern: &str) -> Option<Arc<Regex>> {
    static COMPILED: LazyLock<Memo<Option<Arc<Regex>>>> = LazyLock::new(Memo::default);
    COMPILED.get_or(Fingerprint::of(go_pattern), || {
        RegexBuilder::new(&to_rust_syntax(go_pattern))
            .size_limit(LARGEST_PROGRAM)
            .build()
            .ok()
            .map(Arc::new)
    })
}

/// Go's `\d`, `\w` and `\s` are ASCII, its classes do not nest, and a stray brace is a letter to it.
pub fn to_rust_syntax(pattern: &str) -> String {
    let (mut out, mut rest, mut class_start) = (String::new(), pattern, None);
    while let Some(c) = rest.chars().next() {
        let in_class = class_start.is_some();
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let (taken, written) = match (c, rest[c.len_utf8()..].chars().next()) {
            ('\\', Some('Q')) => (
                through(r"\E"),
                regex::escape(rest[2..through(r"\E").max(2)].trim_end_matches(r"\E")),
            ),
            ('\\', Some('p' | 'P' | 'x')) if rest[2..].starts_with('{') => {
                (through("}"), rest[..through("}")].to_owned())
            }
            ('\\', Some(escaped)) => (1 + escaped.len_utf8(), escape(escaped)),
            ('[', Some(':')) if in_class && rest.contains(":]") => {
                (through(":]"), rest[..through(":]")].to_owned())
            }
            ('[' | '&' | '~', _) if in_class => (1, format!("\\{c}")),
            ('-', Some('-')) if in_class => (1, r"\-".to_owned()),
            ('[', next) => {
                let opening = if next == Some('^') { "[^" } else { "[" };
                class_start = Some(rest.len() - opening.len());
                (opening.len(), opening.to_owned())
            }
            (']', _) if class_start == Some(rest.len()) => (1, r"\]".to_owned()),
            (']', _) => {
                class_start = None;
                (1, "]".to_owned())
            }
            ('{', _) if !in_class && !opens_repetition(rest) => (1, r"\{".to_owned()),
            _ => (c.len_utf8(), c.to_string()),
        };
        out.push_str(&written);
        rest = &rest[taken..];
        // After a class such as `\w`, Go takes a hyphen as itself.
        if class_start.is_some()
            && written.len() > 2
            && written.ends_with(']')
            && rest.starts_with('-')
        {
            out.push_str(r"\-");
            rest = &rest[1..];
        }
    }
    out
}

fn escape(escaped: char) -> String {
    match escaped {
        'd' => "[0-9]".into(),
        'D' => "[^0-9]".into(),
        'w' => "[0-9A-Za-z_]".into(),
        'W' => "[^0-9A-Za-z_]".into(),
        's' => r"[\t\n\f\r ]".into(),
        'S' => r"[^\t\n\f\r ]".into(),
        '<' | '>' => escaped.into(),
        _ => format!("\\{escaped}"),
    }
}

fn opens_repetition(text: &str) -> bool {
    let Some((counts, _)) = text[1..].split_once('}') else {
        return false;
    };
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    !least.is_empty()
        && least
            .bytes()
            .chain(most.bytes())
            .all(|b| b.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_mean_to_go() {
        let matches = |pattern, text| compile(pattern).unwrap().is_match(text);
        assert!(!matches(r"^\w+$", "größe"));
        assert!(matches(r"^[\w-.]+$", "a-b.c"));
        assert!(matches(r"^{{.*}}$", "{{ x }}"));
        assert!(matches(r"^[[\]&&]+\<$", "[&]<"));
        assert!(matches(r"^\Qa.b\E[[:alpha:]]{2}\p{L}$", "a.bxyé"));
    }
}
