//! Fits the types of a call to a signature that has type variables.

use super::types::{self, Type};

/// What `A` and `B` stand for in one call.
#[derive(Default)]
pub struct Choices {
    a: Option<Type>,
    b: Option<Type>,
}

impl Choices {
    /// Returns `None` if the argument does not fit.
    pub fn learn(&mut self, parameter: &Type, argument: &Type) -> Option<()> {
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

    pub fn fill_in(&self, result: &Type) -> Type {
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
