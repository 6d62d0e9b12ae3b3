//! Lets one warning stand for all that one change would mend.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::count;

use super::resolution::needs_repository;

/// One setting mends all links that leave the pages.
pub fn fold_links_that_leave(problems: &mut Vec<Diagnostic>) {
    let leaving = Vec::from_iter(problems.extract_if(.., |problem| needs_repository(problem)));
    problems.extend(first_for_all(leaving, "other link"));
}

/// Keeps one warning for each piece of another generator's syntax, wherever the pages use it.
pub fn fold_foreign_syntax(warnings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let alike = group_by(warnings, |warning| warning.message.clone());
    alike
        .into_iter()
        .filter_map(|same| first_for_all(same, "other place"))
        .collect()
}

fn first_for_all(warnings: Vec<Diagnostic>, noun: &str) -> Option<Diagnostic> {
    let mut warnings = warnings.into_iter();
    let first = warnings.next()?;
    Some(match warnings.len() {
        0 => first,
        others => first.hint(format!("the same holds for {}", count(others, noun))),
    })
}
