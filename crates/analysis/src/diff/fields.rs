//! Judges what an object says of a field: whether it is declared, and whether it is required.

use crdbook_core::model::{Keyword, Schema, Shared, Type};
use crdbook_core::validate;

use super::class::Class;
use super::class::Impact::{Breaking, Compatible, Risky};
use super::difference::Difference;
use super::owner::Owner;
use super::pruning;
use super::witness::Aim;

pub struct FieldPair<'a> {
    pub name: &'a str,
    old: FieldState<'a>,
    new: FieldState<'a>,
    /// Whether an old manifest could hold any key beside those that the parent declared.
    parent_took_any_key: bool,
}

/// The field as its parent has it, before or after the change.
struct FieldState<'a> {
    parent: &'a Schema,
    /// A parent can require a field that it does not declare.
    schema: Option<&'a Shared>,
    is_required: bool,
    /// Whether it is one such as `kind` or `metadata.name`, which exists without being declared.
    is_standard: bool,
    is_always_set: bool,
}

impl FieldState<'_> {
    fn default(&self) -> Option<&serde_json::Value> {
        self.schema?.get(&Keyword::Default)
    }

    fn must_be_written(&self) -> bool {
        self.is_required && !self.is_always_set && self.default().is_none()
    }

    /// Returns what holds for the field's value, if the parent does not declare the field.
    fn undeclared(&self, declared: &Schema) -> Option<Shared> {
        if !self.is_standard {
            return self.parent.values.clone();
        }
        Some(without_constraints(declared))
    }
}

fn without_constraints(declared: &Schema) -> Shared {
    let schema = Schema {
        declared_type: declared.declared_type,
        description: declared.description.clone(),
        items: declared.items.as_deref().map(without_constraints),
        values: declared.values.as_deref().map(without_constraints),
        ..Schema::default()
    };
    schema.share()
}

impl<'a> FieldPair<'a> {
    pub fn of(name: &'a str, old: &'a Schema, new: &'a Schema, owner: Owner<'_>) -> Self {
        let state_in = |parent: &'a Schema| FieldState {
            parent,
            schema: parent.property(name),
            is_required: parent.requires(name),
            is_standard: owner.has_standard_field(parent, name),
            is_always_set: owner.always_has(parent, name),
        };
        Self {
            name,
            old: state_in(old),
            new: state_in(new),
            parent_took_any_key: owner.took_any_key(old),
        }
    }

    pub fn has_changed(&self) -> bool {
        self.old.schema != self.new.schema || self.old.is_required != self.new.is_required
    }

    /// Returns the schemas that the field's value has, if it has one on both sides.
    pub fn schemas_to_compare(&self) -> Option<(Shared, Shared)> {
        match (self.old.schema, self.new.schema) {
            (Some(old), Some(new)) => Some((old.clone(), new.clone())),
            (Some(old), None) => Some((old.clone(), self.new.undeclared(old)?)),
            (None, Some(new)) => Some((self.old.undeclared(new)?, new.clone())),
            (None, None) => None,
        }
    }

    /// Another default shows only in the parent, whose constraints it may break.
    pub fn seen_from_parent(&self, difference: Difference) -> Difference {
        let is_about_default = matches!(
            difference.class,
            Class::DefaultAdded | Class::DefaultChanged | Class::DefaultRemoved
        );
        if is_about_default && difference.is_at_top() && self.default_may_fail() {
            self.suspecting_default(difference).about_field(self.name)
        } else {
            difference.in_field(self.name)
        }
    }

    pub fn compare_declaration(&self) -> Option<Difference> {
        match (self.old.schema, self.new.schema) {
            (Some(old), None) if !self.new.is_standard => Some(self.removed(old)),
            (None, Some(new)) if !self.old.is_standard => Some(self.added(new)),
            _ => None,
        }
    }

    fn removed(&self, schema: &Schema) -> Difference {
        let parent = self.new.parent;
        let difference = if parent.values.is_some() || pruning::keeps_undeclared(parent, schema) {
            let words = "field no longer declared, but still kept";
            Difference::new(Class::FieldRemoved, Risky, words)
        } else {
            Difference::new(Class::FieldRemoved, Breaking, "field removed")
                .suspecting(Aim::Presence)
        };
        difference.was(type_name(schema)).in_field(self.name)
    }

    fn added(&self, schema: &Schema) -> Difference {
        let added = |impact, words| Difference::new(Class::FieldAdded, impact, words);
        let difference = if self.new.must_be_written() {
            self.suspecting_absence(added(Breaking, "required field added"))
        } else if self.parent_took_any_key {
            added(Risky, "field added where any value was allowed")
        } else if self.new.default().is_some() && self.new_field_may_fail(schema) {
            self.suspecting_default(added(Risky, "field added, with a default"))
        } else {
            added(Compatible, "field added")
        };
        difference.now(type_name(schema)).about_field(self.name)
    }

    /// No old rule can name a new field, but it counts as a key, and has rules of its own.
    fn new_field_may_fail(&self, schema: &Schema) -> bool {
        let parent = self.new.parent;
        let is_closed = !self.parent_took_any_key && self.old.parent.values.is_none();
        let may_be_too_many = parent
            .count(&Keyword::MaxProperties)
            .is_some_and(|most| !is_closed || parent.properties.len() > most);

        let is_invalid = |default| validate::is_refused(schema, default);
        may_be_too_many || self.new.default().is_some_and(is_invalid)
    }

    fn default_may_fail(&self) -> bool {
        let parent = self.new.parent;
        !parent.rules.is_empty()
            || parent.branches().next().is_some()
            || parent.has(&Keyword::MaxProperties)
    }

    /// Reports a change in whether a manifest must set the field.
    ///
    /// A required field that loses its default counts as newly required, from `false` to `true`.
    pub fn compare_need(&self) -> Option<Difference> {
        let (old, new) = (&self.old, &self.new);
        // The report of a field that came or went says it all.
        if self.compare_declaration().is_some() && !(new.schema.is_none() && new.is_required) {
            return None;
        }

        let required =
            |impact, words| Difference::of_flag(Class::RequiredAdded, impact, words, true);
        let difference = match (old.is_required, new.is_required) {
            (false, true) if new.must_be_written() => {
                self.suspecting_absence(required(Breaking, "now required"))
            }
            (false, true) => required(Compatible, "now required, but filled in when absent"),
            (true, true) if old.default().is_some() && new.must_be_written() => {
                let words = "required, and no longer filled in when absent";
                self.suspecting_absence(required(Breaking, words))
            }
            (true, false) => Difference::of_flag(
                Class::RequiredRemoved,
                Compatible,
                "no longer required",
                false,
            ),
            _ => return None,
        };
        Some(difference.about_field(self.name))
    }

    fn suspecting_absence(&self, difference: Difference) -> Difference {
        let constraint = Schema {
            required: [self.name.to_owned()].into(),
            ..Schema::default()
        };
        difference.suspecting(Aim::Misfit(constraint.share()))
    }

    fn suspecting_default(&self, difference: Difference) -> Difference {
        difference.suspecting(Aim::Default(self.name.to_owned()))
    }
}

fn type_name(schema: &Schema) -> &'static str {
    schema.effective_type().map_or("any", Type::name)
}
