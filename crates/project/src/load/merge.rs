//! Merges the definitions of many files into one catalog, in which each kind counts once.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crdbook_core::definition::Reading;
use crdbook_core::diagnostic::{Diagnostic, fold};
use crdbook_core::model::{Catalog, Kind};
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::words;

use super::{copies, incomplete};

pub struct Merged {
    pub catalog: Catalog,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

/// What it means that one source has differing copies of a definition.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum RivalCopies {
    #[default]
    Error,
    /// The first counts. This is for a survey of a repository, whose sources nobody has chosen yet.
    Warning,
    /// The file with the most definitions counts, since that is what people install. This is for a
    /// published release, whose files nobody can mend.
    BundleCounts,
}

/// `sources` holds the readings of each source, in the user's order.
pub fn merge(sources: &[Vec<&Reading>], rivals: RivalCopies) -> Merged {
    let readings = sources.concat();

    let mut problems = Vec::new();
    let kinds = match rivals {
        RivalCopies::BundleCounts => copies::one_of_each(&largest_first(&readings), &mut problems),
        RivalCopies::Error | RivalCopies::Warning => copies::one_of_each(sources, &mut problems),
    };
    problems = match rivals {
        RivalCopies::Error => problems,
        RivalCopies::Warning => problems.into_iter().map(Diagnostic::into_warning).collect(),
        RivalCopies::BundleCounts => {
            let (errors, warnings): (Vec<_>, Vec<_>) =
                problems.into_iter().partition(Diagnostic::is_error);
            [errors, fold(warnings, "other kind")].concat()
        }
    };
    problems.extend(unrendered_templates(&kinds));
    problems.extend(emptied_files(&readings, &kinds));
    let catalog = Catalog::new(kinds);
    problems.extend(incomplete::problems(&readings, &catalog));

    let in_files = readings.iter().flat_map(|reading| reading.errors.clone());
    let mut errors = Vec::from_iter(in_files);
    errors.extend(problems.extract_if(.., |problem| problem.is_error()));
    Merged {
        catalog,
        errors,
        warnings: problems,
    }
}

/// Ranks files by how many kinds they define, as if each number were a source of its own.
fn largest_first<'a>(readings: &[&'a Reading]) -> Vec<Vec<&'a Reading>> {
    let mut ranks = group_by(readings.iter().copied(), |reading| reading.kinds.len());
    ranks.sort_by_key(|alike| Reverse(alike[0].kinds.len()));
    ranks
}

fn unrendered_templates(kinds: &[Arc<Kind>]) -> Vec<Diagnostic> {
    let origins = kinds.iter().map(|kind| &kind.origin);
    let files: BTreeSet<&Arc<str>> = origins
        .filter(|origin| origin.from_template)
        .map(|origin| &origin.file)
        .collect();

    let warning =
        Diagnostic::warning("this file is a Helm template, and was read without rendering it")
            .hint("point crdbook at the chart, the folder with Chart.yaml, to have Helm render it");
    files
        .into_iter()
        .map(|file| warning.clone().in_file(Arc::clone(file)))
        .collect()
}

/// A generator that fails leaves an empty file where a definition was.
fn emptied_files(readings: &[&Reading], kinds: &[Arc<Kind>]) -> Vec<Diagnostic> {
    let blank = Vec::from_iter(readings.iter().filter_map(|reading| reading.blank.as_ref()));
    if blank.is_empty() {
        return Vec::new();
    }

    let files = kinds.iter().map(|kind| Path::new(&*kind.origin.file));
    let folders: BTreeSet<&Path> = files.filter_map(Path::parent).collect();
    let is_among_definitions = |file: &&Arc<str>| {
        let folder = Path::new(&***file).parent();
        let mut words_in_path = file.rsplit('/').take(3).flat_map(words);
        folder.is_some_and(|folder| folders.contains(folder))
            || words_in_path.any(|word| word == "crd" || word == "crds")
    };

    let warnings = blank.into_iter().filter(is_among_definitions).map(|file| {
        Diagnostic::warning("this file is empty, so any CRD that it held is missing")
            .in_file(Arc::clone(file))
            .hint("generate it again, or delete it")
    });
    fold(warnings, "other file")
}
