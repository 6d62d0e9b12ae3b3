//! The places on one page that a link can lead to.

use std::collections::BTreeSet;

use foldhash::HashMap;

/// No field path starts with a dot, so an id that does cannot clash with a field's.
pub const ID_PREFIX_OF_NOTES: &str = ".";

pub struct PageAnchors {
    ids: BTreeSet<String>,
    by_letters: HashMap<String, String>,
}

impl PageAnchors {
    pub fn new(ids: Vec<String>) -> Self {
        let mut by_letters = HashMap::default();
        for id in &ids {
            by_letters.entry(letters_of(id)).or_insert(id.clone());
        }
        Self {
            ids: BTreeSet::from_iter(ids),
            by_letters,
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.ids.contains(id)
    }

    /// Finds an id that has the same letters and digits.
    ///
    /// Generators differ in the signs that they keep: "A & B" is `a--b` here, and `a-b` in MkDocs.
    pub fn alike(&self, id: &str) -> Option<&str> {
        let found = self.by_letters.get(&letters_of(id));
        found.map(String::as_str)
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().map(String::as_str)
    }
}

fn letters_of(id: &str) -> String {
    id.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}
