//! Renders one page, and keeps what it learns on the way: its faults, its images and its kinds.

use std::collections::BTreeSet;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::count;
use crdbook_project::config::DeadLinks;
use crdbook_project::guides::PageText;
use crdbook_project::source::folder;

use super::files::{FilePurpose, PageFile};
use super::html::{Link, ParsedGuide, Placement, Rendered, Resolver};
use super::keys;
use super::links::LinkResolver;
use super::resolution::LinkFault;
use crate::markup::html::linked_keys::KeyLinks;
use crate::view::urls;

/// A page that was made for another generator can have thousands of one sort.
const MOST_WARNINGS: usize = 10;

#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Diagnostic>,
    /// The paths in the repository of the images that it shows from outside the pages.
    pub media: BTreeSet<String>,
    /// The folders of the kinds that it has a manifest of, or a link to.
    pub kinds: BTreeSet<String>,
}

/// Resolves the links of one text.
pub struct PageResolver<'a> {
    links: &'a LinkResolver<'a>,
    from: &'a PageFile<'a>,
    /// The way from the page up to the site's root.
    root: String,
    /// Each comes with its offset in the text.
    pub faults: Vec<(LinkFault<'a>, usize)>,
    pub findings: Findings,
}

pub fn parse<'t>(file: &PageFile<'_>, text: &'t PageText) -> ParsedGuide<'t> {
    let placement = match file.purpose {
        FilePurpose::Notes(_) => Placement::OtherPage,
        _ => Placement::OwnPage {
            stated_title: text.front_matter.title(),
        },
    };
    ParsedGuide::new(&text.body.text, placement)
}

pub fn render<'a>(
    parsed: ParsedGuide<'_>,
    text: &PageText,
    file: &'a PageFile<'a>,
    links: &'a LinkResolver<'a>,
) -> (Rendered, Findings) {
    let root = urls::root_from(&file.path_in_site());
    let mut resolver = PageResolver::new(links, file, root);
    let rendered = parsed.render(&mut resolver);

    let findings = Findings {
        problems: problems_of(resolver.faults, file, text, links.dead_links),
        ..resolver.findings
    };
    (rendered, findings)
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

impl<'a> PageResolver<'a> {
    pub fn new(links: &'a LinkResolver<'a>, from: &'a PageFile<'a>, root: String) -> Self {
        Self {
            links,
            from,
            root,
            faults: Vec::new(),
            findings: Findings::default(),
        }
    }
}

impl Resolver for PageResolver<'_> {
    fn resolve(&mut self, link: Link<'_>) -> Option<String> {
        let resolution = self.links.follow(link, self.from);
        self.faults
            .extend(resolution.fault.map(|fault| (fault, link.offset)));
        self.findings.media.extend(resolution.media);
        self.findings
            .kinds
            .extend(resolution.kind.map(urls::kind_folder));
        resolution.address.map(|address| address.href(&self.root))
    }

    fn keys_in(&mut self, code: &str, info: &str) -> KeyLinks {
        let manifests = keys::in_code_block(code, info, self.links.catalog, &self.root);
        let kinds = manifests.kinds.into_iter().map(urls::kind_folder);
        self.findings.kinds.extend(kinds);
        manifests.keys
    }
}
