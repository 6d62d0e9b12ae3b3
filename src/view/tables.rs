//! The plan of a Markdown document: which tables it has, where each stands, and who links to it.

use foldhash::HashMap;

use super::fields::{Field, Node};
use super::headings::{self, Heading, Wish};
use crate::config::KubernetesTypes;
use crate::model::{FieldPath, Kind, Version};

pub struct Table {
    pub node: Node,
    /// Where it sits nearest to a root. Empty for a kind's own table.
    pub path: FieldPath,
    pub heading: Heading,
    /// For each field, the table of its own fields.
    pub links: Vec<Option<usize>>,
    /// The tables that link here.
    pub users: Vec<usize>,
    /// The tables that are headed by a path through this one.
    children: Vec<usize>,
    section: usize,
    depth: usize,
}

/// Table `n` is the own table of version `n`.
pub struct Plan<'a> {
    pub versions: Vec<(&'a Kind, &'a Version)>,
    pub tables: Vec<Table>,
    pub groups: HashMap<&'a str, Heading>,
}

impl<'a> Plan<'a> {
    /// `other_headings` are those that the document has beside the planned ones.
    pub fn new(
        versions: Vec<(&'a Kind, &'a Version)>,
        types: KubernetesTypes,
        other_headings: &[&str],
    ) -> Self {
        let table = |node, path, section, depth| Table {
            node,
            path,
            heading: Heading::default(),
            links: Vec::new(),
            users: Vec::new(),
            children: Vec::new(),
            section,
            depth,
        };
        let mut tables: Vec<Table> = versions
            .iter()
            .enumerate()
            .map(|(index, (kind, version))| {
                table(Node::root(kind, version), FieldPath::default(), index, 0)
            })
            .collect();
        let mut known = HashMap::default();
        let has_table = |field: &Field<'_>| {
            field.node.schema.field_count() > 0
                && (types == KubernetesTypes::Expand || field.kubernetes_type().is_none())
        };
        // Breadth first, so that a structure is first met where it is nearest to a root.
        let mut current = 0;
        while current < tables.len() {
            let node = tables[current].node.clone();
            for field in node.fields() {
                let link = has_table(&field).then(|| {
                    *known.entry(field.node.table_key()).or_insert_with(|| {
                        let (index, parent) = (tables.len(), &mut tables[current]);
                        parent.children.push(index);
                        let new = table(
                            field.node.clone(),
                            parent.path.child(field.name),
                            parent.section,
                            parent.depth + 1,
                        );
                        tables.push(new);
                        index
                    })
                });
                if let Some(target) =
                    link.filter(|&target| tables[target].users.last() != Some(&current))
                {
                    tables[target].users.push(current);
                }
                tables[current].links.push(link);
            }
            current += 1;
        }
        let mut plan = Self {
            versions,
            tables,
            groups: HashMap::default(),
        };
        plan.assign_headings(other_headings);
        plan
    }

    fn assign_headings(&mut self, others: &[&str]) {
        let mut homes = HashMap::<String, Option<&str>>::default();
        for (kind, _) in &self.versions {
            homes
                .entry(kind.name.to_lowercase())
                .and_modify(|home| *home = home.filter(|group| *group == kind.group))
                .or_insert(Some(&kind.group));
        }
        let owner = |(kind, version): &(&Kind, &Version)| match homes[&kind.name.to_lowercase()] {
            Some(_) => format!("{} {}", kind.name, version.name),
            None => format!("{} {} ({})", kind.name, version.name, kind.group),
        };
        let owners: Vec<String> = self.versions.iter().map(owner).collect();
        let mut groups: Vec<&str> = self
            .versions
            .iter()
            .map(|(kind, _)| kind.group.as_str())
            .collect();
        groups.dedup();
        let for_table = |table: &Table| {
            let (owner, (kind, _)) = (&owners[table.section], self.versions[table.section]);
            let text = if table.path.is_root() {
                owner.clone()
            } else {
                format!("{owner}: {}", table.path)
            };
            Wish {
                identity: format!("{}/{text}", kind.group),
                text,
                rank: 2 + table.depth,
            }
        };
        let named = |rank| {
            move |text: &&str| Wish {
                text: (*text).to_owned(),
                identity: (*text).to_owned(),
                rank,
            }
        };
        let other_slugs: Vec<String> = others.iter().map(|text| headings::slug(text)).collect();
        let other_slugs: Vec<&str> = other_slugs.iter().map(String::as_str).collect();
        let wishes = self
            .tables
            .iter()
            .map(for_table)
            .chain(groups.iter().map(named(1)))
            .chain(other_slugs.iter().map(named(0)));
        let mut assigned = headings::assign(wishes.collect()).into_iter();
        self.tables
            .iter_mut()
            .zip(assigned.by_ref())
            .for_each(|(table, heading)| table.heading = heading);
        self.groups = groups.into_iter().zip(assigned).collect();
    }

    /// The tables that stand under one version, each before those below it.
    pub fn section(&self, version: usize) -> Vec<&Table> {
        let (mut ordered, mut waiting) = (Vec::new(), vec![version]);
        while let Some(index) = waiting.pop() {
            ordered.push(&self.tables[index]);
            waiting.extend(self.tables[index].children.iter().rev());
        }
        ordered
    }
}
