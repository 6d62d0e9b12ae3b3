//! Renders one page, and words what is wrong with its links.

use std::collections::BTreeSet;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::count;
use crdbook_project::config::DeadLinks;
use crdbook_project::guides::PageText;
use crdbook_project::source::folder;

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
    /// The paths in the repository of the images that it shows from outside the pages.
    pub media: BTreeSet<String>,
}

pub fn parse<'t>(file: &PageFile<'_>, text: &'t PageText) -> ParsedGuide<'t> {
    let shown_on = match file.purpose {
        FilePurpose::Notes(_) => ShownOn::OtherPage,
        _ => ShownOn::OwnPage {
            stated_title: text.front_matter.title(),
        },
    };
    ParsedGuide::new(&text.body.text, shown_on)
}

pub fn render<'a>(
    parsed: ParsedGuide<'_>,
    text: &PageText,
    file: &'a PageFile<'a>,
    links: &'a LinkResolver<'a>,
) -> RenderedPage {
    let root = urls::root_from(&file.path_in_site());
    let mut resolver = PageResolver::new(links, file, root);
    let rendered = parsed.render(&mut resolver);

    RenderedPage {
        guide: Guide::new(file, &text.front_matter, rendered, resolver.kinds),
        problems: problems_of(resolver.faults, file, text, links.dead_links),
        media: resolver.media,
    }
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
    let (errors, lesser): (Vec<_>, Vec<_>) = faults.into_iter().partition(is_fatal);
    let mut problems = Vec::from_iter(errors.into_iter().map(placed));
    if let Some(last) = problems.pop() {
        problems.push(last.hint("to build all the same, set `site.deadLinks` to `warning`"));
    }

    let left_out = (text.body.warnings.len() + lesser.len()).saturating_sub(MOST_WARNINGS);
    let warnings = text
        .body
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
