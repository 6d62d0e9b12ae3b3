//! Says what is wrong with a call, and how to mend it.

use cel::common::ast::operators;

use super::expr::{Call, Expr};
use super::fault::RuleFault;
use super::library;
use super::stop::Stop;
use super::types::Type;
use crate::diagnostic::did_you_mean;
use crate::validate::pattern;

pub fn unknown_function(call: &Call) -> RuleFault {
    const MACROS: [&str; 6] = ["all", "exists", "exists_one", "filter", "has", "map"];

    let name = call.name.as_str();
    if MACROS.contains(&name) {
        return RuleFault::new(
            format!("calls `{name}` with the wrong number of arguments"),
            "write it as in `has(self.a)` or `self.all(item, item > 0)`",
        );
    }
    if name == "length" || name == "len" {
        return RuleFault::new(
            format!("calls the unknown function `{name}`"),
            "use `size()`",
        );
    }
    let hint = did_you_mean(name, library::names().chain(MACROS))
        .unwrap_or_else(|| "see https://kubernetes.io/docs/reference/using-api/cel/".to_owned());
    RuleFault::new(format!("calls the unknown function `{name}`"), hint)
}

pub fn wrong_types(call: &Call, arguments: &[Type]) -> RuleFault {
    // The parser calls the operators `_==_`, `_[_]` and `@in`.
    let name = call.name.replace(['_', '@'], "");
    let predicate = format!(
        "applies `{name}` to {}, which it does not take",
        listed(arguments)
    );

    let is_operator = name != call.name;
    let hint = if is_operator {
        hint_for_operator(&call.name, arguments).to_owned()
    } else {
        hint_for_function(call, arguments)
    };
    RuleFault::new(predicate, hint)
}

fn hint_for_operator(name: &str, operands: &[Type]) -> &'static str {
    match (name, operands) {
        (operators::INDEX, [Type::Object(_), _]) | (operators::IN, [_, Type::Object(_)]) => {
            "this is no map; name its field as in `has(self.name)`"
        }
        (operators::INDEX, _) => "a list takes an int, and a map its key",
        (_, [_, Type::Null] | [Type::Text]) => "test for a field with `has()`",
        (_, [Type::Object(_), Type::Object(_)]) => "compare the two objects field by field",
        (_, [Type::Optional(_), ..]) => "unwrap the optional value with `orValue()`",
        (_, [Type::Quantity | Type::Semver, _]) => "use `isLessThan()` or `isGreaterThan()`",
        (_, [Type::Timestamp | Type::Duration, Type::Text]) => {
            "convert the string with `timestamp()` or `duration()`"
        }
        _ => "CEL converts nothing by itself; use `int()`, `double()` or `string()`",
    }
}

fn hint_for_function(call: &Call, arguments: &[Type]) -> String {
    let name = &call.name;
    let signatures: Vec<String> = call
        .candidates()
        .map(|function| listed(&function.parameters))
        .collect();
    match (arguments, &signatures[..]) {
        ([Type::List(_), _], _) if name == "contains" => "write `item in list`".to_owned(),
        (_, []) if call.is_method => format!("it is no method; write `{name}(value)`"),
        (_, []) => format!("it is a method; write `value.{name}(…)`"),
        _ => format!("it takes {}", signatures.join(" or ")),
    }
}

fn listed(types: &[Type]) -> String {
    let names: Vec<String> = types.iter().map(Type::to_string).collect();
    format!("({})", names.join(", "))
}

pub fn check_literal_arguments(call: &Call) -> Result<(), RuleFault> {
    if let Some(reason) = call
        .pattern()
        .and_then(Expr::as_text)
        .and_then(pattern::fault_in)
    {
        let hint = "Kubernetes takes the syntax of RE2";
        return Err(RuleFault::new(
            format!("uses a pattern which {reason}"),
            hint,
        ));
    }

    // The server converts a literal at once, and refuses the CRD if that fails.
    if let [Expr::Literal(literal)] = &call.arguments[..]
        && call.is_conversion()
        && let arguments = std::slice::from_ref(literal)
        && let Some(function) = call.candidates().find(|function| function.takes(arguments))
        && let Err(Stop::Error(reason)) = (function.body)(arguments)
    {
        let hint = match call.name.as_str() {
            "duration" => "the units are ns, us, ms, s, m and h",
            _ => "correct the literal",
        };
        return Err(RuleFault::new(
            format!("can never be computed: {reason}"),
            hint,
        ));
    }
    Ok(())
}
