//! Cuts text into the terms that people search for, and lists the entries that have each.

use crdbook_core::util::text;
use foldhash::HashMap;

use super::entries::{Index, IndexedKind};

/// A longer word is a hash or a blob that nobody types.
const LONGEST_TERM: usize = 64;

/// A posting is an entry's number times this, plus its [`Found`].
const WAYS_TO_BE_FOUND: u32 = 5;

/// Where an entry has a term. The best comes first.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    WholeName = 0,
    InName = 1,
    InFacts = 2,
    Above = 3,
    InDescription = 4,
}

/// The entries that have one term.
#[derive(Clone, Default)]
pub struct Postings(pub Vec<u32>);

impl Postings {
    /// Whether the term is a name, or a word in one.
    pub fn are_of_a_name(&self) -> bool {
        let is_in_name = |posting: &u32| posting % WAYS_TO_BE_FOUND <= Found::InName as u32;
        self.0.iter().any(is_in_name)
    }

    /// An entry is posted only once for each term.
    fn add(&mut self, entry: u32, found: Found) {
        let last_entry = self.0.last().map(|last| last / WAYS_TO_BE_FOUND);
        if last_entry != Some(entry) {
            self.0.push(entry * WAYS_TO_BE_FOUND + found as u32);
        }
    }
}

/// Lists each term with its postings, in the order in which JavaScript compares strings.
///
/// Each kind is a term too, such as `#00012` for the thirteenth, which all its entries have.
pub fn postings(index: &Index<'_>, kinds: &[IndexedKind<'_>]) -> Vec<(String, Postings)> {
    let mut table = TermTable::default();
    let terms_of_kinds = Vec::from_iter(kinds.iter().map(|kind| table.terms_of_kind(kind)));
    let mut postings_by_kind = Vec::<Postings>::new();
    for (number, entry) in (0..).zip(&index.entries) {
        table.add_whole_name(number, entry.name);
        table.add(number, entry.name, Found::InName);
        for text in &entry.facts {
            table.add(number, text, Found::InFacts);
        }
        for name in index.names_above(entry) {
            table.add(number, name, Found::Above);
        }
        for occurrence in &entry.occurrences {
            let (kind, _) = index.pages[occurrence.page as usize];
            if postings_by_kind.len() <= kind {
                postings_by_kind.resize(kind + 1, Postings::default());
            }
            postings_by_kind[kind].add(number, Found::Above);
            table
                .terms
                .post(&terms_of_kinds[kind], number, Found::Above);
        }
        table.add(number, entry.description, Found::InDescription);
    }

    let mut postings = table.terms.postings;
    // A kind without fields has terms, but no entry.
    postings.retain(|(_, postings)| !postings.0.is_empty());
    let kinds = postings_by_kind.into_iter().enumerate();
    postings.extend(kinds.map(|(kind, postings)| (format!("#{kind:05}"), postings)));
    postings.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
    postings
}

fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub fn is_separator(letter: char) -> bool {
    !letter.is_alphanumeric()
}

/// Lists the whole word, and then its parts.
pub fn of_word(word: &str) -> Vec<String> {
    let mut terms = vec![word.to_lowercase()];
    terms.extend(parts_of(word));
    terms.retain(|term| term.len() <= LONGEST_TERM);
    terms.dedup();
    terms
}

/// Splits text as `wordsOf` in the scripts splits a query. In Chinese, each character is a part.
fn parts_of(text: &str) -> Vec<String> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (offset, character) in text.match_indices(is_written_without_spaces) {
        parts.extend(text::words(&text[start..offset]));
        parts.extend(text::words(character));
        start = offset + character.len();
    }
    parts.extend(text::words(&text[start..]));
    parts
}

/// Chinese, Japanese and Korean start at this character.
fn is_written_without_spaces(letter: char) -> bool {
    letter >= '\u{2e80}'
}

#[derive(Default)]
struct TermTable<'a> {
    terms: Terms,
    /// Words repeat far more often than not, so each is cut up and looked up only once.
    term_numbers_by_word: HashMap<&'a str, Vec<usize>>,
}

/// A term's number is its position in `postings`.
#[derive(Default)]
struct Terms {
    postings: Vec<(String, Postings)>,
    numbers: HashMap<String, usize>,
}

impl<'a> TermTable<'a> {
    /// Adds the terms of a text. For one entry, the best way to be found must be added first.
    fn add(&mut self, entry: u32, text: &'a str, found: Found) {
        for word in words_in(text) {
            let terms = self
                .term_numbers_by_word
                .entry(word)
                .or_insert_with(|| self.terms.numbers_for(word));
            self.terms.post(terms, entry, found);
        }
    }

    /// Lists the terms of a kind's name, of the first part of its group, and of its project's name.
    fn terms_of_kind(&mut self, indexed: &IndexedKind<'_>) -> Vec<usize> {
        let IndexedKind { kind, project } = indexed;
        let service = kind.group.split('.').next().unwrap_or_default();
        let names = [service, &kind.name, project.unwrap_or_default()];
        let words = names.into_iter().flat_map(words_in);
        words
            .flat_map(|word| self.terms.numbers_for(word))
            .collect()
    }

    /// Adds the name without its separators, so that `log_level` and `logLevel` are one term.
    fn add_whole_name(&mut self, entry: u32, name: &str) {
        let whole = name.replace(is_separator, "").to_lowercase();
        if (1..=LONGEST_TERM).contains(&whole.len()) {
            let term = self.terms.number_of(whole);
            self.terms.post(&[term], entry, Found::WholeName);
        }
    }
}

impl Terms {
    fn post(&mut self, terms: &[usize], entry: u32, found: Found) {
        for &term in terms {
            self.postings[term].1.add(entry, found);
        }
    }

    fn numbers_for(&mut self, word: &str) -> Vec<usize> {
        let terms = of_word(word).into_iter();
        terms.map(|term| self.number_of(term)).collect()
    }

    fn number_of(&mut self, term: String) -> usize {
        if let Some(known) = self.numbers.get(&term) {
            return *known;
        }
        self.numbers.insert(term.clone(), self.postings.len());
        self.postings.push((term, Postings::default()));
        self.postings.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tests of the scripts read the same table.
    #[test]
    fn text_is_split_as_the_scripts_split_it() {
        let table = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/words.json"));
        let cases: Vec<(String, Vec<String>)> = serde_json::from_str(table).unwrap();

        for (text, words) in cases {
            assert_eq!(parts_of(&text), words, "{text}");
        }
    }
}
