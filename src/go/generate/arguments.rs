//! Reads the arguments of kubebuilder's markers, such as `Fast;Slow` or `rule="…",message="…"`.

use serde_json::{Map, Value};

/// Brackets deeper than this stay text, which keeps the work on one marker small.
const DEEPEST: usize = 16;

/// Reads any value: a string, a number, a flag, `{a, b}` or `{key: value}`.
pub fn value(text: &str) -> Value {
    nested_value(text, 0)
}

/// Splits `a;b` or `{a, b}` into its items, as they are written.
pub fn list(text: &str) -> Vec<&str> {
    let mut items = match between(text.trim(), '{', '}') {
        Some(inside) => split_outside_quotes(inside, ','),
        None => split_outside_quotes(text, ';'),
    };
    items.retain(|item| !item.trim().is_empty());
    items
}

/// Reads `name=value,name=value`.
pub fn named(text: &str) -> Map<String, Value> {
    let pairs = split_outside_quotes(text, ',')
        .into_iter()
        .filter_map(|part| part.split_once('='));
    pairs
        .map(|(name, text)| (name.trim().to_owned(), value(text)))
        .collect()
}

/// Reads a string, with or without quotes.
pub fn string(text: &str) -> String {
    let text = text.trim();
    if let Some(raw) = between(text, '`', '`') {
        return raw.to_owned();
    }
    match between(text, '"', '"') {
        Some(inside) => serde_json::from_str(text).unwrap_or_else(|_| inside.to_owned()),
        None => text.to_owned(),
    }
}

fn nested_value(text: &str, depth: usize) -> Value {
    let text = text.trim();
    if let Ok(json) = serde_json::from_str(text) {
        return json;
    }
    let Some(inside) = between(text, '{', '}').filter(|_| depth < DEEPEST) else {
        return string(text).into();
    };

    let mut items = Vec::new();
    let mut entries = Map::new();
    for part in split_outside_quotes(inside, ',')
        .into_iter()
        .filter(|part| !part.trim().is_empty())
    {
        if let [key, _, ..] = split_outside_quotes(part, ':')[..] {
            entries.insert(string(key), nested_value(&part[key.len() + 1..], depth + 1));
        } else {
            items.push(nested_value(part, depth + 1));
        }
    }
    if items.is_empty() {
        entries.into()
    } else {
        items.into()
    }
}

fn between(text: &str, opening: char, closing: char) -> Option<&str> {
    text.strip_prefix(opening)?.strip_suffix(closing)
}

/// Splits at each separator that stands outside all quotes and braces.
fn split_outside_quotes(text: &str, separator: char) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut open_quote = None;
    let mut open_braces = 0_usize;

    let mut letters = text.char_indices();
    while let Some((offset, letter)) = letters.next() {
        match (open_quote, letter) {
            (Some('"'), '\\') => {
                letters.next();
            }
            (Some(quote), _) if letter == quote => open_quote = None,
            (Some(_), _) => {}
            (None, '"' | '`') => open_quote = Some(letter),
            (None, '{') => open_braces += 1,
            (None, '}') => open_braces = open_braces.saturating_sub(1),
            (None, _) if letter == separator && open_braces == 0 => {
                parts.push(&text[start..offset]);
                start = offset + 1;
            }
            (None, _) => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn braces_hold_a_list_or_an_object() {
        assert_eq!(value(r#"{a, "b,c", 3}"#), json!(["a", "b,c", 3]));
        assert_eq!(
            value(r#"{{type: Ready, at: "1:2"}}"#),
            json!([{"type": "Ready", "at": "1:2"}])
        );
        assert_eq!(value("{}"), json!({}));
    }

    #[test]
    fn a_list_may_have_semicolons() {
        assert_eq!(
            list(r#"Fast;"a;b";"";1"#),
            ["Fast", r#""a;b""#, r#""""#, "1"]
        );
    }

    #[test]
    fn a_comma_in_a_rule_parts_nothing() {
        let options = named(r#"rule="self.all(a, a != \"=\")",message=`one, two`"#);

        assert_eq!(options["rule"], r#"self.all(a, a != "=")"#);
        assert_eq!(options["message"], "one, two");
    }
}
