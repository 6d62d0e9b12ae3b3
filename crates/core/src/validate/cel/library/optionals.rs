//! Values that may be absent, such as `self.?size`.

use cel::common::ast::operators::{INDEX, OPT_INDEX};

use super::lists::{element, weight_of_key};
use crate::validate::cel::function::{Function, function, method};
use crate::validate::cel::stop::{Evaluated, error};
use crate::validate::cel::types::Type::{A, B, Bool, Int, Open};
use crate::validate::cel::types::{list, map, optional};
use crate::validate::cel::value::Value;

pub fn functions() -> Vec<Function> {
    let constant_time = [
        function("optional.none", &[], optional(Open), |_| {
            Ok(Value::optional(None))
        }),
        function("optional.of", &[A], optional(A), |a| Ok(of(Some(&a[0])))),
        function("optional.ofNonZeroValue", &[A], optional(A), |a| {
            Ok(of(Some(&a[0]).filter(|value| !is_zero(value))))
        }),
        method("hasValue", &[optional(A)], Bool, |a| {
            Ok(a[0].content()?.is_some().into())
        }),
        method("value", &[optional(A)], A, value),
        method("or", &[optional(A), optional(A)], optional(A), or),
        method("orValue", &[optional(A), A], A, |a| {
            Ok(a[0].content()?.unwrap_or(&a[1]).clone())
        }),
        method("first", &[list(A)], optional(A), |a| {
            Ok(of(a[0].items()?.first()))
        })
        .since(33),
        method("last", &[list(A)], optional(A), |a| {
            Ok(of(a[0].items()?.last()))
        })
        .since(33),
    ];
    let lookups = [
        function(OPT_INDEX, &[list(A), Int], optional(A), index),
        function(OPT_INDEX, &[map(A, B), A], optional(B), index),
        function(OPT_INDEX, &[optional(list(A)), Int], optional(A), index),
        function(OPT_INDEX, &[optional(map(A, B)), A], optional(B), index),
        function(INDEX, &[optional(list(A)), Int], optional(A), index),
        function(INDEX, &[optional(map(A, B)), A], optional(B), index),
    ];

    let mut functions = Vec::from(constant_time.map(Function::in_constant_time));
    functions.extend(lookups.map(|lookup| lookup.taking(weight_of_key)));
    functions.extend([
        function("optional.unwrap", &[list(optional(A))], list(A), unwrap_all).since(33),
        method("unwrapOpt", &[list(optional(A))], list(A), unwrap_all).since(33),
    ]);
    functions
}

fn of(value: Option<&Value>) -> Value {
    Value::optional(value.cloned())
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) | Value::Duration(0) => true,
        Value::Int(_) | Value::Uint(_) | Value::Double(_) => value.equals(&Value::Int(0)),
        Value::Text(text) => text.is_empty(),
        Value::Bytes(bytes) => bytes.is_empty(),
        Value::List(list) => list.items.is_empty(),
        Value::Map(map) => map.entries.is_empty(),
        _ => false,
    }
}

fn value(arguments: &[Value]) -> Evaluated {
    let content = arguments[0].content()?;
    content
        .cloned()
        .ok_or_else(|| error("`value()` is called on an absent value"))
}

fn or(arguments: &[Value]) -> Evaluated {
    Ok(of(arguments[0].content()?.or(arguments[1].content()?)))
}

fn index(operands: &[Value]) -> Evaluated {
    match operands[0].content().unwrap_or(Some(&operands[0])) {
        Some(container) => Ok(of(element(container, &operands[1])?)),
        None => Ok(Value::optional(None)),
    }
}

fn unwrap_all(arguments: &[Value]) -> Evaluated {
    let mut present = Vec::new();
    for item in arguments[0].items()? {
        present.extend(item.content()?.cloned());
    }
    Ok(Value::from_iter(present))
}
