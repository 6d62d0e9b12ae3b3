//! Tells which kind or field each anchor of a reference is about, for the links that lead into one.

use std::collections::{BTreeMap, VecDeque};

use crdbook_core::model::{Catalog, FieldPath, NamedType, Shared, lookup};
use crdbook_project::config::{self, Layout, OldTool};
use foldhash::{HashMap, HashSet};

use super::document::subjects_of;
use super::plan::{self, EntryId, KindVersion, Plan};
use crate::view::urls;

/// The fields that have each type, with the plainest first. A version of a kind is there once.
type Uses<'a> = HashMap<&'a NamedType, Vec<(KindVersion<'a>, FieldPath)>>;

/// A place in the site that an anchor is about.
pub struct AnchorTarget {
    /// The name of the kind whose page it is on.
    pub kind: String,
    pub address: String,
}

/// Returns the places for each anchor, which is in lower case. The first is the best without a context.
///
/// The anchors are those of `tools`, of which the first has the best claim, and then crdbook's own.
pub fn anchor_targets(
    catalog: &Catalog,
    settings: &config::Markdown,
    tools: &[OldTool],
) -> BTreeMap<String, Vec<AnchorTarget>> {
    let subjects = subjects_of(catalog);
    let uses = plainest_uses(&subjects);
    let by_types = config::Markdown {
        layout: Layout::Types,
        anchors: tools.first().copied(),
        ..settings.clone()
    };

    let mut targets = BTreeMap::new();
    let mut add = |anchor: &str, id: EntryId, plan: &Plan<'_>| {
        let places = places_of(id, plan, &uses);
        if !places.is_empty() {
            targets.entry(anchor.to_lowercase()).or_insert(places);
        }
    };

    let plan = Plan::new(&subjects, &by_types, &[]);
    for tool in tools {
        for old in plan::old_anchors_of(&plan, *tool, settings.flavor) {
            add(&old.anchor, old.target, &plan);
        }
    }
    let own = Plan::new(&subjects, settings, &[]);
    for id in own.ids() {
        add(&own[id].heading.anchor, id, &own);
    }
    targets
}

/// A type that no field has is not in the site.
fn places_of(id: EntryId, plan: &Plan<'_>, uses: &Uses<'_>) -> Vec<AnchorTarget> {
    let entry = &plan[id];
    let named_type = entry
        .named_type
        .as_deref()
        .filter(|_| !entry.path.is_root());
    let mut places = match named_type.and_then(|own| uses.get(own)) {
        Some(all) => all.clone(),
        None => vec![(entry.subject, entry.path.clone())],
    };
    places.retain(|(subject, path)| {
        lookup::check_field(subject.kind, subject.version, &path.names()).is_ok()
    });
    places.sort_by_key(|(subject, _)| subject.version.name != entry.subject.version.name);

    let targets = places.iter().map(|(subject, path)| AnchorTarget {
        kind: subject.kind.name.clone(),
        address: urls::field(subject.kind, subject.version, path.as_str()),
    });
    targets.collect()
}

/// The plainest field lies outside `status`, and nearest to a root.
fn plainest_uses<'a>(subjects: &[KindVersion<'a>]) -> Uses<'a> {
    let rank = |path: &FieldPath| (path.as_str().starts_with("status"), path.names().len());

    let mut uses = Uses::default();
    for subject in subjects {
        let mut in_subject = HashMap::<&NamedType, FieldPath>::default();
        for (named_type, path) in typed_fields(&subject.version.schema) {
            if in_subject
                .get(named_type)
                .is_none_or(|known| rank(&path) < rank(known))
            {
                in_subject.insert(named_type, path);
            }
        }
        for (named_type, path) in in_subject {
            uses.entry(named_type).or_default().push((*subject, path));
        }
    }
    for all in uses.values_mut() {
        all.sort_by_cached_key(|(_, path)| rank(path));
    }
    uses
}

/// Lists the types that fields have or embed. A structure that repeats is entered only where it is nearest.
fn typed_fields(root: &Shared) -> Vec<(&NamedType, FieldPath)> {
    let mut found = Vec::new();
    let mut seen = HashSet::default();
    let mut waiting = VecDeque::from([(FieldPath::default(), root)]);
    while let Some((path, schema)) = waiting.pop_front() {
        let embedded = schema
            .holder()
            .embedded_types()
            .iter()
            .map(|own| &own.named_type);
        let types = schema
            .levels()
            .filter_map(|level| level.named_type())
            .chain(embedded);
        found.extend(types.map(|named_type| (named_type, path.clone())));

        if seen.insert((schema, path.as_str().starts_with("status"))) {
            let fields = schema.holder().properties.iter();
            waiting.extend(fields.map(|(name, field)| (path.child(name), field)));
        }
    }
    found
}
