//! Lists the words that the index has, by which a slip is corrected.

use std::collections::BTreeMap;

use super::shards::{Shards, to_json};
use super::terms::{KIND_MARK, Postings};

/// Words of one length, that about as many entries have.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    length: usize,
    /// Each step stands for four times as many entries.
    commonness: u32,
}

/// Packs `[length, commonness, words]` by length, since a slip changes that by one at most.
pub fn shards(terms: &[(String, Postings)]) -> Shards<usize> {
    let mut words_by_class = BTreeMap::<Class, Vec<&str>>::new();
    for (term, postings) in terms {
        if term.starts_with(KIND_MARK) {
            continue;
        }
        let class = Class {
            length: term.encode_utf16().count(),
            commonness: postings.entry_count().ilog(4),
        };
        words_by_class.entry(class).or_default().push(term);
    }

    let mut shards = Shards::named("words");
    for (Class { length, commonness }, words) in words_by_class {
        shards.add(length, &to_json(&(length, commonness, words.join(" "))));
    }
    shards
}
