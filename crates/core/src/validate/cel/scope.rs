//! What a rule can see from where it stands, and whether the server would install it there.

use super::check::{Checker, TypesOfParts};
use super::expr::{Expr, OLD_SELF, SELF};
use super::fault::RuleFault;
use super::parse::Unparsable;
use super::program::compile_source;
use super::typed::Typed;
use super::types::{self, Type};
use crate::model::{CelRule, FieldPath, Schema};
use crate::validate::SchemaRole;

const SPLIT_HINT: &str = "shorten it, or split it into several rules";

/// The schema that holds a rule.
#[derive(Clone, Copy)]
pub struct RuleScope<'a> {
    pub schema: &'a Schema,
    pub role: SchemaRole,
}

/// Checks the rules of one scope. Making it takes as long as the schema is large, so keep it.
pub struct RuleChecker {
    type_of_self: Option<Type>,
}

impl RuleChecker {
    pub fn of(scope: RuleScope<'_>) -> Self {
        let path = FieldPath::default();
        let type_of_self = match scope.role {
            SchemaRole::Root => Some(Type::of_resource(scope.schema, &path)),
            _ => Type::of(&scope.schema.clone().share(), &path),
        };
        Self { type_of_self }
    }

    /// Says why the server refuses the rule's `rule`, if it certainly does.
    pub fn fault_in_rule(&self, rule: &CelRule) -> Option<RuleFault> {
        if self.type_of_self.is_none() {
            return Some(RuleFault::new(
                "stands on a value that rules cannot see, since it has no type",
                "give the field, and its items or values, a `type`",
            ));
        }
        self.fault_in(&rule.rule, rule, &Type::Bool)
    }

    /// Says why the server refuses the rule's `messageExpression`, if it certainly does.
    pub fn fault_in_message_expression(&self, rule: &CelRule) -> Option<RuleFault> {
        self.fault_in(rule.option("messageExpression")?, rule, &Type::Text)
    }

    fn fault_in(&self, source: &str, rule: &CelRule, wanted: &Type) -> Option<RuleFault> {
        let program = match compile_source(source) {
            Ok(program) => program,
            Err(Unparsable::Unsupported) => return None,
            Err(Unparsable::TooLong) => {
                let predicate = "is longer than the server's limit of 100,000 characters";
                return Some(RuleFault::new(predicate, SPLIT_HINT));
            }
            Err(Unparsable::TooDeep) => {
                let predicate = "is deeper than the server's limit of 250 levels";
                return Some(RuleFault::new(predicate, SPLIT_HINT));
            }
            Err(Unparsable::Invalid(reason)) => {
                let hint = hint_for_syntax(&reason);
                return Some(RuleFault::new(format!("does not parse: {reason}"), hint));
            }
        };

        let found = match self.checker(rule).type_of(&program.expression) {
            Ok(found) => found,
            Err(fault) => return Some(fault),
        };
        let hint = match wanted {
            Type::Bool => "compare the value with something",
            _ => "convert the value with `string()`",
        };
        (found != *wanted && found != Type::Dyn)
            .then(|| RuleFault::new(format!("gives a value of type {found}, not {wanted}"), hint))
    }

    /// Returns `None` for an expression that does not compile. `source` is one of the rule's two.
    pub fn typed(&self, source: &str, rule: &CelRule) -> Option<Typed> {
        self.type_of_self.as_ref()?;
        let program = compile_source(source).ok()?;

        let mut checker = self.checker(rule);
        checker.types = Some(TypesOfParts::default());
        checker.type_of(&program.expression).ok()?;
        let types = checker.types?;
        Some(Typed { program, types })
    }

    /// Whether the server knows all types of the expression before it runs it.
    pub(super) fn knows_all_types(&self, expression: &Expr, rule: &CelRule) -> bool {
        let mut checker = self.checker(rule);
        checker.type_of(expression).is_ok() && !checker.has_met_dyn
    }

    fn checker<'e>(&self, rule: &CelRule) -> Checker<'e> {
        let this = self.type_of_self.clone().unwrap_or(Type::Dyn);
        let old = if rule.has_optional_old_self() {
            types::optional(this.clone())
        } else {
            this.clone()
        };
        Checker::new(vec![(OLD_SELF, old), (SELF, this)])
    }
}

/// Knows the habits that people bring from other languages.
fn hint_for_syntax(reason: &str) -> &'static str {
    const HINTS: [(&str, &str); 4] = [
        ("'='", "compare with `==`"),
        ("'and'", "write `&&`"),
        ("'or'", "write `||`"),
        (
            "unescape",
            "double each backslash, or write a raw string: `r'…'`",
        ),
    ];
    let known = HINTS.iter().find(|(sign, _)| reason.contains(sign));
    known.map_or(
        "see https://kubernetes.io/docs/reference/using-api/cel/",
        |(_, hint)| hint,
    )
}
