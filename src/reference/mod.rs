//! Puts `api.md` together in any flavour, with its split forms and the twin of each HTML page.

mod anchor_targets;
mod document;
mod listings;
mod opening;
mod plan;
mod rows;
mod section;
mod split;
mod table;
mod type_entry;

#[cfg(test)]
pub mod tests;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::config::{self, Flavor, Links};
use serde::Serialize;

use crate::markup::Markup;
use crate::markup::asciidoc::Asciidoc;
use crate::markup::markdown::Writer;
use crate::theme::Theme;

pub use anchor_targets::{AnchorTarget, anchor_targets};
pub use document::{Document, ExtrasOf, Setting};
pub use opening::front_matter_as_yaml;
pub use rows::TableCache;
pub use split::SplitFile;

#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub settings: &'a config::Markdown,
    pub links: &'a Links,
    pub theme: &'a Theme,
    /// The cache must not be shared with other settings or another theme.
    pub cache: &'a TableCache,
}

impl Reference<'_> {
    fn markup(self) -> &'static dyn Markup {
        match self.settings.flavor {
            Flavor::Github => &Writer::GITHUB,
            Flavor::Portable => &Writer::PORTABLE,
            Flavor::Asciidoc => &Asciidoc,
        }
    }

    /// Returns the name of a template in this flavour, such as `kind.md` for `kind`.
    fn template(self, stem: &str) -> String {
        format!("{stem}.{}", self.settings.flavor.extension())
    }

    fn render(self, stem: &str, variables: &impl Serialize) -> Result<String, Diagnostic> {
        self.theme.render(&self.template(stem), variables)
    }
}
