//! Writes the findings for a terminal, a script, GitHub Actions or a code scanner.

mod github;
mod quoted;
mod sarif;
mod text;

use crdbook_analysis::lint::{Coverage, Finding};
use crdbook_core::model::Kind;
use serde_json::{Value, json};

pub use github::github;
pub use quoted::QuotedText;
pub use sarif::sarif;
pub use text::{Warnings, coverage_table, findings_as_text};

pub struct KindCoverage<'a> {
    pub kind: &'a Kind,
    pub coverage: Coverage,
}

pub fn total(kinds: &[KindCoverage<'_>]) -> Coverage {
    kinds.iter().map(|kind| kind.coverage).sum()
}

pub fn json(findings: &[Finding], coverage: Option<&[KindCoverage<'_>]>) -> Value {
    let mut report = json!({"findings": findings});
    if let Some(kinds) = coverage {
        let total = total(kinds);
        report["coverage"] = json!({
            "fields": total.fields,
            "described": total.described,
            "kinds": Vec::from_iter(kinds.iter().map(kind_as_json)),
        });
    }
    report
}

fn kind_as_json(KindCoverage { kind, coverage }: &KindCoverage<'_>) -> Value {
    json!({
        "group": kind.group,
        "kind": kind.name,
        "fields": coverage.fields,
        "described": coverage.described,
    })
}
