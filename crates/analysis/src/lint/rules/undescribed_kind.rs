//! A kind's own description is the first thing that `kubectl explain` prints.

use crdbook_core::markdown::prose;
use crdbook_core::model::{FieldPath, Kind, Version};

use crate::lint::fields::where_description_goes;
use crate::lint::finding::{Finding, Level};
use crate::lint::go_types;
use crate::lint::rule::{Check, Linted, Rule};

pub static RULE: Rule = Rule {
    id: "undescribed-kind",
    level: Level::Error,
    summary: "A version has no top-level description",
    check: Check::Loaded(check),
};

fn check(subject: &Linted<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for kind in subject.kinds() {
        for version in &kind.versions {
            if !prose::has_words(&version.schema.description) {
                findings.push(finding(kind, version));
            }
        }
    }
    findings
}

fn finding(kind: &Kind, version: &Version) -> Finding {
    let mut message = format!("{} {} has no description", kind.name, version.name);
    if kind.origin.defined_by.has_crd() {
        message += ", so `kubectl explain` prints <empty>";
    }
    let go_struct = format!("`type {} struct`", kind.name);
    let help = where_description_goes(kind, &go_struct, "openAPIV3Schema");
    let finding = RULE.finding(kind, version.position, message, help);
    go_types::advise(finding, kind, &version.schema).about(&version.name, &FieldPath::default())
}
