//! What there is to say about a field, and about each of its items or values.

use super::fact::Fact;
use super::phrase::{codes, listed};
use super::{conditions, keywords};
use crate::model::{Keyword, STANDARD_FIELDS, Schema, Shared};
use crate::prose::{self, Prose};

/// The words and facts of one schema.
pub struct Level {
    /// A label such as "Each item". The field itself has none.
    pub label: Option<&'static str>,
    pub description: Option<Prose>,
    pub facts: Vec<Fact>,
}

/// A field's own level, and those of its items or values that have something to say.
pub struct Levels {
    pub own: Level,
    pub inner: Vec<Level>,
}

impl Levels {
    pub fn of(field: &Shared) -> Self {
        let mut said = Vec::new();
        let mut own = Level {
            label: None,
            description: new_words(field, &mut said),
            facts: facts(field),
        };

        let mut inner = Vec::new();
        for (container, element) in field.levels().zip(field.levels().skip(1)) {
            let label = Some(label_of_element(container, field));
            let mut level = Level {
                label,
                description: new_words(element, &mut said),
                facts: facts(element),
            };

            // A list with no words of its own is described by those of its items.
            if own.description.is_none() {
                own.description = level.description.take();
            }
            if level.description.is_some() || !level.facts.is_empty() {
                inner.push(level);
            }
        }
        Self { own, inner }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Level> {
        std::iter::once(&self.own).chain(&self.inner)
    }
}

/// Parses the description or the title, unless a level above has `said` the same.
fn new_words<'a>(schema: &'a Schema, said: &mut Vec<&'a str>) -> Option<Prose> {
    let words = if prose::has_words(&schema.description) {
        &schema.description
    } else {
        schema.text(&Keyword::Title)?
    };
    if said.contains(&words) {
        return None;
    }
    said.push(words);
    Some(prose::parse(words))
}

fn label_of_element(container: &Shared, field: &Shared) -> &'static str {
    let is_outermost = container == field;
    match (is_outermost, container.items.is_some()) {
        (true, true) => "Each item",
        (true, false) => "Each value",
        (false, true) => "Each inner item",
        (false, false) => "Each inner value",
    }
}

fn facts(schema: &Schema) -> Vec<Fact> {
    let mut facts = keywords::facts(schema);
    facts.extend(required_keys(schema));
    facts.extend(conditions::facts(schema));
    facts.extend(schema.rules.iter().map(keywords::rule));
    facts
}

/// A map can require keys, which have no row on which to say so.
fn required_keys(schema: &Schema) -> Option<Fact> {
    if schema.values.is_none() && !schema.takes_any_key() {
        return None;
    }

    let mut keys = schema.required.clone();
    keys.retain(|key| schema.property(key).is_none() && !STANDARD_FIELDS.contains(&key.as_str()));
    (!keys.is_empty()).then(|| Fact::new("Required keys", listed(codes(&keys), " and ")))
}
