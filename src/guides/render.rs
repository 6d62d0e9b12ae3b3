//! Renders all of the maintainer's pages, and gathers them as [`Guides`].

use std::collections::BTreeSet;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_project::guides::{GuideSources, PageText};
use crdbook_project::loaded::LoadedProject;
use crdbook_project::source::WorkTree;
use rayon::prelude::*;

use super::anchors::PageAnchors;
use super::configured::ConfiguredLinks;
use super::files::{self, PageFile};
use super::gathered::Guides;
use super::html::ParsedGuide;
use super::links::{self, LinkResolver};
use super::nav;
use super::page::{self, RenderedPage};
use super::targets::Targets;
use crate::view::repository::RepositoryLinks;

pub fn render(project: &LoadedProject) -> Result<Guides> {
    let LoadedProject {
        config,
        guides: sources,
        ..
    } = project;
    let catalog = &project.content.shown;
    let repository = project.repository.as_ref().map(RepositoryLinks::new);
    let work_tree = WorkTree::of(config);

    let mut problems = sources.warnings.clone();
    let listed = files::list(sources, &work_tree, catalog, &mut problems);
    let (attachments, pages): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(PageFile::is_attachment);
    let (mut pages, texts) = with_texts(pages, sources, &mut problems);

    let parsed = parse_all(&mut pages, &texts);
    let links = LinkResolver {
        catalog,
        targets: Targets::new(
            &Vec::from_iter(pages.iter().chain(&attachments)),
            &sources.withheld,
            config,
            &work_tree,
        ),
        dead_links: config.site.dead_links,
        repository: repository.as_ref(),
        projects: config.project_names(),
    };
    let rendered: Vec<RenderedPage> = (parsed, &texts, &pages)
        .into_par_iter()
        .map(|(parsed, text, file)| page::render(parsed, text, file, &links))
        .collect();

    let mut guides = Guides::default();
    let mut media = BTreeSet::new();
    for (file, page) in pages.iter().zip(rendered) {
        guides.add_page(file, page.guide);
        problems.extend(page.problems);
        media.extend(page.media);
    }

    let mut configured = ConfiguredLinks::new(&links, config, &work_tree);
    guides.header_links = configured.header_links(config);
    guides.footer = configured.footer(config);
    guides.set_navigation(nav::arrange(&guides.pages, sources, &mut configured));
    problems.extend(configured.warnings);
    media.extend(configured.media);

    guides.add_attachments(&attachments, &media, &work_tree);
    links::fold_links_that_leave(&mut problems);
    guides.warnings = Vec::from_iter(problems.extract_if(.., |problem| !problem.is_error()));
    Failure::unless_empty(problems)?;
    Ok(guides)
}

/// Gives each page its anchors. A link can be checked only when those of all pages are known.
fn parse_all<'t>(pages: &mut [PageFile<'_>], texts: &[&'t PageText]) -> Vec<ParsedGuide<'t>> {
    let parse = |(file, text): (&mut PageFile<'_>, &&'t PageText)| {
        let parsed = page::parse(file, text);
        file.anchors = Some(PageAnchors::new(parsed.ids()));
        parsed
    };
    pages.par_iter_mut().zip(texts).map(parse).collect()
}

/// Returns the pages that could be read, and their texts.
fn with_texts<'a, 't>(
    pages: Vec<PageFile<'a>>,
    sources: &'t GuideSources,
    problems: &mut Vec<Diagnostic>,
) -> (Vec<PageFile<'a>>, Vec<&'t PageText>) {
    let mut files = Vec::new();
    let mut texts = Vec::new();
    for page in pages {
        match &sources.texts[&page.name] {
            Ok(text) => {
                files.push(page);
                texts.push(&**text);
            }
            Err(error) if page.is_strict() => problems.push(error.clone()),
            Err(error) => problems.push(error.clone().into_warning()),
        }
    }
    (files, texts)
}
