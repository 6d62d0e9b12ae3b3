//! The API server compiles each CEL rule against its schema, when the CRD is installed.

use crdbook_core::definition::{Fault, Written, WrittenSchema};
use crdbook_core::known_types;
use crdbook_core::known_types::builtin::SCHEMA_DETAILS;
use crdbook_core::model::CelRule;
use crdbook_core::validate::cel::{self, RuleChecker, RuleFault, RuleScope};
use crdbook_core::validate::{self, Budget, Cause, SchemaRole};
use crdbook_core::yaml::Node;

use crate::lint::advice;
use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};
use crate::lint::written::{self, json_path};

pub static RULE: Rule = Rule {
    id: "invalid-rule",
    level: Level::Error,
    summary: "Kubernetes cannot compile a CEL rule",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    let Written::Schema(written) = part else {
        return Vec::new();
    };
    let Some(nodes) = written
        .node
        .get("x-kubernetes-validations")
        .and_then(Node::as_list)
    else {
        return Vec::new();
    };
    if !written.context.has_real_schemas() {
        return Vec::new();
    }

    // A rule of an XRD may name the fields that Crossplane adds.
    let remade = known_types::as_remade(written.context.defined_by, written.path, written.schema);
    let scope = RuleScope {
        schema: remade.as_deref().unwrap_or(written.schema),
        role: if written.is_root() {
            SchemaRole::Root
        } else {
            SchemaRole::Field
        },
    };

    let checker = RuleChecker::of(scope);
    let mut faults = check_values(written);
    for (rule, node) in written.schema.rules.iter().zip(nodes) {
        let found = [
            (
                "rule",
                checker
                    .fault_in_rule(rule)
                    .or_else(|| misplaced_old_self(rule, written)),
            ),
            ("message", fault_in_message(rule)),
            (
                "messageExpression",
                checker.fault_in_message_expression(rule),
            ),
            ("fieldPath", fault_in_field_path(rule, scope)),
            ("optionalOldSelf", idle_optional_old_self(rule)),
        ];
        faults.extend(
            found
                .into_iter()
                .filter_map(|(key, fault)| Some(at_key(key, node, fault?))),
        );
    }
    faults
}

fn at_key(key: &str, rule: &Node<'_>, fault: RuleFault) -> Fault {
    let position = rule
        .entry(key)
        .map_or(rule.position, |entry| entry.position);
    let subject = if key == "rule" {
        "that".to_owned()
    } else {
        format!("whose `{key}`")
    };
    Fault::new(
        position,
        format!("has a rule {subject} {}", fault.predicate),
        fault.hint,
    )
}

/// Checks the types of the keys beside `rule`, and its `reason`.
fn check_values(written: &WrittenSchema<'_>) -> Vec<Fault> {
    let Some(details) = written::details_of(written.node) else {
        return Vec::new();
    };

    let mut faults = Vec::new();
    for violation in validate::value(&SCHEMA_DETAILS, &details, &Budget::for_value(&details)) {
        // Other rules report these.
        if matches!(violation.cause, Cause::UnknownField { .. }) {
            continue;
        }
        faults.push(Fault::new(
            written.node.locate(&violation.steps),
            format!(
                "has a rule that Kubernetes refuses: {}",
                violation.sentence()
            ),
            advice::suggestion(&violation, &SCHEMA_DETAILS, &details)
                .unwrap_or_else(|| "correct the value, or leave the key out".to_owned()),
        ));
    }
    faults
}

fn misplaced_old_self(rule: &CelRule, written: &WrittenSchema<'_>) -> Option<RuleFault> {
    (written.ancestry.is_in_unkeyed_list && uses_old_self(rule)?).then(|| {
        RuleFault::new(
            "uses `oldSelf` in a list whose old items cannot be matched with the new ones",
            "give the list `x-kubernetes-list-type: map` and keys, or move the rule to the list",
        )
    })
}

fn idle_optional_old_self(rule: &CelRule) -> Option<RuleFault> {
    (rule.options.contains_key("optionalOldSelf") && !uses_old_self(rule)?).then(|| {
        RuleFault::new(
            "is set, although the rule does not use `oldSelf`",
            "remove it",
        )
    })
}

/// Returns `None` for a rule that crdbook cannot parse.
fn uses_old_self(rule: &CelRule) -> Option<bool> {
    Some(cel::compile(rule)?.mentions.old_self)
}

fn fault_in_message(rule: &CelRule) -> Option<RuleFault> {
    let (predicate, hint) = match rule.message() {
        Some(message) if message.trim().is_empty() => ("is blank", "write one, or leave it out"),
        Some(message) if has_line_break(message) => ("has a line break", "write it on one line"),
        None if has_line_break(&rule.rule) => (
            "is missing, which a rule of several lines needs",
            "add a `message`, even beside a `messageExpression`",
        ),
        _ => return None,
    };
    Some(RuleFault::new(predicate, hint))
}

fn has_line_break(text: &str) -> bool {
    text.trim().contains(['\n', '\r'])
}

fn fault_in_field_path(rule: &CelRule, scope: RuleScope<'_>) -> Option<RuleFault> {
    let hint = json_path::follow(rule.option("fieldPath")?, scope.schema).err()?;
    Some(RuleFault::new("leads to no field", hint))
}
