//! Writes the search index, which the modules in `themes/scripts/engine/` read.
//!
//! The files are scripts, because a page on `file://` cannot fetch. A search loads only the shards
//! that it needs:
//!
//! - `engine.js` is the code that ranks.
//! - `index.js` lists the kinds, the pages, the named types and the shards. In that of a hub, each
//!   record of a project ends with the project's name.
//! - `guides.js` holds the sections of the guides. A release has none, and uses that at the root.
//! - `releases.js` says which releases have which pages. It too is only at the root.
//! - `terms-N.js` says for each word which entries have it.
//! - `words-N.js` lists the words alone, by which a slip is corrected.
//! - `entries-N.js` holds the entries. An entry is a field's name and description, with every place
//!   where that pair stands. So a field that repeats is one result.

mod entries;
mod releases;
mod shards;
mod terms;
mod vocabulary;

use std::collections::BTreeSet;
use std::sync::Arc;

use crdbook_core::markdown::prose;
use crdbook_core::model::{Catalog, Kind};
use crdbook_core::util::text::one_line;
use serde_json::{Value, json};

use super::role::Member;
use crate::guides::{Guide, Guides, Section};
use crate::view::types::{TypeEntry, TypeIndex};
use crate::view::{page, urls};

pub use releases::script as script_of_releases;
pub use shards::{Script, inert, script_call, to_json};

use entries::{Index, IndexedKind, Occurrence, SearchEntry};
use shards::Shards;

const ENGINE: &str = include_str!("../../../themes/engine.js");

/// With more named types than this, search finds only the fields that have a type, and not its page.
const MOST_LISTED_TYPES: usize = 2000;

/// What one project, or one of its releases, brings to an index.
struct Searched<'a> {
    project: Option<&'a str>,
    kinds: &'a [Arc<Kind>],
    types: &'a [Arc<TypeEntry>],
    guides: Option<&'a Guides>,
}

pub fn scripts_of_edition(
    catalog: &Catalog,
    types: &TypeIndex,
    guides: Option<&Guides>,
) -> Vec<Script> {
    let only = Searched {
        project: None,
        kinds: catalog.kinds(),
        types: types.entries(),
        guides,
    };
    scripts(&[only], &[])
}

/// Makes one index of the root pages of all projects, so that their results share one ranking.
pub fn scripts_of_hub(own_guides: &Guides, members: &[Member]) -> Vec<Script> {
    let loaded = members
        .iter()
        .filter_map(|member| Some((&member.name, member.parts.as_ref()?)));
    let types = Vec::from_iter(
        loaded
            .clone()
            .map(|(_, parts)| TypeIndex::of(&parts.project.content.shown)),
    );

    let mut all = vec![Searched {
        project: None,
        kinds: &[],
        types: &[],
        guides: Some(own_guides),
    }];
    for ((name, parts), types) in loaded.zip(&types) {
        all.push(Searched {
            project: Some(name),
            kinds: parts.project.content.shown.kinds(),
            types: types.entries(),
            guides: Some(&parts.guides),
        });
    }
    scripts(&all, members)
}

/// Gives `[[name, title, release, summary], …]`.
pub fn project_records(members: &[Member]) -> Value {
    let records = members.iter().map(|member| {
        let description = member.description.as_deref().unwrap_or_default();
        json!([
            member.name,
            member.title,
            member.release().unwrap_or_default(),
            one_line(description)
        ])
    });
    records.collect()
}

fn scripts(all: &[Searched<'_>], members: &[Member]) -> Vec<Script> {
    let mut kinds = Vec::new();
    for Searched {
        project,
        kinds: own,
        ..
    } in all
    {
        kinds.extend(own.iter().map(|kind| IndexedKind {
            kind,
            project: *project,
        }));
    }
    let index = Index::of(&kinds);

    let mut entry_shards = Shards::named("entries");
    for (number, entry) in index.entries.iter().enumerate() {
        entry_shards.add(number, &entry_record(entry, &index));
    }

    let all_terms = terms::postings(&index, &kinds);
    let word_shards = vocabulary::shards(&all_terms);
    let mut term_shards = Shards::named("terms");
    for (term, postings) in &all_terms {
        term_shards.add(term, &to_json(&(term, postings.as_numbers())));
    }

    let mut contents = json!({
        "kinds": Vec::from_iter(kinds.iter().map(kind_record)),
        "pages": index.pages,
        "terms": term_shards.contents(),
        "entries": entry_shards.contents(),
        "words": word_shards.contents(),
        "nameLengths": Vec::from_iter(index.entries.iter().map(name_length)),
    });

    let type_count = all.iter().map(|searched| searched.types.len()).sum();
    if (1..=MOST_LISTED_TYPES).contains(&type_count) {
        contents["types"] = all.iter().flat_map(type_records).collect();
    }
    if !members.is_empty() {
        contents["projects"] = project_records(members);
    }

    let mut scripts = entry_shards.into_scripts();
    scripts.extend(term_shards.into_scripts());
    scripts.extend(word_shards.into_scripts());
    scripts.push(Script {
        name: "engine.js".to_owned(),
        text: ENGINE.to_owned(),
    });
    if all.iter().any(|searched| searched.guides.is_some()) {
        let sections = Vec::from_iter(all.iter().flat_map(guide_records));
        scripts.push(Script::new("guides", &to_json(&sections)));
    }
    scripts.push(Script::new("index", &contents.to_string()));
    scripts
}

/// With this, the script knows how much of a name was typed before it loads the entry.
fn name_length(entry: &SearchEntry<'_>) -> usize {
    terms::of_whole_name(entry.name).encode_utf16().count()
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
fn kind_record(&IndexedKind { kind, project }: &IndexedKind<'_>) -> Value {
    let default = kind.default_version();
    let other_names: Vec<&str> = kind.aliases().skip(1).collect();
    let record = json!([
        kind.group,
        kind.name,
        default.name,
        other_names,
        page::summary(default),
        kind.only_in()
    ]);
    ending_with(project, record)
}

/// Gives `[name, package, url, summary]` for each type.
fn type_records(searched: &Searched<'_>) -> impl Iterator<Item = Value> {
    searched.types.iter().map(|entry| {
        let named_type = &entry.named_type;
        let url = urls::encode(&entry.path);
        let summary = prose::summary(&named_type.comment);
        ending_with(
            searched.project,
            json!([named_type.name, named_type.package, url, summary]),
        )
    })
}

fn guide_records(searched: &Searched<'_>) -> Vec<Value> {
    let mut records = Vec::new();
    for guide in searched.guides.into_iter().flat_map(Guides::all) {
        for section in &guide.sections {
            records.push(ending_with(
                searched.project,
                section_record(guide, section),
            ));
        }
    }
    records
}

/// Gives `[title, heading, url, terms]`.
fn section_record(guide: &Guide, section: &Section) -> Value {
    let Section { heading, id, text } = section;
    let mut url = guide.url();
    if !id.is_empty() {
        url += &urls::anchor(id);
    }

    let terms: BTreeSet<String> = text
        .split(terms::is_separator)
        .flat_map(terms::of_word)
        .collect();
    json!([guide.title, heading, url, Vec::from_iter(terms).join(" ")])
}

fn ending_with(project: Option<&str>, mut record: Value) -> Value {
    if let (Some(name), Value::Array(items)) = (project, &mut record) {
        items.push(name.into());
    }
    record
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
