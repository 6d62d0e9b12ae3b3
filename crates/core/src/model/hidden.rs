//! Takes the fields that `hide` names out of schemas and values.

use serde_json::Value;

use super::{BeyondCrd, FieldPattern, Keyword, Kind, STANDARD_FIELDS, Schema, Shared};

/// The hidden fields of one kind.
pub struct HiddenFields<'p> {
    patterns: Vec<&'p FieldPattern>,
}

/// What is left of a hidden field.
#[derive(Clone, Copy, PartialEq)]
enum Trace {
    Nothing,
    /// Its name, which takes any value.
    Name,
}

impl<'p> HiddenFields<'p> {
    /// Returns `None` if no pattern is about the kind.
    pub fn of(kind: &Kind, patterns: &'p [FieldPattern]) -> Option<Self> {
        let patterns = Vec::from_iter(patterns.iter().filter(|pattern| pattern.applies_to(kind)));
        (!patterns.is_empty()).then_some(Self { patterns })
    }

    pub fn removed_from(&self, schema: &Shared) -> Shared {
        self.in_schema(schema, &mut Vec::new(), Trace::Nothing)
    }

    /// Returns a schema that takes all that this one does, and says nothing about a hidden field.
    pub fn blanked_in(&self, schema: &Shared) -> Shared {
        self.in_schema(schema, &mut Vec::new(), Trace::Name)
    }

    /// Returns a manifest without the fields. It keeps what says which object it is.
    pub fn removed_from_manifest(&self, manifest: &Value, schema: &Schema) -> Value {
        let mut kept = self.in_value(manifest, Some(schema), &mut Vec::new());
        for name in STANDARD_FIELDS {
            if let Some(value) = manifest.get(name) {
                kept[name] = value.clone();
            }
        }
        // kubectl keeps a copy of the whole manifest there.
        if let Some(Value::Object(annotations)) = kept.pointer_mut("/metadata/annotations") {
            annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
        }
        kept
    }

    /// Whether some hidden field may have this name.
    pub fn has_name(&self, name: &str) -> bool {
        self.patterns.iter().any(|pattern| pattern.ends_with(name))
    }

    /// Whether the names lead to a hidden field, or into one.
    pub fn covers(&self, names: &[impl AsRef<str>]) -> bool {
        self.patterns.iter().any(|pattern| pattern.covers(names))
    }

    /// `names` is the way from the root to the schema.
    fn in_schema<'a>(&self, schema: &'a Shared, names: &mut Vec<&'a str>, trace: Trace) -> Shared {
        if schema.field_count() == 0 {
            return schema.clone();
        }

        let mut kept = Schema::clone(schema);
        let mut in_element = |element| self.in_schema(element, names, trace);
        kept.items = schema.items.as_ref().map(&mut in_element);
        kept.values = schema.values.as_ref().map(&mut in_element);

        kept.properties.clear();
        for (name, field) in &schema.properties {
            names.push(name);
            if self.covers(names) {
                leave_trace(&mut kept, name, field, trace);
            } else {
                let field = self.in_schema(field, names, trace);
                kept.properties.push((name.clone(), field));
            }
            names.pop();
        }

        // Whoever lays the expected schema over this one again must not bring the fields back.
        if let Some(mut expectation) = schema.expectation().cloned() {
            for expected in expectation.schemas_mut() {
                *expected = self.in_schema(expected, &mut names.clone(), trace);
            }
            kept = kept.being(BeyondCrd::Open(expectation));
        }

        let hides_any = kept.properties != schema.properties
            || kept.items != schema.items
            || kept.values != schema.values;
        if hides_any {
            self.remove_mentions(&mut kept, schema, names, trace);
        }
        kept.share()
    }

    /// The keywords of an object can tell about the fields below it.
    fn remove_mentions(&self, kept: &mut Schema, whole: &Schema, names: &[&str], trace: Trace) {
        for keyword in [Keyword::Default, Keyword::Example] {
            if let Some(value) = whole.get(&keyword) {
                let value = self.in_value(value, Some(whole), &mut names.to_vec());
                kept.set(keyword, value);
            }
        }

        // Without the defaults of the hidden fields, these might refuse what the server takes.
        if trace == Trace::Name {
            kept.all_of.clear();
            kept.any_of.clear();
            kept.one_of.clear();
            kept.not = None;
        }
    }

    /// The schema tells the keys of a map, which add nothing to a path, from the names of fields.
    fn in_value<'a>(
        &self,
        value: &'a Value,
        schema: Option<&Schema>,
        names: &mut Vec<&'a str>,
    ) -> Value {
        let element = schema.and_then(Schema::element).map(|element| &**element);
        let entries = match value {
            Value::Object(entries) => entries,
            Value::Array(items) => {
                let items = items.iter();
                return items
                    .map(|item| self.in_value(item, element, names))
                    .collect();
            }
            _ => return value.clone(),
        };

        let mut kept = serde_json::Map::new();
        for (key, inner) in entries {
            let field = schema.and_then(|schema| schema.property(key));
            if field.is_none() && schema.is_some_and(|schema| schema.values.is_some()) {
                kept.insert(key.clone(), self.in_value(inner, element, names));
                continue;
            }

            names.push(key);
            if !self.covers(names) {
                let field = field.map(|field| &**field);
                kept.insert(key.clone(), self.in_value(inner, field, names));
            }
            names.pop();
        }
        kept.into()
    }
}

fn leave_trace(parent: &mut Schema, name: &str, hidden: &Schema, trace: Trace) {
    if trace == Trace::Name {
        let blank = Schema::any_value().share();
        parent.properties.push((name.to_owned(), blank));
    }
    // A field with a default is never missing, and the blank one has none.
    if trace == Trace::Nothing || hidden.has(&Keyword::Default) {
        parent.required.retain(|required| required != name);
    }
}
