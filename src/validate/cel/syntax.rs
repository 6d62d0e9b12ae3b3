//! What a rule mentions, read from its syntax tree.

use cel::IdedExpr;
use cel::common::ast::{EntryExpr, Expr, LiteralValue, operators};
use serde_json::Value;

use super::{meter, values};

#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// In the order in which the rule names them.
    pub fields: Vec<MentionedField>,
    pub literals: Vec<Value>,
    /// The arguments of `matches`.
    pub patterns: Vec<String>,
    pub old_self: bool,
    /// Whether it uses `self` otherwise than to name a field.
    pub whole_self: bool,
    /// Whether it calls `lists.range`.
    pub makes_range: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MentionedField {
    /// The names that lead to it from `self`. They pass through lists without a mark.
    pub path: Vec<String>,
    /// Whether `has()` tests it.
    pub is_tested: bool,
}

/// Variables that stand for a field or its items.
type Scope = Vec<(String, Vec<String>)>;

/// Also points `matches` at our own function, which compiles a pattern once and as Go does.
pub fn prepare(expression: &mut IdedExpr) -> Mentions {
    let mut mentions = Mentions::default();
    visit(
        expression,
        &mut vec![("self".to_owned(), Vec::new())],
        &mut mentions,
    );
    mentions
}

fn visit(expression: &mut IdedExpr, scope: &mut Scope, mentions: &mut Mentions) {
    if let Some(path) = path_in(expression, scope).filter(|path| !path.is_empty()) {
        let is_tested = matches!(&expression.expr, Expr::Select(select) if select.test);
        let field = MentionedField { path, is_tested };
        if !mentions.fields.contains(&field) {
            mentions.fields.push(field);
        }
    }
    match &mut expression.expr {
        Expr::Ident(name) => {
            mentions.old_self |= name == "oldSelf";
            mentions.whole_self |= name == "self";
        }
        Expr::Select(select) if matches!(&select.operand.expr, Expr::Ident(name) if name == "self") =>
            {}
        Expr::Literal(LiteralValue::String(text)) => mentions.literals.push(text.inner().into()),
        Expr::Literal(LiteralValue::Int(number)) => {
            mentions.literals.push((*number.inner()).into())
        }
        Expr::Literal(LiteralValue::Double(number)) => {
            mentions.literals.push((*number.inner()).into())
        }
        Expr::Select(select) => visit(&mut select.operand, scope, mentions),
        Expr::List(list) => list
            .elements
            .iter_mut()
            .for_each(|item| visit(item, scope, mentions)),
        Expr::Call(call) => {
            if call.func_name == "range" {
                mentions.makes_range = true;
            }
            if call.func_name == "matches" {
                meter::MATCHES.clone_into(&mut call.func_name);
                mentions
                    .patterns
                    .extend(call.args.last().and_then(string_literal).map(str::to_owned));
            }
            call.target
                .as_deref_mut()
                .into_iter()
                .chain(&mut call.args)
                .for_each(|operand| visit(operand, scope, mentions));
        }
        Expr::Map(map) => {
            for entry in &mut map.entries {
                if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                    [&mut entry.key, &mut entry.value]
                        .into_iter()
                        .for_each(|part| visit(part, scope, mentions));
                }
            }
        }
        Expr::Comprehension(each) => {
            visit(&mut each.iter_range, scope, mentions);
            let outer = scope.len();
            scope
                .extend(path_in(&each.iter_range, scope).map(|path| (each.iter_var.clone(), path)));
            visit(&mut each.loop_step, scope, mentions);
            scope.truncate(outer);
        }
        _ => {}
    }
}

fn string_literal(expression: &IdedExpr) -> Option<&str> {
    if let Expr::Literal(LiteralValue::String(text)) = &expression.expr {
        Some(text.inner())
    } else {
        None
    }
}

fn path_in(expression: &IdedExpr, scope: &[(String, Vec<String>)]) -> Option<Vec<String>> {
    let below = |operand, name: &str| {
        path_in(operand, scope).map(|path| [path, vec![values::unescape(name)]].concat())
    };
    match &expression.expr {
        Expr::Ident(name) => scope
            .iter()
            .rev()
            .find(|(variable, _)| variable == name)
            .map(|(_, path)| path.clone()),
        Expr::Select(select) => below(&select.operand, &select.field),
        Expr::Comprehension(each) => path_in(&each.iter_range, scope),
        Expr::Call(call) => match (call.func_name.as_str(), &call.args[..]) {
            (operators::OPT_SELECT, [operand, name]) => below(operand, string_literal(name)?),
            (operators::INDEX | operators::OPT_INDEX, [operand, _]) => path_in(operand, scope),
            _ => None,
        },
        _ => None,
    }
}

/// The field of `has(self.a.b)`.
pub fn tested_field(expression: &IdedExpr) -> Option<Vec<String>> {
    let is_plain = |mut part: &IdedExpr| {
        while let Expr::Select(select) = &part.expr {
            part = &select.operand;
        }
        matches!(part.expr, Expr::Ident(_))
    };
    let is_test =
        matches!(&expression.expr, Expr::Select(select) if select.test) && is_plain(expression);
    path_in(expression, &[("self".to_owned(), Vec::new())]).filter(|_| is_test)
}

/// The operands of a chain of one operator, such as `a || b || c`.
pub fn operands<'a>(expression: &'a IdedExpr, operator: &str) -> Vec<&'a IdedExpr> {
    match &expression.expr {
        Expr::Call(call) if call.func_name == operator => call
            .args
            .iter()
            .flat_map(|operand| operands(operand, operator))
            .collect(),
        _ => vec![expression],
    }
}
