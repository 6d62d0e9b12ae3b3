//! Recognises the tags of Jekyll and of MkDocs' macros, such as `{% if %}`.

use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

/// The character ahead of the tag tells it from Hugo's `{{% name %}}`.
pub static TEMPLATE_TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[^{])\{%-?\s*(?<name>[a-z][\w-]*)[^%]*%\}").expect("a valid pattern")
});

/// Follows the two blocks that need no engine: `{% raw %}`, and `{% filter indent(4) %}` around an include.
#[derive(Default)]
pub struct JinjaBlocks {
    is_raw: bool,
    indent: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum JinjaLine {
    Plain,
    /// The generator kept away from some of it.
    Raw,
    /// It was nothing but a tag, and is blank now.
    OnlyTag,
}

impl JinjaBlocks {
    pub fn is_open(&self) -> bool {
        self.is_raw || self.indent.is_some()
    }

    /// Takes the tags out of the next line, and gives it the indent that they ask for.
    pub fn take(&mut self, text: &mut String) -> JinjaLine {
        let was_raw = self.is_raw;
        let had_tag = text.contains("{%") && self.strip_tags(text);
        if had_tag && text.trim().is_empty() {
            return JinjaLine::OnlyTag;
        }

        text.insert_str(0, &" ".repeat(self.indent.unwrap_or(0)));
        if was_raw || had_tag {
            JinjaLine::Raw
        } else {
            JinjaLine::Plain
        }
    }

    /// Returns whether there was one.
    fn strip_tags(&mut self, text: &mut String) -> bool {
        // Inline code that is nothing but such a tag talks about it.
        let tag_pattern = regex!(
            r"`\{%[^`%]*%\}`|\{%-? *(?:(?<name>raw|endraw|endfilter)|filter +indent\((?:width *= *)?(?<width>[0-9]{1,2})\)) *-?%\}"
        );

        let length = text.len();
        let stripped = tag_pattern.replace_all(text, |found: &Captures<'_>| {
            let name = found.name("name").map(|name| name.as_str());
            match (name, found.name("width")) {
                (Some("endraw"), _) => self.is_raw = false,
                _ if self.is_raw => return found[0].to_owned(),
                (Some("raw"), _) => self.is_raw = true,
                (Some("endfilter"), _) if self.indent.is_some() => self.indent = None,
                (_, Some(width)) if text.trim() == &found[0] => {
                    self.indent = width.as_str().parse().ok()
                }
                _ => return found[0].to_owned(),
            }
            String::new()
        });
        *text = stripped.into_owned();
        text.len() < length
    }
}

/// Whether a line holds nothing but `{% raw %}` or `{% endraw %}`.
pub fn is_raw_tag(line: &str) -> bool {
    line.contains("{%") && regex!(r"^\s*\{%-? *(?:end)?raw *-?%\}\s*$").is_match(line)
}
