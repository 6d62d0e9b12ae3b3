//! Lists the named types of a catalog, and where each is used.

use std::collections::BTreeMap;
use std::sync::Arc;

use crdbook_core::model::{Catalog, FieldPath, Kind, NamedType, Shared, Version};
use crdbook_core::util::fingerprint::Fingerprint;

use super::type_paths::TypePaths;

#[derive(Default)]
pub struct TypeIndex {
    /// The types are sorted by package and name.
    entries: Vec<Arc<TypeEntry>>,
    /// The sum of all paths, if any had to make way for another.
    ///
    /// Two indexes that agree in this give a type the same path, so they can share what links to it.
    pub unusual_paths: Option<Fingerprint>,
}

pub struct TypeEntry {
    pub named_type: NamedType,
    /// The path of its page in the site.
    pub path: String,
    /// The schema at its first use. A type that is only ever embedded has none.
    pub schema: Option<Shared>,
    /// There is at least one use, and they are in the order of the catalog.
    pub uses: Vec<Use>,
}

/// A field that has the type, or whose items or values have it.
pub struct Use {
    pub kind: Arc<Kind>,
    version_name: String,
    /// The path is empty for the kind itself.
    pub path: FieldPath,
    /// Whether the field's own type only takes in this one's fields.
    pub is_embedded: bool,
}

/// Walks one version after another.
struct UseCollector<'a> {
    entries: &'a mut BTreeMap<(String, String), TypeEntry>,
    kind: &'a Arc<Kind>,
    version: &'a Version,
}

impl TypeIndex {
    pub fn of(catalog: &Catalog) -> Self {
        let kinds = catalog.kinds().iter();
        Self::of_versions(
            kinds.flat_map(|kind| kind.versions.iter().map(move |version| (kind, version))),
        )
    }

    pub fn of_versions<'a>(
        versions: impl IntoIterator<Item = (&'a Arc<Kind>, &'a Version)>,
    ) -> Self {
        let mut entries = BTreeMap::new();
        for (kind, version) in versions {
            if version.schema.named_type.is_some() {
                UseCollector {
                    entries: &mut entries,
                    kind,
                    version,
                }
                .add(&version.schema, &mut FieldPath::default());
            }
        }

        // The type of a kind has the kind's own page, unless a field uses it too.
        let entries = entries.into_values().filter(|entry| {
            entry
                .uses
                .iter()
                .any(|place| place.is_embedded || !place.path.is_root())
        });

        let mut paths = TypePaths::default();
        let mut placed = Vec::new();
        for mut entry in entries {
            entry.path = paths.claim(&entry.named_type);
            placed.push(Arc::new(entry));
        }

        let all_paths = placed.iter().map(|entry| (&entry.named_type, &entry.path));
        Self {
            unusual_paths: paths
                .has_clash()
                .then(|| Fingerprint::of(&Vec::from_iter(all_paths))),
            entries: placed,
        }
    }

    pub fn entries(&self) -> &[Arc<TypeEntry>] {
        &self.entries
    }

    pub fn get(&self, named_type: &NamedType) -> Option<&TypeEntry> {
        let position = self
            .entries
            .binary_search_by(|entry| {
                package_and_name(&entry.named_type).cmp(&package_and_name(named_type))
            })
            .ok()?;
        Some(&self.entries[position])
    }
}

impl Use {
    /// Names the channels that have this place, if the main set lacks it.
    pub fn only_in(&self) -> &[String] {
        self.version().channels_of_field(&self.path.names())
    }

    pub fn version(&self) -> &Version {
        self.kind
            .version(&self.version_name)
            .expect("it is one of the kind's own")
    }
}

fn package_and_name(named_type: &NamedType) -> (&str, &str) {
    (&named_type.package, &named_type.name)
}

impl UseCollector<'_> {
    fn add(&mut self, schema: &Shared, path: &mut FieldPath) {
        for level in schema.levels() {
            if let Some(named_type) = level.named_type() {
                self.add_use(named_type, Some(level), path);
            }
            for embedded in level.embedded_types() {
                self.add_use(&embedded.named_type, None, path);
            }
        }

        for (name, field) in schema.fields_in_order() {
            path.within(name, |path| self.add(field, path));
        }
    }

    /// `schema` is that of the type. Where the type is only embedded, there is none.
    fn add_use(&mut self, named_type: &NamedType, schema: Option<&Shared>, path: &FieldPath) {
        let key = (named_type.package.clone(), named_type.name.clone());
        let entry = self.entries.entry(key).or_insert_with(|| TypeEntry {
            named_type: named_type.clone(),
            path: String::new(),
            schema: None,
            uses: Vec::new(),
        });

        entry.schema = entry.schema.take().or(schema.cloned());
        entry.uses.push(Use {
            kind: Arc::clone(self.kind),
            version_name: self.version.name.clone(),
            path: path.clone(),
            is_embedded: schema.is_none(),
        });
    }
}
