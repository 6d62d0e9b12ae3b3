//! Reads and renders all of the maintainer's pages, and gathers them as [`Guides`].

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::Catalog;
use crdbook_project::config::Config;
use crdbook_project::guides::{self, PageText};
use crdbook_project::source::WorkTree;

use super::anchors::Anchors;
use super::configured::ConfiguredLinks;
use super::files::{self, PageFile};
use super::gathered::Guides;
use super::guide::Guide;
use super::html::{ParsedGuide, Rendered};
use super::links::{self, Links};
use super::nav;
use super::page::{self, Findings};
use super::targets::Targets;
use crate::site::repository::RepositoryLinks;

pub fn read(
    config: &Config,
    catalog: &Catalog,
    repository: Option<&RepositoryLinks>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Guides> {
    let work_tree = WorkTree::of(config);
    let published = guides::to_publish(config, &work_tree)?;
    let all_files = published.files;
    let mut problems = published.warnings;
    let listed = files::list(&all_files, &work_tree, catalog, &mut problems);
    let (attachments, pages): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(PageFile::is_attachment);
    let (mut pages, texts) = with_texts(pages, config, &work_tree, &mut problems);

    let parsed = parse_all(&mut pages, &texts);
    let links = Links {
        catalog,
        targets: Targets::new(
            &Vec::from_iter(pages.iter().chain(&attachments)),
            &published.withheld,
            config,
            &work_tree,
        ),
        dead_links: config.site.dead_links,
        repository,
    };
    let rendered: Vec<(Rendered, Findings)> = (parsed, &texts, &pages)
        .into_par_iter()
        .map(|(parsed, text, file)| page::render(parsed, text, file, &links))
        .collect();

    let mut guides = Guides::default();
    let mut media = BTreeSet::new();
    for ((file, text), (rendered, findings)) in pages.iter().zip(&texts).zip(rendered) {
        guides.add_page(
            file,
            Guide::new(file, &text.front_matter, rendered, findings.kinds),
        );
        guides
            .read_from_elsewhere
            .extend(text.body.included.clone());
        problems.extend(findings.problems);
        media.extend(findings.media);
    }

    let mut configured = ConfiguredLinks::new(&links, config, &work_tree);
    guides.header_links = configured.header_links(config);
    guides.footer = configured.footer(config);
    guides.set_navigation(nav::arrange(
        &guides.pages,
        &all_files,
        config,
        &mut configured,
    )?);
    problems.extend(configured.warnings);
    media.extend(configured.media);

    guides.withheld = published
        .withheld
        .into_values()
        .map(|withheld| withheld.file)
        .collect();
    guides.add_attachments(&attachments, &media, &work_tree);
    links::fold_links_that_leave(&mut problems);
    warnings.extend(problems.extract_if(.., |problem| !problem.is_error()));
    Failure::unless_empty(problems)?;
    Ok(guides)
}

/// Gives each page its anchors. A link can be checked only when those of all pages are known.
fn parse_all<'t>(pages: &mut [PageFile<'_>], texts: &'t [Arc<PageText>]) -> Vec<ParsedGuide<'t>> {
    let parse = |(file, text): (&mut PageFile<'_>, &'t Arc<PageText>)| {
        let parsed = page::parse(file, text);
        file.anchors = Some(Anchors::new(parsed.ids()));
        parsed
    };
    pages.par_iter_mut().zip(texts).map(parse).collect()
}

/// Returns the pages that could be read, and their texts.
fn with_texts<'a>(
    pages: Vec<PageFile<'a>>,
    config: &Config,
    work_tree: &WorkTree,
    problems: &mut Vec<Diagnostic>,
) -> (Vec<PageFile<'a>>, Vec<Arc<PageText>>) {
    let results: Vec<_> = pages
        .par_iter()
        .map(|page| guides::read(&page.on_disk, config, work_tree))
        .collect();

    let mut files = Vec::new();
    let mut texts = Vec::new();
    for (page, result) in pages.into_iter().zip(results) {
        match result {
            Ok(text) => {
                files.push(page);
                texts.push(text);
            }
            Err(error) if page.is_strict() => problems.push(error),
            Err(error) => problems.push(error.into_warning()),
        }
    }
    (files, texts)
}
