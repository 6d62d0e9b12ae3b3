//! Resolves the links that stand in the config, and renders its footer.

use std::collections::BTreeSet;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_project::config::Config;
use crdbook_project::source::folder;

use super::html::{ParsedGuide, ShownOn};
use super::links::LinkResolver;
use super::resolution::{Link, LinkAddress, LinkFault, LinkForm, Resolution};
use super::resolver::PageResolver;

/// In the footer's HTML, this stands for the way from a page up to the site's root.
const ROOT_MARK: &str = "crdbook-root:";

#[derive(Clone, Hash)]
pub struct HeaderLink {
    pub title: String,
    pub address: LinkAddress,
}

#[derive(Clone, Hash)]
pub struct Footer(String);

impl Footer {
    pub fn html(&self, root: &str) -> String {
        self.0.replace(ROOT_MARK, root)
    }
}

pub struct ConfiguredLinks<'a> {
    links: &'a LinkResolver<'a>,

    pub warnings: Vec<Diagnostic>,
    pub media: BTreeSet<String>,
}

impl<'a> ConfiguredLinks<'a> {
    pub fn new(links: &'a LinkResolver<'a>) -> Self {
        Self {
            links,
            warnings: Vec::new(),
            media: BTreeSet::new(),
        }
    }

    /// A link that leads nowhere gives its warning, which has no place yet.
    pub fn address(&mut self, target: &str) -> Result<LinkAddress, Diagnostic> {
        let resolution = self.follow(target);
        match resolution.fault {
            Some(fault) => Err(fault.into_diagnostic().into_warning()),
            None => Ok(resolution
                .address
                .unwrap_or(LinkAddress::Complete(target.to_owned()))),
        }
    }

    pub fn follow(&mut self, target: &str) -> Resolution<'a> {
        let link = Link {
            target,
            form: LinkForm::Reference,
            is_html: false,
        };
        let mut resolution = self.links.follow(link, self.links.top);
        self.media.extend(resolution.media.take());
        resolution
    }

    pub fn header_links(&mut self, config: &Config) -> Vec<HeaderLink> {
        let mut links = Vec::new();
        for entry in &config.site.links {
            match self.address(entry.target.as_deref().unwrap_or_default()) {
                Ok(address) => links.push(HeaderLink {
                    title: entry.title.clone().unwrap_or_default(),
                    address,
                }),
                Err(warning) => self.warn(warning, Some(entry.position)),
            }
        }
        links
    }

    pub fn footer(&mut self, config: &Config) -> Option<Footer> {
        let parsed = ParsedGuide::new(config.site.footer.as_ref()?, ShownOn::OtherPage);
        let mut resolver = PageResolver::new(self.links, self.links.top, ROOT_MARK.to_owned());
        let html = parsed.render(&mut resolver).html;

        self.media.extend(resolver.media);
        let faults = resolver.faults.into_iter().map(|(fault, _)| fault);
        for fault in Vec::from_iter(faults.map(LinkFault::into_diagnostic)) {
            self.warn(
                fault.into_warning().hint("the link is in `site.footer`"),
                None,
            );
        }
        Some(Footer(html))
    }

    fn warn(&mut self, mut warning: Diagnostic, position: Option<Position>) {
        warning.position = position;
        self.warnings
            .push(warning.in_file(folder::display(&self.links.top.on_disk)));
    }
}
