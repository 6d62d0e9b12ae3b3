//! Gives each release that keeps its pages the guides and the samples of its tag.

use crdbook_analysis::history;
use crdbook_core::diagnostic::{Diagnostic, Failure, fold};
use crdbook_core::model::Release;
use crdbook_core::util::text::first_few;
use crdbook_project::load::releases::ReleaseList;
use crdbook_project::loaded::{LoadedProject, Past};
use rayon::prelude::*;

use crate::guides;
use crate::site::{Parts, PartsOfReleases};

const MOST_NAMED: usize = 5;

#[derive(Default)]
pub struct OldGuides {
    pub parts: PartsOfReleases,
    /// A tag cannot be mended, so these name only what today's config or theme could mend.
    pub warnings: Vec<Diagnostic>,
}

impl OldGuides {
    pub fn load(today: &LoadedProject, past: &Past, list: &ReleaseList) -> Self {
        let mut old = Self::default();
        let settings = &today.config.releases;
        if !settings.guides {
            return old;
        }

        let kept = Vec::from_iter(history::with_pages(&past.releases, settings.keep));
        let load = |release: &&Release| {
            let project = today.at_tag(release, past, list)?;
            let guides = guides::render_despite_errors(&project);
            Ok(Parts::new(project, guides))
        };
        let loaded: Vec<Result<_, Failure>> = kept.par_iter().map(load).collect();

        let mut missing = Vec::new();
        for (release, parts) in kept.into_iter().zip(loaded) {
            match parts {
                Ok(parts) => {
                    if today.config.site.pages.is_some()
                        && parts.project.config.site.pages.is_none()
                    {
                        missing.push(without_guides(release, "its tag has no such folder"));
                    }
                    old.parts.insert(release.name.clone(), parts);
                }
                Err(Failure(problems)) => {
                    let cause = problems.iter().find(|problem| problem.is_error());
                    missing.push(without_guides(
                        release,
                        cause.map_or("", |own| &own.message),
                    ));
                }
            }
        }
        old.warnings = fold(missing, "other release");
        old.warnings.extend(missing_shortcodes(&old.parts, today));
        old.warnings.extend(failed_shortcode(&old.parts));
        old
    }
}

fn without_guides(release: &Release, cause: &str) -> Diagnostic {
    Diagnostic::warning(format!(
        "{} gets none of the guides in `site.pages`: {cause}",
        release.name
    ))
}

/// Those that today's pages use too have their own warnings.
fn missing_shortcodes(old: &PartsOfReleases, today: &LoadedProject) -> Option<Diagnostic> {
    let told = today.guides.missing_shortcodes();
    let mut names = Vec::from_iter(
        old.values()
            .flat_map(|parts| parts.project.guides.missing_shortcodes()),
    );
    names.retain(|name| !told.contains(name));
    names.sort_unstable();
    names.dedup();

    (!names.is_empty()).then(|| {
        let names = first_few(&names, MOST_NAMED);
        Diagnostic::warning(format!(
            "the guides of old releases use shortcodes that crdbook cannot render: {names}"
        ))
        .hint("write each as shortcodes/NAME.html in the folder of `site.theme`")
    })
}

/// Today's template may need an argument that an old page does not give.
fn failed_shortcode(old: &PartsOfReleases) -> Option<Diagnostic> {
    old.iter().find_map(|(release, parts)| {
        let mut texts = parts.project.guides.texts.iter();
        let (page, error) = texts.find_map(|(page, text)| {
            Some((
                page,
                text.as_ref().ok()?.body.notes.failed_shortcodes.first()?,
            ))
        })?;
        Some(Diagnostic {
            message: format!("in {page} of {release}, {}", error.message),
            file: None,
            position: None,
            ..error.clone().into_warning()
        })
    })
}
