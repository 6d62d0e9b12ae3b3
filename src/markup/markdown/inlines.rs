//! Writes runs of words, code and links as Markdown.

use crdbook_core::markdown::prose::Inline;

use super::Writer;

impl Writer {
    pub fn text(self, text: &str) -> String {
        self.inlines(&[Inline::text(text)])
    }

    pub fn inlines(self, inlines: &[Inline]) -> String {
        let mut out = String::new();
        self.push_inlines(inlines, &mut out);
        out
    }

    /// Writes words that will stand at the start of a line or of a list item.
    pub fn line(self, inlines: &[Inline]) -> String {
        self.line_start(&self.inlines(inlines))
    }

    pub(super) fn push_inlines(self, mut inlines: &[Inline], out: &mut String) {
        while let Some((inline, following)) = inlines.split_first() {
            match inline {
                Inline::Text(text) => self.push_text(text, out),
                Inline::Code(code) => self.push_code(code, out),
                Inline::Strong(inner) => self.push_strong(inner, following, out),
                Inline::Url(url)
                    if self.may_use_html() && is_linked_unaided(url, out, following) =>
                {
                    out.push_str(url)
                }
                Inline::Url(url) => self.push_link(&[Inline::text(url)], url, out),
                Inline::Link { label, target } => self.push_link(label, target, out),
            }
            inlines = following;
        }
    }

    /// Stars make text bold in every engine only if they stand free. Elsewhere it stays plain.
    fn push_strong(self, inner: &[Inline], following: &[Inline], out: &mut String) {
        let written = self.inlines(inner);
        let starts_word = out.is_empty() || out.ends_with([' ', '>', '(', '"']);

        if starts_word
            && written.trim() == written
            && ends_word(following, &['.', ',', ':', ';', ')'])
        {
            out.extend(["**", &written, "**"]);
        } else {
            // The empty code keeps an address at the end from standing bare.
            self.push_inlines(&[inner, &[Inline::code("")]].concat(), out);
        }
    }

    fn push_link(self, label: &[Inline], target: &str, out: &mut String) {
        out.push('[');
        self.in_link().push_inlines(label, out);
        out.push_str("](");
        Self::push_target(target, out);
        out.push(')');
    }
}

/// Whether a space or the very end comes next, at most after some of this punctuation.
fn ends_word(following: &[Inline], punctuation: &[char]) -> bool {
    match following {
        [] => true,
        [Inline::Text(text), later @ ..] => {
            let rest = text.trim_start_matches(punctuation);
            if rest.is_empty() {
                later.is_empty()
            } else {
                rest.starts_with(' ')
            }
        }
        _ => false,
    }
}

/// Whether GitHub would link exactly this address if it stood bare, which reads best in the source.
fn is_linked_unaided(url: &str, before: &str, following: &[Inline]) -> bool {
    let starts_word = before.is_empty() || before.ends_with(' ');
    let has_dotted_host = url.split('/').nth(2).is_some_and(|host| host.contains('.'));
    let is_plain = url
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-./:#?=%".contains(&byte));
    starts_word && ends_word(following, &['.', ',']) && has_dotted_host && is_plain
}
