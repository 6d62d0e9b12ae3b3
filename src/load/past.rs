//! Loads the project's CRDs as they were at a git revision.

use super::{Loader, tags};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::model::Catalog;
use crate::source::Source;
use crate::source::git::Repository;
use crate::yaml::{self, Node};

/// `sources` are today's. They count only if the config named none at that time.
pub fn load(
    loader: &Loader,
    revision: &str,
    sources: &[Source],
    config: &Config,
) -> Result<Catalog> {
    let repository = Repository::around(&config.folder);
    let root = repository.root()?;
    repository.check_revision(revision)?;

    let earlier = sources_at(revision, &repository, config)?;
    let sources = if earlier.is_empty() {
        sources
    } else {
        &earlier
    };
    tags::load_revision(loader, revision, sources, config, &root)
}

/// A change that moves or removes a folder of CRDs changes the config too.
fn sources_at(
    revision: &str,
    repository: &Repository,
    config: &Config,
) -> Result<Vec<Source>, Diagnostic> {
    let name = config
        .file
        .as_ref()
        .and_then(|file| file.file_name()?.to_str());
    let text = name.and_then(|name| repository.text_at(revision, name));

    let documents = yaml::readable_documents(text.as_deref().unwrap_or_default());
    let listed = documents
        .iter()
        .filter_map(|document| document.root.get("sources"));
    let written = listed
        .flat_map(Node::as_list_or_self)
        .filter_map(Node::as_str);
    Source::parse_all(&Vec::from_iter(written.map(str::to_owned)), &config.folder)
}
