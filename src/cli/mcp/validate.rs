//! Answers the tool `validate`.

use crdbook_analysis::lint::Finding;
use crdbook_core::decode::decode;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, Completeness};
use crdbook_core::util::text::first_few;
use crdbook_project::config::ValidateGate;
use crdbook_project::deployed::{Checker, Reader, Tally, Unit, in_order, set_levels};
use crdbook_project::source::Input;

use super::hidden;
use super::library::Library;
use crate::cli::findings::Report;
use crate::mcp;
use crate::report::findings::{QuotedText, Warnings, findings_as_text};
use crate::report::tally::{extent, gaps};

pub fn answer(call: &mcp::Validate, library: &Library) -> Result<String, Diagnostic> {
    let mut tally = check(&call.manifest, &library.for_manifests, library)?;
    if !tally.empty.is_empty() {
        let error = Diagnostic::error("this text holds no manifest");
        return Err(error.hint(
            "give the YAML or JSON itself, with its `apiVersion` and `kind`; this tool reads no file",
        ));
    }

    let mut findings = in_order(std::mem::take(&mut tally.findings));
    if !findings.is_empty() && library.leaves_anything_out() {
        let by_shown = check(&call.manifest, &library.shown_for_manifests, library)?.findings;
        hidden::conceal(&mut findings, &by_shown, library);
    }
    for finding in &mut findings {
        // An agent has the tool of that name, and may lack the command.
        finding.help = finding
            .help
            .replace("see `crdbook explain ", "see `explain ");
    }

    // The verdict comes first, where no end of a page hides it.
    let mut lines = vec![verdict(&tally, &findings, library)];
    lines.extend(library.pins_of(findings.iter().map(Finding::kind_key)));
    lines.extend(gaps(&tally));
    lines.extend(tally.passed_over.warnings().iter().map(ToString::to_string));

    let source = QuotedText::new(decode(call.manifest.as_bytes()).text);
    let details = findings_as_text(&findings, Warnings::All, |finding| {
        source.line(finding.line)
    });
    Ok(format!("{}\n\n{details}", lines.join("\n")))
}

fn check(manifest: &str, catalog: &Catalog, library: &Library) -> Result<Tally, Diagnostic> {
    let settings = &library.selection.top().validate;
    let checker = Checker {
        catalog,
        reader: Reader::new(library.selection.common_settings(), &[]),
        demands_schemas: settings.fail_on.contains(&ValidateGate::MissingSchemas),
    };
    let unit = Unit::File {
        input: Input::whole("manifest".to_owned(), manifest.into()),
        completeness: Completeness::Whole,
    };

    let mut tally = checker.check_all(&[unit])?;
    set_levels(&mut tally.findings, settings);
    Ok(tally)
}

/// A check that has looked at nothing has not passed.
fn verdict(tally: &Tally, findings: &[Finding], library: &Library) -> String {
    const MOST_GROUPS: usize = 12;

    if tally.checked == 0 && findings.is_empty() {
        let groups = Vec::from_iter(library.apis.shown.groups().map(|group| group.name));
        return format!(
            "Nothing was checked, so this is no verdict. The groups with schemas are {}.",
            first_few(&groups, MOST_GROUPS)
        );
    }

    let report = Report {
        findings,
        coverage: None,
        warnings: Warnings::All,
    };
    let found = report.tally(report.errors());
    format!("Checked {}: found {found}", extent(tally))
}
