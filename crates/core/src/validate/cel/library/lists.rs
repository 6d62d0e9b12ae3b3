//! What a rule can do with lists, sets and maps.

use std::collections::{BTreeMap, BTreeSet};

use cel::common::ast::operators::{ADD, IN, INDEX};

use super::comparisons::COMPARABLE;
use super::{arithmetic, since};
use crate::validate::cel::function::{Function, function, method};
use crate::validate::cel::stop::{Evaluated, error};
use crate::validate::cel::types::Type::{A, B, Bool, Double, Duration, Dyn, Int, Uint};
use crate::validate::cel::types::{list, map};
use crate::validate::cel::value::{List, ListType, Value};

pub fn functions() -> Vec<Function> {
    let mut functions = operators();
    functions.extend(of_any_list());
    functions.extend(since(30, of_sets()));
    functions.extend(since(35, that_make_lists()));

    for item in COMPARABLE {
        let items = [list(item.clone())];
        functions.extend([
            method("isSorted", &items, Bool, |a| {
                Ok(a[0].items()?.is_sorted().into())
            }),
            method("min", &items, item.clone(), |a| {
                extreme(a[0].items()?.iter().min())
            }),
            method("max", &items, item.clone(), |a| {
                extreme(a[0].items()?.iter().max())
            }),
            method("sort", &items, list(item), sort).since(35),
        ]);
    }
    for item in [Int, Uint, Double, Duration] {
        functions.push(method("sum", &[list(item.clone())], item, sum));
    }
    functions
}

fn operators() -> Vec<Function> {
    vec![
        function(ADD, &[list(A), list(A)], list(A), concatenate),
        function(IN, &[A, list(A)], Bool, is_in_list),
        function(IN, &[A, map(A, B)], Bool, |a| {
            Ok(a[1].map()?.get(&a[0]).is_some().into())
        })
        .taking(|a| a[0].weight()),
        function(INDEX, &[list(A), Int], A, index).in_constant_time(),
        function(INDEX, &[map(A, B), A], B, index).taking(weight_of_key),
        function("size", &[list(A)], Int, size).in_constant_time(),
        function("size", &[map(A, B)], Int, size).in_constant_time(),
        method("size", &[list(A)], Int, size).in_constant_time(),
        method("size", &[map(A, B)], Int, size).in_constant_time(),
    ]
}

fn of_any_list() -> Vec<Function> {
    vec![
        method("indexOf", &[list(A), A], Int, |a| {
            Ok(index_or_none(
                a[0].items()?.iter().position(|item| item.equals(&a[1])),
            ))
        }),
        method("lastIndexOf", &[list(A), A], Int, |a| {
            Ok(index_or_none(
                a[0].items()?.iter().rposition(|item| item.equals(&a[1])),
            ))
        }),
        // Anything but a list includes only itself.
        method("includes", &[Dyn, Dyn], Bool, |a| {
            let items = a[0].items().unwrap_or(&a[..1]);
            Ok(items.iter().any(|item| item.equals(&a[1])).into())
        })
        .since(38),
    ]
}

fn that_make_lists() -> Vec<Function> {
    vec![
        method("reverse", &[list(A)], list(A), |a| {
            Ok(a[0].items()?.iter().rev().cloned().collect())
        }),
        method("distinct", &[list(A)], list(A), |a| {
            Ok(distinct(a[0].items()?).collect())
        }),
        method("slice", &[list(A), Int, Int], list(A), slice),
        method("flatten", &[list(list(A))], list(A), flatten),
        method("flatten", &[list(Dyn), Int], list(Dyn), flatten),
        function("lists.range", &[Int], list(Int), |a| {
            Ok((0..a[0].int()?).collect())
        })
        .taking(|a| usize::try_from(a[0].int().unwrap_or(0)).unwrap_or(0)),
    ]
}

fn of_sets() -> Vec<Function> {
    let both = [list(A), list(A)];
    vec![
        function("sets.contains", &both, Bool, |a| {
            Ok(set_of(&a[0])?.is_superset(&set_of(&a[1])?).into())
        }),
        function("sets.equivalent", &both, Bool, |a| {
            Ok((set_of(&a[0])? == set_of(&a[1])?).into())
        }),
        function("sets.intersects", &both, Bool, |a| {
            Ok((!set_of(&a[0])?.is_disjoint(&set_of(&a[1])?)).into())
        }),
    ]
}

/// A set takes only new items, and in a map an item replaces the one with its keys.
fn concatenate(operands: &[Value]) -> Evaluated {
    let left = operands[0].list()?;
    let all = [&left.items, operands[1].items()?].concat();
    let items = match &left.list_type {
        ListType::Atomic => all,
        ListType::Set => distinct(&all).collect(),
        ListType::Map { keys } => merged_by(keys, &all)?,
    };
    Ok(List::of_type(left.list_type.clone(), items))
}

fn merged_by(keys: &[Value], items: &[Value]) -> Evaluated<Vec<Value>> {
    let mut merged = Vec::new();
    let mut index_by_identity = BTreeMap::<Vec<Option<&Value>>, usize>::new();
    for item in items {
        let fields = item.map()?;
        let identity = keys.iter().map(|key| fields.get(key)).collect();
        let index = *index_by_identity.entry(identity).or_insert(merged.len());
        match merged.get_mut(index) {
            Some(earlier) => *earlier = item.clone(),
            None => merged.push(item.clone()),
        }
    }
    Ok(merged)
}

fn distinct(items: &[Value]) -> impl Iterator<Item = Value> {
    let mut seen = BTreeSet::new();
    items.iter().filter(move |item| seen.insert(*item)).cloned()
}

fn set_of(list: &Value) -> Evaluated<BTreeSet<&Value>> {
    Ok(list.items()?.iter().collect())
}

fn is_in_list(operands: &[Value]) -> Evaluated {
    let items = operands[1].items()?;
    Ok(items.iter().any(|item| item.equals(&operands[0])).into())
}

fn index(operands: &[Value]) -> Evaluated {
    match (element(&operands[0], &operands[1])?, &operands[1]) {
        (Some(found), _) => Ok(found.clone()),
        (None, Value::Text(key)) => Err(error(format!("there is no key `{key}`"))),
        (None, Value::Int(index)) => Err(error(format!("there is no item {index}"))),
        (None, _) => Err(error("there is no such key")),
    }
}

/// A lookup reads all of its key, but little of what it looks in.
pub fn weight_of_key(operands: &[Value]) -> usize {
    operands[1].weight()
}

/// Looks up an index of a list, or a key of a map.
pub fn element<'a>(container: &'a Value, key: &Value) -> Evaluated<Option<&'a Value>> {
    if let Value::Map(map) = container {
        return Ok(map.get(key));
    }
    let items = container.items()?;
    Ok(usize::try_from(key.int()?)
        .ok()
        .and_then(|index| items.get(index)))
}

fn size(arguments: &[Value]) -> Evaluated {
    match &arguments[0] {
        Value::Map(map) => Ok(map.entries.len().into()),
        other => Ok(other.items()?.len().into()),
    }
}

fn index_or_none(index: Option<usize>) -> Value {
    index.map_or(Value::Int(-1), Value::from)
}

fn extreme(item: Option<&Value>) -> Evaluated {
    item.cloned()
        .ok_or_else(|| error("an empty list has no least or greatest item"))
}

fn sort(arguments: &[Value]) -> Evaluated {
    let mut items = arguments[0].items()?.to_vec();
    items.sort();
    Ok(Value::from_iter(items))
}

fn sum(arguments: &[Value]) -> Evaluated {
    let mut items = arguments[0].items()?.iter().cloned();
    let first = items.next().unwrap_or(Value::Int(0));
    items.try_fold(first, |sum, item| arithmetic::add(&[sum, item]))
}

fn slice(arguments: &[Value]) -> Evaluated {
    let start = usize::try_from(arguments[1].int()?).unwrap_or(usize::MAX);
    let end = usize::try_from(arguments[2].int()?).unwrap_or(usize::MAX);
    match arguments[0].items()?.get(start..end) {
        Some(part) => Ok(part.iter().cloned().collect()),
        None => Err(error("the slice is out of range")),
    }
}

fn flatten(arguments: &[Value]) -> Evaluated {
    let depth = arguments.get(1).map_or(Ok(1), Value::int)?;
    if depth < 0 {
        return Err(error("the depth is negative"));
    }
    let mut flat = Vec::new();
    add_flattened(arguments[0].items()?, depth, &mut flat);
    Ok(Value::from_iter(flat))
}

fn add_flattened(items: &[Value], depth: i64, flat: &mut Vec<Value>) {
    for item in items {
        match item {
            Value::List(inner) if depth > 0 => add_flattened(&inner.items, depth - 1, flat),
            _ => flat.push(item.clone()),
        }
    }
}
