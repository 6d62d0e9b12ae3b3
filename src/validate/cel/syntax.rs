//! Reads from a rule's syntax tree what the rule mentions.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, operators};
use serde_json::Value;

use super::{meter, names};

#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// The fields stand in the order in which the rule names them.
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

/// Returns what the rule mentions.
///
/// On the way, it points `matches` at our own function, which reads a pattern as Go does.
pub fn prepare(expression: &mut IdedExpr) -> Mentions {
    let mut visitor = Visitor::new();
    visitor.visit(expression);
    visitor.mentions
}

/// Returns `a.b` for `has(self.a.b)`, and `None` for any other sort of expression.
pub fn tested_field(expression: &IdedExpr) -> Option<Vec<String>> {
    if !is_test(expression) || !is_plain_selection(expression) {
        return None;
    }
    Visitor::new().path_of(expression)
}

/// Lists the operands of a chain of one operator, such as `a || b || c`.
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

struct Visitor {
    /// The variables that are in scope, the innermost last.
    variables: Vec<Variable>,
    mentions: Mentions,
}

/// A name that stands for a field, or for each of its items.
struct Variable {
    name: String,
    path: Vec<String>,
}

impl Visitor {
    fn new() -> Self {
        let this = Variable {
            name: "self".to_owned(),
            path: Vec::new(),
        };
        Self {
            variables: vec![this],
            mentions: Mentions::default(),
        }
    }

    fn visit(&mut self, expression: &mut IdedExpr) {
        self.note_field(expression);

        match &mut expression.expr {
            Expr::Ident(name) if name == "oldSelf" => self.mentions.old_self = true,
            Expr::Ident(name) if name == "self" => self.mentions.whole_self = true,
            Expr::Literal(literal) => self.mentions.literals.extend(to_json(literal)),
            Expr::Select(select) if !is_self(&select.operand) => self.visit(&mut select.operand),
            Expr::Call(call) => self.visit_call(call),
            Expr::Comprehension(each) => self.visit_loop(each),
            Expr::List(list) => {
                for item in &mut list.elements {
                    self.visit(item);
                }
            }
            Expr::Map(map) => {
                for entry in &mut map.entries {
                    if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                        self.visit(&mut entry.key);
                        self.visit(&mut entry.value);
                    }
                }
            }
            _ => {}
        }
    }

    fn note_field(&mut self, expression: &IdedExpr) {
        let Some(path) = self.path_of(expression).filter(|path| !path.is_empty()) else {
            return;
        };
        let field = MentionedField {
            path,
            is_tested: is_test(expression),
        };
        if !self.mentions.fields.contains(&field) {
            self.mentions.fields.push(field);
        }
    }

    fn visit_call(&mut self, call: &mut CallExpr) {
        if call.func_name == "range" {
            self.mentions.makes_range = true;
        }
        if call.func_name == "matches" {
            call.func_name = meter::MATCHES.to_owned();
            let pattern = call.args.last().and_then(string_literal);
            self.mentions.patterns.extend(pattern.map(str::to_owned));
        }

        for operand in call.target.as_deref_mut().into_iter().chain(&mut call.args) {
            self.visit(operand);
        }
    }

    fn visit_loop(&mut self, each: &mut ComprehensionExpr) {
        self.visit(&mut each.iter_range);

        let outer_variables = self.variables.len();
        if let Some(path) = self.path_of(&each.iter_range) {
            self.variables.push(Variable {
                name: each.iter_var.clone(),
                path,
            });
        }
        self.visit(&mut each.loop_step);
        self.variables.truncate(outer_variables);
    }

    /// Returns the field for which an expression stands, if it stands for one.
    fn path_of(&self, expression: &IdedExpr) -> Option<Vec<String>> {
        match &expression.expr {
            Expr::Ident(name) => {
                let variable = self
                    .variables
                    .iter()
                    .rfind(|variable| variable.name == *name)?;
                Some(variable.path.clone())
            }
            Expr::Select(select) => self.path_below(&select.operand, &select.field),
            Expr::Comprehension(each) => self.path_of(&each.iter_range),
            Expr::Call(call) => match (call.func_name.as_str(), &call.args[..]) {
                (operators::OPT_SELECT, [parent, name]) => {
                    self.path_below(parent, string_literal(name)?)
                }
                (operators::INDEX | operators::OPT_INDEX, [list, _]) => self.path_of(list),
                _ => None,
            },
            _ => None,
        }
    }

    fn path_below(&self, parent: &IdedExpr, identifier: &str) -> Option<Vec<String>> {
        let mut path = self.path_of(parent)?;
        path.push(names::unescape(identifier));
        Some(path)
    }
}

fn is_self(expression: &IdedExpr) -> bool {
    matches!(&expression.expr, Expr::Ident(name) if name == "self")
}

fn is_test(expression: &IdedExpr) -> bool {
    matches!(&expression.expr, Expr::Select(select) if select.test)
}

/// Whether an expression is only names and dots.
fn is_plain_selection(expression: &IdedExpr) -> bool {
    match &expression.expr {
        Expr::Select(select) => is_plain_selection(&select.operand),
        Expr::Ident(_) => true,
        _ => false,
    }
}

fn string_literal(expression: &IdedExpr) -> Option<&str> {
    match &expression.expr {
        Expr::Literal(LiteralValue::String(text)) => Some(text.inner()),
        _ => None,
    }
}

fn to_json(literal: &LiteralValue) -> Option<Value> {
    match literal {
        LiteralValue::String(text) => Some(text.inner().into()),
        LiteralValue::Int(number) => Some((*number.inner()).into()),
        LiteralValue::Double(number) => Some((*number.inner()).into()),
        _ => None,
    }
}
