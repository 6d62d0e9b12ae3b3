//! Gathers the fields of a catalog into the entries of the search index.

use crdbook_core::model::{FieldPath, Keyword, Kind, STANDARD_FIELDS, Schema, Shared};
use crdbook_core::util::fingerprint::Fingerprint;
use foldhash::{HashMap, HashSet};

/// The script refers to kinds, pages and entries by their numbers, which are their positions.
#[derive(Default)]
pub struct Index<'a> {
    /// The entries are sorted by name, so that one search finds its results in few shards.
    pub entries: Vec<SearchEntry<'a>>,
    /// Each page is the number of a kind, and the name of a version.
    pub pages: Vec<(usize, &'a str)>,
    paths: Vec<IndexedPath<'a>>,
}

#[derive(Clone, Copy)]
pub struct IndexedKind<'a> {
    pub kind: &'a Kind,
    /// Only the index of a hub names projects.
    pub project: Option<&'a str>,
}

/// A path that at least one page has.
struct IndexedPath<'a> {
    text: FieldPath,
    depth: usize,
    last_name: &'a str,
    parent: Option<PathNumber>,
}

type PathNumber = u32;

/// All the fields that have the same name and description.
pub struct SearchEntry<'a> {
    pub name: &'a str,
    pub description: &'a str,
    /// Its allowed and known values, the names of its named types, and the messages of its rules.
    pub facts: Vec<&'a str>,
    pub occurrences: Vec<Occurrence<'a>>,
    /// How near to a root it comes.
    depth: usize,
}

#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    path: PathNumber,
    pub page: u32,
    /// The channels that have the field there, if the main set lacks it.
    pub only_in: &'a [String],
}

/// Walks one version after another.
#[derive(Default)]
struct IndexBuilder<'a> {
    index: Index<'a>,
    entry_by_words: HashMap<(&'a str, &'a str), usize>,
    /// This spares hashing a description each time that its field repeats.
    entry_by_schema: HashMap<(&'a str, Fingerprint), usize>,
    path_numbers: HashMap<(Option<PathNumber>, &'a str), PathNumber>,
    /// The paths that the current kind has in a more prominent version.
    paths_of_kind: HashSet<PathNumber>,
    page: u32,
}

impl<'a> Index<'a> {
    pub fn of(kinds: &[IndexedKind<'a>]) -> Self {
        let mut builder = IndexBuilder::default();
        for (number, indexed) in kinds.iter().enumerate() {
            builder.add_kind(number, indexed.kind);
        }

        let mut index = builder.index;
        // An older version's `spec` may have been noted for its rules alone.
        index.entries.retain(|entry| !entry.occurrences.is_empty());
        index.entries.sort_by_cached_key(|entry| {
            (
                entry.name.to_lowercase(),
                entry.depth,
                entry.name,
                entry.description,
            )
        });
        index
    }

    pub fn path_of(&self, occurrence: Occurrence<'_>) -> &str {
        self.path(occurrence.path).text.as_str()
    }

    /// Lists the names of the fields above any place of the entry. One may be there twice.
    pub fn names_above(&self, entry: &SearchEntry<'_>) -> Vec<&'a str> {
        let mut names = Vec::new();
        let mut passed = HashSet::default();
        for occurrence in &entry.occurrences {
            let mut path = self.path(occurrence.path);
            while let Some(parent) = path.parent
                && passed.insert(parent)
            {
                path = self.path(parent);
                names.push(path.last_name);
            }
        }
        names
    }

    fn path(&self, number: PathNumber) -> &IndexedPath<'a> {
        &self.paths[number as usize]
    }
}

impl<'a> IndexBuilder<'a> {
    /// A path that several versions have counts only for the default one, or else the highest.
    fn add_kind(&mut self, number: usize, kind: &'a Kind) {
        self.paths_of_kind.clear();

        let default = kind.default_version();
        let others = kind
            .versions
            .iter()
            .filter(|version| version.name != default.name);
        for version in std::iter::once(default).chain(others) {
            self.page = self.index.pages.len() as u32;
            self.index.pages.push((number, &version.name));
            self.add_fields(&version.schema, None, &version.only_in);

            // The object itself is no entry, so its rules lead to its `spec`.
            if let Some(spec) = version.schema.property("spec") {
                let number = self.number_of_entry("spec", spec, 1);
                let facts = &mut self.index.entries[number].facts;
                facts.extend(rule_messages(&version.schema));
            }
        }
    }

    /// `only_in` names the channels that have the parent, if the main set lacks it.
    fn add_fields(
        &mut self,
        parent: &'a Schema,
        parent_path: Option<PathNumber>,
        only_in: &'a [String],
    ) {
        for (name, field) in parent.fields() {
            let is_standard = parent_path.is_none() && STANDARD_FIELDS.contains(&name.as_str());
            if is_standard && field.field_count() == 0 {
                continue;
            }

            let only_in = match field.only_in() {
                [] => only_in,
                own => own,
            };
            let path = self.number_of_path(parent_path, name);
            self.add_occurrence(name, field, path, only_in);
            self.add_fields(field, Some(path), only_in);
        }
    }

    fn add_occurrence(
        &mut self,
        name: &'a str,
        field: &'a Shared,
        path: PathNumber,
        only_in: &'a [String],
    ) {
        if !self.paths_of_kind.insert(path) {
            return;
        }

        let depth = self.index.path(path).depth;
        let number = self.number_of_entry(name, field, depth);
        let entry = &mut self.index.entries[number];
        entry.occurrences.push(Occurrence {
            path,
            page: self.page,
            only_in,
        });
        entry.depth = entry.depth.min(depth);
    }

    fn number_of_path(&mut self, parent: Option<PathNumber>, name: &'a str) -> PathNumber {
        if let Some(known) = self.path_numbers.get(&(parent, name)) {
            return *known;
        }

        let above = parent.map(|number| self.index.path(number));
        let path = IndexedPath {
            text: above.map_or_else(
                || FieldPath::from_names([name]),
                |above| above.text.child(name),
            ),
            depth: above.map_or(1, |above| above.depth + 1),
            last_name: name,
            parent,
        };
        let number = self.index.paths.len() as PathNumber;
        self.index.paths.push(path);
        self.path_numbers.insert((parent, name), number);
        number
    }

    fn number_of_entry(&mut self, name: &'a str, field: &'a Shared, depth: usize) -> usize {
        if let Some(known) = self.entry_by_schema.get(&(name, field.id())) {
            return *known;
        }

        let description = field.own_words();
        let entries = &mut self.index.entries;
        let number = *self
            .entry_by_words
            .entry((name, description))
            .or_insert(entries.len());
        if number == entries.len() {
            entries.push(SearchEntry {
                name,
                description,
                facts: Vec::new(),
                occurrences: Vec::new(),
                depth,
            });
        }

        let allowed = field.holder().list(&Keyword::Enum);
        let facts = &mut entries[number].facts;
        facts.extend(allowed.iter().filter_map(|value| value.as_str()));
        facts.extend(words_of_types(field));
        facts.extend(field.levels().flat_map(|level| rule_messages(level)));
        self.entry_by_schema.insert((name, field.id()), number);
        number
    }
}

fn rule_messages(schema: &Schema) -> impl Iterator<Item = &str> {
    schema.rules.iter().filter_map(|rule| rule.message())
}

fn words_of_types(field: &Shared) -> Vec<&str> {
    let mut words = Vec::new();
    for level in field.levels() {
        let types = level.own_and_embedded_types();
        words.extend(types.map(|named_type| named_type.name.as_str()));

        let values = level.go.iter().flat_map(|facts| &facts.values);
        words.extend(values.filter_map(|known| known.value.as_str()));
    }
    words
}
