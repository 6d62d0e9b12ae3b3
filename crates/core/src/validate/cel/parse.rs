//! Parses a rule with the cel crate, and turns its tree into ours.
//!
//! That crate expands the standard macros into folds, and leaves the others as calls. Here all of
//! them become loops.

use cel::common::ast::{self, CallExpr, ComprehensionExpr, EntryExpr, LiteralValue, operators};
use cel::parser::PrattParser;
use cel::{IdedExpr, ParseErrors};

use super::depth::{DEEPEST, is_too_deep};
use super::expr::{Access, Call, Choice, Expr, Item, Loop, LoopKind, Selection, type_named};
use super::value::Value;
use super::{library, names};

const MOST_NODES: usize = 5000;
/// Only by this start of its message does the parser tell that a rule has more.
const TOO_MANY_NODES: &str = "expression count exceeds";
/// This is the server's limit.
const MOST_CHARACTERS: usize = 100_000;

#[derive(Clone, Debug)]
pub enum Unparsable {
    /// The server cannot parse it either, for this reason.
    Invalid(String),
    /// It is longer than the server allows.
    TooLong,
    /// It is deeper than the server allows.
    TooDeep,
    /// It is too large for crdbook, or builds a protobuf message.
    Unsupported,
}

type Parsing<T> = Result<T, Unparsable>;

pub fn parse(source: &str) -> Parsing<Expr> {
    if source.chars().count() > MOST_CHARACTERS {
        return Err(Unparsable::TooLong);
    }
    if is_too_deep(source) {
        return Err(Unparsable::TooDeep);
    }

    let parser = PrattParser::new()
        .enable_optional_syntax(true)
        .max_recursion_depth(DEEPEST)
        .max_expression_node_count(MOST_NODES);
    convert(&parser.parse(source).map_err(|errors| first_of(&errors))?)
}

fn first_of(errors: &ParseErrors) -> Unparsable {
    match errors.errors.first() {
        Some(error) if !error.msg.starts_with(TOO_MANY_NODES) => {
            let message = error.msg.trim_start_matches("Syntax error: ");
            Unparsable::Invalid(message.to_owned())
        }
        _ => Unparsable::Unsupported,
    }
}

fn convert(node: &IdedExpr) -> Parsing<Expr> {
    match &node.expr {
        ast::Expr::Literal(literal) => Ok(Expr::Literal(value_of(literal))),
        ast::Expr::Ident(name) => Ok(Expr::Variable(name.trim_start_matches('.').to_owned())),
        ast::Expr::Select(select) if select.test => {
            field(&select.operand, &select.field, Access::Test)
        }
        ast::Expr::Select(select) => match dotted_name(node).as_deref().and_then(type_named) {
            Some(named_type) => Ok(Expr::Literal(named_type)),
            None => field(&select.operand, &select.field, Access::Plain),
        },
        ast::Expr::List(list) => list_of(list),
        ast::Expr::Map(map) => map_of(map),
        ast::Expr::Call(call) => call_of(call),
        ast::Expr::Comprehension(fold) => standard_loop(fold),
        ast::Expr::Struct(_) | ast::Expr::Unspecified => Err(Unparsable::Unsupported),
    }
}

fn value_of(literal: &LiteralValue) -> Value {
    match literal {
        LiteralValue::Null => Value::Null,
        LiteralValue::Boolean(flag) => Value::Bool(*flag.inner()),
        LiteralValue::Int(number) => Value::Int(*number.inner()),
        LiteralValue::UInt(number) => Value::Uint(*number.inner()),
        LiteralValue::Double(number) => Value::Double(*number.inner()),
        LiteralValue::String(text) => text.inner().into(),
        LiteralValue::Bytes(bytes) => Value::Bytes(bytes.inner().into()),
    }
}

/// Returns `a.b.c` for an expression that is only names and dots.
fn dotted_name(node: &IdedExpr) -> Option<String> {
    match &node.expr {
        ast::Expr::Ident(name) => Some(name.clone()),
        ast::Expr::Select(select) => Some(dotted_name(&select.operand)? + "." + &select.field),
        _ => None,
    }
}

fn field(object: &IdedExpr, identifier: &str, access: Access) -> Parsing<Expr> {
    Ok(Expr::Field(Box::new(Selection {
        object: convert(object)?,
        identifier: identifier.to_owned(),
        name: names::unescape(identifier),
        access,
    })))
}

fn list_of(list: &ast::ListExpr) -> Parsing<Expr> {
    let mut items = Vec::new();
    for (index, element) in list.elements.iter().enumerate() {
        items.push(Item {
            value: convert(element)?,
            is_optional: list.optional_indices.contains(&index),
        });
    }
    Ok(Expr::List(items))
}

fn map_of(map: &ast::MapExpr) -> Parsing<Expr> {
    let mut entries = Vec::new();
    for entry in &map.entries {
        let EntryExpr::MapEntry(entry) = &entry.expr else {
            return Err(Unparsable::Unsupported);
        };
        let item = Item {
            value: convert(&entry.value)?,
            is_optional: entry.optional,
        };
        entries.push((convert(&entry.key)?, item));
    }
    Ok(Expr::Map(entries))
}

fn call_of(call: &CallExpr) -> Parsing<Expr> {
    let name = call.func_name.as_str();
    if let Some(receiver) = &call.target {
        return method_call(receiver, name, &call.args);
    }

    match (name, &call.args[..]) {
        (operators::LOGICAL_AND, _) => Ok(Expr::And(chained_operands(call)?)),
        (operators::LOGICAL_OR, _) => Ok(Expr::Or(chained_operands(call)?)),
        (operators::CONDITIONAL, [condition, if_true, if_false]) => {
            Ok(Expr::Choice(Box::new(Choice {
                condition: convert(condition)?,
                if_true: convert(if_true)?,
                if_false: convert(if_false)?,
            })))
        }
        (operators::OPT_SELECT, [object, identifier]) => {
            let identifier = convert(identifier)?;
            field(
                object,
                identifier.as_text().unwrap_or_default(),
                Access::Optional,
            )
        }
        _ => plain_call(name, None, &call.args),
    }
}

/// Lists all of `a`, `b` and `c` for `a || (b || c)`.
fn chained_operands(call: &CallExpr) -> Parsing<Vec<Expr>> {
    let mut operands = Vec::new();
    for operand in &call.args {
        match &operand.expr {
            ast::Expr::Call(inner) if inner.func_name == call.func_name => {
                operands.extend(chained_operands(inner)?);
            }
            _ => operands.push(convert(operand)?),
        }
    }
    Ok(operands)
}

/// What looks like a method may be a macro, or a function with a dot in its name.
fn method_call(receiver: &IdedExpr, name: &str, arguments: &[IdedExpr]) -> Parsing<Expr> {
    if let Some(namespace) = dotted_name(receiver) {
        let full_name = format!("{namespace}.{name}");
        if !library::overloads_of(&full_name).is_empty() {
            return plain_call(&full_name, None, arguments);
        }
    }

    let (kind, variables) = match (name, arguments.len()) {
        ("all", 3) => (LoopKind::All, 2),
        ("exists", 3) => (LoopKind::Exists, 2),
        ("existsOne" | "exists_one", 3) => (LoopKind::ExistsOne, 2),
        ("transformList", 3 | 4) => (LoopKind::ToList, 2),
        ("transformMap", 3 | 4) => (LoopKind::ToMap, 2),
        ("transformMapEntry", 3 | 4) => (LoopKind::ToEntries, 2),
        ("sortBy", 2) => (LoopKind::SortBy, 1),
        ("optMap", 2) => (LoopKind::OptionalMap, 1),
        ("optFlatMap", 2) => (LoopKind::OptionalFlatMap, 1),
        _ => return plain_call(name, Some(receiver), arguments),
    };
    let (variables, expressions) = arguments.split_at(variables);
    let (body, filter) = expressions.split_last().ok_or(Unparsable::Unsupported)?;
    Ok(Expr::Loop(Box::new(Loop {
        kind,
        range: convert(receiver)?,
        first: variable_name(&variables[0])?,
        second: variables.get(1).map(variable_name).transpose()?,
        filter: filter.first().map(convert).transpose()?,
        body: convert(body)?,
    })))
}

fn variable_name(node: &IdedExpr) -> Parsing<String> {
    match &node.expr {
        ast::Expr::Ident(name) => Ok(name.clone()),
        _ => Err(Unparsable::Invalid(
            "argument must be a simple name".to_owned(),
        )),
    }
}

fn plain_call(name: &str, receiver: Option<&IdedExpr>, arguments: &[IdedExpr]) -> Parsing<Expr> {
    let all_arguments = receiver.into_iter().chain(arguments);
    Ok(Expr::Call(Call {
        name: name.to_owned(),
        is_method: receiver.is_some(),
        arguments: all_arguments.map(convert).collect::<Parsing<_>>()?,
        overloads: library::overloads_of(name),
    }))
}

/// Tells from the step of a fold which macro it came from.
fn standard_loop(fold: &ComprehensionExpr) -> Parsing<Expr> {
    // `filter` and `exists_one` take their step only if a condition holds.
    let (condition, step) = match as_call(&fold.loop_step)? {
        (operators::CONDITIONAL, [condition, step, _]) => (Some(condition), step),
        _ => (None, &fold.loop_step),
    };
    let (operator, [_, added]) = as_call(step)? else {
        return Err(Unparsable::Unsupported);
    };

    let (kind, filter, body) = match (operator, &added.expr, condition) {
        (operators::LOGICAL_AND, ..) => (LoopKind::All, None, added),
        (operators::LOGICAL_OR, ..) => (LoopKind::Exists, None, added),
        (_, ast::Expr::List(one), _) => (LoopKind::ToList, condition, &one.elements[0]),
        (_, _, Some(condition)) => (LoopKind::ExistsOne, None, condition),
        _ => return Err(Unparsable::Unsupported),
    };
    Ok(Expr::Loop(Box::new(Loop {
        kind,
        range: convert(&fold.iter_range)?,
        first: fold.iter_var.clone(),
        second: None,
        filter: filter.map(convert).transpose()?,
        body: convert(body)?,
    })))
}

fn as_call(node: &IdedExpr) -> Parsing<(&str, &[IdedExpr])> {
    match &node.expr {
        ast::Expr::Call(call) => Ok((&call.func_name, &call.args)),
        _ => Err(Unparsable::Unsupported),
    }
}
