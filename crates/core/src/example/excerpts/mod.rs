//! Works out what a page needs in order to write valid YAML around any of its fields.
//!
//! Most fields need little: the lists and maps around them, a placeholder, and their required
//! siblings. Where the schema demands more, a plan holds values that the solver has found and checked.
//! `themes/scripts/fields/composing.js` puts a manifest together from these.
//!
//! To solve each field would cost more than the rest of a build. But a rule sees only the fields
//! that it mentions, so only those are solved, once for each distinct schema.

mod demands;
mod solver;

use std::sync::{Arc, LazyLock};

use serde_json::Value;

use super::builder::Builder;
use super::manifest::{first_draft, header};
use super::setting::Judged;
use super::value_maker::ValueMaker;
use crate::model::{Keyword, Kind, STANDARD_FIELDS, Schema, Shared, Type, Version};
use crate::util::fingerprint::Fingerprint;
use crate::util::memo::Memo;
use crate::validate;

pub use solver::Solution;

use demands::{WatchedFields, is_demanding};

/// Most plans repeat only within their API group.
const RECENT_PLANS: usize = 8192;

/// How to write one field, or the whole object.
#[derive(Debug)]
pub struct Plan {
    /// Equal plans have the same.
    pub id: Fingerprint,
    /// The outermost comes first.
    pub containers: Vec<Container>,
    /// What the innermost of those holds.
    pub content: Type,
    pub required: Vec<String>,
    /// A field that is any string has no plan.
    pub fields: Vec<(String, Arc<Plan>)>,
    /// Whether a rule or a junctor looks at fields below it, so that none can be added freely.
    pub is_watched: bool,
    /// The first is for the field itself, and the others for watched fields below it.
    pub solutions: Vec<Solution>,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Container {
    List,
    Map,
}

pub struct KindPlan {
    /// The `apiVersion`, `kind` and `metadata`.
    pub header: Value,
    pub root: Plan,
}

impl KindPlan {
    pub fn of(kind: &Kind, version: &Version) -> Self {
        let schema = &version.schema;
        let watched = WatchedFields::by(schema);
        let builder = solver::builder_for(&watched);

        let mut root = outline_of(schema, &watched);
        root.required
            .retain(|name| !STANDARD_FIELDS.contains(&name.as_str()));
        if schema.property("spec").is_some() && !schema.requires("spec") {
            root.required.push("spec".to_owned());
        }
        if is_demanding(schema) {
            let draft = first_draft(kind, version, &builder);
            let judge = |value: &Value| validate::manifest(kind, version, value, builder.budget());
            let subject = Judged {
                schema,
                name: "",
                judge: &judge,
            };
            root.solutions = solver::solutions(&builder, &subject, draft, &watched);
        }

        Self {
            header: header(kind, version, &Builder::for_root(schema)),
            root: root.with_id(),
        }
    }
}

/// `from_above` are the fields below it at which the rules of the objects above it look.
fn plan_of_field(
    schema: &Shared,
    name: &str,
    from_above: Option<&WatchedFields>,
) -> Option<Arc<Plan>> {
    static PLANS: LazyLock<&Memo<Arc<Plan>>> =
        LazyLock::new(|| Memo::of_recent(RECENT_PLANS).into_global());

    let is_string = schema.declared_type == Some(Type::String);
    if is_string && (from_above.is_some() || !is_demanding(schema)) {
        return None;
    }

    let key = Fingerprint::of(&(schema, name, from_above));
    Some(PLANS.get_or(key, || {
        Arc::new(new_plan(schema, name, from_above).with_id())
    }))
}

fn new_plan(schema: &Shared, name: &str, from_above: Option<&WatchedFields>) -> Plan {
    // The solutions above then hold all of it that matters.
    if let Some(watched) =
        from_above.filter(|watched| !watched.is_empty() || schema.field_count() == 0)
    {
        return outline_of(schema, watched);
    }

    let watched = WatchedFields::by(schema);
    let mut plan = outline_of(schema, &watched);
    if schema.levels().any(|level| is_demanding(level)) {
        let builder = solver::builder_for(&watched);
        let judge = |value: &Value| validate::value(schema, value, builder.budget());
        let subject = Judged {
            schema,
            name,
            judge: &judge,
        };
        let draft = builder.usual_value(schema, name);
        plan.solutions = solver::solutions(&builder, &subject, draft, &watched);
    }
    plan
}

/// Makes a plan without solutions.
fn outline_of(schema: &Shared, watched: &WatchedFields) -> Plan {
    let holder = schema.holder();
    let around = schema.levels().filter(|level| level.element().is_some());
    let containers = around.map(|level| match level.items {
        Some(_) => Container::List,
        None => Container::Map,
    });

    let mut fields = Vec::new();
    for (name, field) in &holder.properties {
        if let Some(plan) = plan_of_field(field, name, watched.below(name)) {
            fields.push((name.clone(), plan));
        }
    }

    Plan {
        containers: containers.collect(),
        content: content_of(holder),
        required: holder.required.to_vec(),
        fields,
        is_watched: !watched.is_empty(),
        solutions: Vec::new(),
        id: Fingerprint::of(&()),
    }
}

fn content_of(holder: &Schema) -> Type {
    if holder.flag(&Keyword::IntOrString) {
        return Type::Integer;
    }
    holder.effective_type().unwrap_or(Type::Object)
}

impl Plan {
    fn with_id(self) -> Self {
        let fields = Vec::from_iter(self.fields.iter().map(|(name, plan)| (name, plan.id)));
        let shape = (&self.containers, self.content, self.is_watched);
        Self {
            id: Fingerprint::of(&(shape, &self.required, fields, &self.solutions)),
            ..self
        }
    }
}
