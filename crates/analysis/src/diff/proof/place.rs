//! A place in an old value, and what is known of it once the new schema has filled in its defaults.

use std::sync::LazyLock;

use crdbook_core::model::{Keyword, STANDARD_FIELDS, Schema, Shared, Type};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;
use crdbook_core::validate::{self, Budget, SchemaRole};
use serde_json::Value;

use super::formula::Formula;
use super::reading::Reading;

/// The schema of one value, before and after a change.
#[derive(Clone, Copy)]
pub struct Upgrade<'a> {
    pub old: &'a Shared,
    pub new: &'a Shared,
    pub role: SchemaRole,
    /// Whether an old value could have fields that `old` neither declares nor says that it keeps.
    pub had_undeclared_fields: bool,
}

#[derive(Clone)]
pub struct Place {
    pub id: Fingerprint,
    /// A schema that the value is sure to fit. There is none if the value may be anything.
    pub old: Option<Shared>,
    pub new: Option<Shared>,
    /// The value of a place that no old manifest can set, and that has a default.
    fixed: Option<Value>,
    role: SchemaRole,
    /// See [`Upgrade::had_undeclared_fields`]. It is taken to hold at every depth.
    had_undeclared_fields: bool,
    /// To a rule, a field that is null is absent.
    pub present: Formula,
    pub absent: Formula,
}

impl Place {
    /// Makes the place of a variable such as `self`.
    pub fn top(name: &str, upgrade: Upgrade<'_>) -> Self {
        let Upgrade { old, new, .. } = upgrade;
        Self {
            old: Some(old.clone()).filter(|old| holds_for_default(old, new)),
            new: Some(new.clone()),
            role: upgrade.role,
            had_undeclared_fields: upgrade.had_undeclared_fields,
            ..Self::unknown(name)
        }
    }

    /// Makes a place that has some value.
    pub fn unknown(name: impl std::hash::Hash) -> Self {
        Self {
            id: Fingerprint::of(&name),
            old: None,
            new: None,
            fixed: None,
            role: SchemaRole::Field,
            had_undeclared_fields: false,
            present: Formula::TRUE,
            absent: Formula::FALSE,
        }
    }

    pub fn field(&self, name: &str) -> Self {
        let mut field = Self::unknown((self.id, name));
        field.had_undeclared_fields = self.had_undeclared_fields;
        field.new = self.new.as_ref().and_then(|new| new.for_key(name)).cloned();

        let is_set = if self.fixed.is_some() || self.rules_out(name) {
            field.fixed = self.fixed_value_of(name, field.new.as_deref());
            Some(field.fixed.is_some())
        } else {
            let old = self.old.as_ref().and_then(|old| old.for_key(name));
            field.old = old.filter(|_| !self.has_standard_field(name)).cloned();
            let is_always_set = self.always_has(name, &field);
            if let Some(new) = &field.new {
                field.old.take_if(|old| !holds_for_default(old, new));
            }
            is_always_set.then_some(true)
        };

        let variable = Fingerprint::of(&("is set", field.id));
        let has_state = |wanted: bool| match is_set {
            Some(known) => Formula::constant(known == wanted),
            None => Formula::equals(variable, wanted.into()),
        };
        field.present = self.present.clone().and(has_state(true));
        field.absent = self.absent.clone().or(has_state(false));
        field
    }

    /// Makes the place of some item of this list, or some value of this map.
    pub fn member(&self, number: usize) -> Self {
        let id = (self.id, number);
        let exists = Fingerprint::of(&("exists", id));
        let is_not_empty = Formula::Within(self.size_variable(), 1..=i64::MAX);

        let new = self.new.as_ref().and_then(|new| new.element());
        let old = self.old.as_ref().and_then(|old| old.element());
        let old = old.filter(|old| {
            !old.flag(&Keyword::Nullable) && new.is_none_or(|new| holds_for_default(old, new))
        });
        Self {
            old: old.filter(|_| !self.passes_on_any_key()).cloned(),
            new: new.cloned(),
            had_undeclared_fields: self.had_undeclared_fields,
            present: Formula::All(vec![
                self.present.clone(),
                is_not_empty,
                Formula::equals(exists, 1),
            ]),
            absent: Formula::equals(exists, 0),
            ..Self::unknown(id)
        }
    }

    /// Makes the place of the item that this list has at an index.
    pub fn item(&self, index: i64) -> Self {
        let has_size = |sizes| Formula::Within(self.size_variable(), sizes);
        let is_long_enough = has_size(index.saturating_add(1)..=i64::MAX);
        Self {
            id: Fingerprint::of(&(self.id, "item", index)),
            present: self.present.clone().and(is_long_enough),
            absent: self.absent.clone().or(has_size(0..=index)),
            ..self.member(0)
        }
    }

    pub fn is_list(&self) -> bool {
        self.old.iter().any(|old| old.items.is_some())
    }

    pub fn size_variable(&self) -> Fingerprint {
        Fingerprint::of(&("size", self.id))
    }

    pub fn is_fixed(&self) -> bool {
        self.fixed.is_some()
    }

    /// A comparison may fail on a value that can be a number or a string, for one.
    pub fn has_one_type(&self) -> bool {
        let is_typed =
            |new: &Shared| new.declared_type.is_some() && !new.flag(&Keyword::IntOrString);
        self.new.as_ref().is_some_and(is_typed)
    }

    pub fn may_be_null(&self) -> bool {
        let nullable = |schema: &Shared| schema.flag(&Keyword::Nullable);
        self.old.iter().chain(&self.new).any(nullable)
    }

    /// Lists each value that it can have, with the statement that it has it, if they are few.
    pub fn values(&self) -> Option<Vec<(Formula, Value)>> {
        if let Some(fixed) = &self.fixed {
            return Some(vec![(Formula::TRUE, fixed.clone())]);
        }

        let old = self.old.as_ref()?;
        let values = match old.list(&Keyword::Enum) {
            [] if old.declared_type == Some(Type::Boolean) => vec![false.into(), true.into()],
            [] => return None,
            // Defaults could change a value that has parts.
            listed
                if listed
                    .iter()
                    .any(|value| value.is_object() || value.is_array()) =>
            {
                return None;
            }
            listed => listed.to_vec(),
        };
        let variable = Fingerprint::of(&("choice", self.id));
        let statements = (0..).map(|number| Formula::equals(variable, number));
        Some(statements.zip(values).collect())
    }

    /// Returns the old schema if its rules and junctors saw the very value that the new ones see.
    pub fn unchanged_old(&self) -> Option<&Shared> {
        let new = self.new.as_ref()?;
        self.old.as_ref().filter(|old| show_parts_alike(old, new))
    }

    /// Whether an old rule that reads only these parts saw in them what the new rules see.
    pub fn is_unchanged_in(&self, read: &Reading<'_>) -> bool {
        let both = self.old.as_ref().zip(self.new.as_ref());
        both.is_some_and(|(old, new)| show_read_parts_alike(old, new, read))
    }

    /// Whether no old manifest can have set the field.
    fn rules_out(&self, name: &str) -> bool {
        let complete = self.old.as_ref().filter(|_| !self.had_undeclared_fields);
        complete.is_some_and(|old| {
            old.for_key(name).is_none() && !old.takes_any_key() && !self.has_standard_field(name)
        })
    }

    fn has_standard_field(&self, name: &str) -> bool {
        let is_embedded = |old: &Shared| old.flag(&Keyword::EmbeddedResource);
        let is_resource = self.role == SchemaRole::Root || self.old.iter().any(is_embedded);
        is_resource && STANDARD_FIELDS.contains(&name)
    }

    /// A list that keeps unknown fields lets its items keep them too.
    fn passes_on_any_key(&self) -> bool {
        let old = self.old.as_ref();
        old.is_some_and(|old| old.items.is_some() && old.takes_any_key())
    }

    fn fixed_value_of(&self, name: &str, new: Option<&Schema>) -> Option<Value> {
        let value = match &self.fixed {
            Some(fixed) => fixed.get(name)?.clone(),
            None => {
                let default = self.new_default_of(name)?;
                validate::with_defaults(new?, default).unwrap_or(default.clone())
            }
        };
        Some(value).filter(|value| !value.is_null())
    }

    fn new_default_of(&self, name: &str) -> Option<&Value> {
        self.new.as_ref()?.property(name)?.get(&Keyword::Default)
    }

    fn always_has(&self, name: &str, field: &Self) -> bool {
        let had_default = field.old.iter().any(|old| old.has(&Keyword::Default));
        let was_written = !had_default && self.old.iter().any(|old| old.requires(name));
        (was_written || self.new_default_of(name).is_some()) && !field.may_be_null()
    }
}

/// A new default may give the place a value that the old schema did not allow.
fn holds_for_default(old: &Schema, new: &Schema) -> bool {
    new.get(&Keyword::Default).is_none_or(|default| {
        old.get(&Keyword::Default) == Some(default)
            || validate::value(old, default, &Budget::for_value(default)).is_empty()
    })
}

/// Whether a rule gets the same from both schemas, in all parts that both have.
fn show_parts_alike(old: &Shared, new: &Shared) -> bool {
    // The proof of each changed rule of an object asks the same.
    static ALIKE: LazyLock<&Memo<bool>> = LazyLock::new(Memo::global);

    old == new || ALIKE.get_or(Fingerprint::of(&(old, new)), || compare_parts(old, new))
}

fn compare_parts(old: &Schema, new: &Schema) -> bool {
    let fields = old.properties.iter();
    let fields = fields.filter_map(|(name, field)| Some((field, new.property(name)?)));
    let mut parts = fields.chain(old.element().zip(new.element()));
    let has_same_type = old.declared_type == new.declared_type
        && (old.declared_type != Some(Type::String)
            || old.get(&Keyword::Format) == new.get(&Keyword::Format));
    has_same_type
        && parts.all(|(old, new)| are_filled_alike(old, new) && show_parts_alike(old, new))
}

fn show_read_parts_alike(old: &Shared, new: &Shared, read: &Reading<'_>) -> bool {
    if read.is_whole {
        return show_parts_alike(old, new);
    }

    old.declared_type == new.declared_type
        && read.parts.iter().all(|(name, part)| {
            let both = old.property(name).zip(new.property(name));
            both.is_some_and(|(old, new)| {
                are_filled_alike(old, new) && show_read_parts_alike(old, new, part)
            })
        })
}

/// Whether a field that a manifest leaves out or sets to null ends up the same.
fn are_filled_alike(old: &Schema, new: &Schema) -> bool {
    old.get(&Keyword::Default) == new.get(&Keyword::Default)
        && old.flag(&Keyword::Nullable) == new.flag(&Keyword::Nullable)
}
