//! Renders all of the maintainer's pages, and gathers them as [`Guides`].

use std::collections::BTreeSet;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result, fold};
use crdbook_core::model::Catalog;
use crdbook_project::config::{self, Config};
use crdbook_project::guides::{GuideSources, PageText};
use crdbook_project::loaded::LoadedProject;
use crdbook_project::source::{WorkTree, folder};
use rayon::prelude::*;

use super::anchors::PageAnchors;
use super::configured::ConfiguredLinks;
use super::files::{self, FilePurpose, PageFile};
use super::gathered::Guides;
use super::html::ParsedGuide;
use super::links::LinkResolver;
use super::moved::rules::Rules;
use super::moved::{OldLayout, ReferenceAnchors};
use super::page::{self, RenderedPage};
use super::redirects::{Redirects, TakenPaths, TitledPage};
use super::targets::Targets;
use super::{folding, nav};
use crate::view::repository::RepositoryLinks;

pub fn render(project: &LoadedProject) -> Result<Guides> {
    let mut guides = render_despite_errors(project);
    let errors = guides.warnings.extract_if(.., |problem| problem.is_error());
    Failure::unless_empty(errors.collect())?;
    Ok(guides)
}

/// Leaves the errors among the warnings.
pub fn render_despite_errors(project: &LoadedProject) -> Guides {
    let LoadedProject {
        config,
        guides: sources,
        ..
    } = project;
    let catalog = &project.content.shown;
    let repository = project.repository.as_ref().map(RepositoryLinks::new);
    let work_tree = WorkTree::of(config);
    let layout = OldLayout::of(config);

    let mut problems = sources.warnings.clone();
    let listed = files::list(sources, &work_tree, catalog, &mut problems);
    let mut taken = paths_taken_by(&listed, catalog, config);
    let (mut attachments, pages): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(PageFile::is_attachment);
    attachments.extend(static_files(sources, &mut taken, &work_tree, &mut problems));
    let (mut pages, texts) = with_texts(pages, sources, &mut problems);
    let parsed = parse_all(&mut pages, &texts, &layout, config);

    let anchors = ReferenceAnchors::of_all(project);
    let old_references = files::of_old_references(&anchors, &layout, &work_tree);
    let all = Vec::from_iter(pages.iter().chain(&old_references).chain(&attachments));
    let rules = Rules::new(&sources.redirects, &old_addresses_of(&all), &layout, config);

    let links = LinkResolver {
        catalog,
        targets: Targets::new(&all, &sources.withheld, &rules, config, &work_tree),
        repository: repository.as_ref(),
        projects: config.project_names(),
        top: &config_as_page(config, &work_tree),
    };
    let rendered: Vec<RenderedPage> = (parsed, &texts, &pages)
        .into_par_iter()
        .map(|(parsed, text, file)| page::render(parsed, text, file, &links, config))
        .collect();

    let mut configured = ConfiguredLinks::new(&links);
    let titled = with_titles(&pages, &rendered, &old_references);
    let redirects = if project.is_at_tag {
        Redirects::of_release(&titled, taken)
    } else {
        Redirects::of_site(&titled, taken, &rules, &mut configured, config)
    };

    let mut guides = Guides::default();
    let mut media = add_pages(&pages, rendered, &mut guides, &mut problems);
    guides.header_links = configured.header_links(config);
    guides.footer = configured.footer(config);
    guides.set_navigation(nav::arrange(&guides.pages, sources, &mut configured));
    guides.redirects = redirects.by_path;
    media.extend(configured.media);
    guides.add_attachments(&attachments, &media, &work_tree);

    problems.extend(configured.warnings);
    problems.extend(redirects.warnings);
    folding::fold_links_that_leave(&mut problems);
    guides.warnings = problems;
    guides
}

/// Returns the paths in the repository of the images that they show from elsewhere.
fn add_pages(
    files: &[PageFile<'_>],
    rendered: Vec<RenderedPage>,
    guides: &mut Guides,
    problems: &mut Vec<Diagnostic>,
) -> BTreeSet<String> {
    let mut media = BTreeSet::new();
    let mut foreign_syntax = Vec::new();
    for (file, page) in files.iter().zip(rendered) {
        guides.add_page(file, page.guide);
        problems.extend(page.problems);
        foreign_syntax.extend(page.foreign_syntax);
        media.extend(page.media);
    }
    problems.extend(folding::fold_foreign_syntax(foreign_syntax));
    media
}

fn old_addresses_of<'a>(files: &[&'a PageFile<'_>]) -> Vec<&'a str> {
    let addresses = files.iter().flat_map(|file| &file.old_places.addresses);
    addresses.map(String::as_str).collect()
}

fn with_titles<'a>(
    pages: &'a [PageFile<'a>],
    rendered: &'a [RenderedPage],
    old_references: &'a [PageFile<'a>],
) -> Vec<TitledPage<'a>> {
    let titles = rendered.iter().map(|page| page.guide.title.as_str());
    let of_references = old_references.iter().map(|page| (page, "API reference"));
    let all = pages.iter().zip(titles).chain(of_references);
    all.map(|(page, title)| TitledPage { page, title })
        .collect()
}

fn paths_taken_by(files: &[PageFile<'_>], catalog: &Catalog, config: &Config) -> TakenPaths {
    let mut taken = TakenPaths::by_reference(catalog, config);
    for file in files {
        taken.claim(&file.path_in_site());
    }
    taken
}

/// Lists those of `site.static` that are in the way of no page.
fn static_files<'a>(
    sources: &GuideSources,
    taken: &mut TakenPaths,
    work_tree: &WorkTree,
    problems: &mut Vec<Diagnostic>,
) -> Vec<PageFile<'a>> {
    let mut files = Vec::new();
    let mut left_out = Vec::new();
    for (path, file) in &sources.static_files {
        if taken.claim(path) {
            files.push(PageFile::new(path, file, FilePurpose::Static, work_tree));
        } else {
            let warning = Diagnostic::warning(format!(
                "this is not published, since the site has its own {path}"
            ));
            left_out.push(warning.in_file(folder::display(file)));
        }
    }
    problems.extend(fold(left_out, "other file"));
    files
}

fn config_as_page<'a>(config: &Config, work_tree: &WorkTree) -> PageFile<'a> {
    let on_disk = config.file.clone().unwrap_or(config::FILE_NAME.into());
    PageFile::new(
        config::FILE_NAME,
        &on_disk,
        FilePurpose::Attachment,
        work_tree,
    )
}

/// Gives each page its anchors and old places. A link can be checked only when those of all are known.
fn parse_all<'t>(
    pages: &mut [PageFile<'t>],
    texts: &[&'t PageText],
    layout: &OldLayout,
    config: &Config,
) -> Vec<ParsedGuide<'t>> {
    let parse = |(file, text): (&mut PageFile<'t>, &&'t PageText)| {
        let parsed = page::parse(file, text, config);
        file.text = &text.body.text;
        file.old_places = layout.places_of(&file.name, &text.front_matter);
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
