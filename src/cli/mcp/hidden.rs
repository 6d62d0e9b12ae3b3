//! Keeps findings from telling of what the site leaves out. The verdict stays that of the whole schema.

use crdbook_analysis::lint::Finding;
use crdbook_core::diagnostic::Position;
use crdbook_core::model::{Catalog, FieldPath};
use crdbook_core::validate::Violation;
use foldhash::HashMap;

use super::library::Library;

/// This is equal for the findings of two checks that are about the same fault.
#[derive(PartialEq, Eq, Hash)]
struct Fault {
    position: Position,
    path: FieldPath,
    check: String,
}

/// `by_shown` are the findings of a second check, by only the kinds and fields that are shown.
///
/// Their advice cannot name anything else, as "did you mean `debugToken`?" would.
pub fn conceal(findings: &mut [Finding], by_shown: &[Finding], library: &Library) {
    let advice = HashMap::from_iter(by_shown.iter().map(|own| (Fault::of(own), &own.help)));
    for finding in findings {
        let fault = Fault::of(finding);
        if is_in_excluded_version(finding, library) {
            finding.message = format!("this {} has a fault", finding.kind);
            finding.help = "the reference leaves out this kind, or this version of it".to_owned();
        } else if let Some(field) = hidden_field_around(finding, library) {
            // Nobody can mend a manifest without the name of a field that it must have.
            let is_missing = fault.path == field && fault.check == Violation::ABSENCE;
            if !is_missing {
                finding.message = format!("in this {}, `{field}` has a fault", finding.kind);
            }
            finding.help = "the reference leaves this field out".to_owned();
        } else if let Some(help) = advice.get(&fault) {
            finding.help.clone_from(help);
        } else if finding.in_object.is_some() {
            finding.help = "see `find` for the kinds and fields that there are".to_owned();
        }
    }
}

impl Fault {
    fn of(finding: &Finding) -> Self {
        let check = finding.in_object.as_ref().map(|own| own.check.clone());
        Self {
            position: finding.position(),
            path: finding.path.clone(),
            check: check.unwrap_or_default(),
        }
    }
}

fn is_in_excluded_version(finding: &Finding, library: &Library) -> bool {
    let has_it = |catalog: &Catalog| {
        let mut kinds = catalog.sets().filter_map(|set| set.get(finding.kind_key()));
        kinds.any(|kind| kind.version(&finding.version).is_some())
    };
    has_it(&library.for_manifests) && !has_it(&library.shown_for_manifests)
}

/// Finds the outermost hidden field that a finding is at or in.
fn hidden_field_around(finding: &Finding, library: &Library) -> Option<FieldPath> {
    let kind = finding.kind_key();
    let hide = library.hidden_fields_of(kind);
    let names = finding.path.names();
    let mut paths = (1..=names.len()).map(|depth| FieldPath::from_names(&names[..depth]));
    paths.find(|path| {
        hide.iter()
            .any(|pattern| pattern.covers_field_of(kind, path))
    })
}
