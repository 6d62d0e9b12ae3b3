//! Lets one warning stand for all that one change would mend.

use crdbook_core::diagnostic::{Diagnostic, first_for_all};
use crdbook_core::util::grouping::group_by;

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
