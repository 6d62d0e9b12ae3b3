//! Keeps findings from telling of the fields that `hide` names. The verdict stays that of the whole schema.

use std::collections::BTreeSet;

use crdbook_analysis::lint::Finding;
use crdbook_core::diagnostic::Position;
use crdbook_core::model::{Catalog, FieldPath, KindPattern};
use crdbook_core::validate::Violation;
use foldhash::HashMap;

use super::library::Library;

const HELP: &str = "the reference leaves this field out";

/// Returns the kinds of the findings that have hidden fields, without those. As a rule there is none.
pub fn kinds_without_hidden_fields(findings: &[Finding], library: &Library) -> Option<Catalog> {
    let mut kinds = Vec::new();
    for key in BTreeSet::from_iter(findings.iter().map(Finding::kind_key)) {
        let hide = &library.settings_for(key).hide;
        if !hide.is_empty() {
            let kind = library.for_manifests.select(&[KindPattern::of(key)], &[]);
            kinds.push(kind.hide(hide));
        }
    }
    (!kinds.is_empty()).then(|| Catalog::joined(&kinds))
}

/// `by_visible` are the findings of a second check, by [`kinds_without_hidden_fields`].
///
/// Their advice cannot name a hidden field, as in "did you mean `debugToken`?".
pub fn conceal(findings: &mut [Finding], by_visible: &[Finding], library: &Library) {
    let advice = HashMap::from_iter(by_visible.iter().map(|own| (fault_of(own), &own.help)));
    for finding in findings {
        if let Some(help) = advice.get(&fault_of(finding)) {
            finding.help.clone_from(help);
        } else if let Some(field) = hidden_field_around(finding, library) {
            // Nobody can mend a manifest without the name of a field that it must have.
            let is_missing = finding.path == field && check_of(finding) == Violation::ABSENCE;
            if !is_missing {
                finding.message = format!("in this {}, `{field}` has a fault", finding.kind);
            }
            HELP.clone_into(&mut finding.help);
        }
    }
}

/// This is equal for the findings of two checks that are about the same fault.
fn fault_of(finding: &Finding) -> (Position, FieldPath, String) {
    let check = check_of(finding).to_owned();
    (finding.position(), finding.path.clone(), check)
}

fn check_of(finding: &Finding) -> &str {
    finding.in_object.as_ref().map_or("", |own| &own.check)
}

/// Finds the outermost hidden field that a finding is at or in.
fn hidden_field_around(finding: &Finding, library: &Library) -> Option<FieldPath> {
    let kind = finding.kind_key();
    let hide = &library.settings_for(kind).hide;
    let names = finding.path.names();
    let mut paths = (1..=names.len()).map(|depth| FieldPath::from_names(&names[..depth]));
    paths.find(|path| {
        hide.iter()
            .any(|pattern| pattern.covers_field_of(kind, path))
    })
}
