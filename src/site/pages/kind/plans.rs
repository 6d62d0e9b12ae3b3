//! The data from which the script writes valid YAML around a field that no sample sets.
//!
//! `themes/scripts/fields/composing.js` describes the format.

use std::collections::{BTreeMap, BTreeSet};

use crdbook_core::example::excerpts::{Container, KindPlan, Plan};
use crdbook_core::known_types;
use crdbook_core::model::{FieldPath, HiddenFields, Shared, Type, Version};
use crdbook_core::util::fingerprint::Fingerprint;
use foldhash::HashMap;
use serde::Serialize;
use serde_json::Value;

use crate::markup::html::Html;
use crate::site::book::Book;
use crate::site::edition::{SchemaFile, Subject};
use crate::site::search::{inert, to_json};

#[derive(Default, Serialize)]
struct PagePlans<'a> {
    sets: Vec<SetRecord<'a>>,
    /// Equal plans stand here once. Others refer to them by their positions.
    plans: Vec<PlanRecord<'a>>,
    /// The paths of the objects that require a hidden field.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    lacking: BTreeSet<String>,
    #[serde(skip)]
    numbers: HashMap<Fingerprint, usize>,
}

#[derive(Serialize)]
struct SetRecord<'a> {
    channel: Option<&'a str>,
    header: &'a Value,
    root: usize,
}

#[derive(Serialize)]
struct PlanRecord<'a> {
    #[serde(rename = "in", skip_serializing_if = "Vec::is_empty")]
    containers: Vec<&'static str>,
    /// An object is the most common, so that has none.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    content: Option<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    required: &'a [String],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<&'a str, usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    watched: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<(&'a str, &'a Value, &'a [String])>,
}

/// Each set has its own rules, so a field of a channel is written by those of that channel.
pub fn json(book: &Book, subject: &Subject) -> Html {
    let files = subject.schemas();
    let mut lacking = BTreeSet::new();
    let plans = Vec::from_iter(
        files
            .iter()
            .map(|file| plan_of_set(file, book, &mut lacking)),
    );

    let mut page = PagePlans {
        lacking,
        ..PagePlans::default()
    };
    for (file, plan) in files.iter().zip(&plans) {
        let root = page.number_of(&plan.root);
        page.sets.push(SetRecord {
            channel: file.channel,
            header: &plan.header,
            root,
        });
    }
    Html::trusted(&inert(&to_json(&page)))
}

fn plan_of_set(
    &SchemaFile { kind, version, .. }: &SchemaFile<'_>,
    book: &Book,
    lacking: &mut BTreeSet<String>,
) -> KindPlan {
    let mut schema = known_types::as_shown(kind, version);
    if let Some(hidden) = HiddenFields::of(kind, &book.config().hide) {
        let shown = hidden.removed_from(&schema);
        add_lacking(&schema, &shown, &FieldPath::default(), lacking);
        schema = shown;
    }
    KindPlan::of(
        kind,
        &Version {
            schema,
            ..version.clone()
        },
    )
}

fn add_lacking(whole: &Shared, shown: &Shared, path: &FieldPath, lacking: &mut BTreeSet<String>) {
    if whole == shown {
        return;
    }
    let holder = whole.holder();
    for (name, field) in &holder.properties {
        match shown.holder().property(name) {
            Some(shown_field) => add_lacking(field, shown_field, &path.child(name), lacking),
            None if holder.requires(name) && !holder.has_default_for(name) => {
                lacking.insert(path.to_string());
            }
            None => {}
        }
    }
}

impl<'a> PagePlans<'a> {
    fn number_of(&mut self, plan: &'a Plan) -> usize {
        if let Some(known) = self.numbers.get(&plan.id) {
            return *known;
        }

        let fields = plan
            .fields
            .iter()
            .map(|(name, field)| (name.as_str(), self.number_of(field)));
        let containers = plan.containers.iter().map(|container| match container {
            Container::List => "list",
            Container::Map => "map",
        });
        let solutions = plan
            .solutions
            .iter()
            .map(|one| (one.path.as_str(), &one.value, &one.faults[..]));
        let record = PlanRecord {
            containers: containers.collect(),
            content: (plan.content != Type::Object).then(|| plan.content.name()),
            required: &plan.required,
            fields: fields.collect(),
            watched: plan.is_watched,
            solutions: solutions.collect(),
        };

        self.numbers.insert(plan.id, self.plans.len());
        self.plans.push(record);
        self.plans.len() - 1
    }
}
