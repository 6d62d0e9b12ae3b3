//! What a function or an operator is made of: a signature, its steps and a body.

use super::choices::Choices;
use super::server::ServerVersion;
use super::stop::Evaluated;
use super::types::Type;
use super::value::Value;

/// A body gets the receiver, if there is one, as its first argument.
pub type Implementation = fn(&[Value]) -> Evaluated;

/// One overload. Several may share a name.
pub struct Function {
    pub name: &'static str,
    /// Whether it is called as `a.name(b)`, and not as `name(a, b)`.
    pub is_method: bool,
    pub parameters: Vec<Type>,
    result: Type,
    /// Tells the steps of a call before it is made.
    pub steps: fn(&[Value]) -> usize,
    pub body: Implementation,
    /// The first version that takes it, unless all that have rules do.
    pub since: Option<ServerVersion>,
}

pub fn function(
    name: &'static str,
    parameters: &[Type],
    result: Type,
    body: Implementation,
) -> Function {
    Function {
        name,
        is_method: false,
        parameters: parameters.to_vec(),
        result,
        steps: sum_of_weights,
        body,
        since: None,
    }
}

pub fn method(
    name: &'static str,
    parameters: &[Type],
    result: Type,
    body: Implementation,
) -> Function {
    Function {
        is_method: true,
        ..function(name, parameters, result, body)
    }
}

pub fn sum_of_weights(arguments: &[Value]) -> usize {
    let weights = arguments.iter().map(Value::weight);
    weights.fold(0, usize::saturating_add)
}

/// These are the steps where each part of one argument may meet each part of another.
pub fn product_of_weights(arguments: &[Value]) -> usize {
    let weights = arguments.iter().map(Value::weight);
    weights.fold(1, usize::saturating_mul)
}

impl Function {
    pub fn taking(self, steps: fn(&[Value]) -> usize) -> Self {
        Self { steps, ..self }
    }

    /// Marks it as new in the version 1.`minor` of Kubernetes.
    pub fn since(self, minor: u16) -> Self {
        Self {
            since: self.since.or(Some(ServerVersion::new(minor))),
            ..self
        }
    }

    pub fn in_constant_time(self) -> Self {
        self.taking(|_| 0)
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
