//! Finds kinds and fields by the words in their paths, descriptions and enum values.
//!
//! It has no index, since a walk over the largest catalog takes less time than building one would.

mod query;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crdbook_core::model::{FieldPath, Keyword, Kind, Schema, Shared, Version};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::text::words;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde_json::Value;

pub use query::{Query, WordSet};

use query::InName;

/// A version of a kind to look in.
#[derive(Clone, Copy)]
pub struct Haystack<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
    /// The name of its project, if that is one of many.
    pub project: Option<&'a str>,
}

/// A kind or a field that has words of the query.
pub struct Hit<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
    /// The kind itself has the root's path.
    pub path: FieldPath,
    pub schema: &'a Shared,
    pub words: WordSet,
    /// How many other fields of the kind have its name and description.
    pub repeats: usize,
    rank: Rank,
}

/// The best hit has the lowest. The members count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// A word in a name counts twice as much as one in a description, and a whole name counts too.
    points: Reverse<usize>,
    /// No manifest sets the status.
    is_in_status: bool,
    /// A field that has a word in its own name comes before one that only stands below such a field.
    is_unnamed: bool,
    depth: usize,
}

/// The search in one kind.
struct Search<'q, 'a> {
    query: &'q Query,
    haystack: Haystack<'a>,
    known: &'q mut Known<'a>,
    /// The names that lead to the present field.
    names: Vec<&'a str>,
    /// Those with the most words so far, by their name and description.
    hits: HashMap<(&'a str, &'a str), Hit<'a>>,
    most_words: usize,
}

/// What the query finds in the names and schemas so far. Most of them come again and again.
#[derive(Default)]
struct Known<'a> {
    in_names: HashMap<&'a str, InName>,
    in_descriptions: HashMap<Fingerprint, WordSet>,
}

/// Lists what has all the words or, if nothing does, what has the most. The best comes first.
///
/// A query without words finds every kind.
pub fn find<'a>(query: &Query, haystacks: &[Haystack<'a>]) -> Vec<Hit<'a>> {
    let of_kinds = haystacks
        .par_iter()
        .map_init(Known::default, |known, haystack| {
            hits_in(*haystack, query, known)
        });
    let mut hits: Vec<Hit<'a>> = of_kinds.flatten_iter().collect();

    let most_words = hits.iter().map(|hit| hit.words.len()).max();
    hits.retain(|hit| Some(hit.words.len()) == most_words);
    hits.sort_by_key(|hit| hit.rank);
    hits
}

/// Lists the words in the names of all kinds and fields, in lower case.
pub fn words_in_names(haystacks: &[Haystack<'_>]) -> BTreeSet<String> {
    let of_threads = haystacks
        .par_iter()
        .fold(HashSet::default, |mut names, haystack| {
            names.insert(haystack.kind.name.as_str());
            add_names(&haystack.version.schema, &mut names);
            names
        });
    let names: HashSet<&str> = of_threads.flatten_iter().collect();

    let all: HashSet<String> = names.into_par_iter().flat_map_iter(words).collect();
    all.into_iter().collect()
}

fn add_names<'a>(schema: &'a Schema, names: &mut HashSet<&'a str>) {
    for (name, field) in schema.fields() {
        names.insert(name);
        add_names(field, names);
    }
}

fn hits_in<'a>(haystack: Haystack<'a>, query: &Query, known: &mut Known<'a>) -> Vec<Hit<'a>> {
    let Haystack { kind, version, .. } = haystack;
    let in_project = query.in_text(haystack.project.unwrap_or_default());
    let above = in_project.union(query.in_text(&kind.group));
    let mut own = InName::default();
    for alias in kind.aliases() {
        let found = query.in_name(alias);
        own.words = own.words.union(found.words);
        own.is_whole |= found.is_whole;
    }

    let mut search = Search {
        query,
        haystack,
        known,
        names: Vec::new(),
        hits: HashMap::default(),
        most_words: usize::from(!query.words().is_empty()),
    };
    search.offer(&version.schema, own, above);
    search.visit_fields(&version.schema, above.union(own.words));

    let mut hits = Vec::from_iter(search.hits.into_values());
    hits.sort_by(|a, b| a.path.cmp(&b.path));
    hits
}

/// Looks at the items of a list too.
fn in_enum_values(schema: &Shared, query: &Query) -> WordSet {
    let enums = schema
        .levels()
        .filter_map(|level| level.get(&Keyword::Enum)?.as_array());

    let mut found = WordSet::default();
    for value in enums.flatten().filter_map(Value::as_str) {
        found = found.union(query.in_name(value).words);
    }
    found
}

impl<'a> Search<'_, 'a> {
    /// `above` are the words in the names that lead to these fields.
    fn visit_fields(&mut self, parent: &'a Schema, above: WordSet) {
        for (name, field) in parent.fields() {
            // Every kind has these, with the same words.
            if self.names.is_empty() && matches!(name.as_str(), "apiVersion" | "kind") {
                continue;
            }
            let known = self.known.in_names.entry(name);
            let own = *known.or_insert_with(|| self.query.in_name(name));

            self.names.push(name);
            self.offer(field, own, above);
            self.visit_fields(field, above.union(own.words));
            self.names.pop();
        }
    }

    /// Keeps the present field or kind, unless another has more of the words.
    fn offer(&mut self, schema: &'a Shared, own: InName, above: WordSet) {
        let in_names = above.union(own.words);
        let words = in_names.union(self.in_description(schema));
        // Otherwise, all that stands below a hit would be one too.
        let adds_nothing = words == above && own.words.is_empty() && !self.names.is_empty();
        if adds_nothing || words.len() < self.most_words {
            return;
        }
        if words.len() > self.most_words {
            self.most_words = words.len();
            self.hits.clear();
        }

        let rank = Rank {
            points: Reverse(words.len() + in_names.len() + 2 * usize::from(own.is_whole)),
            is_in_status: self.names.first() == Some(&"status"),
            is_unnamed: own.words.is_empty(),
            depth: self.names.len(),
        };
        self.keep(schema, words, rank);
    }

    /// The values of its enum count as a part of a description.
    fn in_description(&mut self, schema: &Shared) -> WordSet {
        let known = self.known.in_descriptions.entry(schema.id());
        *known.or_insert_with(|| {
            let in_words = self.query.in_text(schema.own_words());
            in_words.union(in_enum_values(schema, self.query))
        })
    }

    /// Of fields that read the same, the best stands for all.
    fn keep(&mut self, schema: &'a Shared, words: WordSet, rank: Rank) {
        let key = (self.names.last().copied().unwrap_or(""), schema.own_words());
        let mut repeats = 0;
        if let Some(earlier) = self.hits.get_mut(&key) {
            earlier.repeats += 1;
            if earlier.rank <= rank {
                return;
            }
            repeats = earlier.repeats;
        }

        let hit = Hit {
            kind: self.haystack.kind,
            version: self.haystack.version,
            path: FieldPath::from_names(&self.names),
            schema,
            words,
            repeats,
            rank,
        };
        self.hits.insert(key, hit);
    }
}
