//! Builds the smallest manifest around a value, and has both CRDs judge it.

use crdbook_core::example::{Builder, Repair, ValueMaker, first_draft};
use crdbook_core::model::{Shared, Step, value_at};
use crdbook_core::validate::cel::RuleScope;
use crdbook_core::validate::{self, Budget, SchemaRole, Violation, size_of};
use serde_json::{Value, json};

use super::changed_field::{ChangedField, old_schema_after};
use super::lead::{Aim, Hop};
use super::{Side, Witness};

/// A larger manifest would teach nobody anything.
const MOST_VALUES: usize = 5000;
const MOST_STEPS: usize = 1_000_000;
/// To lose the value counts as this many faults, so that no repair trades it for another.
const FAULTS_PER_LOSS: usize = 3;

pub struct ManifestFrame<'a> {
    old: Side<'a>,
    new: Side<'a>,
    way: &'a [Hop],
    changed: &'a ChangedField,
    builder: Builder,
}

/// A manifest, and the way to the changed field's value in it.
pub struct Framed {
    pub manifest: Value,
    pub steps: Vec<Step>,
}

impl Framed {
    pub fn value(&self) -> Option<&Value> {
        value_at(&self.manifest, &self.steps)
    }
}

impl<'a> ManifestFrame<'a> {
    pub fn new(old: Side<'a>, new: Side<'a>, way: &'a [Hop], changed: &'a ChangedField) -> Self {
        Self {
            old,
            new,
            way,
            changed,
            builder: Builder::with_budget(MOST_STEPS),
        }
    }

    pub fn draft(&self) -> Value {
        first_draft(self.old.kind, self.old.version, &self.builder)
    }

    pub fn witness_with(&self, value: Value) -> Option<Witness> {
        let fault_in = |value: &Value| self.changed.fault_in(value, self.builder.budget());
        let framed = self.around(value, &|value| fault_in(value).is_some())?;

        let value = framed.value()?;
        let fault = self.changed.fault_in(value, &Budget::for_value(value))?;
        // The server may prune a null in silence.
        let is_confirmed = matches!(self.changed.aim, Aim::Null)
            || violations(self.new, &framed.manifest)
                .iter()
                .any(|found| found.is_certain && found.steps.starts_with(&framed.steps));
        is_confirmed.then(|| Witness {
            stored: None,
            fault: fault.at(framed.steps).sentence(),
            manifest: framed.manifest,
        })
    }

    /// Returns a manifest that the old CRD is sure to take. A repair may change the value, as long
    /// as it is still wanted.
    pub fn around(&self, value: Value, is_wanted: &dyn Fn(&Value) -> bool) -> Option<Framed> {
        let mut manifest = self.draft();
        let steps = self.place(value, &mut manifest)?;

        let Side { kind, version } = self.old;
        let judge = |manifest: &Value| {
            let mut faults = validate::manifest(kind, version, manifest, self.builder.budget());
            let misses = match value_at(manifest, &steps) {
                Some(value) if is_wanted(value) => 0,
                Some(_) if self.changed.is_root => 1,
                _ => FAULTS_PER_LOSS,
            };
            faults.extend(vec![self.changed.miss().at(steps.clone()); misses]);
            faults
        };
        let repair = Repair {
            maker: &self.builder,
            schema: &version.schema,
            name: "",
            judge: &judge,
        };
        let manifest = repair.run(manifest);

        let draft = self.draft();
        let has_header = ["apiVersion", "kind"]
            .iter()
            .all(|key| manifest.get(key) == draft.get(key));
        let is_fit = has_header
            && size_of(&manifest) <= MOST_VALUES
            && violations(self.old, &manifest).is_empty();
        is_fit.then_some(Framed { manifest, steps })
    }

    /// Whether the old CRD allows the update, and the new one refuses it.
    pub fn only_old_allows(&self, stored: &Value, manifest: &Value) -> bool {
        let violations_under = |side: Side<'_>| {
            let scope = RuleScope {
                schema: &side.version.schema,
                role: SchemaRole::Root,
            };
            validate::update(scope, stored, manifest, &Budget::for_value(manifest))
        };
        self.keeps_status(stored, manifest)
            && self.can_have_status(stored)
            && violations_under(self.old).is_empty()
            && violations_under(self.new)
                .iter()
                .any(|found| found.is_certain)
    }

    /// An update cannot change a status that has its own subresource.
    pub fn keeps_status(&self, stored: &Value, manifest: &Value) -> bool {
        let has_subresource =
            self.old.version.status_subresource || self.new.version.status_subresource;
        !has_subresource || stored.get("status") == manifest.get("status")
    }

    /// Whether a controller can have written the status. To create the object has not checked that.
    fn can_have_status(&self, stored: &Value) -> bool {
        let schema = self.old.version.schema.property("status");
        let both = schema.zip(stored.get("status"));
        both.is_none_or(|(schema, status)| !validate::is_refused(schema, status))
    }

    /// Gives each holder on the way its usual value, and returns the steps that it took.
    fn place(&self, value: Value, manifest: &mut Value) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        let mut schema = self.old.version.schema.clone();
        let mut name = "";
        let mut current = manifest;

        for hop in self.way {
            schema = old_schema_after(&schema, hop);
            if let Hop::Field(field) = hop {
                name = field;
            }
            let step;
            (step, current) = self.enter(current, hop, &schema, name)?;
            steps.push(step);
        }
        *current = value;
        Some(steps)
    }

    /// The schema and the name are those of the part that is entered.
    fn enter<'v>(
        &self,
        holder: &'v mut Value,
        hop: &Hop,
        schema: &Shared,
        name: &str,
    ) -> Option<(Step, &'v mut Value)> {
        let usual = || self.builder.usual_value(schema, name);
        if holder.is_null() {
            *holder = json!({});
        }
        match (holder, hop) {
            (Value::Array(items), Hop::Element) => {
                if items.is_empty() {
                    items.push(usual());
                }
                Some((Step::Index(0), &mut items[0]))
            }
            (Value::Object(fields), _) => {
                let key = match hop {
                    Hop::Field(field) => field.clone(),
                    Hop::Element => fields
                        .keys()
                        .next()
                        .map_or("key", String::as_str)
                        .to_owned(),
                };
                Some((
                    Step::Key(key.clone()),
                    fields.entry(key).or_insert_with(usual),
                ))
            }
            _ => None,
        }
    }
}

fn violations(side: Side<'_>, manifest: &Value) -> Vec<Violation> {
    validate::manifest(
        side.kind,
        side.version,
        manifest,
        &Budget::for_value(manifest),
    )
}
