//! OpenAPI schemas. Equal subtrees are one allocation, and comparing two is comparing their ids.
//!
//! There are two ways to point into a schema. *Names* are those of fields, as in `spec.ports.name`.
//! *Steps* lead into a manifest, so they also hold list indices and map keys: `spec.ports[0].name`.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use serde_json::{Value, json};

use super::{CelRule, ChannelFacts, FieldPath, GoFacts, GoType, Keyword, Step};
use crate::fingerprint::{ExactJson, Fingerprint};
use crate::memo::Memo;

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
    pub fn named(name: &str) -> Option<Self> {
        let all = [
            Self::Object,
            Self::Array,
            Self::String,
            Self::Integer,
            Self::Number,
            Self::Boolean,
        ];
        all.into_iter().find(|known| known.name() == name)
    }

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

/// A keyword that combines further schemas, which are called its branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Junctor {
    AllOf,
    AnyOf,
    OneOf,
    Not,
}

impl Junctor {
    pub const ALL: [Self; 4] = [Self::AllOf, Self::AnyOf, Self::OneOf, Self::Not];

    pub fn name(self) -> &'static str {
        match self {
            Self::AllOf => "allOf",
            Self::AnyOf => "anyOf",
            Self::OneOf => "oneOf",
            Self::Not => "not",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub declared_type: Option<Type>,
    /// The description is empty when there is none.
    pub description: String,
    /// The fields are sorted by name, as a cluster returns them, so that all sources agree.
    pub properties: Vec<(String, Shared)>,
    /// The names are sorted, and none is there twice.
    pub required: Vec<String>,
    pub items: Option<Shared>,
    /// This is `additionalProperties` where that is a schema. `true` and `false` are keywords.
    pub values: Option<Shared>,
    pub all_of: Vec<Shared>,
    pub any_of: Vec<Shared>,
    pub one_of: Vec<Shared>,
    pub not: Option<Shared>,
    pub rules: Vec<CelRule>,
    /// The keywords are sorted. Null values and flags that are off are left out.
    pub keywords: Vec<(Keyword, Value)>,
    /// What the Go types say, if they were read.
    pub go: Option<Arc<GoFacts>>,
    /// The names of the fields to show first, in this order. Any others follow by name.
    pub order: Vec<String>,
    /// Only a schema that shows several sets at once can have this.
    pub channels: Option<Arc<ChannelFacts>>,
}

impl Schema {
    /// Makes a schema that states nothing but a type.
    pub fn of_type(declared: Type) -> Self {
        Self {
            declared_type: Some(declared),
            ..Self::default()
        }
    }

    pub fn any_value() -> Self {
        Self {
            keywords: vec![(Keyword::PreserveUnknownFields, true.into())],
            ..Self::default()
        }
    }

    /// Returns the one shared copy of this schema.
    pub fn share(self) -> Shared {
        static POOL: LazyLock<&Memo<Shared>> = LazyLock::new(Memo::global);

        let id = Fingerprint::of(&self);
        POOL.get_or(id, || Shared::new(id, self))
    }

    pub fn get(&self, keyword: &Keyword) -> Option<&Value> {
        let index = self
            .keywords
            .binary_search_by(|(key, _)| key.cmp(keyword))
            .ok()?;
        Some(&self.keywords[index].1)
    }

    pub fn set(&mut self, keyword: Keyword, value: Value) {
        match self.keywords.binary_search_by(|(key, _)| key.cmp(&keyword)) {
            Ok(index) => self.keywords[index].1 = value,
            Err(index) => self.keywords.insert(index, (keyword, value)),
        }
    }

    pub fn has(&self, keyword: &Keyword) -> bool {
        self.get(keyword).is_some()
    }

    pub fn flag(&self, keyword: &Keyword) -> bool {
        self.get(keyword) == Some(&Value::Bool(true))
    }

    pub fn text(&self, keyword: &Keyword) -> Option<&str> {
        self.get(keyword)?.as_str()
    }

    pub fn count(&self, keyword: &Keyword) -> Option<usize> {
        let count = self.get(keyword)?.as_u64()?;
        Some(usize::try_from(count).unwrap_or(usize::MAX))
    }

    pub fn list(&self, keyword: &Keyword) -> &[Value] {
        self.get(keyword)
            .and_then(Value::as_array)
            .map_or(&[], Vec::as_slice)
    }

    pub fn go_type(&self) -> Option<&GoType> {
        self.go.as_ref()?.go_type.as_ref()
    }

    /// Names the channels that have this field, unless every set that has its parent does.
    pub fn only_in(&self) -> &[String] {
        self.channels.as_ref().map_or(&[], |facts| &facts.only_in)
    }

    /// Returns the comment on its Go field or type. It is empty if there is none.
    pub fn go_comment(&self) -> &str {
        self.go.as_ref().map_or("", |facts| facts.comment())
    }

    /// Returns the description, or its Go comment where the CRD gives none.
    pub fn words(&self) -> &str {
        if self.description.trim().is_empty() && self.go.is_some() {
            self.go_comment()
        } else {
            &self.description
        }
    }

    /// Returns the best text about a field: its words, its title, or those of its items.
    pub fn own_words(&self) -> &str {
        if !self.words().trim().is_empty() {
            return self.words();
        }
        if let Some(title) = self.text(&Keyword::Title) {
            return title;
        }
        self.element().map_or("", |element| element.own_words())
    }

    /// Returns the declared type, or the one that the schema's structure implies.
    pub fn effective_type(&self) -> Option<Type> {
        if self.declared_type.is_some() {
            self.declared_type
        } else if !self.properties.is_empty() || self.values.is_some() {
            Some(Type::Object)
        } else if self.items.is_some() {
            Some(Type::Array)
        } else {
            None
        }
    }

    /// Whether keys beyond `properties` are kept without a schema to check them.
    pub fn takes_any_key(&self) -> bool {
        self.flag(&Keyword::PreserveUnknownFields) || self.flag(&Keyword::AdditionalProperties)
    }

    pub fn requires(&self, name: &str) -> bool {
        self.required
            .binary_search_by(|key| key.as_str().cmp(name))
            .is_ok()
    }

    pub fn property(&self, name: &str) -> Option<&Shared> {
        let index = self
            .properties
            .binary_search_by(|(key, _)| key.as_str().cmp(name))
            .ok()?;
        Some(&self.properties[index].1)
    }

    /// Declares a field, or replaces the one of that name.
    pub fn set_property(&mut self, name: &str, field: Shared) {
        match self
            .properties
            .binary_search_by(|(key, _)| key.as_str().cmp(name))
        {
            Ok(index) => self.properties[index].1 = field,
            Err(index) => self.properties.insert(index, (name.to_owned(), field)),
        }
    }

    /// Lists the fields that tell the items of a list apart.
    pub fn list_map_keys(&self) -> impl Iterator<Item = &str> {
        self.list(&Keyword::ListMapKeys)
            .iter()
            .filter_map(Value::as_str)
    }

    /// Whether the server keeps and accepts a null. No `enum` allows one, even if it lists it.
    pub fn allows_null(&self) -> bool {
        self.flag(&Keyword::Nullable) && !self.has(&Keyword::Enum)
    }

    /// Returns the schema of the value under a key, be that a declared field or a map's entry.
    pub fn for_key(&self, key: &str) -> Option<&Shared> {
        self.property(key).or(self.values.as_ref())
    }

    /// Returns the schema of a list's items, or of a map's values.
    ///
    /// An object that declares fields is no map, even if it takes further keys.
    pub fn element(&self) -> Option<&Shared> {
        if !self.properties.is_empty() {
            return None;
        }
        self.items.as_ref().or(self.values.as_ref())
    }

    pub fn element_mut(&mut self) -> Option<&mut Shared> {
        if !self.properties.is_empty() {
            return None;
        }
        self.items.as_mut().or(self.values.as_mut())
    }

    /// Lists the schemas of its fields, items and values, but not its branches.
    pub fn inner_schemas_mut(&mut self) -> impl Iterator<Item = &mut Shared> {
        let fields = self.properties.iter_mut().map(|(_, field)| field);
        fields.chain(&mut self.items).chain(&mut self.values)
    }

    /// Returns the schema that declares this one's fields, looking through lists and maps.
    pub fn holder(&self) -> &Schema {
        self.element().map_or(self, |element| element.holder())
    }

    pub fn fields(&self) -> &[(String, Shared)] {
        &self.holder().properties
    }

    /// Lists the fields in the order in which they are shown.
    pub fn fields_in_order(&self) -> Vec<&(String, Shared)> {
        let holder = self.holder();
        let mut fields: Vec<_> = holder.properties.iter().collect();
        if !holder.order.is_empty() {
            // Going backwards lets the first mention of a name count.
            let ranks: HashMap<&String, usize> = holder
                .order
                .iter()
                .enumerate()
                .rev()
                .map(|(rank, name)| (name, rank))
                .collect();
            fields.sort_by_key(|(name, _)| ranks.get(name).copied().unwrap_or(holder.order.len()));
        }
        fields
    }

    /// Returns the schema of the field to which the names lead.
    pub fn field_at<S: AsRef<str>>(&self, names: &[S]) -> Option<&Schema> {
        let mut schema = self;
        for name in names {
            schema = schema.holder().property(name.as_ref())?;
        }
        Some(schema)
    }

    /// Returns the schema of the value to which the steps lead.
    pub fn at_steps(&self, steps: &[Step]) -> Option<&Schema> {
        let mut schema = self;
        for step in steps {
            schema = match step {
                Step::Key(key) => schema.for_key(key)?,
                Step::Index(_) => schema.items.as_ref()?,
            };
        }
        Some(schema)
    }

    /// Returns the path of the last field that the steps pass. Indices and map keys are no fields.
    pub fn path_of(&self, steps: &[Step]) -> FieldPath {
        let mut path = FieldPath::default();
        let mut schema = self;
        for step in steps {
            if let Some(key) = step.key()
                && let Some(field) = schema.property(key)
            {
                path.push(key);
                schema = field;
            } else if let Some(element) = schema.element() {
                schema = element;
            } else {
                break;
            }
        }
        path
    }

    /// Returns the schema of the declared field on which the steps end, if they end on one.
    pub fn field_at_steps(&self, steps: &[Step]) -> Option<&Shared> {
        let (last, way_to_parent) = steps.split_last()?;
        self.at_steps(way_to_parent)?.property(last.key()?)
    }

    pub fn branches_of(&self, junctor: Junctor) -> &[Shared] {
        match junctor {
            Junctor::AllOf => &self.all_of,
            Junctor::AnyOf => &self.any_of,
            Junctor::OneOf => &self.one_of,
            Junctor::Not => self.not.as_slice(),
        }
    }

    /// Lists the branches of all four junctors.
    pub fn branches(&self) -> impl Iterator<Item = &Shared> {
        Junctor::ALL
            .into_iter()
            .flat_map(|junctor| self.branches_of(junctor))
    }

    /// Lists this schema, and then its branches.
    pub fn with_branches(&self) -> impl Iterator<Item = &Schema> {
        std::iter::once(self).chain(self.branches().map(|branch| &**branch))
    }

    /// Returns the schema as it would be written in a CRD.
    pub fn to_json(&self) -> Value {
        let mut json = json!({});
        for (keyword, value) in &self.keywords {
            json[keyword.name()] = value.clone();
        }

        if let Some(declared) = self.declared_type {
            json["type"] = json!(declared.name());
        }
        if !self.description.is_empty() {
            json["description"] = json!(self.description);
        }
        if !self.required.is_empty() {
            json["required"] = json!(self.required);
        }
        if !self.rules.is_empty() {
            json["x-kubernetes-validations"] = json!(self.rules);
        }

        for (name, field) in &self.properties {
            json["properties"][name] = field.to_json();
        }
        if let Some(items) = &self.items {
            json["items"] = items.to_json();
        }
        if let Some(values) = &self.values {
            json["additionalProperties"] = values.to_json();
        }

        for junctor in Junctor::ALL {
            match self.branches_of(junctor) {
                [] => {}
                [only] if junctor == Junctor::Not => json["not"] = only.to_json(),
                branches => {
                    json[junctor.name()] = branches.iter().map(|branch| branch.to_json()).collect()
                }
            }
        }
        json
    }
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
            go,
            order,
            channels,
        } = self;

        // Rust can hash a tuple of only twelve members, so there are two.
        (
            declared_type,
            description,
            properties,
            required,
            items,
            values,
        )
            .hash(state);
        (all_of, any_of, one_of, not, rules, go, order, channels).hash(state);

        keywords.len().hash(state);
        for (keyword, value) in keywords {
            (keyword, ExactJson(value)).hash(state);
        }
    }
}

/// A schema that is cheap to copy, to compare and to hash.
#[derive(Clone, Debug)]
pub struct Shared(Arc<Pooled>);

#[derive(Debug)]
struct Pooled {
    id: Fingerprint,
    field_count: usize,
    schema: Schema,
}

impl Shared {
    fn new(id: Fingerprint, schema: Schema) -> Self {
        let field_count = match schema.element() {
            Some(element) => element.field_count(),
            None => schema
                .properties
                .iter()
                .map(|(_, field)| 1 + field.field_count())
                .sum(),
        };
        Self(Arc::new(Pooled {
            id,
            field_count,
            schema,
        }))
    }

    pub fn id(&self) -> Fingerprint {
        self.0.id
    }

    /// Counts the fields at any depth below this schema.
    pub fn field_count(&self) -> usize {
        self.0.field_count
    }

    /// Lists this schema, then that of its items or values, then that of theirs, and so on.
    pub fn levels(&self) -> impl Iterator<Item = &Shared> {
        std::iter::successors(Some(self), |schema| schema.element())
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
