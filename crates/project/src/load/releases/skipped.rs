//! Words the warnings about releases that are left out.

use crdbook_core::diagnostic::{Diagnostic, Failure};
use crdbook_core::util::text::first_few;

use super::listed::{ListedRelease, Place};
use crate::load::revision::suggesting_former_paths;
use crate::project::Project;

/// Gives one warning for releases that follow each other, such as all from before the first CRD.
pub fn unreadable(mut run: Vec<(&ListedRelease, Failure)>) -> Option<Diagnostic> {
    let names = Vec::from_iter(run.iter().map(|(listed, _)| listed.name.as_str()));
    let (last, failure) = run.pop()?;
    let cause = failure.into_first_error()?;

    Some(match last.place {
        Place::Tag(..) if cause.may_pass() => in_a_row("tag", &names, cause),
        Place::Tag(..) => suggesting_former_paths(in_a_row("tag", &names, cause)),
        Place::Named(_) | Place::Found(_) => in_a_row("release", &names, cause),
    })
}

/// `cause` is why the last of them was skipped.
pub fn in_a_row(noun: &str, names: &[&str], cause: Diagnostic) -> Diagnostic {
    let subject = match names {
        [first, .., last] => format!("the {} {noun}s from {first} to {last}", names.len()),
        _ => format!("the {noun} {}", names.concat()),
    };
    Diagnostic {
        message: format!("skipped {subject}: {}", cause.message),
        ..cause.into_warning()
    }
}

pub fn without_a_number(tags: &[String]) -> Option<Diagnostic> {
    const MOST_NAMED: usize = 5;

    let names: Vec<&str> = tags.iter().map(String::as_str).collect();
    Some(Diagnostic::warning(match names[..] {
        [] => return None,
        [only] => format!("skipped the tag {only}: it has no version number to sort by"),
        _ => format!(
            "skipped the tags {}: they have no version number to sort by",
            first_few(&names, MOST_NAMED)
        ),
    }))
}

/// Warns of the sources and channels that a release lacks, where it stands in for them all.
pub fn left_out_of(release: &ListedRelease, project: &Project) -> Vec<Diagnostic> {
    let channels = project.channels.iter().map(|channel| &channel.source);
    let mut left_out = Vec::from_iter(project.sources.iter().chain(channels.clone()));
    match &release.place {
        Place::Tag(home, _) => left_out.retain(|source| !home.has(source)),
        // It is the counterpart of one source, and nobody can tell of which.
        _ if project.sources.len() > 1 => {}
        _ => left_out = channels.collect(),
    }

    let warnings = left_out.into_iter().map(|source| {
        Diagnostic::warning(format!(
            "{source} is not read, since the release {} takes its place",
            release.name
        ))
        .hint("if it has other CRDs, make it a project of its own")
    });
    warnings.collect()
}
