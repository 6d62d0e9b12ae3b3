//! The words that someone looks for, and where they stand in a name or a text.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::words;

const MOST_WORDS: usize = 32;
/// A shorter word that ends in `s` is seldom a plural, as `tls` and `dns` show.
const SHORTEST_PLURAL: usize = 4;

/// These make a question of some words, and say nothing about what is sought.
const FILLERS: [&str; 22] = [
    "a", "an", "and", "are", "can", "do", "does", "for", "how", "i", "in", "is", "it", "my", "of",
    "on", "or", "the", "to", "what", "which", "with",
];

pub struct Query {
    /// They are in lower case, and no two are equal.
    words: Vec<String>,
}

/// Some of the words of a query, as one bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct WordSet(u32);

/// What a query finds in a name.
#[derive(Clone, Copy, Default)]
pub struct InName {
    pub words: WordSet,
    /// Whether those words make up the name, as `kms key` does `kmsKey`.
    pub is_whole: bool,
}

impl Query {
    /// `kms key id`, `kms_key_id` and `kmsKeyId` are one query.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let mut words = words(text);
        if words.len() > MOST_WORDS {
            let message = format!("the query is longer than the limit of {MOST_WORDS} words");
            return Err(Diagnostic::error(message).hint("keep the words that matter most"));
        }

        if words.is_empty() && !text.trim().is_empty() {
            return Err(Diagnostic::error("the query has no word"));
        }

        let is_filler = |word: &String| FILLERS.contains(&word.as_str());
        if !words.iter().all(is_filler) {
            words.retain(|word| !is_filler(word));
        }
        words.sort();
        words.dedup();
        Ok(Self { words })
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Lists the words that the set lacks.
    pub fn apart_from(&self, set: WordSet) -> Vec<&str> {
        let all = self.words.iter().enumerate();
        let others = all.filter(|(place, _)| set.0 & (1 << place) == 0);
        others.map(|(_, word)| word.as_str()).collect()
    }

    /// A word counts where it starts a word of the text.
    pub(super) fn in_text(&self, text: &str) -> WordSet {
        let mut found = WordSet::default();
        if text.is_empty() {
            return found;
        }

        let lower = in_lower_case(text);
        for (place, word) in self.words.iter().enumerate() {
            let mut offsets = memchr::memmem::find_iter(lower.as_bytes(), stem_of(word));
            if offsets.any(|offset| starts_word(text, offset)) {
                found.0 |= 1 << place;
            }
        }
        found
    }

    pub(super) fn in_name(&self, name: &str) -> InName {
        let words = self.in_text(name);
        if words.is_empty() {
            return InName::default();
        }

        let all = self.words.iter().enumerate();
        let found = all.filter(|(place, _)| words.0 & (1 << place) != 0);
        let typed_letters: usize = found.map(|(_, word)| word.chars().count()).sum();
        let letters = stem_of(name).chars().filter(|c| c.is_alphanumeric());
        InName {
            words,
            is_whole: typed_letters >= letters.count(),
        }
    }
}

impl WordSet {
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// Drops the end in which a plural differs, so that `backups` finds `backup`, and `retry` finds `retries`.
fn stem_of(word: &str) -> &str {
    let before_y = word.strip_suffix("ies").or(word.strip_suffix('y'));
    if let Some(stem) = before_y.filter(|stem| stem.len() >= SHORTEST_PLURAL) {
        return stem;
    }
    match word.strip_suffix('s') {
        Some(stem) if word.len() >= SHORTEST_PLURAL && !stem.ends_with('s') => stem,
        _ => word,
    }
}

/// Each letter keeps its offset. So the few letters whose lower case has another length stay.
fn in_lower_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let letters = text.chars().map(|letter| {
        let lower = letter.to_lowercase().next();
        let of_same_length = lower.filter(|lower| lower.len_utf8() == letter.len_utf8());
        of_same_length.unwrap_or(letter)
    });
    letters.collect()
}

/// A capital starts a word inside a name, and so may any letter of a script that has no spaces.
fn starts_word(text: &str, offset: usize) -> bool {
    let (before, rest) = text.split_at(offset);
    !before.ends_with(char::is_alphabetic) || !rest.starts_with(char::is_lowercase)
}
