//! A compiled pattern.

use std::borrow::Cow;

use regex_automata::meta::Regex;
use regex_syntax::hir::Hir;

use super::alphabet::Alphabet;
use super::scanner::Unusable;

/// This is in bytes. Each pattern is cached, and a short one can compile to very much.
const LARGEST_PROGRAM: usize = 2 << 20;

pub struct Matcher {
    alphabet: Alphabet,
    regex: Regex,
}

impl Matcher {
    pub(super) fn new(syntax: Hir) -> Result<Self, Unusable> {
        let alphabet = Alphabet::of(&syntax);
        let regex = Regex::builder()
            .configure(Regex::config().nfa_size_limit(Some(LARGEST_PROGRAM)))
            .build_from_hir(&alphabet.narrow(syntax))
            .map_err(|_| Unusable::Unsupported)?;
        Ok(Self { alphabet, regex })
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(&*self.with_stand_ins(text))
    }

    /// Lists the first parts of the text that match.
    pub fn find<'t>(&self, text: &'t str, most: usize) -> Vec<&'t str> {
        let searched = self.with_stand_ins(text);
        // A stand-in may have another length than its character, so the offsets differ.
        let searched_offsets = boundaries(&searched);
        let offsets = boundaries(text);

        let mut parts = Vec::new();
        for found in self.regex.find_iter(&*searched).take(most) {
            let first = searched_offsets.partition_point(|offset| *offset < found.start());
            let end = searched_offsets.partition_point(|offset| *offset < found.end());
            parts.push(&text[offsets[first]..offsets[end]]);
        }
        parts
    }

    fn with_stand_ins<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if text.is_ascii() {
            return Cow::Borrowed(text);
        }
        text.chars()
            .map(|c| self.alphabet.stand_in_for(c))
            .collect()
    }
}

/// Lists the offset of each character, and then that of the end.
fn boundaries(text: &str) -> Vec<usize> {
    let starts = text.char_indices().map(|(offset, _)| offset);
    starts.chain([text.len()]).collect()
}
