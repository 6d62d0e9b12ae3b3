//! The values with which a rule computes. All are cheap to copy.

use std::cmp::Ordering;
use std::net::IpAddr;
use std::sync::Arc;

use crate::validate::formats::network::Cidr;
use crate::validate::formats::quantity::Quantity;
use crate::validate::formats::time::Timestamp;
use crate::validate::formats::url::Url;

const BYTES_PER_STEP: usize = 16;

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    Text(Arc<str>),
    Bytes(Arc<[u8]>),
    /// A duration counts nanoseconds.
    Duration(i64),
    Timestamp(Timestamp),
    List(Arc<List>),
    Map(Arc<Map>),
    Optional(Option<Arc<Value>>),
    /// What `type()` returns, by its name.
    Type(&'static str),
    Url(Arc<Url>),
    Ip(IpAddr),
    Cidr(Cidr),
    Quantity(Quantity),
    Semver(Arc<semver::Version>),
    /// What `format.named()` returns, by its name.
    Format(&'static str),
    /// A part of a manifest that does not fit its schema. A rule fails only if it reads that part.
    Unreadable,
    /// In a proof, a field that is set, but to who knows what.
    Unknown,
}

#[derive(Debug)]
pub struct List {
    pub items: Vec<Value>,
    pub list_type: ListType,
    weight: usize,
}

/// The `x-kubernetes-list-type`, which decides what `==` and `+` do.
#[derive(Clone, Debug, PartialEq)]
pub enum ListType {
    Atomic,
    Set,
    Map { keys: Vec<Value> },
}

#[derive(Debug)]
pub struct Map {
    /// The entries are sorted by key, and no key is there twice.
    pub entries: Vec<(Value, Value)>,
    /// Whether it is an object with declared fields, whose names a rule spells with escapes.
    pub is_object: bool,
    weight: usize,
}

impl List {
    pub fn of_type(list_type: ListType, items: Vec<Value>) -> Value {
        let weight = total_weight(&items);
        Value::List(Arc::new(Self {
            items,
            list_type,
            weight,
        }))
    }
}

impl Map {
    /// Of equal keys, the first one stays.
    pub fn new(mut entries: Vec<(Value, Value)>) -> Self {
        entries.sort_by(|(a, _), (b, _)| a.cmp(b));
        entries.dedup_by(|(a, _), (b, _)| a.equals(b));
        let weight = total_weight(entries.iter().flat_map(|(key, value)| [key, value]));
        Self {
            entries,
            is_object: false,
            weight,
        }
    }

    pub fn object(fields: Vec<(Value, Value)>) -> Self {
        Self {
            is_object: true,
            ..Self::new(fields)
        }
    }

    /// Does what [`Map::get`] does, without making a value of the name first.
    pub fn field(&self, name: &str) -> Option<&Value> {
        let index = self.entries.binary_search_by(|(own, _)| match own {
            Value::Text(own) => (**own).cmp(name),
            other => other.cmp(&name.into()),
        });
        Some(&self.entries[index.ok()?].1)
    }

    pub fn get(&self, key: &Value) -> Option<&Value> {
        let index = self.entries.binary_search_by(|(own, _)| own.cmp(key));
        Some(&self.entries[index.ok()?].1)
    }
}

impl Value {
    pub fn optional(value: Option<Value>) -> Self {
        Self::Optional(value.map(Arc::new))
    }

    /// Returns the steps that it takes to read all of the value.
    pub fn weight(&self) -> usize {
        match self {
            Self::Text(text) => 1 + text.len() / BYTES_PER_STEP,
            Self::Bytes(bytes) => 1 + bytes.len() / BYTES_PER_STEP,
            Self::Url(url) => 1 + url.length() / BYTES_PER_STEP,
            Self::Semver(version) => 1 + (version.pre.len() + version.build.len()) / BYTES_PER_STEP,
            Self::List(list) => list.weight,
            Self::Map(map) => map.weight,
            Self::Optional(Some(inner)) => inner.weight(),
            _ => 1,
        }
    }

    /// Returns the size by which the server counts what a call costs.
    pub fn size(&self) -> u64 {
        let size = match self {
            Self::Text(text) => text.chars().count(),
            Self::Bytes(bytes) => bytes.len(),
            Self::List(list) => list.items.len(),
            Self::Map(map) => map.entries.len(),
            Self::Ip(address) if address.is_ipv4() => 4,
            Self::Ip(_) => 16,
            Self::Cidr(range) => range.bits.div_ceil(8).into(),
            Self::Optional(Some(inner)) => return inner.size(),
            _ => 1,
        };
        size as u64
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::Text(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::List(_) => "list",
            Self::Map(_) => "map",
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Url(_) => "kubernetes.URL",
            Self::Ip(_) => "net.IP",
            Self::Cidr(_) => "net.CIDR",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Format(_) => "kubernetes.NamedFormat",
            Self::Unreadable => "error",
            Self::Unknown => "unknown",
        }
    }

    /// This is CEL's `==`. If the left side is a set or a map in a list, the order does not count.
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(a), Self::List(b)) if a.list_type == ListType::Atomic => {
                are_equal(a.items.iter(), b.items.iter())
            }
            (Self::List(a), Self::List(b)) => {
                are_equal(sorted(&a.items).into_iter(), sorted(&b.items).into_iter())
            }
            (Self::Map(a), Self::Map(b)) => {
                let mut pairs = a.entries.iter().zip(&b.entries);
                a.entries.len() == b.entries.len()
                    && pairs.all(|(a, b)| a.0.equals(&b.0) && a.1.equals(&b.1))
            }
            (Self::Optional(Some(a)), Self::Optional(Some(b))) => a.equals(b),
            _ => !self.is_nan() && self.cmp(other).is_eq(),
        }
    }

    pub fn is_nan(&self) -> bool {
        matches!(self, Self::Double(number) if number.is_nan())
    }

    fn as_number(&self) -> Option<Number> {
        let (rounded, whole) = match *self {
            Self::Int(number) => (number as f64, i128::from(number)),
            Self::Uint(number) => (number as f64, i128::from(number)),
            // Adding zero turns a negative zero into a plain one.
            Self::Double(number) => (number + 0.0, number as i128),
            _ => return None,
        };
        Some(Number { rounded, whole })
    }
}

/// A number of any of the three types. Large whole numbers differ only in `whole`.
#[derive(Clone, Copy)]
struct Number {
    rounded: f64,
    whole: i128,
}

impl Number {
    fn order(self, other: Self) -> Ordering {
        let roughly = self.rounded.total_cmp(&other.rounded);
        roughly.then(self.whole.cmp(&other.whole))
    }
}

/// This goes with the order of values, for sorting and for sets. CEL's `==` is [`Value::equals`].
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Value {
    /// Orders any two values. It agrees with CEL's `<` wherever that is defined.
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Bytes(a), Self::Bytes(b)) => a.cmp(b),
            (Self::Duration(a), Self::Duration(b)) => a.cmp(b),
            (Self::Timestamp(a), Self::Timestamp(b)) => a.cmp(b),
            (Self::Type(a), Self::Type(b)) | (Self::Format(a), Self::Format(b)) => a.cmp(b),
            (Self::Url(a), Self::Url(b)) => a.cmp(b),
            (Self::Ip(a), Self::Ip(b)) => a.cmp(b),
            (Self::Cidr(a), Self::Cidr(b)) => a.cmp(b),
            (Self::Quantity(a), Self::Quantity(b)) => a.billionths.cmp(&b.billionths),
            (Self::Semver(a), Self::Semver(b)) => a.cmp_precedence(b),
            (Self::List(a), Self::List(b)) => a.items.cmp(&b.items),
            (Self::Map(a), Self::Map(b)) => a.entries.cmp(&b.entries),
            (Self::Optional(a), Self::Optional(b)) => a.cmp(b),
            _ => match (self.as_number(), other.as_number()) {
                (Some(a), Some(b)) => a.order(b),
                // All numbers stand together, before the other types.
                (a, b) => (a.is_none(), self.type_name()).cmp(&(b.is_none(), other.type_name())),
            },
        }
    }
}

fn total_weight<'a>(values: impl IntoIterator<Item = &'a Value>) -> usize {
    let weights = values.into_iter().map(Value::weight);
    weights.fold(1, usize::saturating_add)
}

fn sorted(items: &[Value]) -> Vec<&Value> {
    let mut items: Vec<&Value> = items.iter().collect();
    items.sort();
    items
}

fn are_equal<'a>(
    left: impl ExactSizeIterator<Item = &'a Value>,
    right: impl ExactSizeIterator<Item = &'a Value>,
) -> bool {
    left.len() == right.len() && left.zip(right).all(|(a, b)| a.equals(b))
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Self {
        Self::Map(Arc::new(map))
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        List::of_type(ListType::Atomic, items.into_iter().map(T::into).collect())
    }
}
