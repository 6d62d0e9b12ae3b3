//! What someone who makes documentation from these CRDs should know about them. The details are left to `lint`.

use crate::diagnostic::Diagnostic;
use crate::lint;
use crate::project::Content;
use crate::text::thousands;

const MOST_NOTES: usize = 20;
const MOST_NAMES: usize = 5;

pub fn review(content: &Content) -> Vec<Diagnostic> {
    let mut warnings = content.warnings.clone();
    let origins = content.selected.kinds().iter().map(|kind| &kind.origin);
    let mut notes = origins.flat_map(|origin| {
        origin
            .notes
            .iter()
            .map(|note| note.to_warning(&origin.file))
    });
    warnings.extend(notes.by_ref().take(MOST_NOTES));
    let more = Some(notes.count()).filter(|more| *more > 0);
    let undescribed = few(lint::undescribed_kinds(&content.selected)
        .iter()
        .map(|kind| kind.name.as_str())
        .collect());
    let stale = few(content
        .samples
        .readable
        .iter()
        .filter(|sample| lint::is_invalid(&content.everything, sample))
        .map(|sample| sample.file.as_str())
        .collect());
    let lines = [
        more.map(|more| format!("and {} more; `crdbook lint` lists them", thousands(more))),
        undescribed
            .map(|kinds| format!("no description for {kinds}; `crdbook lint` says where it goes")),
        stale.map(|files| {
            format!("the API server would refuse a sample in {files}; `crdbook lint` says why")
        }),
    ];
    warnings.extend(lines.into_iter().flatten().map(Diagnostic::warning));
    warnings
}

fn few(mut names: Vec<&str>) -> Option<String> {
    names.dedup();
    let rest = if names.len() > MOST_NAMES {
        format!(" and {} more", thousands(names.len() - MOST_NAMES))
    } else {
        String::new()
    };
    names.truncate(MOST_NAMES);
    (!names.is_empty()).then(|| names.join(", ") + &rest)
}
