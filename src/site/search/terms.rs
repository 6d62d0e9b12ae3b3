//! Cuts text into the terms that people search for, and lists the entries that have each.

use crdbook_core::util::text;
use foldhash::HashMap;

use super::entries::{Index, IndexedKind};

/// A longer word is a hash or a blob that nobody types.
const LONGEST_TERM: usize = 64;

/// No word starts with this, so it marks the terms that stand for kinds.
pub const KIND_MARK: char = '#';

/// Where an entry has a term. This is `FOUND` in `terms.js`.
///
/// A posting is the sum of the best of the first four, and of whichever of the last two hold.
#[derive(Clone, Copy)]
enum Found {
    InDescription = 1,
    InFacts = 2,
    InName = 3,
    WholeName = 4,
    InParent = 5,
    /// In the name of its kind, version, group or project.
    InPage = 10,
}

/// No such sum reaches this.
const WAYS_TO_BE_FOUND: u32 = 20;

/// One entry that has a term.
#[derive(Clone, Copy, Default)]
struct Posting {
    entry: u32,
    in_itself: u8,
    in_parent: u8,
    in_page: u8,
}

/// The entries that have one term.
#[derive(Clone, Default)]
pub struct Postings(Vec<Posting>);

impl Postings {
    pub fn entry_count(&self) -> usize {
        self.0.len()
    }

    /// Gives a number for each entry: how far it is from the one before, times [`WAYS_TO_BE_FOUND`],
    /// plus where it has the term.
    pub fn as_numbers(&self) -> Vec<u32> {
        let mut numbers = Vec::with_capacity(self.0.len());
        let mut previous = 0;
        for posting in &self.0 {
            let found = posting.in_itself + posting.in_parent + posting.in_page;
            numbers.push((posting.entry - previous) * WAYS_TO_BE_FOUND + u32::from(found));
            previous = posting.entry;
        }
        numbers
    }

    /// An entry is posted only once for each term.
    fn add(&mut self, entry: u32, found: Found) {
        if self.0.last().is_none_or(|last| last.entry != entry) {
            self.0.push(Posting {
                entry,
                ..Posting::default()
            });
        }

        let posting = self.0.last_mut().expect("the entry has been posted");
        match found {
            Found::InParent => posting.in_parent = found as u8,
            Found::InPage => posting.in_page = found as u8,
            _ => posting.in_itself = posting.in_itself.max(found as u8),
        }
    }
}

/// Lists each term with its postings, in the order in which JavaScript compares strings.
///
/// Each kind is a term too, such as `#00012` for the thirteenth, which all its entries have.
pub fn postings<'a>(index: &Index<'a>, kinds: &[IndexedKind<'a>]) -> Vec<(String, Postings)> {
    let mut table = TermTable::default();
    let terms_of_pages = Vec::from_iter(
        (index.pages.iter()).map(|(kind, version)| table.terms_of_page(&kinds[*kind], version)),
    );
    let mut postings_by_kind = Vec::<Postings>::new();
    for (number, entry) in (0..).zip(&index.entries) {
        table.add_whole_name(number, entry.name);
        table.add(number, entry.name, Found::InName);
        for text in &entry.facts {
            table.add(number, text, Found::InFacts);
        }
        for name in index.names_above(entry) {
            table.add(number, name, Found::InParent);
        }
        for on_one_page in entry.occurrences.chunk_by(|a, b| a.page == b.page) {
            let page = on_one_page[0].page as usize;
            let (kind, _) = index.pages[page];
            if postings_by_kind.len() <= kind {
                postings_by_kind.resize(kind + 1, Postings::default());
            }
            postings_by_kind[kind].add(number, Found::InPage);
            let terms = &terms_of_pages[page];
            table.terms.post(terms, number, Found::InPage);
        }
        table.add(number, entry.description, Found::InDescription);
    }

    let mut postings = table.terms.postings;
    // A kind without fields has terms, but no entry.
    postings.retain(|(_, postings)| !postings.0.is_empty());
    let kinds = postings_by_kind.into_iter().enumerate();
    postings.extend(kinds.map(|(kind, postings)| (format!("{KIND_MARK}{kind:05}"), postings)));
    postings.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
    postings
}

/// Gives a name in lower case and without its separators, so that `log_level` and `logLevel` are alike.
pub fn of_whole_name(name: &str) -> String {
    name.replace(is_separator, "").to_lowercase()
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
    fn add(&mut self, entry: u32, text: &'a str, found: Found) {
        for word in words_in(text) {
            let terms = self
                .term_numbers_by_word
                .entry(word)
                .or_insert_with(|| self.terms.numbers_for(word));
            self.terms.post(terms, entry, found);
        }
    }

    /// Lists the terms of the names that lead to all fields of a page.
    fn terms_of_page(&mut self, indexed: &IndexedKind<'a>, version: &'a str) -> Vec<usize> {
        let IndexedKind { kind, project } = indexed;
        let names = [
            project.unwrap_or_default(),
            &kind.group,
            version,
            &kind.name,
        ];

        let mut numbers = Vec::new();
        for word in names.into_iter().flat_map(words_in) {
            let known = self.term_numbers_by_word.entry(word);
            numbers.extend(&*known.or_insert_with(|| self.terms.numbers_for(word)));
        }
        numbers
    }

    fn add_whole_name(&mut self, entry: u32, name: &str) {
        let whole = of_whole_name(name);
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
