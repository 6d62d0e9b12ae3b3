//! The plan of a reference in one file: its entries, where each stands, and who links to it.
//!
//! An entry is a heading with what stands under it. `paths` and `types` are the two layouts.

mod channels;
mod old_anchors;
mod paths;
mod type_headings;
mod type_places;
mod type_stubs;
mod types;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crdbook_core::known_types::KubernetesType;
use crdbook_core::model::{FieldPath, Kind, NamedType, Shared, Version};
use crdbook_project::config::{self, KubernetesTypes, Layout};
use thin_vec::ThinVec;

use crate::view::fields::{Field, Node};
use crate::view::headings::Heading;
use crate::view::row::Need;
use crate::view::type_facts::TypeValues;

pub use old_anchors::of_tool as old_anchors_of;

/// One version of a kind.
#[derive(Clone, Copy)]
pub struct KindVersion<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
}

#[derive(Default)]
pub struct Plan<'a> {
    pub sections: Vec<VersionSection<'a>>,
    /// The entries that belong to no single kind. Only the layout by types sets any apart.
    pub appendices: Vec<Appendix>,
    entries: Vec<PlanEntry<'a>>,
}

/// The part of the document that is about one version of a kind.
pub struct VersionSection<'a> {
    pub subject: KindVersion<'a>,
    /// The heading of the API group, if this section is the first of its group.
    pub group_heading: Option<Heading>,
    /// The table of the kind's own fields.
    pub root: EntryId,
    /// The entries that follow that table, in their order.
    pub nested: Vec<EntryId>,
}

pub struct Appendix {
    /// Whether several kinds lead to its entries, as opposed to none.
    pub is_shared: bool,
    pub heading: Heading,
    pub entries: Vec<EntryId>,
}

/// Entries refer to each other by these. `plan[id]` is the entry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(u32);

pub struct PlanEntry<'a> {
    pub heading: Heading,
    /// Further anchors, which another tool gave to the same thing.
    pub old_anchors: Vec<String>,
    /// The version and the path at which it was first met.
    pub subject: KindVersion<'a>,
    pub path: FieldPath,
    pub named_type: Option<Arc<NamedType>>,
    /// The tables that link here.
    pub users: Vec<EntryId>,
    /// The channels that lead here, if the main set does not.
    pub only_in: Vec<String>,
    pub body: EntryBody,
}

pub enum EntryBody {
    Table(Table),
    /// A named type that is no struct, such as a string or a list.
    Value(NamedValue),
    /// A struct that is only ever inlined. These fields of it stand in the tables of its users.
    Inline {
        fields: Vec<String>,
    },
    /// A type that no manifest can hold, such as an interface.
    GoOnly,
}

pub struct Table {
    pub node: Node,
    /// There is one of these for each field of the node.
    pub rows: Vec<RowPlan>,
    /// The name that Kubernetes has for this structure. Only the layout by types gives it.
    pub kubernetes_name: Option<&'static str>,
    pub kubernetes_type: Option<&'static KubernetesType>,
    pub inlined: Vec<Inlined>,
}

pub struct RowPlan {
    /// Whether the field is needed wherever the table is used.
    pub need: Need,
    /// The table of the field's own fields.
    pub table: Option<EntryId>,
    /// The entry for the field's type, then for that of its items or values, and so on.
    ///
    /// The list is empty in the layout by paths.
    pub types: ThinVec<Option<EntryId>>,
}

/// A struct whose fields a table has taken in.
pub struct Inlined {
    pub named_type: NamedType,
    /// A type from outside the project has no entry.
    pub entry: Option<EntryId>,
}

pub struct NamedValue {
    pub schema: Shared,
    /// As [`RowPlan::types`], where the first stands for this level and is `None`.
    pub types: Vec<Option<EntryId>>,
    pub values: TypeValues,
}

impl KindVersion<'_> {
    pub fn api_version(self) -> String {
        self.kind.api_version(self.version)
    }
}

impl<'a> Plan<'a> {
    /// Plans a document. No heading will take the anchor of one of its `other_headings`.
    pub fn new(
        subjects: &[KindVersion<'a>],
        settings: &config::Markdown,
        other_headings: &[String],
    ) -> Self {
        let mut plan = match settings.layout {
            Layout::Paths => paths::plan(subjects, settings.kubernetes_types, other_headings),
            Layout::Types => types::plan(subjects, settings, other_headings),
        };

        channels::mark(&mut plan);
        if let Some(tool) = settings.anchors {
            old_anchors::add(&mut plan, tool, settings.flavor, other_headings);
        }
        plan
    }

    pub fn entries(&self) -> &[PlanEntry<'a>] {
        &self.entries
    }

    fn headings(&self) -> impl Iterator<Item = &Heading> {
        let of_groups = self.sections.iter().flat_map(|own| &own.group_heading);
        let of_appendices = self.appendices.iter().map(|appendix| &appendix.heading);
        let of_entries = self.entries.iter().map(|entry| &entry.heading);
        of_groups.chain(of_appendices).chain(of_entries)
    }

    pub fn ids(&self) -> impl Iterator<Item = EntryId> + use<> {
        (0..self.entries.len() as u32).map(EntryId)
    }

    fn add_section(&mut self, subject: KindVersion<'a>) -> EntryId {
        let node = Node::root(subject.kind, subject.version);
        let root = self.add_table(subject, FieldPath::default(), node);
        self.sections.push(VersionSection {
            subject,
            group_heading: None,
            root,
            nested: Vec::new(),
        });
        root
    }

    fn add_table(&mut self, subject: KindVersion<'a>, path: FieldPath, node: Node) -> EntryId {
        let named_type = node.schema.holder().named_type.clone();
        let table = Table {
            node,
            rows: Vec::new(),
            kubernetes_name: None,
            kubernetes_type: None,
            inlined: Vec::new(),
        };
        self.add(subject, path, named_type, EntryBody::Table(table))
    }

    fn add(
        &mut self,
        subject: KindVersion<'a>,
        path: FieldPath,
        named_type: Option<Arc<NamedType>>,
        body: EntryBody,
    ) -> EntryId {
        self.entries.push(PlanEntry {
            heading: Heading::default(),
            old_anchors: Vec::new(),
            subject,
            path,
            named_type,
            users: Vec::new(),
            only_in: Vec::new(),
            body,
        });
        EntryId(self.entries.len() as u32 - 1)
    }

    /// The entry must be a table.
    pub fn table(&self, id: EntryId) -> &Table {
        self[id].table().expect("the entry is a table")
    }

    fn table_mut(&mut self, id: EntryId) -> &mut Table {
        match &mut self[id].body {
            EntryBody::Table(table) => table,
            _ => unreachable!("the entry is a table"),
        }
    }
}

impl PlanEntry<'_> {
    pub fn table(&self) -> Option<&Table> {
        match &self.body {
            EntryBody::Table(table) => Some(table),
            _ => None,
        }
    }
}

impl<'a> Index<EntryId> for Plan<'a> {
    type Output = PlanEntry<'a>;

    fn index(&self, id: EntryId) -> &PlanEntry<'a> {
        &self.entries[id.0 as usize]
    }
}

impl IndexMut<EntryId> for Plan<'_> {
    fn index_mut(&mut self, id: EntryId) -> &mut Self::Output {
        &mut self.entries[id.0 as usize]
    }
}

fn gets_table(field: &Field<'_>, types: KubernetesTypes) -> bool {
    field.row.has_fields()
        && (types == KubernetesTypes::Expand || field.row.kubernetes_type().is_none())
}

/// Returns the name that kubebuilder would give the type of a kind's `spec` or `status`.
fn usual_type_name(kind: &Kind, path: &FieldPath) -> Option<String> {
    match path.as_str() {
        "spec" => Some(format!("{}Spec", kind.name)),
        "status" => Some(format!("{}Status", kind.name)),
        _ => None,
    }
}
