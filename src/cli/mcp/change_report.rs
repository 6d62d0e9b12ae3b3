//! Lays out the answer of `changes`, so that its first page has what matters most.

use crdbook_analysis::diff::{Change, Impact};
use crdbook_core::model::KindNames;
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::{first_few, thousands};

use crate::mcp::PAGE_LENGTH;
use crate::report;
use crate::report::diff::{Chapter, Detail};

/// In a long report, the end of a whole version must not stand behind pages about its fields.
pub fn text(changes: Vec<Change>) -> String {
    let in_one_piece = as_text(&changes);
    if in_one_piece.len() <= PAGE_LENGTH {
        return in_one_piece;
    }

    let mut parts = Vec::from_iter(breaks_by_kind(&changes));
    let (of_kinds, of_fields): (Vec<Change>, Vec<Change>) = changes
        .into_iter()
        .partition(|change| change.path.is_root());
    for (title, changes) in [
        ("WHOLE KINDS AND VERSIONS", of_kinds),
        ("FIELDS", of_fields),
    ] {
        if !changes.is_empty() {
            parts.push(format!("{title}\n\n{}", as_text(&changes)));
        }
    }
    parts.join("\n")
}

/// Returns `None` if all changes are about one kind.
fn breaks_by_kind(changes: &[Change]) -> Option<String> {
    const MOST_NAMED: usize = 30;

    let names = KindNames::among(changes.iter().map(Change::kind_key));
    let mut counts = Vec::new();
    for of_kind in group_by(changes, |change| change.kind_key()) {
        let name = names.of(of_kind[0].kind_key());
        let breaks = of_kind.iter().filter(|own| own.impact == Impact::Breaking);
        counts.push(format!("{name} ({})", thousands(breaks.count())));
    }
    if counts.len() < 2 {
        return None;
    }

    Some(format!(
        "This is long, so give `kind` to see just one. The kinds, with their breaking changes: {}\n",
        first_few(&counts, MOST_NAMED)
    ))
}

fn as_text(changes: &[Change]) -> String {
    let chapter = Chapter {
        project: None,
        old_release: None,
        new_release: None,
        changes,
    };
    // The pages of an answer keep it short.
    let detail = Detail {
        lists_all_paths: true,
        ..Detail::default()
    };
    report::diff::text(&[chapter], detail)
}
