//! Cuts an answer into pages, so that none floods a model's context.

use crdbook_core::diagnostic::{Diagnostic, Failure};
use crdbook_core::util::text::{count, indent_of, shorten, single_spaced, visible};

/// The most characters that a page has, apart from the lines that tell of the pages around it.
pub const PAGE_LENGTH: usize = 7_500;
const LONGEST_CONTEXT: usize = 350;

pub struct Answer {
    pub text: String,
    /// Whether the text says why there is no answer. A manifest that is refused is an answer.
    pub is_refusal: bool,
}

impl Answer {
    /// The text may have a terminal's colours, which the answer then lacks.
    pub fn of(text: &str) -> Self {
        Self {
            text: anstream::adapter::strip_str(text).to_string(),
            is_refusal: false,
        }
    }

    pub fn refusal(Failure(diagnostics): &Failure) -> Self {
        let lines = diagnostics
            .iter()
            .map(|diagnostic| format!("{diagnostic}\n"));
        Self {
            text: visible(&String::from_iter(lines)).into_owned(),
            is_refusal: true,
        }
    }

    /// The first page is 1.
    pub(super) fn page(&self, number: usize) -> Self {
        let pages = pages_of(&self.text);
        let total = pages.len();
        let Some(page) = pages.get(number - 1) else {
            let message = format!("this answer has only {}", count(total, "page"));
            return Self::refusal(&Diagnostic::error(message).into());
        };

        let mut text = context_of(page, &pages[..number - 1].concat()) + page;
        if number < total {
            text += &format!(
                "\n[Page {number} of {total}. For the rest, call again with the same arguments and \"page\": {}.]",
                number + 1
            );
        } else if total > 1 {
            text += &format!("\n[Page {number} of {total}.]");
        }
        Self { text, ..*self }
    }
}

/// A page may start inside a list. This names the lines above that are less indented, as its headings are.
fn context_of(page: &str, before: &str) -> String {
    let first_line = page.lines().find(|line| !line.is_empty());
    let mut indent = first_line.map_or(0, indent_of);
    let mut headings = Vec::new();
    for line in before.lines().rev().filter(|line| !line.is_empty()) {
        if indent_of(line) < indent {
            indent = indent_of(line);
            headings.insert(0, single_spaced(line));
        }
    }

    if headings.is_empty() {
        return String::new();
    }
    format!(
        "[Continued under: {}]\n",
        shorten(&headings.join(" > "), LONGEST_CONTEXT)
    )
}

/// A page ends with a line, unless one line fills it.
fn pages_of(text: &str) -> Vec<&str> {
    let mut pages = Vec::new();
    let mut rest = text;
    while let Some((limit, _)) = rest.char_indices().nth(PAGE_LENGTH) {
        let end = rest[..limit]
            .rfind('\n')
            .map_or(limit, |line_end| line_end + 1);
        let (page, after) = rest.split_at(end);
        pages.push(page);
        rest = after;
    }
    pages.push(rest);
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_end_with_lines_and_lose_nothing() {
        let text = String::from_iter((0..3_000).map(|number| format!("líne {number}\n")));

        let pages = pages_of(&text);

        assert_eq!(pages.len(), 4);
        assert_eq!(pages.concat(), text);
        for page in pages {
            assert!(page.ends_with('\n') && page.chars().count() <= PAGE_LENGTH);
        }
    }

    #[test]
    fn a_line_that_fills_a_page_is_cut_between_characters() {
        let text = "ü".repeat(PAGE_LENGTH + 1);

        assert_eq!(pages_of(&text), [&text[..2 * PAGE_LENGTH], "ü"]);
        assert_eq!(pages_of(&text[2..]).len(), 1);
    }

    #[test]
    fn a_page_names_the_headings_that_it_starts_under() {
        let list = "      spec.size\n".repeat(600);
        let text = format!("Breaking\n  Gadget\n    gone\n  Widget\n    removed, at:\n{list}");

        let page = Answer::of(&text).page(2).text;

        assert!(
            page.starts_with(
                "[Continued under: Breaking > Widget > removed, at:]\n      spec.size\n"
            )
        );
    }

    #[test]
    fn each_page_says_what_follows() {
        let answer = Answer::of(&"word\n".repeat(2_000));

        assert!(
            answer
                .page(1)
                .text
                .ends_with("the same arguments and \"page\": 2.]")
        );
        assert!(answer.page(1).text.chars().count() <= 8_000);
        assert!(answer.page(2).text.ends_with("word\n\n[Page 2 of 2.]"));
        assert_eq!(answer.page(3).text, "error: this answer has only 2 pages\n");
        assert!(answer.page(3).is_refusal);
        assert_eq!(Answer::of("short\n").page(1).text, "short\n");
    }
}
