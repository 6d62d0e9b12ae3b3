//! Recognises the tags of Jekyll and of MkDocs' macros, such as `{% if %}`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// `before` is the character ahead of the tag, which tells it from Hugo's `{{% name %}}`.
pub static TEMPLATE_TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?<before>^|[^{])\{%-?\s*(?<name>[a-z][\w-]*)[^%]*%\}").expect("a valid pattern")
});

/// Whether a tag of this name only keeps the generator away from the text that it encloses.
pub fn is_raw(name: &str) -> bool {
    ["raw", "endraw"].contains(&name)
}

/// Whether a line holds nothing but `{% raw %}` or `{% endraw %}`.
pub fn is_raw_tag(line: &str) -> bool {
    let text = line.trim();
    let is_whole_and_raw = |tag: Captures<'_>| &tag[0] == text && is_raw(&tag["name"]);
    text.starts_with("{%") && TEMPLATE_TAG.captures(text).is_some_and(is_whole_and_raw)
}
