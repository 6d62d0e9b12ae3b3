//! Writes the search index, which the modules in `themes/scripts/engine/` read.
//!
//! The files are scripts, because a page on `file://` cannot fetch. A search loads only the shards
//! that it needs:
//!
//! - `engine.js` is the code that ranks.
//! - `index.js` lists the kinds, the pages, the guides, the named types and the shards.
//! - `terms-N.js` says for each word which entries have it.
//! - `words.js` lists the words of all names, by which a slip is corrected.
//! - `entries-N.js` holds the entries. An entry is a field's name and description, with every place
//!   where that pair stands. So a field that repeats is one result.

mod entries;
mod shards;
mod terms;

use std::collections::BTreeSet;

use crdbook_core::markdown::prose;
use crdbook_core::model::{Catalog, Kind};
use serde::Serialize;
use serde_json::{Value, json};

use crate::guides::{Guide, Section};
use crate::view::types::{TypeEntry, TypeIndex};
use crate::view::{page, urls};

pub use shards::Script;

use entries::{Index, Occurrence, SearchEntry};
use shards::{Shards, to_json};

const ENGINE: &str = include_str!("../../../themes/engine.js");

/// With more named types than this, search finds only the fields that have a type, and not its page.
const MOST_LISTED_TYPES: usize = 2000;

pub fn scripts(catalog: &Catalog, types: &TypeIndex, guides: &[&Guide]) -> Vec<Script> {
    let index = Index::of(catalog);

    let mut entry_shards = Shards::named("entries");
    for (number, entry) in index.entries.iter().enumerate() {
        entry_shards.add(number, &entry_record(entry, &index));
    }

    let mut term_shards = Shards::named("terms");
    let mut words_of_names = Vec::new();
    for (term, postings) in terms::postings(&index, catalog.kinds()) {
        if postings.are_of_a_name() {
            words_of_names.push(term.clone());
        }
        let record = to_json(&(&term, as_differences(postings.0.into_iter())));
        term_shards.add(term, &record);
    }

    let mut contents = json!({
        "kinds": Vec::from_iter(catalog.kinds().iter().map(|kind| kind_record(kind))),
        "pages": index.pages,
        "guides": Vec::from_iter(guides.iter().flat_map(|guide| section_records(guide))),
        "terms": term_shards.contents(),
        "entries": entry_shards.contents(),
        "entryCount": index.entries.len(),
    });

    if (1..=MOST_LISTED_TYPES).contains(&types.entries().len()) {
        contents["types"] = types
            .entries()
            .iter()
            .map(|entry| type_record(entry))
            .collect();
    }

    let mut scripts = entry_shards.into_scripts();
    scripts.extend(term_shards.into_scripts());
    scripts.push(Script {
        name: "engine.js".to_owned(),
        text: ENGINE.to_owned(),
    });
    scripts.push(Script::new("words", &to_json(&words_of_names.join(" "))));
    scripts.push(Script::new("index", &contents.to_string()));
    scripts
}

/// Writes `[name, summary, [[path, pages, channels], …]]`.
fn entry_record<'a>(entry: &SearchEntry<'a>, index: &Index<'_>) -> String {
    let place_of = |occurrence: &Occurrence<'a>| (index.path_of(*occurrence), occurrence.only_in);
    let mut occurrences = entry.occurrences.clone();
    occurrences.sort_by_key(place_of);

    let mut places = Vec::new();
    for at_one_place in occurrences.chunk_by(|a, b| place_of(a) == place_of(b)) {
        let (path, only_in) = place_of(&at_one_place[0]);
        let pages = at_one_place.iter().map(|occurrence| occurrence.page);
        places.push((path, as_differences(pages), only_in));
    }
    to_json(&(entry.name, prose::summary(entry.description), places))
}

/// Gives `[group, name, default version, other names, summary, channels]`.
fn kind_record(kind: &Kind) -> impl Serialize {
    let default = kind.default_version();
    let other_names: Vec<&str> = kind.aliases().skip(1).collect();
    (
        &kind.group,
        &kind.name,
        &default.name,
        other_names,
        page::summary(default),
        kind.only_in(),
    )
}

/// Gives `[name, package, url, summary]`.
fn type_record(entry: &TypeEntry) -> Value {
    let named_type = &entry.named_type;
    let url = urls::encode(&entry.path);
    json!([
        named_type.name,
        named_type.package,
        url,
        prose::summary(&named_type.comment)
    ])
}

fn section_records(guide: &Guide) -> impl Iterator<Item = impl Serialize> {
    let sections = guide.sections.iter();
    sections.map(|section| section_record(guide, section))
}

/// Gives `[title, heading, url, terms]`.
fn section_record(guide: &Guide, section: &Section) -> impl Serialize {
    let Section { heading, id, text } = section;
    let mut url = guide.url();
    if !id.is_empty() {
        url += &urls::anchor(id);
    }

    let terms: BTreeSet<String> = text
        .split(terms::is_separator)
        .flat_map(terms::of_word)
        .collect();
    (&guide.title, heading, url, Vec::from_iter(terms).join(" "))
}

/// Writes rising numbers as their differences, which are short and compress well.
fn as_differences(numbers: impl ExactSizeIterator<Item = u32>) -> Vec<u32> {
    let mut differences = Vec::with_capacity(numbers.len());
    let mut previous = 0;
    for number in numbers {
        differences.push(number - previous);
        previous = number;
    }
    differences
}
