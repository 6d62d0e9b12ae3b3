//! Writes findings as the commands that make GitHub Actions annotate a pull request.

use crdbook_analysis::lint::Finding;
use crdbook_core::util::text::visible_line;

pub fn github(findings: &[Finding]) -> String {
    findings.iter().map(annotation).collect()
}

fn annotation(finding: &Finding) -> String {
    let Finding {
        rule, line, column, ..
    } = finding;
    let level = finding.level.name();
    let file = escaped(&finding.file)
        .replace(':', "%3A")
        .replace(',', "%2C");
    let message = escaped(&finding.message);
    let help = escaped(&finding.help);
    format!(
        "::{level} file={file},line={line},col={column},title={rule}::{message}%0Ahelp: {help}\n"
    )
}

fn escaped(text: &str) -> String {
    visible_line(text).replace('%', "%25")
}
