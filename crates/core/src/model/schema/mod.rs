//! OpenAPI schemas, and what one says about its own value and fields.

mod json;
mod nested;
mod shared;
mod types;

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use serde_json::Value;
use thin_vec::ThinVec;

use super::{
    BeyondCrd, CelRule, ChannelFacts, EmbeddedType, Expectation, GoFacts, Keyword, NamedType,
    Shortfall,
};

pub use shared::Shared;
pub use types::{Junctor, Type};

/// A catalog holds tens of thousands of these. Most of their lists are empty, so those are thin.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub declared_type: Option<Type>,
    /// The description is empty when there is none.
    pub description: String,
    /// The fields are sorted by name, as a cluster returns them, so that all sources agree.
    pub properties: Vec<(String, Shared)>,
    /// The names are sorted, and none is there twice.
    pub required: ThinVec<String>,
    pub items: Option<Shared>,
    /// This is `additionalProperties` where that is a schema. `true` and `false` are keywords.
    pub values: Option<Shared>,
    pub all_of: ThinVec<Shared>,
    pub any_of: ThinVec<Shared>,
    pub one_of: ThinVec<Shared>,
    pub not: Option<Shared>,
    pub rules: ThinVec<CelRule>,
    /// The keywords are sorted. Null values and flags that are off are left out.
    pub keywords: ThinVec<(Keyword, Value)>,
    /// The type of the value, where it is known and has a name. A plain `string` has none.
    pub named_type: Option<Arc<NamedType>>,
    /// What else the Go types say, if they were read.
    pub go: Option<Arc<GoFacts>>,
    /// The names of the fields to show first, in this order. Any others follow by name.
    pub order: ThinVec<String>,
    /// Only a schema that shows several sets at once can have this.
    pub channels: Option<Arc<ChannelFacts>>,
    pub beyond_crd: Option<Arc<BeyondCrd>>,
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
        Self::default().with(Keyword::PreserveUnknownFields, true)
    }

    pub fn list_of(items: Shared) -> Self {
        Self {
            items: Some(items),
            ..Self::of_type(Type::Array)
        }
    }

    pub fn map_of(values: Shared) -> Self {
        Self {
            values: Some(values),
            ..Self::of_type(Type::Object)
        }
    }

    pub fn with(mut self, keyword: Keyword, value: impl Into<Value>) -> Self {
        self.set(keyword, value.into());
        self
    }

    pub fn being(self, beyond_crd: BeyondCrd) -> Self {
        Self {
            beyond_crd: Some(Arc::new(beyond_crd)),
            ..self
        }
    }

    pub fn is_quantity(&self) -> bool {
        matches!(self.beyond_crd.as_deref(), Some(BeyondCrd::Quantity))
    }

    /// Returns what the operator expects here, if the API server leaves the value open.
    pub fn expectation(&self) -> Option<&Expectation> {
        match self.beyond_crd.as_deref()? {
            BeyondCrd::Open(expectation) => Some(expectation),
            _ => None,
        }
    }

    /// Counts the fields up to the same type, if the value or each item is a type inside itself.
    pub fn fields_up_to_itself(&self) -> Option<usize> {
        match self.holder().beyond_crd.as_deref()? {
            BeyondCrd::Repeat { fields_up } => Some(*fields_up),
            _ => None,
        }
    }

    /// Names the tool that adds this field to each of its kinds.
    pub fn added_by(&self) -> Option<&'static str> {
        match self.beyond_crd.as_deref()? {
            BeyondCrd::AddedBy(tool) => Some(tool),
            _ => None,
        }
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

    pub fn remove(&mut self, keyword: &Keyword) {
        self.keywords.retain(|(own, _)| own != keyword);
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

    pub fn named_type(&self) -> Option<&NamedType> {
        self.named_type.as_deref()
    }

    /// Lists the Go structs whose fields this object has taken in.
    pub fn embedded_types(&self) -> &[EmbeddedType] {
        self.go.as_ref().map_or(&[], |facts| &facts.embedded)
    }

    /// Lists its own type, and then those that it embeds.
    pub fn own_and_embedded_types(&self) -> impl Iterator<Item = &NamedType> {
        let embedded = self.embedded_types().iter();
        let own = self.named_type().into_iter();
        own.chain(embedded.map(|embedded| &embedded.named_type))
    }

    /// Adds the types that it names or embeds, at any depth.
    pub(super) fn add_named_types<'a>(&'a self, types: &mut BTreeSet<&'a NamedType>) {
        types.extend(self.own_and_embedded_types());

        let fields = self.properties.iter().map(|(_, field)| field);
        for inner in fields.chain(self.element()) {
            inner.add_named_types(types);
        }
    }

    /// Names the channels that have this field, unless every set that has its parent does.
    pub fn only_in(&self) -> &[String] {
        self.channels.as_ref().map_or(&[], |facts| &facts.only_in)
    }

    /// Returns the comment on its Go field, or else on its type, as controller-gen would.
    pub fn comment(&self) -> &str {
        match (&self.go, &self.named_type) {
            (Some(go), _) if !go.field_comment.is_empty() => &go.field_comment,
            (_, Some(named_type)) => &named_type.comment,
            _ => "",
        }
    }

    /// Returns the description, or the comment where the CRD gives none or only a part of it.
    pub fn words(&self) -> &str {
        let falls_short = self.go.as_ref().is_some_and(|go| go.shortfall.is_some());
        if falls_short || self.description.trim().is_empty() {
            self.comment()
        } else {
            &self.description
        }
    }

    /// Whether the description is only a name, and the Go comment says more.
    pub fn has_name_in_place_of_comment(&self) -> bool {
        let shortfall = self.go.as_ref().and_then(|facts| facts.shortfall);
        shortfall == Some(Shortfall::OnlyAName)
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

    /// Whether it declares a field of this name that has a default.
    pub fn has_default_for(&self, name: &str) -> bool {
        let field = self.property(name);
        field.is_some_and(|field| field.has(&Keyword::Default))
    }

    /// Adds to the required names, and keeps them sorted with none there twice.
    pub fn require(&mut self, names: impl IntoIterator<Item = String>) {
        self.required.extend(names);
        self.required.sort();
        self.required.dedup();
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
    pub fn inner_schemas(&self) -> impl Iterator<Item = &Shared> {
        let fields = self.properties.iter().map(|(_, field)| field);
        fields.chain(&self.items).chain(&self.values)
    }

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
}
