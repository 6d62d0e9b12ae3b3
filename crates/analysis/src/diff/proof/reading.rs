//! Tells which parts of its variables an expression reads.

use std::collections::BTreeMap;

use crdbook_core::validate::cel::{Access, Expr};

/// What an expression uses of one value.
#[derive(Default)]
pub struct Reading<'e> {
    /// Whether it needs the value itself, and not only its fields or its presence.
    pub is_whole: bool,
    pub parts: BTreeMap<&'e str, Reading<'e>>,
}

impl<'e> Reading<'e> {
    /// The parts of this outermost reading are the variables.
    pub fn of(expression: &'e Expr) -> Self {
        let mut variables = Self::default();
        variables.note(expression);
        variables
    }

    fn note(&mut self, expression: &'e Expr) {
        let is_test = matches!(expression, Expr::Field(field) if field.access == Access::Test);
        match self.part_for(expression) {
            Some(part) => part.is_whole |= !is_test,
            None => {
                for part in expression.parts() {
                    self.note(part);
                }
            }
        }
    }

    fn part_for(&mut self, expression: &'e Expr) -> Option<&mut Self> {
        let (outer, name) = match expression {
            Expr::Variable(name) => (self, name),
            Expr::Field(field) => (self.part_for(&field.object)?, &field.name),
            _ => return None,
        };
        Some(outer.parts.entry(name).or_default())
    }
}
