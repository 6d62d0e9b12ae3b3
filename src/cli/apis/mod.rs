//! The APIs that `explain`, `example` and `mcp` answer from, and the answers that those share.

mod example;
mod find;

use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::lookup::{self, KindAndPath};
use crdbook_core::model::{Catalog, FieldPath, KeyedPath, Kind, Version};
use crdbook_project::load::Owners;

use crate::report::explain::{Explanation, FieldListing};
use crate::view::page::KindPage;
use crate::view::types::TypeIndex;

pub use example::MadeExample;

/// An explanation wraps at this column, unless a terminal has another width.
pub const USUAL_WIDTH: usize = 80;

pub struct Apis {
    /// The main set and its channels, as the API server would get each.
    pub real: Catalog,
    /// The kinds and fields that can be asked for, as pages show them.
    pub shown: Catalog,
    pub owners: Owners,
}

/// A kind or a field that someone has named.
pub struct KindOrField<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
    /// These lead to the field. A kind has none.
    pub names: Vec<String>,
}

impl Apis {
    /// `typed` is a kind and perhaps a path, such as `widget.spec.size`.
    pub fn subject(
        &self,
        typed: &str,
        api_version: Option<&str>,
    ) -> Result<KindOrField<'_>, Diagnostic> {
        let names = lookup::names_in(typed);
        let KindAndPath { kind, path } = kind_in(&self.shown, &names, api_version)?;
        let version = version_of(kind, api_version)?;
        // Each entry of a map is alike, so the map stands for its keys.
        let names = KeyedPath::read(path, &version.schema).fields;
        lookup::check_field(kind, version, &names)?;
        Ok(KindOrField {
            kind,
            version,
            names,
        })
    }
}

impl KindOrField<'_> {
    pub fn has_fields(&self) -> bool {
        let schema = self.version.schema.field_at(&self.names);
        schema.is_some_and(|own| !own.fields().is_empty())
    }

    /// `width` is the number of columns at which lines wrap.
    pub fn explanation(&self, listing: FieldListing, width: usize) -> String {
        let page = KindPage::new(self.kind, self.version);
        let parent = self
            .names
            .split_last()
            .and_then(|(_, above)| page.root.at(above));
        let field = parent
            .as_ref()
            .and_then(|parent| parent.field(self.names.last()?));

        let explanation = Explanation {
            page: &page,
            field,
            path: &FieldPath::from_names(&self.names),
            types: &TypeIndex::of_versions([(&Arc::new(self.kind.clone()), self.version)]),
            listing,
            width,
        };
        explanation.render()
    }
}

/// Finds the kind with which the names start.
pub fn kind_in<'c, 'n>(
    catalog: &'c Catalog,
    names: &'n [String],
    api_version: Option<&str>,
) -> Result<KindAndPath<'c, 'n>, Diagnostic> {
    let group = api_version.and_then(|typed| ApiVersion::parse(typed).group);
    lookup::kind(catalog, names, group)
}

fn version_of<'k>(kind: &'k Kind, api_version: Option<&str>) -> Result<&'k Version, Diagnostic> {
    let name = api_version.map(|typed| ApiVersion::parse(typed).version);
    lookup::version(kind, name)
}

/// `GROUP/VERSION` as someone typed it, perhaps without the group.
pub struct ApiVersion<'a> {
    pub group: Option<&'a str>,
    pub version: &'a str,
}

impl<'a> ApiVersion<'a> {
    pub fn parse(text: &'a str) -> Self {
        match text.split_once('/') {
            Some((group, version)) => Self {
                group: Some(group),
                version,
            },
            None => Self {
                group: None,
                version: text,
            },
        }
    }
}
