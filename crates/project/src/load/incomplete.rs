//! Decides which incomplete definitions are faults, now that all files are known.

use std::collections::BTreeMap;

use crdbook_core::definition::{Incomplete, Intent, Reading};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, Kind};
use crdbook_core::util::text::words;

/// Returns an error or a warning for each incomplete definition that is not just a patch.
pub fn problems(readings: &[&Reading], catalog: &Catalog) -> Vec<Diagnostic> {
    let whole_by_name: BTreeMap<String, &Kind> = catalog
        .kinds()
        .iter()
        .map(|kind| (kind.crd_name(), &**kind))
        .collect();
    let patches: Vec<&str> = readings
        .iter()
        .flat_map(|reading| &reading.patches)
        .map(String::as_str)
        .collect();

    readings
        .iter()
        .flat_map(|reading| &reading.incomplete)
        .filter(|incomplete| !is_patch(incomplete, &patches))
        .filter_map(|incomplete| problem(incomplete, &whole_by_name))
        .collect()
}

fn is_patch(incomplete: &Incomplete, patches: &[&str]) -> bool {
    let file = incomplete.error.file.as_deref().unwrap_or_default();
    // The kustomization may lie outside the sources, so the file's own path counts as well.
    let mut words_in_path = file.rsplit('/').take(2).flat_map(words);
    let is_named_so = words_in_path.any(|word| word == "patch" || word == "patches");
    let is_in_doubt = matches!(incomplete.intent, Intent::Open | Intent::Unlikely);
    patches.contains(&file) || (is_in_doubt && is_named_so)
}

fn problem(incomplete: &Incomplete, whole_by_name: &BTreeMap<String, &Kind>) -> Option<Diagnostic> {
    let error = incomplete.error.clone();
    let whole_copy = incomplete
        .name
        .as_ref()
        .and_then(|name| whole_by_name.get(name));
    let may_be_a_copy = incomplete.name.is_none() && !whole_by_name.is_empty();
    let group = incomplete
        .name
        .as_ref()
        .and_then(|name| name.split_once('.'))
        .map(|(_, group)| group);
    let is_of_known_group = whole_by_name
        .values()
        .any(|kind| Some(kind.group.as_str()) == group);

    match (incomplete.intent, whole_copy) {
        (Intent::Certain, Some(copy)) => Some(error.into_warning().hint(format!(
            "it was skipped, for the copy in {}",
            copy.origin.file
        ))),
        (_, Some(_)) | (Intent::RuledOut, _) => None,
        (Intent::Likely, None) if may_be_a_copy => {
            Some(error.into_warning().hint("it was skipped"))
        }
        (Intent::Certain | Intent::Likely, None) => Some(error),
        (Intent::Open, None) if is_of_known_group => Some(error),
        (Intent::Open | Intent::Unlikely, None) => {
            Some(error.into_warning().hint("it was skipped"))
        }
    }
}
