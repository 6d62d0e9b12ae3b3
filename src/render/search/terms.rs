//! Cuts text into the terms that people search for, and lists the entries that have each.

use foldhash::HashMap;

use super::entries::Entry;
use crate::text;

/// A longer word is a hash or a blob that nobody types.
const LONGEST_TERM: usize = 64;

/// A posting is an entry's number times this, plus its [`Found`].
const WAYS_TO_BE_FOUND: u32 = 4;

/// Where an entry has a term. The best comes first.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    WholeName = 0,
    InName = 1,
    InPathOrKind = 2,
    InDescription = 3,
}

/// Lists each term with its postings, in the order in which JavaScript compares strings.
pub fn postings(entries: &[Entry<'_>]) -> Vec<(String, Vec<u32>)> {
    let mut table = Table::default();
    for (number, entry) in (0..).zip(entries) {
        let is_one_word = !entry.name.contains(is_separator);
        table.add(
            number,
            entry.name,
            if is_one_word {
                Found::WholeName
            } else {
                Found::InName
            },
        );
        for text in entry.names_above.iter().chain(&entry.values) {
            table.add(number, text, Found::InPathOrKind);
        }
        table.add(number, entry.description, Found::InDescription);
    }

    let mut postings = table.terms.postings;
    postings.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
    postings
}

pub fn is_separator(letter: char) -> bool {
    !letter.is_alphanumeric()
}

/// Lists the whole word, and then its parts. In scripts without spaces, each character is a part.
pub fn of_word(word: &str) -> Vec<String> {
    let mut terms = vec![word.to_lowercase()];
    terms.extend(word.split(is_written_without_spaces).flat_map(text::words));
    terms.extend(word.matches(is_written_without_spaces).map(str::to_owned));
    terms.retain(|term| term.len() <= LONGEST_TERM);
    terms.dedup();
    terms
}

/// Chinese, Japanese and Korean start at this character.
fn is_written_without_spaces(letter: char) -> bool {
    letter >= '\u{2e80}'
}

#[derive(Default)]
struct Table<'a> {
    terms: Terms,
    /// Words repeat far more often than not, so each is cut up and looked up only once.
    term_numbers_by_word: HashMap<&'a str, Vec<usize>>,
}

/// A term's number is its position in `postings`.
#[derive(Default)]
struct Terms {
    postings: Vec<(String, Vec<u32>)>,
    numbers: HashMap<String, usize>,
}

impl<'a> Table<'a> {
    /// Adds the terms of a text. For one entry, the best way to be found must be added first.
    fn add(&mut self, entry: u32, text: &'a str, found: Found) {
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            let terms = self
                .term_numbers_by_word
                .entry(word)
                .or_insert_with(|| self.terms.numbers_for(word));

            let mut found = found;
            for &term in terms.iter() {
                self.terms.post(term, entry, found);
                // The terms after the first are only parts of the word.
                if found == Found::WholeName {
                    found = Found::InName;
                }
            }
        }
    }
}

impl Terms {
    fn numbers_for(&mut self, word: &str) -> Vec<usize> {
        let mut numbers = Vec::new();
        for term in of_word(word) {
            let number = *self
                .numbers
                .entry(term.clone())
                .or_insert(self.postings.len());
            if number == self.postings.len() {
                self.postings.push((term, Vec::new()));
            }
            numbers.push(number);
        }
        numbers
    }

    /// An entry is posted only once for each term.
    fn post(&mut self, term: usize, entry: u32, found: Found) {
        let (_, postings) = &mut self.postings[term];
        if postings
            .last()
            .is_none_or(|last| last / WAYS_TO_BE_FOUND != entry)
        {
            postings.push(entry * WAYS_TO_BE_FOUND + found as u32);
        }
    }
}
