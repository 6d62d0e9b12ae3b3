//! The server's estimate for a macro such as `all`.
//!
//! The server turns a macro into a fold, which costs something of its own in each round.

use super::call_estimates::sorting;
use super::estimate::Walk;
use super::operand::{Contents, Operand, Size, sum};
use super::trail::Turn;
use super::{NEW_LIST, NEW_MAP, per_round};
use crate::validate::cel::expr::{Loop, LoopKind};
use crate::validate::cel::types::Type;

impl<'e> Walk<'e> {
    pub fn of_loop(&mut self, each: &'e Loop) -> Operand<'e> {
        match each.kind {
            LoopKind::OptionalMap | LoopKind::OptionalFlatMap => self.of_optional(each),
            LoopKind::SortBy => self.of_sorting(each),
            _ => {
                let range = self.operand(&each.range);
                self.of_fold(each, &range)
            }
        }
    }

    fn of_fold(&mut self, each: &'e Loop, range: &Operand<'e>) -> Operand<'e> {
        let outer_variables = self.variables.len();
        self.bind_variables(each, range);
        let filter = each.filter.as_ref().map(|filter| self.operand(filter));
        let body = self.sized(&each.body);
        self.variables.truncate(outer_variables);

        let known_rounds = self.size_of(range, &each.range);
        let rounds = known_rounds.unwrap_or(Size::UNKNOWN);
        let filtering = filter.map_or(0, |filter| filter.cost);
        let round = sum([per_round(each.kind), filtering, body.cost]);
        let all_rounds = rounds.most.saturating_mul(round);
        self.blame(&each.range, known_rounds, all_rounds);

        let fold = |setup| Operand::costing(sum([range.cost, setup, all_rounds, 1]));

        match each.kind {
            LoopKind::All | LoopKind::Exists => fold(0),
            LoopKind::ExistsOne => fold(1),
            LoopKind::ToMap | LoopKind::ToEntries => fold(NEW_MAP).with_size(rounds),
            _ => {
                let items = Size::up_to(body.size.unwrap_or(Size::UNKNOWN).most);
                Operand {
                    contents: Some(Contents::of_list(items)),
                    ..fold(NEW_LIST).with_size(rounds)
                }
            }
        }
    }

    fn bind_variables(&mut self, each: &'e Loop, range: &Operand<'e>) {
        let is_list = match range.contents {
            Some(contents) => contents.is_list,
            None => matches!(self.types.of(&each.range), Type::List(_)),
        };
        let keys = range.contents.map(|contents| contents.keys);
        let values = range.contents.map(|contents| contents.values);
        let variable = |turn, size_as_variable| Operand {
            trail: range.trail.then(turn),
            size_as_variable,
            ..Operand::default()
        };

        let first = match (is_list, &each.second) {
            (true, None) => variable(Turn::Element, values),
            (true, Some(_)) => variable(Turn::Index, keys),
            (false, _) => variable(Turn::Key, keys),
        };
        self.variables.push((&each.first, first));
        if let Some(second) = &each.second {
            let value = variable(Turn::Element, values);
            self.variables.push((second, value));
        }
    }

    /// `sortBy` binds its list to a name, maps that to the keys, and sorts by those.
    fn of_sorting(&mut self, each: &'e Loop) -> Operand<'e> {
        let list = self.sized(&each.range);
        let by_name = Operand {
            cost: 1,
            ..list.clone()
        };
        let keys = self.of_fold(each, &by_name);

        let items = list.size.unwrap_or(Size::UNKNOWN).most;
        let may_be_string = matches!(
            self.types.of(&each.body),
            Type::Text | Type::Bytes | Type::Dyn
        );
        let sort = sorting(items, may_be_string);
        Operand {
            size: sort.size,
            ..Operand::costing(sum([NEW_LIST, list.cost, 1, keys.cost, sort.cost]))
        }
    }

    /// `optMap` computes its value twice: to see whether it is there, and to bind it to a name.
    fn of_optional(&mut self, each: &'e Loop) -> Operand<'e> {
        let with_one_call = self.operand(&each.range).cost.saturating_add(1);

        self.variables.push((&each.first, Operand::default()));
        let body = self.operand(&each.body);
        self.variables.pop();

        let wrapping = (each.kind == LoopKind::OptionalMap).into();
        let costs = [with_one_call, with_one_call, NEW_LIST, body.cost, wrapping];
        Operand::costing(sum(costs))
    }
}
