//! Lists values to try for one schema, the most natural first. Not all of them are valid.

use crdbook_core::example::{Builder, ValueMaker, scalar_candidates, strings_around};
use crdbook_core::model::{Keyword, Schema, Shared, Type};
use crdbook_core::validate::pattern::{Found, WantedText};
use crdbook_core::validate::size_of;
use serde_json::{Map, Value, json};

use super::hints::Hints;

const USUAL_SCALARS: usize = 4;
const MOST_OPTIONAL_FIELDS: usize = 20;
/// A witness that would need more than this is not sought.
const LONGEST_STRING: usize = 40_000;
const MOST_MEMBERS: usize = 1100;
/// Items that differ take more work to make than copies do.
const MOST_DISTINCT_ITEMS: usize = 260;

pub struct Seeds<'a> {
    pub builder: &'a Builder,
    pub hints: &'a Hints,
}

impl Seeds<'_> {
    pub fn of(&self, schema: &Shared, name: &str) -> Vec<Value> {
        self.around(self.builder.usual_value(schema, name), schema, name)
    }

    pub fn around(&self, usual: Value, schema: &Schema, name: &str) -> Vec<Value> {
        if self.builder.budget().is_spent() {
            return Vec::new();
        }
        let others = match schema.effective_type() {
            _ if schema.has(&Keyword::Enum) => self.choices(schema),
            _ if schema.flag(&Keyword::IntOrString) => {
                [self.strings(schema, name), self.numbers(schema, name)].concat()
            }
            Some(Type::Boolean) => vec![true.into(), false.into()],
            Some(Type::String) => self.strings(schema, name),
            Some(Type::Integer | Type::Number) => self.numbers(schema, name),
            Some(Type::Array) => self.lists(schema, name),
            Some(Type::Object) => self.objects(&usual, schema),
            None => of_each_type(),
        };

        let mut seeds = vec![usual];
        seeds.extend(others);
        self.builder.budget().spend(seeds.iter().map(size_of).sum());
        seeds
    }

    /// The budget may not last for all values of a long enum, so the likely ones come first.
    fn choices(&self, schema: &Schema) -> Vec<Value> {
        let mut choices = schema.list(&Keyword::Enum).to_vec();
        choices.sort_by_cached_key(|choice| self.hints.allowed.contains(choice));
        choices
    }

    fn strings(&self, schema: &Schema, name: &str) -> Vec<Value> {
        let usual = scalar_candidates(schema, name).take(USUAL_SCALARS);
        let mut texts: Vec<String> = usual
            .filter_map(|value| value.as_str().map(str::to_owned))
            .collect();
        let natural = texts.first().cloned().unwrap_or_default();
        texts.extend(
            self.hints
                .texts
                .iter()
                .flat_map(|text| strings_around(text)),
        );

        let shortest = schema.count(&Keyword::MinLength).unwrap_or(0);
        let longest = schema.count(&Keyword::MaxLength).unwrap_or(usize::MAX);
        let find = |not_matching, lengths| {
            let wanted = WantedText {
                matching: schema.text(&Keyword::Pattern),
                not_matching,
                lengths,
            };
            match wanted.find() {
                Found::Text(text) => Some(text),
                Found::Nothing | Found::Unknown => None,
            }
        };
        for pattern in &self.hints.patterns {
            texts.extend(find(Some(pattern), shortest.max(1)..=longest));
        }
        for length in self.hints.sizes(LONGEST_STRING) {
            let padded = natural.chars().chain(std::iter::repeat('a'));
            texts.push(padded.take(length).collect());
            texts.extend(find(None, length..=longest));
        }
        texts.extend(find(None, shortest..=longest));
        texts.extend(["not valid!".to_owned(), String::new()]);
        texts.into_iter().map(Value::from).collect()
    }

    fn numbers(&self, schema: &Schema, name: &str) -> Vec<Value> {
        let own_bounds = [Keyword::Minimum, Keyword::Maximum];
        let own_bounds = own_bounds.iter().filter_map(|bound| schema.get(bound));

        let mut numbers = Vec::new();
        for edge in self.hints.numbers.iter().chain(own_bounds) {
            numbers.extend(numbers_around(edge));
        }
        numbers.extend(scalar_candidates(schema, name).take(USUAL_SCALARS));
        numbers.extend(numbers_around(&0.into()));
        numbers
    }

    fn lists(&self, schema: &Schema, name: &str) -> Vec<Value> {
        let Some(item_schema) = &schema.items else {
            return of_each_type();
        };
        let item = |index| self.builder.list_item(schema, name, index);

        let mut lists = vec![json!([]), json!([item(0), item(0)])];
        // Where items must differ, they may still agree in the fields that are now their keys.
        let mut twin = item(1);
        for key in &self.hints.list_keys {
            if let (Some(fields), Some(value)) = (twin.as_object_mut(), item(0).get(key)) {
                fields.insert(key.clone(), value.clone());
            }
        }
        lists.push(json!([item(0), twin]));

        for length in self.hints.sizes(MOST_MEMBERS) {
            lists.push(vec![item(0); length].into());
            if length <= MOST_DISTINCT_ITEMS {
                lists.push((0..length).map(item).collect());
            }
        }
        let items = self.of(item_schema, name).into_iter();
        lists.extend(items.map(|item| json!([item])));
        lists
    }

    fn objects(&self, usual: &Value, schema: &Schema) -> Vec<Value> {
        let usual = usual.as_object().cloned().unwrap_or_default();
        let with = |entries: &[(String, Value)]| {
            let mut fields = usual.clone();
            fields.extend(entries.iter().cloned());
            Value::Object(fields)
        };

        let free_values = match &schema.values {
            Some(values) => self.of(values, "value"),
            None if schema.takes_any_key() => of_each_type(),
            None => Vec::new(),
        };
        let mut entries = self.optional_fields(schema, &usual);
        let mut objects: Vec<Value> = entries.chunks(1).map(with).collect();
        for value in &free_values {
            objects.push(with(&[("key".to_owned(), value.clone())]));
        }
        if let Some(value) = free_values.first() {
            let keys = self.hints.texts.iter().map(String::as_str);
            for key in keys.chain(["not valid!"]) {
                objects.push(with(&[(key.to_owned(), value.clone())]));
            }
            let largest = self.hints.sizes(MOST_MEMBERS).max().unwrap_or(0);
            entries.extend((1..=largest).map(|number| (format!("key{number}"), value.clone())));
        }

        for size in self.hints.sizes(MOST_MEMBERS) {
            objects.extend(entries.get(..size.saturating_sub(usual.len())).map(with));
        }
        objects.push(json!({}));
        objects
    }

    fn optional_fields(&self, schema: &Schema, usual: &Map<String, Value>) -> Vec<(String, Value)> {
        let fields = schema.properties.iter();
        fields
            .filter(|(name, _)| !usual.contains_key(name))
            .take(MOST_OPTIONAL_FIELDS)
            .map(|(name, field)| (name.clone(), self.builder.usual_value(field, name)))
            .collect()
    }
}

fn numbers_around(edge: &Value) -> Vec<Value> {
    let fraction = edge.as_f64().unwrap_or_default();
    let whole = edge.as_i64().unwrap_or(fraction as i64);
    vec![
        whole.saturating_add(1).into(),
        whole.saturating_sub(1).into(),
        edge.clone(),
        (fraction + 0.5).into(),
        (fraction - 0.5).into(),
    ]
}

fn of_each_type() -> Vec<Value> {
    vec![
        json!("value"),
        json!(1),
        json!(1.5),
        json!(true),
        json!({"key": "value"}),
        json!({"key": {"key": 1}}),
        json!(["value"]),
        json!([{"key": 1}]),
    ]
}
