//! OpenAPI schemas. Equal subtrees are one allocation, so comparing two is comparing their ids.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Keyword, Step};
use crate::memo::{Fingerprint, Memo, hash_entries};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
}

impl Type {
    pub const ALL: [Self; 6] = [
        Self::Object,
        Self::Array,
        Self::String,
        Self::Integer,
        Self::Number,
        Self::Boolean,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Object => "object",
            Self::Array => "array",
            Self::String => "string",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::Boolean => "boolean",
        }
    }
}

/// One entry of `x-kubernetes-validations`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct CelRule {
    pub rule: String,
    /// `message`, `messageExpression`, `fieldPath`, `reason` and any other key.
    #[serde(flatten)]
    pub options: Map<String, Value>,
}

impl Hash for CelRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rule.hash(state);
        hash_entries(self.options.iter(), state);
    }
}

impl CelRule {
    pub fn message(&self) -> Option<&str> {
        self.options.get("message")?.as_str()
    }

    /// Equal for two rules that differ only in their layout. Space inside a string counts.
    pub fn without_layout(&self) -> String {
        let (mut quote, mut escaped) = (None, false);
        let is_kept = |c: &char| {
            match (quote, *c) {
                _ if std::mem::take(&mut escaped) => {}
                (Some(_), '\\') => escaped = true,
                (None, '"' | '\'') => quote = Some(*c),
                (Some(open), c) if open == c => quote = None,
                _ => {}
            }
            quote.is_some() || !c.is_whitespace()
        };
        self.rule.chars().filter(is_kept).collect()
    }

    pub fn freezes_value(&self) -> bool {
        let compact = self.without_layout();
        matches!(
            compact.trim_start_matches('(').trim_end_matches(')'),
            "self==oldSelf" | "oldSelf==self"
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub declared_type: Option<Type>,
    /// Empty when there is none.
    pub description: String,
    /// Sorted by name, as a cluster returns them, so that every source gives the same pages.
    pub properties: Vec<(String, Shared)>,
    /// Sorted, each name once.
    pub required: Vec<String>,
    pub items: Option<Shared>,
    /// `additionalProperties` when it is a schema. `true` and `false` are keywords.
    pub values: Option<Shared>,
    pub all_of: Vec<Shared>,
    pub any_of: Vec<Shared>,
    pub one_of: Vec<Shared>,
    pub not: Option<Shared>,
    pub rules: Vec<CelRule>,
    /// Sorted. Null values and flags that are off are left out.
    pub keywords: Vec<(Keyword, Value)>,
}

impl Hash for Schema {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Naming every member makes the compiler point here when one is added.
        let Self {
            declared_type,
            description,
            properties,
            required,
            items,
            values,
            all_of,
            any_of,
            one_of,
            not,
            rules,
            keywords,
        } = self;
        (
            declared_type,
            description,
            properties,
            required,
            items,
            values,
        )
            .hash(state);
        (all_of, any_of, one_of, not, rules).hash(state);
        hash_entries(
            keywords.iter().map(|(keyword, value)| (keyword, value)),
            state,
        );
    }
}

impl Schema {
    pub fn share(self) -> Shared {
        static POOL: LazyLock<Memo<Shared>> = LazyLock::new(Memo::default);
        let id = Fingerprint::of(&self);
        POOL.get_or(id, || {
            let field_count = match self.element() {
                Some(element) => element.field_count(),
                None => self
                    .properties
                    .iter()
                    .map(|(_, field)| 1 + field.field_count())
                    .sum(),
            };
            Shared(Arc::new(Pooled {
                id,
                field_count,
                schema: self,
            }))
        })
    }

    pub fn get(&self, keyword: &Keyword) -> Option<&Value> {
        self.keywords
            .binary_search_by(|(key, _)| key.cmp(keyword))
            .ok()
            .map(|index| &self.keywords[index].1)
    }

    pub fn flag(&self, keyword: &Keyword) -> bool {
        self.get(keyword) == Some(&Value::Bool(true))
    }

    pub fn text(&self, keyword: &Keyword) -> Option<&str> {
        self.get(keyword)?.as_str()
    }

    pub fn count(&self, keyword: &Keyword) -> Option<usize> {
        self.get(keyword)?
            .as_u64()
            .map(|count| usize::try_from(count).unwrap_or(usize::MAX))
    }

    pub fn list(&self, keyword: &Keyword) -> &[Value] {
        self.get(keyword)
            .and_then(Value::as_array)
            .map_or(&[], Vec::as_slice)
    }

    /// The best text there is about a field: its description, its title, or else those of its items.
    pub fn own_words(&self) -> &str {
        let own = Some(self.description.as_str())
            .filter(|text| !text.trim().is_empty())
            .or(self.text(&Keyword::Title));
        own.or_else(|| self.element().map(|element| element.own_words()))
            .unwrap_or_default()
    }

    /// The declared type, or the one that the schema's structure implies.
    pub fn effective_type(&self) -> Option<Type> {
        let has_keys = !self.properties.is_empty() || self.values.is_some();
        self.declared_type
            .or(has_keys.then_some(Type::Object))
            .or(self.items.as_ref().map(|_| Type::Array))
    }

    /// Whether keys beyond `properties` are kept without a schema to check them.
    pub fn takes_any_key(&self) -> bool {
        self.flag(&Keyword::PreserveUnknownFields) || self.flag(&Keyword::AdditionalProperties)
    }

    pub fn property(&self, name: &str) -> Option<&Shared> {
        let index = self
            .properties
            .binary_search_by(|(key, _)| key.as_str().cmp(name))
            .ok()?;
        Some(&self.properties[index].1)
    }

    /// The schema of the value under a key, whether that is a declared field or an entry of a map.
    pub fn for_key(&self, key: &str) -> Option<&Shared> {
        self.property(key).or(self.values.as_ref())
    }

    /// The schema of the value to which the steps lead.
    pub fn at_steps(&self, steps: &[Step]) -> Option<&Schema> {
        steps.iter().try_fold(self, |schema, step| match step {
            Step::Key(key) => schema.for_key(key).map(|inner| &**inner),
            Step::Index(_) => schema.items.as_deref(),
        })
    }

    /// The branches of all four junctors.
    pub fn branches(&self) -> impl Iterator<Item = &Shared> {
        self.junctors()
            .into_iter()
            .flat_map(|(_, branches)| branches)
    }

    pub fn requires(&self, name: &str) -> bool {
        self.required
            .binary_search_by(|key| key.as_str().cmp(name))
            .is_ok()
    }

    /// The schema of a list's items or a map's values, which a field path passes through without a mark.
    pub fn element(&self) -> Option<&Shared> {
        if self.properties.is_empty() {
            self.items.as_ref().or(self.values.as_ref())
        } else {
            None
        }
    }

    /// The schema that declares this one's fields, looking through lists and maps.
    pub fn holder(&self) -> &Schema {
        self.element().map_or(self, |element| element.holder())
    }

    pub fn fields(&self) -> &[(String, Shared)] {
        &self.holder().properties
    }

    pub fn field_at<S: AsRef<str>>(&self, names: &[S]) -> Option<&Schema> {
        names.iter().try_fold(self, |schema, name| {
            schema
                .holder()
                .property(name.as_ref())
                .map(|field| &**field)
        })
    }

    pub fn junctors(&self) -> [(&'static str, &[Shared]); 4] {
        [
            ("allOf", &self.all_of),
            ("anyOf", &self.any_of),
            ("oneOf", &self.one_of),
            ("not", self.not.as_slice()),
        ]
    }

    /// The schema as it would be written in a CRD.
    pub fn to_json(&self) -> Value {
        let mut object: Map<_, _> = self
            .keywords
            .iter()
            .map(|(key, value)| (key.name().into(), value.clone()))
            .collect();
        let mut put = |key: &str, value: Option<Value>| {
            object.extend(value.map(|value| (key.to_owned(), value)))
        };
        let properties = self
            .properties
            .iter()
            .map(|(name, field)| (name.clone(), field.to_json()));
        put(
            "type",
            self.declared_type.map(|declared| declared.name().into()),
        );
        put(
            "description",
            (!self.description.is_empty()).then(|| json!(self.description)),
        );
        put(
            "properties",
            (!self.properties.is_empty()).then(|| properties.collect()),
        );
        put(
            "required",
            (!self.required.is_empty()).then(|| json!(self.required)),
        );
        put(
            "x-kubernetes-validations",
            (!self.rules.is_empty()).then(|| json!(self.rules)),
        );
        for (key, single) in [
            ("items", &self.items),
            ("additionalProperties", &self.values),
            ("not", &self.not),
        ] {
            put(key, single.as_ref().map(|schema| schema.to_json()));
        }
        for (key, branches) in [
            ("allOf", &self.all_of),
            ("anyOf", &self.any_of),
            ("oneOf", &self.one_of),
        ] {
            put(
                key,
                (!branches.is_empty())
                    .then(|| branches.iter().map(|branch| branch.to_json()).collect()),
            );
        }
        Value::Object(object)
    }
}

#[derive(Debug)]
struct Pooled {
    id: Fingerprint,
    field_count: usize,
    schema: Schema,
}

#[derive(Clone, Debug)]
pub struct Shared(Arc<Pooled>);

impl Shared {
    pub fn id(&self) -> Fingerprint {
        self.0.id
    }

    /// The number of fields at any depth below this schema.
    pub fn field_count(&self) -> usize {
        self.0.field_count
    }
}

impl Deref for Shared {
    type Target = Schema;

    fn deref(&self) -> &Schema {
        &self.0.schema
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Shared {}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}
