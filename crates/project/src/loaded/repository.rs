//! Where a project's definitions stand in its repository, so that pages can link to them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::model::{Catalog, GoDeclaration, Kind, NamedType};

use crate::config::Config;
use crate::load::Loader;
use crate::source::WorkTree;
use crate::source::git::Repository;

/// The repository of `site.repository`.
#[derive(Hash)]
pub struct HostedRepository {
    /// The address of its web pages, with no slash at its end.
    pub url: String,
    pub branch: String,
    /// The path from its root of each file that defines a kind or a type, by its name in messages.
    paths: BTreeMap<Arc<str>, String>,
    /// The keys are the types' full names.
    declarations: BTreeMap<String, GoDeclaration>,
}

pub struct SourceLine {
    /// The path from the repository's root.
    pub path: String,
    pub position: Position,
}

impl HostedRepository {
    /// Returns `None` without `site.repository`.
    pub fn read(
        config: &Config,
        catalog: &Catalog,
        work_tree: &WorkTree,
        loader: &Loader,
    ) -> Result<Option<Self>, Diagnostic> {
        let Some(url) = &config.site.repository else {
            return Ok(None);
        };
        let stated_branch = config.site.branch.clone();
        let branch = stated_branch.or_else(|| Repository::around(&config.folder).main_branch());

        let declarations = loader.go_declarations(catalog, config)?;
        let mut files = BTreeSet::from_iter(catalog.kinds().iter().map(|kind| &kind.origin.file));
        files.extend(declarations.values().map(|declaration| &declaration.file));

        let mut paths = BTreeMap::new();
        for file in files {
            if let Some(path) = work_tree.path_of(Path::new(&**file)) {
                paths.insert(Arc::clone(file), path);
            }
        }

        Ok(Some(Self {
            url: url
                .trim_end_matches('/')
                .trim_end_matches(".git")
                .to_owned(),
            branch: branch.unwrap_or_else(|| "main".to_owned()),
            paths,
            declarations,
        }))
    }

    pub fn line_of_kind(&self, kind: &Kind) -> Option<SourceLine> {
        self.line(&kind.origin.file, kind.origin.position)
    }

    pub fn line_of_type(&self, named_type: &NamedType) -> Option<SourceLine> {
        let declaration = self.declarations.get(&named_type.full_name())?;
        self.line(&declaration.file, declaration.position)
    }

    /// What was read from elsewhere, such as from a cluster, has no line.
    fn line(&self, file: &str, position: Position) -> Option<SourceLine> {
        let path = self.paths.get(file)?.clone();
        Some(SourceLine { path, position })
    }
}
