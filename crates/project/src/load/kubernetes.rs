//! The API that the key `kubernetes` names, which describes embedded types and judges manifests.

use std::sync::Arc;

use crdbook_analysis::kubernetes_words::DocumentedTypes;
use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::Catalog;

use super::batch::{self, Batch};
use super::go_code::GoCache;
use super::go_types::GoReader;
use super::merge::RivalCopies;
use crate::config::{Cluster, Config};
use crate::source::Source;

pub struct KubernetesApi {
    pub kinds: Catalog,
    pub types: DocumentedTypes,
    pub warnings: Vec<Diagnostic>,
}

impl KubernetesApi {
    pub fn read(
        source: &Source,
        config: &Config,
        batch_of: impl Fn(&Source, &Config) -> Result<Arc<Batch>, Diagnostic>,
    ) -> Result<Self> {
        // What the project excludes from its own sources, such as `vendor`, may be just this.
        let config = Config {
            cluster: Cluster { all_kinds: true },
            ..Config::in_folder(&config.folder)
        };
        let no_go_files = GoCache::default();
        let go_reader = GoReader::new(&config, &no_go_files);
        let sources = std::slice::from_ref(source);

        let loaded = match batch::combine(sources, RivalCopies::Error, &go_reader, |own| {
            batch_of(own, &config)
        }) {
            Err(failure) if batch::found_nothing(&failure) => return Err(no_document(source)),
            result => result?,
        };
        let kinds = loaded
            .catalog
            .only(|kind| kind.origin.defined_by.is_openapi());
        if kinds.kinds().is_empty() {
            return Err(no_document(source));
        }

        Ok(Self {
            types: DocumentedTypes::of(&kinds),
            kinds,
            warnings: loaded.warnings,
        })
    }
}

fn no_document(source: &Source) -> Failure {
    Diagnostic::error(format!(
        "`kubernetes` names {source}, which is no Kubernetes OpenAPI document"
    ))
    .hint("name a version such as 1.34, the file swagger.json, or cluster:CONTEXT")
    .into()
}
