//! Writes findings as SARIF 2.1.0, which code scanners read.

use serde_json::{Value, json};

use crate::lint::{Finding, RULES, Rule};
use crate::view::urls;

pub fn sarif(findings: &[Finding]) -> Value {
    let driver = json!({
        "name": "crdbook",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Vec::from_iter(RULES.iter().map(|known| rule(known))),
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": driver},
            "columnKind": "unicodeCodePoints",
            "results": Vec::from_iter(findings.iter().map(result)),
        }],
    })
}

fn rule(rule: &Rule) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "defaultConfiguration": {"level": rule.level},
    })
}

fn result(finding: &Finding) -> Value {
    let location = json!({
        "artifactLocation": {"uri": urls::encode(&finding.file)},
        "region": {"startLine": finding.line.max(1), "startColumn": finding.column.max(1)},
    });
    json!({
        "ruleId": finding.rule,
        "level": finding.level,
        "message": {"text": escaped(&sentences(finding))},
        "locations": [{"physicalLocation": location}],
    })
}

/// In SARIF, brackets make links, and braces stand for arguments.
fn escaped(text: &str) -> String {
    text.replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}")
}

fn sentences(finding: &Finding) -> String {
    let end = if finding.help.ends_with('?') { "" } else { "." };
    format!("{}. Help: {}{end}", finding.message, finding.help)
}
