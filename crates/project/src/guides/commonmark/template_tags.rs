//! Recognises the tags of Jekyll and of MkDocs' macros, such as `{% if %}`.

use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

/// The character ahead of the tag tells it from Hugo's `{{% name %}}`.
pub static TEMPLATE_TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[^{])\{%-?\s*(?<name>[a-z][\w-]*)[^%]*%\}").expect("a valid pattern")
});

/// Follows `{% raw %}`, which keeps the generator away from all up to `{% endraw %}`.
#[derive(Default)]
pub struct RawBlocks {
    is_open: bool,
}

impl RawBlocks {
    /// Takes the tags out of the next line, and says whether some of the line is raw.
    pub fn strip(&mut self, text: &mut String) -> bool {
        // Inline code that is nothing but such a tag talks about it.
        let tag_pattern = regex!(r"(?<quoted>`\{% *\w+ *%\}`)|\{%-? *(?<end>end)?raw *-?%\}");

        let mut is_raw = self.is_open;
        if text.contains("raw") && text.contains("{%") {
            let stripped = tag_pattern.replace_all(text, |found: &Captures<'_>| {
                if found.name("quoted").is_some() {
                    return found[0].to_owned();
                }
                self.is_open = found.name("end").is_none();
                is_raw = true;
                String::new()
            });
            *text = stripped.into_owned();
        }
        is_raw
    }
}

/// Whether a line holds nothing but `{% raw %}` or `{% endraw %}`.
pub fn is_raw_tag(line: &str) -> bool {
    line.contains("{%") && regex!(r"^\s*\{%-? *(?:end)?raw *-?%\}\s*$").is_match(line)
}
