//! Where a project's definitions stand in its repository, so that pages can link to them.

use std::path::Path;
use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::model::{Catalog, Kind, NamedType};
use foldhash::HashMap;

use crate::config::Config;
use crate::load::Loader;
use crate::source::WorkTree;
use crate::source::git::Repository;

/// The repository of `site.repository`.
pub struct HostedRepository {
    /// The address of its web pages, with no slash at its end.
    pub url: String,
    pub branch: String,
    /// The path from its root of each file that defines a kind, by the file's name in messages.
    paths: HashMap<Arc<str>, String>,
    /// The keys are the types' full names.
    types: HashMap<String, SourceLine>,
}

#[derive(Clone)]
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

        let mut paths = HashMap::default();
        for kind in catalog.kinds() {
            if let Some(path) = work_tree.path_of(Path::new(&*kind.origin.file)) {
                paths.insert(Arc::clone(&kind.origin.file), path);
            }
        }

        let mut types = HashMap::default();
        for (name, declaration) in loader.go_declarations(catalog, config)? {
            if let Some(path) = work_tree.path_of(Path::new(&*declaration.file)) {
                let position = declaration.position;
                types.insert(name, SourceLine { path, position });
            }
        }

        Ok(Some(Self {
            url: url
                .trim_end_matches('/')
                .trim_end_matches(".git")
                .to_owned(),
            branch: branch.unwrap_or_else(|| "main".to_owned()),
            paths,
            types,
        }))
    }

    /// What was read from elsewhere, such as from a cluster, has no line.
    pub fn line_of_kind(&self, kind: &Kind) -> Option<SourceLine> {
        Some(SourceLine {
            path: self.paths.get(&kind.origin.file)?.clone(),
            position: kind.origin.position,
        })
    }

    pub fn line_of_type(&self, named_type: &NamedType) -> Option<SourceLine> {
        self.types.get(&named_type.full_name()).cloned()
    }
}
