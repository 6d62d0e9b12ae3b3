//! The search index, as scripts, since a page on `file://` cannot fetch. `search.js` is its reader.
//!
//! An *entry* is a field name with a description, and every place where that pair stands. So a field that repeats
//! is one result. `index.js` lists the kinds, the guides and the shards. `terms-N.js` maps words to entries, and
//! `entries-N.js` holds the entries. A search loads only the shards that it needs.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use serde_json::json;

use super::html::guide::Section;
use crate::memo::Fingerprint;
use crate::model::{Catalog, FieldPath, Keyword, STANDARD_FIELDS, Schema, Shared};
use crate::view::{kinds, urls};
use crate::{prose, text};

const SHARD_BYTES: usize = 48_000;
/// A longer word is a hash or a blob that nobody types.
const LONGEST_TERM: usize = 64;

/// Where an entry has a term. A posting is four times the entry's number, plus this.
#[derive(Clone, Copy)]
enum Found {
    WholeName = 0,
    InName = 1,
    InPathOrKind = 2,
    InDescription = 3,
}

#[derive(Default)]
struct Entry<'a> {
    name: &'a str,
    description: &'a str,
    /// The strings that it allows.
    values: Vec<&'a str>,
    /// Path and page numbers.
    places: Vec<(u32, u32)>,
    /// The names of the fields and kinds above it.
    context: HashSet<&'a str>,
    depth: usize,
}

#[derive(Default)]
struct Collector<'a> {
    entries: Vec<Entry<'a>>,
    by_words: HashMap<(&'a str, &'a str), usize>,
    /// Spares hashing a description each time that its field repeats.
    by_schema: HashMap<(&'a str, Fingerprint), usize>,
    path_numbers: HashMap<String, u32>,
    /// The paths that the current kind has in a more prominent version.
    taken: HashSet<u32>,
}

impl<'a> Collector<'a> {
    fn add(
        &mut self,
        parent: &'a Schema,
        path: &mut FieldPath,
        above: &mut Vec<&'a str>,
        page: u32,
    ) {
        for (name, field) in parent.fields() {
            if path.is_root()
                && STANDARD_FIELDS.contains(&name.as_str())
                && field.field_count() == 0
            {
                continue;
            }
            path.within(name, |path| {
                let next = self.path_numbers.len() as u32;
                let number = self
                    .path_numbers
                    .get(path.as_str())
                    .copied()
                    .unwrap_or_else(|| *self.path_numbers.entry(path.to_string()).or_insert(next));
                if self.taken.insert(number) {
                    let entry = self.entry(name, field);
                    entry.places.push((number, page));
                    entry.context.extend(above.iter());
                    entry.depth = entry.depth.min(above.len());
                }
                above.push(name);
                self.add(field, path, above, page);
                above.pop();
            });
        }
    }

    fn entry(&mut self, name: &'a str, field: &'a Shared) -> &mut Entry<'a> {
        let number = *self.by_schema.entry((name, field.id())).or_insert_with(|| {
            let description = field.own_words();
            let number = *self.by_words.entry((name, description)).or_insert_with(|| {
                self.entries.push(Entry {
                    name,
                    description,
                    depth: usize::MAX,
                    ..Entry::default()
                });
                self.entries.len() - 1
            });
            self.entries[number].values.extend(
                field
                    .holder()
                    .list(&Keyword::Enum)
                    .iter()
                    .filter_map(|value| value.as_str()),
            );
            number
        });
        &mut self.entries[number]
    }
}

/// A section of one of the maintainer's pages.
pub struct Passage<'a> {
    pub title: &'a str,
    pub path: &'a str,
    pub section: &'a Section,
}

impl Passage<'_> {
    fn record(&self) -> impl Serialize {
        let Section { heading, id, text } = self.section;
        let url = format!(
            "{}{}{}",
            urls::encode(self.path),
            if id.is_empty() { "" } else { "#" },
            urls::encode(id)
        );
        let words: BTreeSet<String> = text
            .split(|c: char| !c.is_alphanumeric())
            .flat_map(terms)
            .collect();
        (
            self.title,
            heading,
            url,
            words.into_iter().collect::<Vec<_>>().join(" "),
        )
    }
}

/// File names, below the search folder, with their content.
pub fn files(catalog: &Catalog, passages: &[Passage<'_>]) -> Vec<(String, String)> {
    let (mut collector, mut kinds, mut pages) = (Collector::default(), Vec::new(), Vec::new());
    for kind in catalog.kinds() {
        collector.taken.clear();
        let default = kind.default_version();
        for version in std::iter::once(default).chain(
            kind.versions
                .iter()
                .filter(|version| version.name != default.name),
        ) {
            collector.add(
                &version.schema,
                &mut FieldPath::default(),
                &mut vec![&kind.name],
                pages.len() as u32,
            );
            pages.push((kinds.len(), &version.name));
        }
        kinds.push((
            &kind.group,
            &kind.name,
            &default.name,
            kind.aliases().skip(1).collect::<Vec<_>>(),
            kinds::summary(kind),
        ));
    }
    let mut paths = vec![""; collector.path_numbers.len()];
    collector
        .path_numbers
        .iter()
        .for_each(|(path, number)| paths[*number as usize] = path);
    let mut entries = collector.entries;
    entries.sort_by_cached_key(|entry| {
        (
            entry.name.to_lowercase(),
            entry.depth,
            entry.name,
            entry.description,
        )
    });

    let written_entry = |(number, entry): (usize, &Entry<'_>)| {
        let mut places = BTreeMap::<&str, Vec<u32>>::new();
        entry
            .places
            .iter()
            .for_each(|&(path, page)| places.entry(paths[path as usize]).or_default().push(page));
        let places: Vec<_> = places
            .into_iter()
            .map(|(path, pages)| (path, gaps(&pages)))
            .collect();
        (
            number,
            to_json(&(entry.name, prose::summary(entry.description), places)),
        )
    };
    let mut files = Vec::new();
    let entry_shards = shard(
        "entries",
        entries.iter().enumerate().map(written_entry),
        &mut files,
    );
    let postings = postings(&entries);
    let term_shards = shard(
        "terms",
        postings
            .iter()
            .map(|(term, postings)| (term, to_json(&(term, gaps(postings))))),
        &mut files,
    );
    let guides: Vec<_> = passages.iter().map(Passage::record).collect();
    let index = json!({"kinds": kinds, "pages": pages, "guides": guides, "terms": term_shards, "entries": entry_shards});
    files.push(script("index", &index.to_string()));
    files
}

fn postings(entries: &[Entry<'_>]) -> Vec<(String, Vec<u32>)> {
    let (mut numbers, mut lists) = (HashMap::<String, usize>::default(), Vec::<Vec<u32>>::new());
    let mut terms_of_word = HashMap::<&str, Vec<usize>>::default();
    for (index, entry) in (0_u32..).zip(entries) {
        let texts = [(entry.name, Found::InName)].into_iter().chain(
            entry
                .context
                .iter()
                .map(|name| (*name, Found::InPathOrKind)),
        );
        let texts = texts
            .chain(
                entry
                    .values
                    .iter()
                    .map(|value| (*value, Found::InPathOrKind)),
            )
            .chain([(entry.description, Found::InDescription)]);
        let words = texts.flat_map(|(text, found)| {
            text.split(|c: char| !c.is_alphanumeric())
                .map(move |word| (word, found))
        });
        for (word, found) in words.filter(|(word, _)| !word.is_empty()) {
            let mut number_of = |term| {
                *numbers.entry(term).or_insert_with(|| {
                    lists.push(Vec::new());
                    lists.len() - 1
                })
            };
            let terms = terms_of_word
                .entry(word)
                .or_insert_with(|| terms(word).into_iter().map(&mut number_of).collect());
            for (position, &term) in terms.iter().enumerate() {
                let found = if position == 0 && matches!(found, Found::InName) && word == entry.name
                {
                    Found::WholeName
                } else {
                    found
                };
                // The best place comes first, and only that counts.
                if lists[term].last().is_none_or(|last| last / 4 != index) {
                    lists[term].push(index * 4 + found as u32);
                }
            }
        }
    }
    let mut postings: Vec<_> = numbers
        .into_iter()
        .map(|(term, number)| (term, std::mem::take(&mut lists[number])))
        .collect();
    // In the order in which JavaScript compares strings.
    postings.sort_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16()));
    postings
}

/// The whole word first, then its parts. In scripts that have no spaces, each character is a part.
fn terms(word: &str) -> Vec<String> {
    let is_unspaced = |c: char| c >= '\u{2e80}';
    let mut terms = vec![word.to_lowercase()];
    terms.extend(word.split(is_unspaced).flat_map(text::words));
    terms.extend(word.matches(is_unspaced).map(str::to_owned));
    terms.retain(|term| term.len() <= LONGEST_TERM);
    terms.dedup();
    terms
}

/// Rising numbers as their differences, which are short and compress well.
fn gaps(numbers: &[u32]) -> Vec<u32> {
    numbers
        .iter()
        .zip([&0].into_iter().chain(numbers))
        .map(|(number, before)| number - before)
        .collect()
}

/// Packs records into files, and returns each file's first key and its size.
fn shard<K>(
    name: &str,
    records: impl Iterator<Item = (K, String)>,
    files: &mut Vec<(String, String)>,
) -> Vec<(K, usize)> {
    let mut shards: Vec<(K, String)> = Vec::new();
    for (key, record) in records {
        match shards
            .last_mut()
            .filter(|(_, text)| text.len() + record.len() < SHARD_BYTES)
        {
            Some((_, text)) => text.extend([",\n", &record]),
            None => shards.push((key, record)),
        }
    }
    files.extend(
        shards
            .iter()
            .enumerate()
            .map(|(number, (_, text))| script(&format!("{name}-{number}"), &format!("[{text}]"))),
    );
    shards
        .into_iter()
        .map(|(key, text)| (key, text.len()))
        .collect()
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("records have only string keys")
}

/// `<` is escaped, so that the text stays inert even where someone pastes it into a page.
fn script(name: &str, json: &str) -> (String, String) {
    (
        format!("{name}.js"),
        format!(
            "crdbookShard(\"{name}\", {});\n",
            json.replace('<', "\\u003c")
        ),
    )
}
