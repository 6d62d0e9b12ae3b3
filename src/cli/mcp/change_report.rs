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
    let counts = Vec::from_iter(group_by(changes, |change| change.kind_key()).iter().map(
        |of_kind| {
            let breaks = of_kind
                .iter()
                .filter(|change| change.impact == Impact::Breaking);
            format!(
                "{} ({})",
                names.of(of_kind[0].kind_key()),
                thousands(breaks.count())
            )
        },
    ));
    let listed = first_few(
        &Vec::from_iter(counts.iter().map(String::as_str)),
        MOST_NAMED,
    );
    (counts.len() > 1).then(|| {
        format!("This is long, so give `kind` to see just one. The kinds, with their breaking changes: {listed}\n")
    })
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
