//! Reads an expression that depends only on how many items of a list pass a test.
//!
//! `!l.exists(x, test)`, `l.all(x, !test)` and `size(l.filter(x, test)) == 0` all say the same.

use cel::common::ast::operators::LOGICAL_NOT;
use crdbook_core::validate::cel::{Call, Expr, Loop, LoopKind};

use super::comparison::NumberComparison;

pub struct ItemCount<'e> {
    pub each: &'e Loop,
    pub test: &'e Expr,
    /// An item is counted if the test gives this for it.
    pub counts_on: bool,
    /// The value of the expression for each count.
    pub for_none: bool,
    pub for_one: bool,
    pub for_more: bool,
}

impl<'e> ItemCount<'e> {
    pub fn of(expression: &'e Expr) -> Option<Self> {
        let item_count = match expression {
            Expr::Loop(each) => Self::of_quantifier(each),
            Expr::Call(call) if call.name == LOGICAL_NOT => {
                Self::of(call.arguments.first()?).map(Self::negated)
            }
            Expr::Call(call) => Self::of_filtered_size(call),
            _ => None,
        };
        item_count.filter(|item_count| item_count.each.second.is_none())
    }

    fn of_quantifier(each: &'e Loop) -> Option<Self> {
        let exists = Self {
            each,
            test: &each.body,
            counts_on: true,
            for_none: false,
            for_one: true,
            for_more: true,
        };
        match each.kind {
            LoopKind::Exists => Some(exists),
            LoopKind::ExistsOne => Some(Self {
                for_more: false,
                ..exists
            }),
            // All items pass if none fails.
            LoopKind::All => Some(
                Self {
                    counts_on: false,
                    ..exists
                }
                .negated(),
            ),
            _ => None,
        }
    }

    fn of_filtered_size(call: &'e Call) -> Option<Self> {
        let comparison = NumberComparison::of(call)?;
        let Expr::Call(size) = comparison.term else {
            return None;
        };
        let [Expr::Loop(each)] = &size.arguments[..] else {
            return None;
        };

        let is_filter = each.kind == LoopKind::ToList && each.body.is_variable(&each.first);
        let treats_more_alike =
            comparison.constant <= 2 && comparison.holds_for(2) == comparison.holds_for(3);
        (size.name == "size" && is_filter && treats_more_alike).then_some(Self {
            each,
            test: each.filter.as_ref()?,
            counts_on: true,
            for_none: comparison.holds_for(0),
            for_one: comparison.holds_for(1),
            for_more: comparison.holds_for(2),
        })
    }

    fn negated(self) -> Self {
        Self {
            for_none: !self.for_none,
            for_one: !self.for_one,
            for_more: !self.for_more,
            ..self
        }
    }
}
