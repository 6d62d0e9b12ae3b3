//! Knows that a list type and a rule are two ways to say that items differ.

use cel::common::ast::operators::EQUALS;
use crdbook_core::model::{Keyword, Schema, Type};
use crdbook_core::validate::cel::cost::RUN_LIMIT;
use crdbook_core::validate::cel::{Access, Expr, Loop, SELF, compile};

use super::item_count::ItemCount;

/// What no two items of a list may share.
pub enum Distinct<'e> {
    WholeItems,
    /// They may share some of these fields, but not all.
    Fields(Vec<&'e str>),
}

impl<'e> Distinct<'e> {
    /// Reads `list.all(a, list.exists_one(b, a.name == b.name))`, or any other way to count so.
    /// It returns the outer loop too.
    pub fn demanded_by(expression: &'e Expr) -> Option<(&'e Loop, Self)> {
        let outer = ItemCount::of(expression)?;
        let inner = ItemCount::of(outer.test)?;
        let variables = [outer.each.first.as_str(), inner.each.first.as_str()];

        let is_over_all_pairs = variables[0] != variables[1]
            && chain_of(&outer.each.range).is_some_and(|list| {
                list[0] != variables[0] && Some(list) == chain_of(&inner.each.range)
            });
        // Each item is like itself, so the inner count is never 0. Repeats come in twos or more.
        let counts_repeats = inner.counts_on
            && inner.for_more == outer.counts_on
            && inner.for_one != outer.counts_on;
        if !(is_over_all_pairs && counts_repeats && outer.for_none && !outer.for_more) {
            return None;
        }

        let clauses = inner.test.clauses().iter();
        let compared = clauses.map(|own| compared_by(own, variables));
        let compared: Vec<Vec<&str>> = compared.collect::<Option<_>>()?;
        let distinct = match &compared[..] {
            [whole] if whole.is_empty() => Self::WholeItems,
            _ if compared.iter().all(|names| names.len() == 1) => Self::Fields(compared.concat()),
            _ => return None,
        };
        Some((outer.each, distinct))
    }

    /// Whether the type of a list makes sure of it, so that the rule holds.
    pub fn follows_from(&self, list: &Schema) -> bool {
        let Some(items) = &list.items else {
            return false;
        };
        let is_set_and_plain = |name: &str| {
            let is_set = items.requires(name) || items.has_default_for(name);
            is_set && items.property(name).is_some_and(|field| is_plain(field))
        };

        match (list.text(&Keyword::ListType), self) {
            _ if !self.is_affordable(list, items) => false,
            (Some("set"), Self::WholeItems) => is_plain(items),
            (Some("map"), Self::WholeItems) => list.list_map_keys().all(is_set_and_plain),
            (Some("map"), Self::Fields(names)) => {
                names.iter().all(|name| is_set_and_plain(name))
                    && list.list_map_keys().all(|key| names.contains(&key))
            }
            _ => false,
        }
    }

    /// The rule compares each pair, so the server may stop it on a long list that has no repeat.
    fn is_affordable(&self, list: &Schema, items: &Schema) -> bool {
        /// This covers reading both sides of one comparison, and the loop around it.
        const COST_OF_READING: usize = 6;

        let comparing = |schema: &Schema| {
            let size = match schema.declared_type {
                Some(Type::String) => schema
                    .count(&Keyword::MaxLength)
                    .or_else(|| longest_choice(schema))?,
                _ => schema.properties.len().max(1),
            };
            Some(size.div_ceil(10).saturating_add(COST_OF_READING))
        };
        let per_pair = match self {
            Self::WholeItems => comparing(items),
            Self::Fields(names) => names.iter().try_fold(0, |sum: usize, name| {
                sum.checked_add(comparing(items.property(name)?)?)
            }),
        };

        // The work on each item is less than that on two further items.
        let pairs = list
            .count(&Keyword::MaxItems)
            .map(|most| most.saturating_add(2).saturating_pow(2));
        pairs
            .zip(per_pair)
            .is_some_and(|(pairs, cost)| pairs.saturating_mul(cost) as u64 <= RUN_LIMIT)
    }

    /// Whether it rules out all that the type of a list takes for a repeat.
    fn satisfies(&self, list: &Schema) -> bool {
        match (list.text(&Keyword::ListType), self) {
            (Some("set"), Self::WholeItems) => list.items.as_deref().is_some_and(is_plain),
            (Some("set"), Self::Fields(_)) => true,
            (Some("map"), Self::Fields(names)) => names
                .iter()
                .all(|name| list.list_map_keys().any(|key| key == *name)),
            _ => false,
        }
    }
}

/// Whether a rule of the old list has refused all that the new list's type does.
pub fn was_demanded_by_a_rule(old: &Schema, new: &Schema) -> bool {
    let mut programs = old.rules.iter().filter_map(compile);
    programs.any(|program| {
        let clauses = program.expression.clauses().iter();
        !program.mentions.old_self
            && clauses
                .filter_map(Distinct::demanded_by)
                .any(|(each, distinct)| each.range.is_variable(SELF) && distinct.satisfies(new))
    })
}

/// Returns `[name]` for `a.name == b.name`, and no name for `a == b`.
fn compared_by<'e>(clause: &'e Expr, [a, b]: [&str; 2]) -> Option<Vec<&'e str>> {
    let Expr::Call(call) = clause else {
        return None;
    };
    let [left, right] = &call.arguments[..] else {
        return None;
    };
    let (left, right) = (chain_of(left)?, chain_of(right)?);
    let has_both = [left[0], right[0]] == [a, b] || [left[0], right[0]] == [b, a];
    (call.name == EQUALS && has_both && left[1..] == right[1..]).then(|| left[1..].to_vec())
}

/// Returns the variable and the fields of an expression such as `self.a.b`.
fn chain_of(expression: &Expr) -> Option<Vec<&str>> {
    match expression {
        Expr::Variable(name) => Some(vec![name]),
        Expr::Field(field) if field.access == Access::Plain => {
            Some([chain_of(&field.object)?, vec![&field.name]].concat())
        }
        _ => None,
    }
}

fn longest_choice(string: &Schema) -> Option<usize> {
    let choices = string.list(&Keyword::Enum).iter();
    choices
        .filter_map(|choice| Some(choice.as_str()?.len()))
        .max()
}

/// Whether two values are equal to a rule just where they are written alike. Two durations are not.
fn is_plain(schema: &Schema) -> bool {
    let is_parsed = matches!(
        schema.text(&Keyword::Format),
        Some("byte" | "date" | "date-time" | "duration")
    );
    matches!(
        schema.declared_type,
        Some(Type::String | Type::Integer | Type::Boolean)
    ) && !is_parsed
        && !schema.flag(&Keyword::Nullable)
}
