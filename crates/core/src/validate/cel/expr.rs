//! The syntax tree of a rule.

use cel::common::ast::operators::{INDEX, OPT_INDEX};

use super::function::Function;
use super::library::TAKING_A_PATTERN;
use super::value::Value;

pub const SELF: &str = "self";
pub const OLD_SELF: &str = "oldSelf";

pub enum Expr {
    Literal(Value),
    Variable(String),
    Field(Box<Selection>),
    List(Vec<Item>),
    /// Each entry is a key and its value.
    Map(Vec<(Expr, Item)>),
    /// `a && b && c`.
    And(Vec<Expr>),
    /// `a || b || c`.
    Or(Vec<Expr>),
    Choice(Box<Choice>),
    Call(Call),
    Loop(Box<Loop>),
}

pub struct Selection {
    pub object: Expr,
    /// The name as the rule spells it, which is also the key if the object is a map.
    pub identifier: String,
    /// The name as the schema spells it.
    pub name: String,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Access {
    /// `a.b`.
    Plain,
    /// `a.?b`.
    Optional,
    /// `has(a.b)`.
    Test,
}

/// An item of a list, or the value of a map's entry.
pub struct Item {
    pub value: Expr,
    /// Whether it is marked with `?`, and so left out if its value is absent.
    pub is_optional: bool,
}

/// `condition ? if_true : if_false`.
pub struct Choice {
    pub condition: Expr,
    pub if_true: Expr,
    pub if_false: Expr,
}

/// A function, a method or an operator.
pub struct Call {
    pub name: String,
    pub is_method: bool,
    /// The receiver of a method comes first.
    pub arguments: Vec<Expr>,
    /// All overloads of that name, be they methods or not.
    pub overloads: &'static [Function],
}

/// A macro that binds variables, such as `range.all(first, body)`.
pub struct Loop {
    pub kind: LoopKind,
    pub range: Expr,
    /// Alone, this is a list's item or a map's key. Beside `second`, it is the index or the key.
    pub first: String,
    pub second: Option<String>,
    /// A round for which this is false is left out.
    pub filter: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum LoopKind {
    All,
    Exists,
    ExistsOne,
    /// `map`, `filter` and `transformList`.
    ToList,
    /// `transformMap`, whose body gives the new value for each key.
    ToMap,
    /// `transformMapEntry`, whose body gives a map of new entries.
    ToEntries,
    SortBy,
    /// `optMap`, which ranges over an optional value.
    OptionalMap,
    OptionalFlatMap,
}

impl Expr {
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Literal(Value::Text(text)) => Some(text),
            _ => None,
        }
    }

    pub fn is_variable(&self, wanted: &str) -> bool {
        matches!(self, Self::Variable(name) if name == wanted)
    }

    /// Lists the expressions directly inside this one, in the order in which they are written.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Literal(_) | Self::Variable(_) => Vec::new(),
            Self::Field(field) => vec![&field.object],
            Self::List(items) => items.iter().map(|item| &item.value).collect(),
            Self::Map(entries) => entries
                .iter()
                .flat_map(|(key, item)| [key, &item.value])
                .collect(),
            Self::And(operands) | Self::Or(operands) => operands.iter().collect(),
            Self::Choice(choice) => vec![&choice.condition, &choice.if_true, &choice.if_false],
            Self::Call(call) => call.arguments.iter().collect(),
            Self::Loop(each) => {
                let before_body = std::iter::once(&each.range).chain(&each.filter);
                before_body.chain([&each.body]).collect()
            }
        }
    }

    /// Lists the operands of `&&`. Any other expression is its own only clause.
    pub fn clauses(&self) -> &[Expr] {
        match self {
            Self::And(operands) => operands,
            _ => std::slice::from_ref(self),
        }
    }

    /// Lists the operands of `||`. Any other expression is its own only alternative.
    pub fn alternatives(&self) -> &[Expr] {
        match self {
            Self::Or(operands) => operands,
            _ => std::slice::from_ref(self),
        }
    }
}

impl Call {
    /// Returns the pattern, if this is a call of `matches` or its like.
    pub fn pattern(&self) -> Option<&Expr> {
        let takes_pattern = TAKING_A_PATTERN.contains(&self.name.as_str());
        self.arguments.get(1).filter(|_| takes_pattern)
    }

    /// Whether it is `a[b]` or `a[?b]`.
    pub fn is_lookup(&self) -> bool {
        matches!(self.name.as_str(), INDEX | OPT_INDEX)
    }

    pub fn is_conversion(&self) -> bool {
        matches!(
            self.name.as_str(),
            "bool"
                | "bytes"
                | "double"
                | "duration"
                | "dyn"
                | "int"
                | "string"
                | "timestamp"
                | "type"
                | "uint"
        )
    }

    /// Lists the overloads that are called in the way of this call.
    pub fn candidates(&self) -> impl Iterator<Item = &'static Function> {
        let overloads = self.overloads.iter();
        overloads.filter(|overload| overload.is_method == self.is_method)
    }
}

/// Returns the value of a name such as `int`, which stands for a type.
pub fn type_named(name: &str) -> Option<Value> {
    const NAMES: [&str; 15] = [
        "bool",
        "bytes",
        "double",
        "int",
        "list",
        "map",
        "null_type",
        "optional_type",
        "string",
        "type",
        "uint",
        "google.protobuf.Duration",
        "google.protobuf.Timestamp",
        "net.CIDR",
        "net.IP",
    ];
    NAMES
        .into_iter()
        .find(|known| *known == name)
        .map(Value::Type)
}
