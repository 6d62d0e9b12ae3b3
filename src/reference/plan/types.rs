//! The layout that heads each entry by the name of its type.
//!
//! This file finds the entries and their links. `type_places` then decides where each stands, and
//! `type_headings` what it is called.

use crdbook_core::known_types::{self, KubernetesType};
use crdbook_core::model::{DeclaredIn, EmbeddedType, FieldPath, NamedType, Schema, Shared};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::config::{self, KubernetesTypes};
use foldhash::{HashMap, HashSet};
use thin_vec::ThinVec;

use super::type_headings::{self, FieldNames};
use super::type_stubs::{self, SpeltOut};
use super::{
    EntryBody, EntryId, Inlined, KindVersion, NamedValue, Plan, RowPlan, gets_table, type_places,
    usual_type_name,
};
use crate::view::fields::{Field, Node};
use crate::view::row::{Need, Row};
use crate::view::type_facts::TypeValues;

struct EntryCollector<'a> {
    plan: Plan<'a>,
    kubernetes_types: KubernetesTypes,
    by_key: HashMap<Fingerprint, EntryId>,
    /// A table is walked once for each set of fields that rules demand of it.
    walked: HashSet<(EntryId, Fingerprint)>,
    field_names: FieldNames,
    spelt_out: SpeltOut,
    /// Once the kinds are walked, this has the entry that they gave each Go type.
    ///
    /// A type that no kind leads to links to these, which say what the CRDs say.
    of_kinds: HashMap<NamedType, EntryId>,
    /// Open fields wait until the kinds are walked, so that they can link to those entries too.
    open_rows: Vec<OpenRow<'a>>,
}

struct OpenRow<'a> {
    table: EntryId,
    parent: Parent<'a>,
    /// The object that has the field, and its path.
    node: Node,
    path: FieldPath,
    /// Which of the table's rows it is.
    place: usize,
}

/// The table whose fields are being walked.
#[derive(Clone, Copy)]
struct Parent<'a> {
    /// There is no table above a type that no kind leads to.
    id: Option<EntryId>,
    subject: KindVersion<'a>,
    /// Its type in the list of Kubernetes' own, which names the types of its fields too.
    known: Option<&'static KubernetesType>,
    /// Whether it is or lies in a type that is the same for every version of the API.
    is_versionless: bool,
}

pub fn plan<'a>(
    subjects: &[KindVersion<'a>],
    settings: &config::Markdown,
    other_headings: &[String],
) -> Plan<'a> {
    let mut collector = EntryCollector {
        plan: Plan::default(),
        kubernetes_types: settings.kubernetes_types,
        by_key: HashMap::default(),
        walked: HashSet::default(),
        field_names: FieldNames::default(),
        spelt_out: SpeltOut::among(subjects),
        of_kinds: HashMap::default(),
        open_rows: Vec::new(),
    };
    for subject in subjects {
        collector.add_kind(*subject);
    }
    collector.add_open_rows();
    collector.add_other_types(subjects);

    let mut plan = collector.plan;
    let by_type = entries_by_type(&plan);
    type_stubs::link(&mut plan, &by_type);
    add_inline_structs(&mut plan, by_type);
    for entry in &mut plan.entries {
        entry.users.sort();
        entry.users.dedup();
    }

    let places = type_places::arrange(&mut plan);
    type_headings::assign(
        &mut plan,
        &places,
        &collector.field_names,
        other_headings,
        settings.anchors,
    );
    plan
}

impl<'a> EntryCollector<'a> {
    fn add_kind(&mut self, subject: KindVersion<'a>) {
        let id = self.plan.add_section(subject);
        let root = Parent {
            id: Some(id),
            subject,
            known: None,
            is_versionless: false,
        };
        let node = self.plan.table(id).node.clone();
        self.walk(id, root, &node, &FieldPath::default());
    }

    fn add_open_rows(&mut self) {
        while !self.open_rows.is_empty() {
            for open in std::mem::take(&mut self.open_rows) {
                self.of_kinds = entries_by_type(&self.plan);
                let field = &open.node.fields()[open.place];
                let planned = self.add_row(open.parent, field, &open.path.child(field.row.name));

                let row = &mut self.plan.table_mut(open.table).rows[open.place];
                *row = RowPlan {
                    need: row.need,
                    ..planned
                };
            }
        }
    }

    fn add_other_types(&mut self, subjects: &[KindVersion<'a>]) {
        self.of_kinds = entries_by_type(&self.plan);
        for subject in subjects {
            let nowhere = Parent {
                id: None,
                subject: *subject,
                known: None,
                is_versionless: true,
            };
            let go_only = subject
                .version
                .go_package
                .iter()
                .flat_map(|package| &package.go_only_types);
            for named_type in go_only {
                let path = FieldPath::from_names([named_type.name.as_str()]);
                self.plan.add(
                    *subject,
                    path,
                    Some(named_type.clone().into()),
                    EntryBody::GoOnly,
                );
            }

            for schema in subject.version.other_types() {
                let name = schema
                    .named_type()
                    .map_or("", |named_type| &named_type.name);
                let row = Row {
                    name,
                    schema,
                    need: Need::Optional,
                    is_standard: false,
                };
                let node = Node::detached(schema);
                self.add_row(
                    nowhere,
                    &Field { row, node },
                    &FieldPath::from_names([name]),
                );
            }
        }
    }

    fn walk(&mut self, id: EntryId, parent: Parent<'a>, node: &Node, path: &FieldPath) {
        let mut rows = Vec::new();
        for field in node.fields() {
            if !field.row.is_unchecked() {
                rows.push(self.add_row(parent, &field, &path.child(field.row.name)));
                continue;
            }

            self.open_rows.push(OpenRow {
                table: id,
                parent,
                node: node.clone(),
                path: path.clone(),
                place: rows.len(),
            });
            rows.push(RowPlan {
                need: field.row.need,
                table: None,
                types: ThinVec::new(),
            });
        }

        let table = self.plan.table_mut(id);
        if table.rows.is_empty() {
            table.rows = rows;
            return;
        }
        // A rule that holds for only some uses of a type is shown on their rows, and not here.
        for (shown, other) in table.rows.iter_mut().zip(rows) {
            if shown.need != other.need {
                shown.need = Need::Optional;
            }
        }
    }

    fn add_row(&mut self, parent: Parent<'a>, field: &Field<'_>, path: &FieldPath) -> RowPlan {
        let table =
            gets_table(field, self.kubernetes_types).then(|| self.add_table(parent, field, path));

        // A named list links to the type of its items, so the innermost level goes first.
        let levels: Vec<&Shared> = field.row.schema.levels().collect();
        let mut types = vec![None; levels.len()];
        for (depth, level) in levels.iter().enumerate().rev() {
            types[depth] = match table {
                Some(table) if level.element().is_none() => Some(table),
                _ => self.add_named_value(parent.subject, path, level, &types[depth..]),
            };
        }

        for entry in types.iter().flatten() {
            self.plan[*entry].users.extend(parent.id);
        }
        RowPlan {
            need: field.row.need,
            table,
            types: types.into(),
        }
    }

    fn add_table(&mut self, parent: Parent<'a>, field: &Field<'_>, path: &FieldPath) -> EntryId {
        let subject = parent.subject;
        let object = field.row.schema.holder();
        if let Some(id) = self.entry_from_kinds(object)
            && self.plan[id].table().is_some()
        {
            return id;
        }

        let as_field = parent
            .known
            .and_then(|known| known.type_of_field(field.row.name));
        let known = as_field.or(field.row.kubernetes_type());
        let kubernetes_name = kubernetes_name(field.row, known);
        let has_name = kubernetes_name.is_some() || object.named_type().is_some();

        let key = table_key(object, kubernetes_name, parent, path);
        let id = *self.by_key.entry(key).or_insert_with(|| {
            let id = self
                .plan
                .add_table(subject, path.clone(), field.node.clone());
            self.plan.table_mut(id).kubernetes_name = kubernetes_name;
            self.plan.table_mut(id).kubernetes_type = known;
            id
        });
        if let Some(user) = parent.id {
            self.field_names.note(id, user, field.row.name);
        }

        if self.walked.insert((id, field.node.table_key())) {
            let table = Parent {
                id: Some(id),
                subject,
                known: self.plan.table(id).kubernetes_type,
                is_versionless: has_name || parent.is_versionless,
            };
            self.walk(id, table, &field.node, path);
        }
        id
    }

    /// `types` are the entries from this level inwards, of which the first is still missing.
    fn add_named_value(
        &mut self,
        subject: KindVersion<'a>,
        path: &FieldPath,
        level: &Shared,
        types: &[Option<EntryId>],
    ) -> Option<EntryId> {
        // Of a type from outside, the row already says all that is known.
        let named_type = level
            .named_type()
            .filter(|named_type| !named_type.is_external)?;
        if let Some(id) = self.entry_from_kinds(level) {
            return Some(id);
        }
        if self.spelt_out.has_more_than(level) {
            return None;
        }
        let constants = match named_type.declared_in {
            DeclaredIn::Go => &level.go.as_ref()?.values[..],
            DeclaredIn::OpenApi => &[],
        };

        let key = Fingerprint::of(&(named_type, constants, types));
        if let Some(&id) = self.by_key.get(&key) {
            if let EntryBody::Value(named) = &mut self.plan[id].body {
                named.values.add_use(level);
            }
            return Some(id);
        }

        let named = NamedValue {
            schema: level.clone(),
            types: types.to_vec(),
            values: TypeValues::of(level),
        };
        let named_type = level.named_type.clone();
        let id = self
            .plan
            .add(subject, path.clone(), named_type, EntryBody::Value(named));
        self.by_key.insert(key, id);
        Some(id)
    }

    fn entry_from_kinds(&self, schema: &Schema) -> Option<EntryId> {
        self.of_kinds.get(schema.named_type()?).copied()
    }
}

/// Two objects with the same key share one table.
fn table_key(
    object: &Schema,
    kubernetes_name: Option<&str>,
    parent: Parent<'_>,
    path: &FieldPath,
) -> Fingerprint {
    let fields = (&object.properties, &object.required, &object.order);
    let named_type = object.named_type();

    // It is the same type of Kubernetes, whether its fields or the Go code tell that.
    let from_go = named_type.filter(|own| own.is_of_kubernetes());
    if let Some(name) = kubernetes_name.or(from_go.map(|own| own.name.as_str())) {
        return Fingerprint::of(&("Kubernetes", name, fields));
    }
    if let Some(named_type) = named_type {
        return Fingerprint::of(&("Go", named_type, fields));
    }

    // Without a name, equal fields are all that makes two structures one. That must not lead a
    // reader into the `spec` of another kind, or into another version.
    let KindVersion { kind, version } = parent.subject;
    if usual_type_name(kind, path).is_some() {
        return Fingerprint::of(&("kind", &kind.group, &kind.name, &version.name, fields));
    }
    let version = Some(&version.name).filter(|_| !parent.is_versionless);
    Fingerprint::of(&("version", version, fields))
}

/// Returns Kubernetes' name for what a field holds, unless Go says that it is another type.
fn kubernetes_name(row: Row<'_>, known: Option<&'static KubernetesType>) -> Option<&'static str> {
    let object = row.schema.holder();
    let name = known
        .map(|known| known.name)
        .or_else(|| known_types::name_of_small_type(row.name, object))?;

    let agrees_with_go = object
        .named_type()
        .is_none_or(|named_type| named_type.is_external && named_type.name == name);
    agrees_with_go.then_some(name)
}

/// Of several entries for one type, the first counts.
fn entries_by_type(plan: &Plan<'_>) -> HashMap<NamedType, EntryId> {
    let mut by_type = HashMap::default();
    for id in plan.ids() {
        if let Some(named_type) = &plan[id].named_type {
            by_type.entry(NamedType::clone(named_type)).or_insert(id);
        }
    }
    by_type
}

/// Links each table to the structs that it takes in. One without a table gets an entry.
fn add_inline_structs(plan: &mut Plan<'_>, mut by_type: HashMap<NamedType, EntryId>) {
    for user in plan.ids() {
        for embedded in embedded_in(plan, user) {
            let named_type = embedded.named_type;
            let mut entry = None;
            if !named_type.is_external {
                let id = *by_type.entry(named_type.clone()).or_insert_with(|| {
                    let body = EntryBody::Inline {
                        fields: embedded.fields,
                    };
                    let path = plan[user].path.clone();
                    plan.add(
                        plan[user].subject,
                        path,
                        Some(named_type.clone().into()),
                        body,
                    )
                });
                plan[id].users.push(user);
                entry = Some(id);
            }
            plan.table_mut(user)
                .inlined
                .push(Inlined { named_type, entry });
        }
    }
}

/// The fields that are hidden, or that the CRD lacks, are left out.
fn embedded_in(plan: &Plan<'_>, id: EntryId) -> Vec<EmbeddedType> {
    let Some(object) = plan[id].table().map(|table| table.node.schema.holder()) else {
        return Vec::new();
    };

    let mut embedded = object.embedded_types().to_vec();
    for inline in &mut embedded {
        inline.fields.retain(|name| object.property(name).is_some());
    }
    embedded
}
