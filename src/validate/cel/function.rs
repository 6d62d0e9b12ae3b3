//! What a function or an operator is made of: a signature, a cost and a body.

use std::net::IpAddr;

use super::types::{self, Type};
use super::value::{List, Map, Value};
use crate::validate::formats::network::Cidr;
use crate::validate::formats::quantity::Quantity;
use crate::validate::formats::time::Timestamp;
use crate::validate::formats::url::Url;

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// It fails on the server too, for this reason.
    Error(String),
    /// An operator or a function got values of types that it does not take.
    WrongTypes,
    /// crdbook cannot tell what the server would compute.
    Unsupported,
    /// It has used up its steps.
    TooCostly,
}

pub type Outcome<T = Value> = Result<T, Stop>;

pub fn error(message: impl Into<String>) -> Stop {
    Stop::Error(message.into())
}

/// A body gets the receiver, if there is one, as its first argument.
pub type Body = fn(&[Value]) -> Outcome;

/// One overload. Several may share a name.
pub struct Function {
    pub name: &'static str,
    /// Whether it is called as `a.name(b)`, and not as `name(a, b)`.
    pub is_method: bool,
    pub parameters: Vec<Type>,
    result: Type,
    /// Tells the steps of a call before it is made.
    pub cost: fn(&[Value]) -> usize,
    pub body: Body,
}

pub fn function(name: &'static str, parameters: &[Type], result: Type, body: Body) -> Function {
    Function {
        name,
        is_method: false,
        parameters: parameters.to_vec(),
        result,
        cost: sum_of_weights,
        body,
    }
}

pub fn method(name: &'static str, parameters: &[Type], result: Type, body: Body) -> Function {
    Function {
        is_method: true,
        ..function(name, parameters, result, body)
    }
}

pub fn sum_of_weights(arguments: &[Value]) -> usize {
    let weights = arguments.iter().map(Value::weight);
    weights.fold(0, usize::saturating_add)
}

/// This is the cost where each part of one argument may meet each part of another.
pub fn product_of_weights(arguments: &[Value]) -> usize {
    let weights = arguments.iter().map(Value::weight);
    weights.fold(1, usize::saturating_mul)
}

impl Function {
    pub fn costing(self, cost: fn(&[Value]) -> usize) -> Self {
        Self { cost, ..self }
    }

    pub fn in_constant_time(self) -> Self {
        self.costing(|_| 0)
    }

    pub fn takes(&self, arguments: &[Value]) -> bool {
        let mut pairs = self.parameters.iter().zip(arguments);
        self.parameters.len() == arguments.len()
            && pairs.all(|(parameter, argument)| parameter.admits(argument))
    }

    /// Returns the type of the result, or `None` if the function does not take these types.
    pub fn result_for(&self, arguments: &[Type]) -> Option<Type> {
        if self.parameters.len() != arguments.len() {
            return None;
        }
        let mut choices = Choices::default();
        for (parameter, argument) in self.parameters.iter().zip(arguments) {
            choices.learn(parameter, argument)?;
        }
        Some(choices.fill_in(&self.result))
    }
}

/// What `A` and `B` stand for in one call.
#[derive(Default)]
struct Choices {
    a: Option<Type>,
    b: Option<Type>,
}

impl Choices {
    /// Returns `None` if the argument does not fit.
    fn learn(&mut self, parameter: &Type, argument: &Type) -> Option<()> {
        match (parameter, argument) {
            (Type::A, _) => widen(&mut self.a, argument),
            (Type::B, _) => widen(&mut self.b, argument),
            (Type::List(wanted), Type::List(given))
            | (Type::Optional(wanted), Type::Optional(given)) => self.learn(wanted, given),
            (Type::Map(wanted_key, wanted), Type::Map(given_key, given)) => {
                self.learn(wanted_key, given_key)?;
                self.learn(wanted, given)
            }
            _ => parameter.joined_with(argument).map(drop),
        }
    }

    fn fill_in(&self, result: &Type) -> Type {
        match result {
            Type::A => self.a.clone().unwrap_or(Type::Dyn),
            Type::B => self.b.clone().unwrap_or(Type::Dyn),
            Type::List(item) => types::list(self.fill_in(item)),
            Type::Optional(inner) => types::optional(self.fill_in(inner)),
            other => other.clone(),
        }
    }
}

fn widen(choice: &mut Option<Type>, argument: &Type) -> Option<()> {
    *choice = Some(match choice {
        Some(earlier) => earlier.joined_with(argument)?,
        None => argument.clone(),
    });
    Some(())
}

/// Defines a method that returns what one variant holds, and fails for any other.
macro_rules! accessors {
    ($($name:ident: $variant:ident($inner:pat) => $held:expr, $result:ty;)*) => {
        impl Value {
            $(pub fn $name(&self) -> Outcome<$result> {
                match self {
                    Self::$variant($inner) => Ok($held),
                    _ => Err(Stop::WrongTypes),
                }
            })*
        }
    };
}

accessors! {
    flag: Bool(flag) => *flag, bool;
    int: Int(number) => *number, i64;
    text: Text(text) => text, &str;
    bytes: Bytes(bytes) => bytes, &[u8];
    duration: Duration(nanoseconds) => *nanoseconds, i64;
    timestamp: Timestamp(time) => *time, Timestamp;
    list: List(list) => list, &List;
    items: List(list) => &list.items, &[Value];
    map: Map(map) => map, &Map;
    content: Optional(inner) => inner.as_deref(), Option<&Value>;
    url: Url(url) => url, &Url;
    ip: Ip(address) => *address, IpAddr;
    cidr: Cidr(range) => *range, Cidr;
    quantity: Quantity(quantity) => *quantity, Quantity;
    semver: Semver(version) => version, &semver::Version;
    format_name: Format(name) => name, &str;
}
