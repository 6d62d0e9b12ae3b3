//! What there is to say about a field, and about each of its items or values.

use crdbook_core::markdown::prose::{self, Prose};
use crdbook_core::model::{DeclaredIn, FieldPath, Keyword, STANDARD_FIELDS, Schema, Shared};

use super::combined::combined;
use super::fact::Fact;
use super::phrase::{codes, listed};
use super::type_facts::{self, TypeComment, Values};
use super::{beyond_crd, channels, conditions, keywords};

/// The words and facts of one schema.
#[derive(Default)]
pub struct Level {
    /// A label such as "Each item". The field itself has none.
    pub label: Option<&'static str>,
    pub description: Option<Prose>,
    pub type_comment: Option<TypeComment>,
    pub values: Option<Values>,
    pub facts: Vec<Fact>,
}

/// A field's own level, and those of its items or values that have something to say.
pub struct Levels {
    pub own: Level,
    pub inner: Vec<Level>,
}

impl Levels {
    pub fn of(field: &Shared) -> Self {
        Self::beside_types(field, &[])
    }

    /// Leaves out what the entries of the field's types say, since its row links to those.
    ///
    /// `has_entry` tells that for the field's own type, then for that of its items, and so on.
    pub fn beside_types(field: &Shared, has_entry: &[bool]) -> Self {
        let mut has_entry = has_entry.iter().copied();
        let mut said = Vec::new();
        let mut own = Level::new(field, field, &mut said);
        if has_entry.next() == Some(true) || is_general_value(field) {
            own.leave_out_type(field);
        }

        let mut inner = Vec::new();
        for (container, element) in field.levels().zip(field.levels().skip(1)) {
            let mut level = Level::new(element, field, &mut said);
            level.label = Some(label_of_element(container, field));

            // A list with no words of its own is described by those of its items.
            if own.description.is_none() {
                own.description = level.description.take();
            }
            if has_entry.next() == Some(true) || is_general_value(element) {
                level.leave_out_type(element);
                level
                    .description
                    .take_if(|_| type_facts::repeats_type_comment(element));
            }
            if !level.is_empty() {
                inner.push(level);
            }
        }
        Self { own, inner }
    }

    /// Adds the comment on the Go field, for a reference that goes by the Go types.
    pub fn add_go_comment(&mut self, field: &Schema) {
        if let Some(further) = type_facts::further_words(field) {
            let described = self.own.description.as_deref().unwrap_or_default();
            self.own.description = Some([described, &further].concat().into());
        }
    }

    /// Makes the one level of something that has nothing but words.
    pub fn of_words(description: Prose) -> Self {
        let own = Level {
            description: Some(description),
            ..Level::default()
        };
        Self {
            own,
            inner: Vec::new(),
        }
    }

    /// Lists all the descriptions and comments, in the order in which they are shown.
    pub fn prose_mut(&mut self) -> Vec<&mut Prose> {
        let mut all = Vec::new();
        for level in std::iter::once(&mut self.own).chain(&mut self.inner) {
            all.extend(&mut level.description);
            all.extend(
                level
                    .type_comment
                    .as_mut()
                    .map(|comment| &mut comment.prose),
            );

            let values = level.values.iter_mut().flat_map(|values| &mut values.all);
            all.extend(values.map(|explained| &mut explained.prose));
        }
        all
    }

    /// Has the fact that a type contains itself link to its place on an HTML page.
    pub fn link_repeat(&mut self, path: &FieldPath, fields_up: usize) {
        let levels = std::iter::once(&mut self.own).chain(&mut self.inner);
        for fact in levels.flat_map(|level| &mut level.facts) {
            if fact.label == beyond_crd::REPEAT {
                fact.value = beyond_crd::link_to_itself(path, fields_up);
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Level> {
        std::iter::once(&self.own).chain(&self.inner)
    }
}

impl Level {
    /// `schema` is that of the `field` itself, or that of its items or values.
    fn new<'a>(schema: &'a Schema, field: &Shared, said: &mut Vec<&'a str>) -> Self {
        Self {
            label: None,
            description: new_words(schema, said),
            type_comment: type_facts::type_comment(schema, field),
            values: type_facts::values(&combined(schema)),
            facts: facts(schema),
        }
    }

    fn leave_out_type(&mut self, schema: &Schema) {
        self.type_comment = None;
        self.values = None;

        let package = type_facts::package_fact(schema);
        self.facts.retain(|fact| Some(fact) != package.as_ref());
    }

    fn is_empty(&self) -> bool {
        self.description.is_none()
            && self.type_comment.is_none()
            && self.values.is_none()
            && self.facts.is_empty()
    }
}

/// Parses the description or the title, unless a level above has `said` the same.
fn new_words<'a>(schema: &'a Schema, said: &mut Vec<&'a str>) -> Option<Prose> {
    let words = if prose::has_words(schema.words()) {
        schema.words()
    } else {
        schema.text(&Keyword::Title)?
    };
    if said.contains(&words) {
        return None;
    }
    said.push(words);
    Some(prose::parse(words))
}

/// A type such as Quantity has a long text, which says nothing about the field. Its page has it.
fn is_general_value(schema: &Schema) -> bool {
    let is_from_document = schema
        .named_type()
        .is_some_and(|own| own.declared_in == DeclaredIn::OpenApi);
    is_from_document && schema.properties.is_empty()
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
    match &schema.channels {
        Some(sets) if !sets.variants.is_empty() => {
            channels::facts(&sets.variants, facts_in_one_set)
        }
        _ => facts_in_one_set(schema),
    }
}

fn facts_in_one_set(schema: &Schema) -> Vec<Fact> {
    let schema = &combined(schema);

    let mut facts = keywords::facts(schema);
    facts.extend(beyond_crd::facts(schema));
    facts.extend(required_keys(schema));
    facts.extend(conditions::facts(schema));
    facts.extend(schema.rules.iter().map(keywords::rule));
    facts.extend(type_facts::package_fact(schema));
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
