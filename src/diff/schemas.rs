//! Walks two schemas side by side, through their fields, items and values.

use std::collections::BTreeSet;

use super::class::Class;
use super::class::Impact::{Breaking, Compatible, Docs};
use super::difference::Difference;
use super::fields::{self, FieldState};
use super::{conditions, keywords};
use crate::model::{Keyword, STANDARD_FIELDS, Schema, Shared, Type, Version};
use crate::prose;
use crate::text::single_spaced;
use crate::validate::{self, Budget};

/// The field to which two compared schemas belong. They are its own, or those of its items.
#[derive(Clone, Copy)]
struct Owner<'a> {
    /// The name is empty for the root, and for items and values.
    name: &'a str,
    is_root: bool,
    /// The field's whole schema after the change.
    new: &'a Shared,
}

pub fn compare_roots(old: &Version, new: &Version) -> Vec<Difference> {
    let root = Owner {
        name: "",
        is_root: true,
        new: &new.schema,
    };
    let mut differences = compare(&old.schema, &new.schema, root);

    // Where nothing was pruned, a mark that keeps it so changes nothing.
    if old.keeps_unknown_fields {
        differences.retain(|difference| difference.class != Class::UnknownFieldsKept);
    }
    differences
}

/// Reports every description of a schema that is gone while its objects live on.
pub fn all_descriptions_lost(old: &Schema) -> Vec<Difference> {
    let mut differences = Vec::new();
    if prose::has_words(&old.description) {
        differences.push(
            Difference::new(Class::DescriptionLost, Docs, "description lost").was(&old.description),
        );
    }
    for (name, field) in old.fields() {
        differences.extend(
            all_descriptions_lost(field)
                .into_iter()
                .map(|lost| lost.in_field(name)),
        );
    }
    differences
}

fn compare(old: &Shared, new: &Shared, owner: Owner<'_>) -> Vec<Difference> {
    if old == new {
        return Vec::new();
    }

    let type_change = compare_types(old, new).filter(|_| !owner.is_root);
    let has_same_type = type_change.is_none();

    let mut differences = Vec::from_iter(compare_descriptions(old, new, owner));
    differences.extend(type_change);
    differences.extend(compare_constraints(old, new));

    // After a change of type, everything inside would count as changed.
    if has_same_type {
        differences.extend(compare_fields(old, new, owner));

        let mut in_elements = compare_elements(old, new, owner);
        // A list and its items often have the same description, and then lose it together.
        if differences.iter().any(is_own_description_lost) {
            in_elements.retain(|difference| !is_own_description_lost(difference));
        }
        differences.extend(in_elements);
    }
    differences
}

fn is_own_description_lost(difference: &Difference) -> bool {
    difference.class == Class::DescriptionLost && difference.is_at_top()
}

fn compare_descriptions(old: &Schema, new: &Schema, owner: Owner<'_>) -> Option<Difference> {
    let before = old.description.as_str();
    let after = new.description.as_str();
    if before == after || single_spaced(before) == single_spaced(after) {
        return None;
    }

    let (class, words) = if prose::has_words(before) && !prose::has_words(after) {
        // A description that only moved between a list and its items is not lost.
        if owner.new.levels().any(|level| level.description == before) {
            return None;
        }
        (Class::DescriptionLost, "description lost")
    } else if prose::declares_deprecation(owner.name, after)
        && !prose::declares_deprecation(owner.name, before)
    {
        (Class::Deprecated, "now deprecated")
    } else if !prose::has_words(before) && prose::has_words(after) {
        (Class::DescriptionAdded, "description added")
    } else {
        (Class::DescriptionChanged, "description reworded")
    };
    Some(
        Difference::new(class, Docs, words)
            .was(unless_empty(before))
            .now(unless_empty(after)),
    )
}

fn unless_empty(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// The values that a schema takes, as far as its type says.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Only(Type),
    IntegerOrString,
    Anything,
}

impl Takes {
    fn of(schema: &Schema) -> Self {
        if schema.flag(&Keyword::IntOrString) {
            return Self::IntegerOrString;
        }
        schema.effective_type().map_or(Self::Anything, Self::Only)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Only(only) => only.name(),
            Self::IntegerOrString => "integer or string",
            Self::Anything => "any",
        }
    }
}

fn compare_types(old: &Schema, new: &Schema) -> Option<Difference> {
    let before = Takes::of(old);
    let after = Takes::of(new);

    let impact = match (before, after) {
        _ if before == after => return None,
        (Takes::Only(Type::Integer), Takes::Only(Type::Number)) => Compatible,
        (Takes::Only(Type::Integer | Type::String), Takes::IntegerOrString) => Compatible,
        (_, Takes::Anything) if new.takes_any_key() => Compatible,
        _ => Breaking,
    };
    Some(Difference::of_values(
        Class::TypeChanged,
        impact,
        "type",
        Some(before.name()),
        Some(after.name()),
    ))
}

fn compare_constraints(old: &Schema, new: &Schema) -> Vec<Difference> {
    let mut differences = keywords::compare(old, new);
    differences.extend(conditions::compare_rules(old, new));
    differences.extend(conditions::compare_junctors(old, new));

    if accepts_every_old_enum_value(old, new) {
        for difference in &mut differences {
            // The enum says nothing of these two.
            let is_beyond_enum = matches!(
                difference.class,
                Class::NullableChanged | Class::UnknownFieldsPruned
            );
            if difference.impact == Breaking && !is_beyond_enum {
                difference.impact = Compatible;
            }
        }
    }
    differences
}

/// With an enum, every value that worked is known, and can be tried.
fn accepts_every_old_enum_value(old: &Schema, new: &Schema) -> bool {
    let values = old.list(&Keyword::Enum);
    let has_rule_on_updates = new.rules.iter().any(|rule| rule.rule.contains("oldSelf"));
    if values.is_empty() || has_rule_on_updates {
        return false;
    }

    let budget = Budget::for_value(&values.into());
    values
        .iter()
        .all(|value| validate::value(new, value, &budget).is_empty())
}

fn compare_fields(old: &Schema, new: &Schema, owner: Owner<'_>) -> Vec<Difference> {
    let declared = old
        .properties
        .iter()
        .chain(&new.properties)
        .map(|(name, _)| name);
    let names: BTreeSet<&String> = declared.chain(&old.required).chain(&new.required).collect();

    let mut differences = Vec::new();
    for name in names {
        let before = state_of(name, old, owner);
        let after = state_of(name, new, owner);
        if before != after {
            let in_field = compare_field(name, before, after, old);
            differences.extend(
                in_field
                    .into_iter()
                    .map(|difference| difference.in_field(name)),
            );
        }
    }
    differences
}

fn state_of<'a>(name: &str, parent: &'a Schema, owner: Owner<'_>) -> FieldState<'a> {
    FieldState {
        schema: parent.property(name),
        is_required: parent.requires(name),
        is_standard: owner.is_root && STANDARD_FIELDS.contains(&name),
    }
}

fn compare_field(
    name: &str,
    old: FieldState<'_>,
    new: FieldState<'_>,
    old_parent: &Schema,
) -> Vec<Difference> {
    let mut differences = match (old.schema, new.schema) {
        (Some(before), Some(after)) => compare_named(name, before, after),
        // A standard field exists whether or not it is declared, so only its constraints change.
        (Some(before), None) if new.is_standard => {
            compare_named(name, before, &without_constraints(before))
        }
        (None, Some(after)) if new.is_standard => {
            compare_named(name, &without_constraints(after), after)
        }
        (Some(before), None) => return vec![fields::removed(before)],
        (None, Some(after)) => return vec![fields::added(after, new, old_parent)],
        (None, None) => Vec::new(),
    };
    differences.extend(fields::compare_need(old, new));
    differences
}

fn compare_named(name: &str, old: &Shared, new: &Shared) -> Vec<Difference> {
    compare(
        old,
        new,
        Owner {
            name,
            is_root: false,
            new,
        },
    )
}

fn without_constraints(schema: &Schema) -> Shared {
    Schema {
        declared_type: schema.declared_type,
        description: schema.description.clone(),
        ..Schema::default()
    }
    .share()
}

/// The two sorts of schema that a field path passes through without a mark.
#[derive(Clone, Copy)]
enum Element {
    ListItem,
    MapValue,
}

impl Element {
    fn noun(self) -> &'static str {
        match self {
            Self::ListItem => "item",
            Self::MapValue => "value",
        }
    }

    fn schema_in(self, parent: &Schema) -> Option<&Shared> {
        match self {
            Self::ListItem => parent.items.as_ref(),
            Self::MapValue => parent.values.as_ref(),
        }
    }

    /// Whether a parent without such a schema takes any element, as opposed to none.
    fn is_free_in(self, parent: &Schema) -> bool {
        match self {
            Self::ListItem => true,
            Self::MapValue => parent.takes_any_key(),
        }
    }
}

fn compare_elements(old: &Schema, new: &Schema, owner: Owner<'_>) -> Vec<Difference> {
    let owner = Owner { name: "", ..owner };
    let mut differences = compare_element(Element::ListItem, old, new, owner);
    differences.extend(compare_element(Element::MapValue, old, new, owner));
    differences
}

fn compare_element(
    element: Element,
    old: &Schema,
    new: &Schema,
    owner: Owner<'_>,
) -> Vec<Difference> {
    let noun = element.noun();
    match (element.schema_in(old), element.schema_in(new)) {
        (Some(before), Some(after)) => {
            let mut differences = compare(before, after, owner);
            // The path does not show that these are about the elements, so the words must.
            for difference in differences
                .iter_mut()
                .filter(|difference| difference.is_at_top())
            {
                difference
                    .message
                    .words_mut()
                    .insert_str(0, &format!("each {noun}: "));
            }
            differences
        }
        (Some(before), None) => {
            let impact = if element.is_free_in(new) {
                Compatible
            } else {
                Breaking
            };
            let words = format!("schema of its {noun}s removed");
            vec![Difference::new(Class::ElementSchemaRemoved, impact, &words).was(before.to_json())]
        }
        (None, Some(after)) => {
            let impact = if element.is_free_in(old) {
                Breaking
            } else {
                Compatible
            };
            let words = format!("schema of its {noun}s added");
            vec![Difference::new(Class::ElementSchemaAdded, impact, &words).now(after.to_json())]
        }
        (None, None) => Vec::new(),
    }
}
