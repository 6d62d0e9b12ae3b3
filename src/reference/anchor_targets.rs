//! Tells which kind or field each anchor of a reference is about, for the links that lead into one.

use std::collections::{BTreeMap, VecDeque};

use crdbook_core::model::{Catalog, FieldPath, NamedType, lookup};
use crdbook_project::config::{self, Layout, OldTool};
use foldhash::{HashMap, HashSet};

use super::document::subjects_of;
use super::plan::{self, EntryId, KindVersion, Plan};
use crate::view::urls;

/// The place of a field, and the name of the version that has it.
type Uses<'a> = HashMap<(&'a NamedType, &'a str), (KindVersion<'a>, FieldPath)>;

/// Returns the address in the site for each anchor, which is in lower case.
///
/// The anchors are those of `tools`, of which the first has the best claim, and then crdbook's own.
pub fn anchor_targets(
    catalog: &Catalog,
    settings: &config::Markdown,
    tools: &[OldTool],
) -> BTreeMap<String, String> {
    let subjects = subjects_of(catalog);
    let uses = plainest_uses(&subjects);
    let by_types = config::Markdown {
        layout: Layout::Types,
        anchors: tools.first().copied(),
        ..settings.clone()
    };

    let mut targets = BTreeMap::new();
    let mut add = |anchor: &str, id: EntryId, plan: &Plan<'_>| {
        if let Some(address) = address_of(id, plan, &uses) {
            targets.entry(anchor.to_lowercase()).or_insert(address);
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
fn address_of(id: EntryId, plan: &Plan<'_>, uses: &Uses<'_>) -> Option<String> {
    let entry = &plan[id];
    let named_type = entry
        .named_type
        .as_deref()
        .filter(|_| !entry.path.is_root());
    let (subject, path) = named_type
        .and_then(|own| uses.get(&(own, &*entry.subject.version.name)))
        .map_or((entry.subject, &entry.path), |(subject, path)| {
            (*subject, path)
        });

    lookup::check_field(subject.kind, subject.version, &path.names()).ok()?;
    Some(urls::field(subject.kind, subject.version, path.as_str()))
}

/// Finds for each type the field that lies nearest to a root, and outside `status` if there is one.
fn plainest_uses<'a>(subjects: &[KindVersion<'a>]) -> Uses<'a> {
    let mut uses = Uses::default();
    let mut seen = HashSet::default();
    for is_status in [false, true] {
        let roots = subjects
            .iter()
            .map(|subject| (*subject, FieldPath::default(), &subject.version.schema));
        let mut waiting = VecDeque::from_iter(roots);
        while let Some((subject, path, schema)) = waiting.pop_front() {
            let version = subject.version.name.as_str();
            if !path.is_root() && !seen.insert((schema, version)) {
                continue;
            }

            let embedded = schema
                .holder()
                .embedded_types()
                .iter()
                .map(|own| &own.named_type);
            for named_type in schema
                .levels()
                .filter_map(|level| level.named_type())
                .chain(embedded)
            {
                uses.entry((named_type, version))
                    .or_insert((subject, path.clone()));
            }
            for (name, field) in &schema.holder().properties {
                if !path.is_root() || (name == "status") == is_status {
                    waiting.push_back((subject, path.child(name), field));
                }
            }
        }
    }
    uses
}
