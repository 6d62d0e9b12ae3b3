//! Reads from a rule's syntax tree what the rule mentions.

use cel::common::ast::operators;
use serde_json::Value as Json;

use super::expr::{Access, Expr, Loop, OLD_SELF, SELF};
use super::value::Value;

#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// The fields stand in the order in which the rule names them.
    pub fields: Vec<MentionedField>,
    pub literals: Vec<Json>,
    /// The arguments of `matches` and its like.
    pub patterns: Vec<String>,
    pub old_self: bool,
    /// Whether it uses `self` otherwise than to name a field.
    pub whole_self: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MentionedField {
    /// The names that lead to it from `self`. They pass through lists without a mark.
    pub path: Vec<String>,
    /// Whether `has()` tests it.
    pub is_tested: bool,
}

impl Mentions {
    pub fn of(expression: &Expr) -> Self {
        let mut visitor = Visitor::new();
        visitor.visit(expression);
        visitor.mentions
    }

    /// Lists the paths of the fields, without those that only lead to another of them.
    pub fn deepest_fields(&self) -> Vec<Vec<String>> {
        let mut paths = Vec::from_iter(self.fields.iter().map(|field| field.path.clone()));
        paths.sort();
        paths.reverse();
        paths.dedup_by(|shorter, kept| kept.starts_with(shorter));
        paths
    }
}

/// Returns `a.b` for `has(self.a.b)`, and `None` for any other sort of expression.
pub fn tested_field(expression: &Expr) -> Option<Vec<String>> {
    if !is_test(expression) || !is_plain_selection(expression) {
        return None;
    }
    Visitor::new().path_of(expression)
}

struct Visitor<'e> {
    /// The variables that are in scope, the innermost last.
    variables: Vec<Variable<'e>>,
    mentions: Mentions,
}

/// A name that stands for a field, or for each of its items.
struct Variable<'e> {
    name: &'e str,
    path: Option<Vec<String>>,
}

impl<'e> Visitor<'e> {
    fn new() -> Self {
        let this = Variable {
            name: SELF,
            path: Some(Vec::new()),
        };
        Self {
            variables: vec![this],
            mentions: Mentions::default(),
        }
    }

    fn visit(&mut self, expression: &'e Expr) {
        self.note_field(expression);

        match expression {
            Expr::Variable(name) if name == OLD_SELF => self.mentions.old_self = true,
            Expr::Variable(name) if name == SELF => self.mentions.whole_self = true,
            Expr::Literal(literal) => self.mentions.literals.extend(to_json(literal)),
            Expr::Field(field) if field.object.is_variable(SELF) => return,
            Expr::Loop(each) => return self.visit_loop(each),
            Expr::Call(call) => {
                let pattern = call.pattern().and_then(Expr::as_text);
                self.mentions.patterns.extend(pattern.map(str::to_owned));
            }
            _ => {}
        }
        for part in expression.parts() {
            self.visit(part);
        }
    }

    fn note_field(&mut self, expression: &Expr) {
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

    fn visit_loop(&mut self, each: &'e Loop) {
        self.visit(&each.range);

        self.variables.push(Variable {
            name: each.second.as_ref().unwrap_or(&each.first),
            path: self.path_of(&each.range),
        });
        for part in each.filter.iter().chain([&each.body]) {
            self.visit(part);
        }
        self.variables.pop();
    }

    /// Returns the field for which an expression stands, if it stands for one.
    fn path_of(&self, expression: &Expr) -> Option<Vec<String>> {
        match expression {
            Expr::Variable(name) => {
                let variable = self
                    .variables
                    .iter()
                    .rfind(|variable| variable.name == name)?;
                variable.path.clone()
            }
            Expr::Field(field) => {
                let mut path = self.path_of(&field.object)?;
                path.push(field.name.clone());
                Some(path)
            }
            Expr::Loop(each) => self.path_of(&each.range),
            Expr::Call(call) if [operators::INDEX, operators::OPT_INDEX].contains(&&*call.name) => {
                self.path_of(call.arguments.first()?)
            }
            _ => None,
        }
    }
}

fn is_test(expression: &Expr) -> bool {
    matches!(expression, Expr::Field(field) if field.access == Access::Test)
}

/// Whether an expression is only names and dots.
fn is_plain_selection(expression: &Expr) -> bool {
    match expression {
        Expr::Field(field) => field.access != Access::Optional && is_plain_selection(&field.object),
        Expr::Variable(_) => true,
        _ => false,
    }
}

fn to_json(literal: &Value) -> Option<Json> {
    match literal {
        Value::Text(text) => Some(Json::from(&**text)),
        Value::Int(number) => Some((*number).into()),
        Value::Double(number) => Some((*number).into()),
        _ => None,
    }
}
