//! The plan of a Markdown document: which tables it has, where each stands, and who links to it.
//!
//! A structure that occurs many times gets one table, where it is nearest to the root of a kind.

use std::collections::VecDeque;
use std::ops::Index;

use foldhash::{HashMap, HashSet};

use super::fields::{Field, Node};
use super::headings::{Anchors, Heading, HeadingRequest, Rank, slug};
use super::page;
use crate::config::KubernetesTypes;
use crate::fingerprint::Fingerprint;
use crate::model::{FieldPath, Kind, Version};

pub struct Plan<'a> {
    pub sections: Vec<Section<'a>>,
    tables: Vec<Table>,
}

/// The part of the document that is about one version of a kind.
pub struct Section<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
    /// The heading of the API group, if this section is the first of its group.
    pub group_heading: Option<Heading>,
    /// The table of the kind's own fields.
    pub root: TableId,
}

/// Tables refer to each other by these. `plan[id]` is the table.
#[derive(Clone, Copy, PartialEq)]
pub struct TableId(usize);

pub struct Table {
    pub node: Node,
    /// The path at which it is nearest to a root.
    pub path: FieldPath,
    pub heading: Heading,
    /// For each field, the table of that field's own fields.
    pub links: Vec<Option<TableId>>,
    /// The tables that link here.
    pub users: Vec<TableId>,
    /// The tables that stand right under this one in the document.
    children: Vec<TableId>,
    depth: usize,
}

impl<'a> Plan<'a> {
    /// Plans a document about the versions. No heading will take the anchor of its `title`.
    pub fn new(
        versions: impl IntoIterator<Item = (&'a Kind, &'a Version)>,
        types: KubernetesTypes,
        title: Option<&str>,
    ) -> Self {
        let mut plan = Self {
            sections: Vec::new(),
            tables: Vec::new(),
        };
        for (kind, version) in versions {
            let root = plan.add_table(Node::root(kind, version), FieldPath::default(), 0);
            plan.sections.push(Section {
                kind,
                version,
                group_heading: None,
                root,
            });
        }

        plan.add_nested_tables(types);
        plan.assign_headings(title);
        plan
    }

    /// Lists the tables that stand in a section, each before those below it.
    pub fn tables_of(&self, section: &Section<'_>) -> Vec<TableId> {
        let mut ordered = Vec::new();
        let mut waiting = vec![section.root];
        while let Some(table) = waiting.pop() {
            ordered.push(table);
            waiting.extend(self[table].children.iter().rev());
        }
        ordered
    }

    /// Goes level by level, so that a structure is first met where it is nearest to a root.
    fn add_nested_tables(&mut self, types: KubernetesTypes) {
        let mut by_structure = HashMap::<Fingerprint, TableId>::default();
        let mut waiting: VecDeque<TableId> =
            self.sections.iter().map(|section| section.root).collect();

        while let Some(parent) = waiting.pop_front() {
            let node = self[parent].node.clone();
            for field in node.fields() {
                if !gets_table(&field, types) {
                    self.table_mut(parent).links.push(None);
                    continue;
                }

                let target = *by_structure
                    .entry(field.node.table_key())
                    .or_insert_with(|| {
                        let child = self.add_child(parent, &field);
                        waiting.push_back(child);
                        child
                    });
                self.link(parent, target);
            }
        }
    }

    fn add_table(&mut self, node: Node, path: FieldPath, depth: usize) -> TableId {
        self.tables.push(Table {
            node,
            path,
            heading: Heading::default(),
            links: Vec::new(),
            users: Vec::new(),
            children: Vec::new(),
            depth,
        });
        TableId(self.tables.len() - 1)
    }

    fn add_child(&mut self, parent: TableId, field: &Field<'_>) -> TableId {
        let path = self[parent].path.child(field.row.name);
        let child = self.add_table(field.node.clone(), path, self[parent].depth + 1);
        self.table_mut(parent).children.push(child);
        child
    }

    /// Links the next field of `user` to `target`.
    fn link(&mut self, user: TableId, target: TableId) {
        self.table_mut(user).links.push(Some(target));
        if self[target].users.last() != Some(&user) {
            self.table_mut(target).users.push(user);
        }
    }

    fn assign_headings(&mut self, title: Option<&str>) {
        let for_title = title.map(|title| request_named(&slug(title), Rank::Title));
        let for_groups: Vec<HeadingRequest> = self
            .sections
            .iter()
            .map(|section| request_named(&section.kind.group, Rank::Group))
            .collect();
        let for_tables = self.requests_for_tables();

        let all = for_tables
            .iter()
            .map(|(_, request)| request)
            .chain(&for_groups)
            .chain(&for_title);
        let anchors = Anchors::among(all);

        for (table, request) in &for_tables {
            self.table_mut(*table).heading = anchors.heading_for(request);
        }
        let mut opened_groups = HashSet::default();
        for (section, request) in self.sections.iter_mut().zip(&for_groups) {
            if opened_groups.insert(&request.text) {
                section.group_heading = Some(anchors.heading_for(request));
            }
        }
    }

    /// Asks for headings such as "Widget v1: spec.parts".
    fn requests_for_tables(&self) -> Vec<(TableId, HeadingRequest)> {
        let shared_names = self.names_in_several_groups();

        let mut requests = Vec::with_capacity(self.tables.len());
        for section in &self.sections {
            let kind = section.kind;
            let mut owner = page::title(kind, section.version);
            if shared_names.contains(&kind.name.to_lowercase()) {
                owner += &format!(" ({})", kind.group);
            }

            for id in self.tables_of(section) {
                let Table { path, depth, .. } = &self[id];
                let text = if path.is_root() {
                    owner.clone()
                } else {
                    format!("{owner}: {path}")
                };
                let identity = format!("{}/{text}", kind.group);
                requests.push((
                    id,
                    HeadingRequest {
                        rank: Rank::Table { depth: *depth },
                        identity,
                        text,
                    },
                ));
            }
        }
        requests
    }

    /// The names are in lower case, as anchors are.
    fn names_in_several_groups(&self) -> HashSet<String> {
        let mut first_group = HashMap::default();
        let mut shared = HashSet::default();
        for Section { kind, .. } in &self.sections {
            let name = kind.name.to_lowercase();
            if *first_group.entry(name.clone()).or_insert(&kind.group) != &kind.group {
                shared.insert(name);
            }
        }
        shared
    }

    fn table_mut(&mut self, id: TableId) -> &mut Table {
        &mut self.tables[id.0]
    }
}

impl Index<TableId> for Plan<'_> {
    type Output = Table;

    fn index(&self, id: TableId) -> &Table {
        &self.tables[id.0]
    }
}

fn gets_table(field: &Field<'_>, types: KubernetesTypes) -> bool {
    field.row.has_fields()
        && (types == KubernetesTypes::Expand || field.row.kubernetes_type().is_none())
}

fn request_named(text: &str, rank: Rank) -> HeadingRequest {
    HeadingRequest {
        rank,
        identity: text.to_owned(),
        text: text.to_owned(),
    }
}
