//! Writes findings as SARIF 2.1.0, which code scanners read.

use crdbook_analysis::lint::{Finding, Level, RULES, Rule};
use crdbook_core::util::text::count;
use serde_json::{Value, json};

use crate::view::urls;

/// GitHub refuses a whole file that has more.
const MOST_RESULTS: usize = 25_000;

pub fn sarif(findings: &[Finding]) -> Value {
    let driver = json!({
        "name": "crdbook",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Vec::from_iter(RULES.iter().map(|known| rule(known))),
    });
    let mut run = json!({
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": Vec::from_iter(those_that_fit(findings).into_iter().map(result)),
    });
    if findings.len() > MOST_RESULTS {
        let text = format!(
            "This report holds at most 25,000 results, errors first, and leaves out {}.",
            count(findings.len() - MOST_RESULTS, "finding")
        );
        let notification = json!({"level": "warning", "message": {"text": text}});
        run["invocations"] = json!([{
            "executionSuccessful": true,
            "toolExecutionNotifications": [notification],
        }]);
    }

    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [run],
    })
}

/// The findings keep their order, unless some must be left out.
fn those_that_fit(findings: &[Finding]) -> Vec<&Finding> {
    let mut findings = Vec::from_iter(findings);
    if findings.len() > MOST_RESULTS {
        findings.sort_by_key(|finding| finding.level != Level::Error);
        findings.truncate(MOST_RESULTS);
    }
    findings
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

#[cfg(test)]
mod tests {
    use super::*;

    fn finding(level: Level, line: u32) -> Finding {
        Finding {
            rule: "a-rule",
            level,
            file: "a.yaml".into(),
            line,
            column: 1,
            group: String::new(),
            kind: String::new(),
            version: String::new(),
            path: Default::default(),
            message: String::new(),
            help: String::new(),
            count: 1,
            in_object: None,
        }
    }

    /// Reports this many warnings and then one error, each on a line of its own.
    fn run_with(warnings: u32) -> Value {
        let mut findings = Vec::from_iter((1..=warnings).map(|line| finding(Level::Warning, line)));
        findings.push(finding(Level::Error, warnings + 1));
        sarif(&findings)["runs"][0].take()
    }

    fn line_of(result: &Value) -> &Value {
        &result["locations"][0]["physicalLocation"]["region"]["startLine"]
    }

    #[test]
    fn findings_that_fit_keep_their_order() {
        let run = run_with(24_999);

        assert_eq!(run["results"][24_999]["level"], "error");
        assert_eq!(run.get("invocations"), None);
    }

    #[test]
    fn of_too_many_findings_the_last_warnings_are_left_out_and_counted() {
        let run = run_with(25_001);

        let results = run["results"].as_array().unwrap();
        assert_eq!(results.len(), 25_000);
        assert_eq!(results[0]["level"], "error");
        assert_eq!(line_of(&results[24_999]), 24_999);
        assert_eq!(
            run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"],
            "This report holds at most 25,000 results, errors first, and leaves out 2 findings."
        );
    }
}
