//! Works out the anchors that another tool gave to each kind and type, for the sake of old links.

use crdbook_core::model::{NamedType, Shared};
use crdbook_project::config::{Flavor, OldTool};
use foldhash::{HashMap, HashSet};

use super::type_places::is_root;
use super::{EntryId, KindVersion, Plan, usual_type_name};
use crate::view::fields::Node;
use crate::view::headings::slug;

/// The default templates of crd-ref-docs put this before each id in AsciiDoc.
const ASCIIDOC_PREFIX: &str = "k8s-api";

/// An anchor, and the entry that now says what stood there.
pub struct OldAnchor {
    pub anchor: String,
    pub target: EntryId,
}

/// A type as the tools that read Go know it.
struct OldType {
    api_version: String,
    name: String,
    /// The import path is known only with the Go types.
    package: Option<String>,
    target: EntryId,
}

pub fn add(plan: &mut Plan<'_>, tool: OldTool, flavor: Flavor, other_headings: &[String]) {
    let mut taken: HashSet<String> = other_headings.iter().map(|text| slug(text)).collect();
    taken.extend(plan.headings().map(|heading| heading.anchor.clone()));
    for OldAnchor { anchor, target } in of_tool(plan, tool, flavor) {
        if taken.insert(anchor.clone()) {
            plan[target].old_anchors.push(anchor);
        }
    }
}

pub fn of_tool(plan: &Plan<'_>, tool: OldTool, flavor: Flavor) -> Vec<OldAnchor> {
    match tool {
        OldTool::CrdRefDocs if flavor == Flavor::Asciidoc => of_crd_ref_docs_in_asciidoc(plan),
        OldTool::CrdRefDocs => of_crd_ref_docs(plan),
        OldTool::GenCrdApiReferenceDocs => of_gen_crd_api_reference_docs(plan),
        OldTool::Genref => of_genref(plan),
        OldTool::Crdoc => of_crdoc(plan),
    }
}

/// Its headings are plain names, as in `#proxygroupspec`.
fn of_crd_ref_docs(plan: &Plan<'_>) -> Vec<OldAnchor> {
    let mut anchors = of_api_versions(plan, slug);
    anchors.extend(as_engines_count(old_types(plan).into_iter().map(|old| {
        OldAnchor {
            anchor: slug(&old.name),
            target: old.target,
        }
    })));
    anchors
}

/// Its ids hold the import path, as in `#k8s-api-example-com-operator-api-v1-widget`.
fn of_crd_ref_docs_in_asciidoc(plan: &Plan<'_>) -> Vec<OldAnchor> {
    let mut anchors = of_api_versions(plan, asciidoc_id);
    for old in old_types(plan) {
        if let Some(package) = old.package {
            anchors.push(OldAnchor {
                anchor: asciidoc_id(&format!("{package}.{}", old.name)),
                target: old.target,
            });
        }
    }
    anchors
}

fn asciidoc_id(text: &str) -> String {
    let lower_case = text.to_lowercase();
    let words = lower_case.split(|c: char| c.is_ascii_punctuation());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    format!("{ASCIIDOC_PREFIX}-{}", words.join("-"))
}

/// Its ids hold the API version, as in `#monitoring.coreos.com/v1.Prometheus`.
fn of_gen_crd_api_reference_docs(plan: &Plan<'_>) -> Vec<OldAnchor> {
    let mut anchors = of_api_versions(plan, str::to_owned);
    anchors.extend(old_types(plan).into_iter().map(|old| OldAnchor {
        anchor: format!("{}.{}", old.api_version, old.name),
        target: old.target,
    }));
    anchors
}

/// Its ids have a hyphen for each sign, as in `#example-com-v1-Widget`.
fn of_genref(plan: &Plan<'_>) -> Vec<OldAnchor> {
    let anchors = old_types(plan).into_iter().map(|old| OldAnchor {
        anchor: format!("{}-{}", old.api_version.replace(['.', '/'], "-"), old.name),
        target: old.target,
    });
    anchors.collect()
}

/// It has a heading such as "Widget.spec.parts[index]" for every path that has fields.
fn of_crdoc(plan: &Plan<'_>) -> Vec<OldAnchor> {
    let mut sections: Vec<_> = plan.sections.iter().collect();
    sections.sort_by_key(|section| section.subject.api_version());

    let mut of_paths = Vec::new();
    for section in sections {
        let anchor = slug(&section.subject.kind.name);
        add_table_paths(anchor, section.root, plan, &mut of_paths);
    }

    let mut anchors = of_api_versions(plan, slug);
    anchors.extend(as_engines_count(of_paths));
    anchors
}

fn add_table_paths(anchor: String, id: EntryId, plan: &Plan<'_>, anchors: &mut Vec<OldAnchor>) {
    anchors.push(OldAnchor {
        anchor: anchor.clone(),
        target: id,
    });

    let table = plan.table(id);
    for (field, row) in table.node.fields().iter().zip(&table.rows) {
        if !field.row.has_fields() || field.row.is_standard {
            continue;
        }
        let below = crdoc_child(&anchor, field.row.name, field.row.schema);
        match row.table {
            Some(target) => add_table_paths(below, target, plan, anchors),
            None => add_linked_paths(below, &field.node, id, anchors),
        }
    }
}

/// The paths inside a linked Kubernetes type lead to the table that has the link.
fn add_linked_paths(anchor: String, node: &Node, target: EntryId, anchors: &mut Vec<OldAnchor>) {
    anchors.push(OldAnchor {
        anchor: anchor.clone(),
        target,
    });
    for field in node.fields() {
        if field.row.has_fields() {
            let below = crdoc_child(&anchor, field.row.name, field.row.schema);
            add_linked_paths(below, &field.node, target, anchors);
        }
    }
}

fn crdoc_child(parent: &str, name: &str, schema: &Shared) -> String {
    let mut anchor = format!("{parent}{}", slug(name));
    for container in schema.levels().filter(|level| level.element().is_some()) {
        anchor += if container.items.is_some() {
            "index"
        } else {
            "key"
        };
    }
    anchor
}

/// These tools have a heading for each API version. It now leads to the first kind of that.
fn of_api_versions(plan: &Plan<'_>, anchor_of: fn(&str) -> String) -> Vec<OldAnchor> {
    let anchors = plan.sections.iter().map(|section| OldAnchor {
        anchor: anchor_of(&section.subject.api_version()),
        target: section.root,
    });
    anchors.collect()
}

/// Counts repeated anchors as Markdown engines do: `route`, `route-1`, `route-2`.
fn as_engines_count(anchors: impl IntoIterator<Item = OldAnchor>) -> Vec<OldAnchor> {
    let mut counts = HashMap::<String, usize>::default();
    let mut all = Vec::new();
    for mut old in anchors {
        let earlier = counts.entry(old.anchor.clone()).or_default();
        if *earlier > 0 {
            old.anchor += &format!("-{earlier}");
        }
        *earlier += 1;
        all.push(old);
    }
    all
}

/// Lists each of the project's types once, sorted by API version as those tools have them.
fn old_types(plan: &Plan<'_>) -> Vec<OldType> {
    // Of two entries for one type, the first counts. That should be the one without a note in
    // brackets, whose heading is the shorter.
    let mut ids: Vec<EntryId> = plan.ids().collect();
    ids.sort_by_key(|id| plan[*id].heading.text.len());

    let mut types = Vec::new();
    types.extend(ids.iter().filter_map(|id| type_of_entry(*id, plan)));
    types.extend(ids.iter().flat_map(|id| types_within(*id, plan)));
    types.extend(
        plan.sections
            .iter()
            .filter_map(|section| list_type(section.root, plan)),
    );

    // A type from a package without a version is one type, whichever versions use it.
    let mut seen = HashSet::default();
    types.retain(|old| {
        old.package.is_none() || seen.insert((old.package.clone(), old.name.clone()))
    });

    types.sort_by(|a, b| (&a.api_version, &a.name).cmp(&(&b.api_version, &b.name)));
    types.dedup_by(|a, b| a.api_version == b.api_version && a.name == b.name);
    types
}

fn type_of_entry(target: EntryId, plan: &Plan<'_>) -> Option<OldType> {
    let entry = &plan[target];
    let kind = entry.subject.kind;
    let name = match &entry.named_type {
        _ if is_root(target, plan) => kind.name.clone(),
        Some(named_type) => return old_type(named_type, entry.subject, target),
        None => usual_type_name(kind, &entry.path)?,
    };
    Some(OldType {
        api_version: entry.subject.api_version(),
        name,
        package: entry.named_type.as_ref().map(|own| own.package.clone()),
        target,
    })
}

/// Go has a type such as `WidgetList` for each kind that the server lists. It now leads to the kind.
fn list_type(root: EntryId, plan: &Plan<'_>) -> Option<OldType> {
    let kind = type_of_entry(root, plan)?;
    plan[root]
        .subject
        .kind
        .origin
        .defined_by
        .has_crd()
        .then(|| OldType {
            name: format!("{}List", kind.name),
            ..kind
        })
}

/// Lists the types that a table inlines, or that its rows name. Some have no entry of their own.
fn types_within(id: EntryId, plan: &Plan<'_>) -> Vec<OldType> {
    let Some(table) = plan[id].table() else {
        return Vec::new();
    };

    let object = table.node.schema.holder();
    let embedded = object.embedded_types().iter();
    let levels = object
        .properties
        .iter()
        .flat_map(|(_, field)| field.levels());
    embedded
        .map(|embedded| &embedded.named_type)
        .chain(levels.filter_map(|level| level.named_type()))
        .filter_map(|named_type| old_type(named_type, plan[id].subject, id))
        .collect()
}

fn old_type(named_type: &NamedType, used_by: KindVersion<'_>, target: EntryId) -> Option<OldType> {
    if named_type.is_external {
        return None;
    }
    let group = named_type.group.as_ref().unwrap_or(&used_by.kind.group);
    let version = named_type.version.as_ref().unwrap_or(&used_by.version.name);
    Some(OldType {
        api_version: format!("{group}/{version}"),
        name: named_type.name.clone(),
        package: Some(named_type.package.clone()),
        target,
    })
}
