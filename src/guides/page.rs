//! Renders one page, and words what is wrong with its links.

use std::collections::BTreeSet;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::count;
use crdbook_project::config::{Config, DeadLinks};
use crdbook_project::guides::PageText;
use crdbook_project::source::folder;
use regex::regex;

use super::files::{FilePurpose, PageFile};
use super::guide::Guide;
use super::html::{ParsedGuide, ShownOn};
use super::links::LinkResolver;
use super::resolution::LinkFault;
use super::resolver::PageResolver;
use crate::view::urls;

/// A page that was made for another generator can have thousands of one sort.
const MOST_WARNINGS: usize = 10;

pub struct RenderedPage {
    pub guide: Guide,
    pub problems: Vec<Diagnostic>,
    /// These are folded with those of the other pages.
    pub foreign_syntax: Vec<Diagnostic>,
    /// The paths in the repository of the images that it shows from outside the pages.
    pub media: BTreeSet<String>,
}

pub fn parse<'t>(file: &PageFile<'_>, text: &'t PageText, config: &Config) -> ParsedGuide<'t> {
    let shown_on = match file.purpose {
        FilePurpose::Notes(_) => ShownOn::OtherPage,
        _ => ShownOn::OwnPage {
            stated_title: text.front_matter.title(),
            generator: config.site.moved_from.generator,
        },
    };
    ParsedGuide::new(&text.body.text, shown_on)
}

pub fn render<'a>(
    parsed: ParsedGuide<'_>,
    text: &PageText,
    file: &'a PageFile<'a>,
    links: &'a LinkResolver<'a>,
    config: &Config,
) -> RenderedPage {
    let root = urls::root_from(&file.path_in_site());
    let mut resolver = PageResolver::new(links, file, root);
    let rendered = parsed.render(&mut resolver);

    let mut foreign_syntax = Vec::from_iter(
        text.body
            .notes
            .foreign_syntax
            .iter()
            .map(|own| own.warning.clone()),
    );
    if config.site.mermaid.is_none() {
        foreign_syntax.extend(undrawn_diagram(&rendered.html, text));
    }

    RenderedPage {
        foreign_syntax,
        guide: Guide::new(file, &text.front_matter, rendered, resolver.kinds),
        problems: problems_of(resolver.faults, file, text, config.site.dead_links),
        media: resolver.media,
    }
}

fn undrawn_diagram(html: &str, text: &PageText) -> Option<Diagnostic> {
    if !html.contains("<code class=\"language-mermaid\">") {
        return None;
    }
    let fence = regex!(r"(?:```|~~~)[ {.]*mermaid").find(&text.body.text)?;
    let warning = Diagnostic::warning(
        "this diagram stays code, since `site.mermaid` names no script to draw it",
    )
    .hint("keep dist/mermaid.min.js of the npm package mermaid in the repository, and name that");
    Some(text.body.place(warning, fence.start()))
}

fn problems_of(
    faults: Vec<(LinkFault<'_>, usize)>,
    file: &PageFile<'_>,
    text: &PageText,
    dead_links: DeadLinks,
) -> Vec<Diagnostic> {
    let shown_name = folder::display(&file.on_disk);
    let placed =
        |(fault, offset): (LinkFault<'_>, usize)| text.body.place(fault.into_diagnostic(), offset);
    let is_strict = file.is_strict() && dead_links == DeadLinks::Error;
    // An included file has its links from where it stands, which may be no page.
    let is_fatal = |(fault, offset): &(LinkFault<'_>, usize)| {
        fault.is_error() && is_strict && text.body.file_at(*offset) == Some(&shown_name)
    };
    let (errors, mut lesser): (Vec<_>, Vec<_>) = faults.into_iter().partition(is_fatal);
    let mut problems = Vec::from_iter(errors.into_iter().map(placed));
    if let Some(last) = problems.pop() {
        problems.push(last.hint("to build all the same, set `site.deadLinks` to `warning`"));
    }

    // These are folded with those of the other pages, so they do not count here.
    let leaving = lesser.extract_if(.., |(fault, _)| fault.leaves_the_pages());
    problems.extend(leaving.map(placed));

    let notes = &text.body.notes;
    problems.extend(notes.failed_shortcodes.iter().take(MOST_WARNINGS).cloned());

    let left_out = (notes.warnings.len() + lesser.len()).saturating_sub(MOST_WARNINGS);
    let warnings = notes
        .warnings
        .iter()
        .cloned()
        .chain(lesser.into_iter().map(placed));
    problems.extend(warnings.take(MOST_WARNINGS).map(Diagnostic::into_warning));
    if left_out > 0 {
        let message = format!("this page has {}", count(left_out, "more warning"));
        problems.push(Diagnostic::warning(message).in_file(shown_name));
    }
    problems
}
