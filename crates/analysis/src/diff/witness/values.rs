//! Finds values for the changed field that the old schema allows and that show the change.

use std::sync::LazyLock;

use crdbook_core::example::{Action, Builder, Edit, Repair, ValueChange, ValueMaker};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;
use crdbook_core::validate::{self, Cause, size_of};
use serde_json::Value;

use super::changed_field::ChangedField;
use super::frame::ManifestFrame;
use super::hints::Hints;
use super::lead::Aim;
use super::seeds::Seeds;

/// The first value may not suit the rules further up, so a few are kept.
const MOST_VALUES: usize = 4;
const MOST_REPAIRS: usize = 2;
const MOST_STEPS: usize = 300_000;
const MOST_PAIRED_FIELDS: usize = 12;

pub fn that_hit(changed: &ChangedField, frame: &ManifestFrame<'_>) -> Vec<Value> {
    // One Go type often stands in many places of many kinds.
    static FOUND: LazyLock<&Memo<Vec<Value>>> = LazyLock::new(Memo::global);

    if matches!(changed.aim, Aim::Null) {
        return vec![Value::Null];
    }
    if changed.is_root {
        return whole_manifests(changed, frame.draft());
    }
    FOUND.get_or(Fingerprint::of(changed), || valid_values(changed))
}

/// Only the frame can tell whether a whole manifest is valid. It mends those that are not.
fn whole_manifests(changed: &ChangedField, draft: Value) -> Vec<Value> {
    let search = ValueSearch::new(changed);
    let hits = search.trials(draft.clone()).filter(|trial| {
        let has_header = trial.get("apiVersion") == draft.get("apiVersion");
        has_header && search.hits(trial)
    });
    let mut manifests: Vec<Value> = hits.take(MOST_VALUES).collect();
    manifests.push(draft);
    manifests
}

fn valid_values(changed: &ChangedField) -> Vec<Value> {
    let search = ValueSearch::new(changed);
    let usual = search.usual();

    let mut valid = Vec::new();
    let mut to_mend = Vec::new();
    for hit in search
        .trials(usual.clone())
        .filter(|trial| search.hits(trial))
    {
        if !search.is_valid(&hit) {
            to_mend.push(hit);
        } else if !valid.contains(&hit) {
            valid.push(hit);
        }
        if valid.len() == MOST_VALUES {
            break;
        }
    }
    if !valid.is_empty() {
        return valid;
    }

    // A rule fails on a missing field too, but that hit is gone once the field is put back.
    to_mend.sort_by_cached_key(|hit| search.lacks_a_required_field(hit));
    to_mend.truncate(MOST_REPAIRS);
    let mut starts = to_mend.into_iter().chain([usual]);
    // A search that is in vain must not use up the budget of the next.
    Vec::from_iter(starts.find_map(|start| ValueSearch::new(changed).mend(start)))
}

pub struct ValueSearch<'a> {
    changed: &'a ChangedField,
    hints: Hints,
    pub builder: Builder,
}

impl<'a> ValueSearch<'a> {
    pub fn new(changed: &'a ChangedField) -> Self {
        Self {
            changed,
            hints: Hints::of(changed),
            builder: Builder::with_budget(MOST_STEPS),
        }
    }

    pub fn usual(&self) -> Value {
        self.builder
            .usual_value(&self.changed.old, &self.changed.name)
    }

    pub fn is_valid(&self, value: &Value) -> bool {
        validate::value(&self.changed.old, value, self.builder.budget()).is_empty()
    }

    fn lacks_a_required_field(&self, value: &Value) -> bool {
        let faults = validate::value(&self.changed.old, value, self.builder.budget());
        faults
            .iter()
            .any(|fault| matches!(fault.cause, Cause::Absence))
    }

    fn hits(&self, value: &Value) -> bool {
        self.changed
            .fault_in(value, self.builder.budget())
            .is_some()
    }

    /// Varies the value as a whole, and then each field that the constraint mentions.
    pub fn trials(&self, usual: Value) -> impl Iterator<Item = Value> {
        let wholes = self
            .seeds()
            .around(usual.clone(), &self.changed.old, &self.changed.name);

        let fields = &self.hints.fields;
        let set_all: Vec<ValueChange> = fields.iter().map(|path| ensure(path)).collect();
        let with_all_fields = self.edited(&usual, set_all);
        let twice = self.doubled(&with_all_fields);
        let starts = [usual.clone(), with_all_fields].into_iter().chain(twice);

        let with_one_change = starts.flat_map(move |start| {
            let changes = fields.iter().flat_map(|path| self.changes_of(path));
            changes.map(move |change| self.edited(&start, vec![change]))
        });
        let start = usual.clone();
        let with_one_change_twice = fields
            .iter()
            .flat_map(|path| self.changes_of(path))
            .filter_map(move |change| self.doubled(&self.edited(&start, vec![change])));
        let with_two_fields = pairs_of(fields).map(move |pair| self.edited(&usual, pair));
        (wholes
            .into_iter()
            .chain(with_one_change)
            .chain(with_one_change_twice)
            .chain(with_two_fields))
        .take_while(|_| !self.builder.budget().is_spent())
    }

    pub fn with_one_mentioned_field_changed(&self, value: &Value) -> impl Iterator<Item = Value> {
        let fields = self.hints.fields.iter();
        let changes =
            fields.flat_map(|path| [ensure(path), ValueChange::new(path, Action::Remove)]);
        changes.map(move |change| self.edited(value, vec![change]))
    }

    /// Changes each field that the value has. A rule such as `self == oldSelf` mentions none.
    pub fn with_own_fields_changed(&self, value: &Value) -> Vec<Value> {
        let names = value
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.keys());
        let changes = names
            .take(MOST_PAIRED_FIELDS)
            .flat_map(|name| self.changes_of(std::slice::from_ref(name)));
        changes
            .map(|change| self.edited(value, vec![change]))
            .collect()
    }

    fn seeds(&self) -> Seeds<'_> {
        Seeds {
            builder: &self.builder,
            hints: &self.hints,
        }
    }

    fn changes_of(&self, path: &[String]) -> Vec<ValueChange> {
        let name = path.last().map_or("", String::as_str);
        let field = self.changed.field_at(path).into_iter();
        let values = field.flat_map(|field| self.seeds().of(&field, name));
        let actions = values.map(Action::Set).chain([Action::Remove]);
        actions
            .map(|action| ValueChange::new(path, action))
            .collect()
    }

    /// A rule about a list often compares two items. An edit then changes the second.
    fn doubled(&self, list: &Value) -> Option<Value> {
        let item = list.as_array()?.first()?;
        Some(vec![item.clone(); 2].into())
    }

    fn edited(&self, value: &Value, changes: Vec<ValueChange>) -> Value {
        self.builder.budget().spend(size_of(value));
        let mut value = value.clone();
        let edit = Edit {
            base: Vec::new(),
            changes,
        };
        edit.apply(&self.changed.old, &mut value, &self.builder);
        value
    }

    fn mend(&self, start: Value) -> Option<Value> {
        let faults_in =
            |value: &Value| validate::value(&self.changed.old, value, self.builder.budget());
        // Undoing the hit would mend several faults at once, and must not look like a gain.
        let weight_of_a_miss = faults_in(&start).len().max(1);
        let judge = |value: &Value| {
            let mut faults = faults_in(value);
            if !self.hits(value) {
                faults.extend(vec![self.changed.miss(); weight_of_a_miss]);
            }
            faults
        };
        let repair = Repair {
            maker: &self.builder,
            schema: &self.changed.old,
            name: &self.changed.name,
            judge: &judge,
        };
        Some(repair.run(start)).filter(|mended| judge(mended).is_empty())
    }
}

fn ensure(path: &[String]) -> ValueChange {
    ValueChange::new(path, Action::Ensure)
}

fn pairs_of(fields: &[Vec<String>]) -> impl Iterator<Item = Vec<ValueChange>> {
    let fields = &fields[..fields.len().min(MOST_PAIRED_FIELDS)];
    fields.iter().enumerate().flat_map(move |(index, first)| {
        let later = fields[index + 1..].iter();
        later.map(move |second| vec![ensure(first), ensure(second)])
    })
}
