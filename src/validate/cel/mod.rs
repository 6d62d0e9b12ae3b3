//! CEL rules: each compiled once, and judged with care, since a rule that we cannot evaluate has not failed.

mod demands;
mod library;
mod syntax;
mod values;

use std::sync::{Arc, LazyLock};

use cel::parser::PrattParser;
use cel::{ExecutionError, IdedExpr};
use serde_json::Value;

use crate::memo::{Fingerprint, Memo};
use crate::model::{CelRule, Schema};

pub use demands::demanded_fields;
pub use syntax::Mentions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Broken,
    Unknown,
}

pub struct Program {
    expression: IdedExpr,
    pub mentions: Mentions,
}

/// The crate cannot stop an evaluation, so a rule that could run for long is not started.
const MOST_STEPS: usize = 5000;

pub fn compile(rule: &CelRule) -> Option<Arc<Program>> {
    static COMPILED: LazyLock<Memo<Option<Arc<Program>>>> = LazyLock::new(Memo::default);
    COMPILED.get_or(Fingerprint::of(&rule.rule), || {
        let parser = PrattParser::new()
            .enable_optional_syntax(true)
            .enable_ident_escape_syntax(true)
            .max_expression_node_count(5000);
        let mut expression = parser.parse(&rule.rule).ok()?;
        let mentions = syntax::prepare(&mut expression);
        (mentions.steps <= MOST_STEPS).then(|| Arc::new(Program { expression, mentions }))
    })
}

/// The verdict of each of the schema's own rules on a newly created value.
pub fn judge<'a>(schema: &'a Schema, value: &Value) -> Vec<(&'a CelRule, Verdict)> {
    if schema.rules.is_empty() {
        return Vec::new();
    }
    let this = values::convert(Some(schema), value);
    let verdict = |rule: &CelRule| match compile(rule) {
        // A rule about a change does not apply to a creation, unless it asks to.
        Some(program)
            if program.mentions.old_self && rule.options.get("optionalOldSelf") != Some(&Value::Bool(true)) =>
        {
            Verdict::Holds
        }
        Some(program) => evaluate(&program.expression, &this),
        None => Verdict::Unknown,
    };
    schema.rules.iter().map(|rule| (rule, verdict(rule))).collect()
}

fn evaluate(expression: &IdedExpr, this: &cel::Value) -> Verdict {
    library::with_context(|root| {
        let mut context = root.new_inner_scope();
        context.add_variable_from_value("self", this.clone());
        context.add_variable_from_value("oldSelf", cel::Value::Opaque(Arc::new(cel::objects::OptionalValue::none())));
        match context.resolve(expression) {
            Ok(cel::Value::Bool(true)) => Verdict::Holds,
            // The server too refuses an object when a rule reads a field that it lacks.
            Ok(cel::Value::Bool(false)) | Err(ExecutionError::NoSuchKey(_)) => Verdict::Broken,
            Err(ExecutionError::FunctionError { function, .. }) if library::REFUSING.contains(&function.as_str()) => {
                Verdict::Broken
            }
            _ => Verdict::Unknown,
        }
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn verdict(rule: &str, value: &Value) -> Verdict {
        let schema = Schema { rules: vec![CelRule { rule: rule.into(), ..CelRule::default() }], ..Schema::default() };
        judge(&schema, value)[0].1
    }

    #[test]
    fn rules_that_kubernetes_accepts_hold() {
        let value =
            json!({"my_field": "é", "a-b": 1, "namespace": "x", "list": [1, 2], "url": "https://example.com:8/a"});
        for rule in [
            "size(self.my_field) == 1",
            "self.a__dash__b == 1 && self.__namespace__ == 'x'",
            "self.?missing.orValue(3) == 3",
            "type(self.my_field) == string",
            "self.list.isSorted() && self.list.sum() == 3 && self.list.max() == 2",
            "isURL(self.url) && url(self.url).getScheme() == 'https' && url(self.url).getHostname() == 'example.com'",
            "isIP('::1') && isCIDR('10.0.0.0/8') && ip('::1').family() == 6",
            "quantity('1Gi').isGreaterThan(quantity('500M'))",
            "duration('90s') > duration('1m') && 'A'.lowerAscii().matches('^\\\\w$')",
            "self == oldSelf",
        ] {
            assert_eq!(verdict(rule, &value), Verdict::Holds, "{rule}");
        }
    }

    #[test]
    fn what_cannot_be_evaluated_is_unknown_and_not_broken() {
        assert_eq!(verdict("self.noSuchFunction()", &json!("a")), Verdict::Unknown);
        assert_eq!(verdict("self ==", &json!("a")), Verdict::Unknown);
        assert_eq!(verdict("self.absent > 1", &json!({})), Verdict::Broken);
    }
}
