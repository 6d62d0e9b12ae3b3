//! The server's estimate for one call, apart from its arguments.

use cel::common::ast::operators::{
    ADD, EQUALS, GREATER, GREATER_EQUALS, IN, LESS, LESS_EQUALS, NOT_EQUALS,
};

use super::operand::{Argument, Size};
use super::{CALL_WITH_NEW_LIST, matching, per_pair, reading, reading_twice, scaled};
use crate::validate::cel::function::Function;
use crate::validate::cel::types::Type;

pub struct CallEstimate {
    pub cost: u64,
    /// The size of the result, where the server can tell it.
    pub size: Option<Size>,
}

fn costs(cost: u64) -> CallEstimate {
    CallEstimate { cost, size: None }
}

fn gives(size: Size, cost: u64) -> CallEstimate {
    CallEstimate {
        cost,
        size: Some(size),
    }
}

pub fn of(function: &Function, arguments: &[Argument<'_>]) -> CallEstimate {
    of_operator(function, arguments)
        .or_else(|| of_string_function(function, arguments))
        .or_else(|| of_list_function(function, arguments))
        .or_else(|| of_parser(function, arguments).map(costs))
        .unwrap_or(costs(1))
}

fn of_operator(function: &Function, operands: &[Argument<'_>]) -> Option<CallEstimate> {
    let [left, right] = operands else {
        return None;
    };
    let comparing = reading(left.most().min(right.most()));
    let both = left.size().plus(right.size());

    Some(match (function.name, &function.parameters[1]) {
        (EQUALS, _) if left.of_type == right.of_type => costs(match left.of_type {
            Type::Ip | Type::Cidr | Type::Quantity | Type::Semver => 1,
            Type::Format => reading(64),
            Type::Url => reading(right.size.map_or(1, |size| size.most)),
            _ => comparing,
        }),
        (EQUALS | NOT_EQUALS, _)
        | (LESS | LESS_EQUALS | GREATER | GREATER_EQUALS, Type::Text | Type::Bytes) => {
            costs(comparing)
        }
        (ADD, Type::Text | Type::Bytes) => gives(both, reading(both.most)),
        (ADD, Type::List(_)) => gives(both, 1),
        (IN, Type::List(_)) => costs(right.most()),
        _ => return None,
    })
}

fn of_string_function(function: &Function, arguments: &[Argument<'_>]) -> Option<CallEstimate> {
    let (text, others) = arguments.split_first()?;
    let length = text.most();
    let once = reading(length);

    Some(match (function.name, others) {
        ("startsWith" | "endsWith", [affix]) => costs(reading(affix.most())),
        ("contains", [part]) => costs(once.saturating_mul(reading(part.most()))),
        // Only the method has a price of its own.
        ("matches", [pattern]) if function.is_method => costs(matching(length, pattern.most())),
        ("find" | "findAll", [pattern, ..]) => {
            gives(Size::up_to(length), matching(length, pattern.most()))
        }
        ("lowerAscii" | "upperAscii" | "substring" | "trim" | "url", _) => gives(text.size(), once),
        ("replace", [old, new, ..]) => {
            let longest = longest_replaced(length, old.size().least, new.most());
            gives(Size::up_to(longest), reading_twice(length))
        }
        ("split", _) => {
            // To the server, a negative limit is a very large one.
            let limit = others.get(1).and_then(|limit| limit.number);
            let parts = limit.map_or(length, i64::cast_unsigned);
            gives(Size::up_to(parts), reading_twice(length))
        }
        ("format", _) => costs(once),
        ("strings.quote", _) => {
            let escaped = text.size().plus(Size::up_to(length));
            gives(escaped.plus(Size::exactly(2)), once)
        }
        ("bytes", _) if function.parameters[0] == Type::Text => {
            gives(Size::up_to(length.saturating_mul(4)), once)
        }
        ("string", _) if function.parameters[0] == Type::Bytes => gives(Size::up_to(length), once),
        _ => return None,
    })
}

fn longest_replaced(length: u64, shortest_old: u64, longest_new: u64) -> u64 {
    if shortest_old == 0 {
        let gaps = length.saturating_add(1);
        gaps.saturating_mul(longest_new).saturating_add(length)
    } else if longest_new <= shortest_old {
        length
    } else {
        length.div_ceil(shortest_old).saturating_mul(longest_new)
    }
}

fn of_list_function(function: &Function, arguments: &[Argument<'_>]) -> Option<CallEstimate> {
    let (list, others) = arguments.split_first()?;
    let items = list.most();

    Some(match (function.name, others) {
        ("isSorted" | "sum" | "max" | "min" | "indexOf" | "lastIndexOf" | "includes", _) => {
            costs(scanning(function, list))
        }
        ("join", _) => {
            let longest_item = list.size_of_items.unwrap_or(Size::UNKNOWN).most;
            let separator = others.first().map_or(0, Argument::most);
            let separators = separator.saturating_mul(items.saturating_sub(1));
            let length = items
                .saturating_mul(longest_item)
                .saturating_add(separators);
            gives(Size::up_to(length), reading(length))
        }
        ("sets.contains" | "sets.intersects", [other]) => {
            costs(items.saturating_mul(other.most()).saturating_add(1))
        }
        ("sets.equivalent", [other]) => {
            costs(scaled(items.saturating_mul(other.most()), 2.0).saturating_add(1))
        }
        ("slice", [start, end]) => {
            let end = end.count().unwrap_or(items);
            making_list(end.saturating_sub(start.count().unwrap_or(0)), 1.0)
        }
        ("lists.range", _) => making_list(list.count().unwrap_or(u64::MAX), 1.0),
        ("reverse" | "flatten", []) => making_list(items, 1.0),
        ("flatten", [depth]) => making_list(items, depth.count().unwrap_or(u64::MAX) as f64),
        ("distinct", _) => sorting(items, false),
        ("sort", _) => sorting(items, function.parameters[0].is_list_of_strings()),
        _ => return None,
    })
}

fn scanning(function: &Function, scanned: &Argument<'_>) -> u64 {
    let per_item = match scanned.of_type {
        list if list.is_list_of_strings() => {
            1 + reading(scanned.size_of_items.unwrap_or(Size::UNKNOWN).most)
        }
        Type::List(_) => 1,
        _ if function.name == "includes" => 1,
        _ => return reading(scanned.most()),
    };
    scanned.most().saturating_mul(per_item)
}

/// The server takes the number of pairs for the size of the result too.
pub fn sorting(items: u64, is_of_strings: bool) -> CallEstimate {
    making_list(items.saturating_mul(items), per_pair(is_of_strings))
}

fn making_list(items: u64, per_item: f64) -> CallEstimate {
    let cost = scaled(items, per_item).saturating_add(CALL_WITH_NEW_LIST);
    gives(Size::exactly(items), cost)
}

/// These read a string as an address, a quantity, a version or a name.
fn of_parser(function: &Function, arguments: &[Argument<'_>]) -> Option<u64> {
    const LONGEST_ADDRESS: u64 = 16;
    const PER_TEN_CHARACTERS_OF_A_NAME: f64 = 32.0;

    let parsing = |place: usize| match function.parameters[place] {
        Type::Text => reading(arguments[place].most()),
        _ => 0,
    };
    Some(match function.name {
        "ip" if function.is_method => 1,
        "ip" | "isIP" | "cidr" | "isCIDR" | "quantity" | "isQuantity" | "semver" | "isSemver" => {
            parsing(0)
        }
        "ip.isCanonical" => reading_twice(arguments[0].most()),
        "containsIP" => reading_twice(LONGEST_ADDRESS) + parsing(1),
        "containsCIDR" => {
            reading_twice(LONGEST_ADDRESS) + reading(LONGEST_ADDRESS) + 1 + parsing(1)
        }
        "validate" => scaled(parsing(1), PER_TEN_CHARACTERS_OF_A_NAME),
        _ => return None,
    })
}
