//! What comes of an expression: a value, or the reason why it has none.

use super::value::Value;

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
    OutOfSteps,
    /// It has cost more than the server allows.
    OverCostLimit,
}

pub type Evaluated<T = Value> = Result<T, Stop>;

pub fn error(message: impl Into<String>) -> Stop {
    Stop::Error(message.into())
}
