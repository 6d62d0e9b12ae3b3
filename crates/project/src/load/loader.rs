//! Loads sources again and again, and parses each file only once.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crdbook_analysis::go::Packages;
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::{Catalog, GoDeclaration};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;

use super::batch::{self, Batch, LoadedSources};
use super::file::{Extent, ReadFile};
use super::go_code::{GoCache, GoCode};
use super::go_types::GoReader;
use super::known_documents::KnownDocuments;
use super::kubernetes::KubernetesApi;
use super::merge::RivalCopies;
use super::open_fields;
use crate::config::Config;
use crate::source::go_files::GoFiles;
use crate::source::{Input, InputBytes, Source, is_rendered};

/// What Helm has rendered leads a finding back to the chart's template.
const FOR_LINT: Extent<'static> = Extent {
    measures_size: true,
    keeps_text: |input, _| is_rendered(&input.name),
    ..Extent::ALL_DOCUMENTS
};

#[derive(Default)]
pub struct Loader {
    is_for_lint: bool,
    rivals: RivalCopies,
    by_stamp: Memo<Arc<ReadFile>>,
    /// Standard input cannot be read twice, and a download or a cluster should not be on each save.
    by_source: Memo<Arc<Batch>>,
    go_files: GoCache,
    documents: Option<KnownDocuments>,
}

impl Loader {
    /// Makes a loader that also measures each definition, and notes where its parts come from.
    pub fn for_lint() -> Self {
        Self {
            is_for_lint: true,
            ..Self::default()
        }
    }

    /// Makes a loader for sources in which the same documents come again and again, as in releases.
    pub fn for_history() -> Self {
        Self {
            documents: Some(KnownDocuments::default()),
            ..Self::default()
        }
    }

    /// Lets the first of two differing copies count, for a look at sources that nobody has chosen.
    pub fn for_survey(self) -> Self {
        Self {
            rivals: RivalCopies::Warning,
            ..self
        }
    }

    pub fn load(&self, sources: &[Source], config: &Config) -> Result<LoadedSources> {
        self.load_with(self.rivals, sources, config)
    }

    /// Loads a folder, a download or a chart that is one release as it was published.
    pub(super) fn load_published(&self, source: &Source, config: &Config) -> Result<LoadedSources> {
        self.load_with(
            RivalCopies::BundleCounts,
            std::slice::from_ref(source),
            config,
        )
    }

    fn load_with(
        &self,
        rivals: RivalCopies,
        sources: &[Source],
        config: &Config,
    ) -> Result<LoadedSources> {
        let go_reader = GoReader {
            keeps_positions: self.is_for_lint,
            ..GoReader::new(config, &self.go_files)
        };
        let loaded = batch::combine(sources, rivals, &go_reader, |source| {
            self.batch_of(source, config)
        })?;
        self.add_from_config(loaded, config)
    }

    /// Adds what the config says beside the definitions: `openFields` and `kubernetes`.
    pub(super) fn add_from_config(
        &self,
        mut loaded: LoadedSources,
        config: &Config,
    ) -> Result<LoadedSources> {
        if !config.open_fields.is_empty() || !config.go.sources.is_empty() {
            loaded.catalog = open_fields::add_to(&loaded.catalog, config)?;
        }

        if let Some(source) = Source::of_kubernetes(config)? {
            let api = KubernetesApi::read(&source, config, |source, config| {
                self.batch_of(source, config)
            })?;
            loaded.catalog = api.types.describe(&loaded.catalog);
            loaded.built_in = api.kinds;
            loaded.warnings.extend(api.warnings);
        }
        Ok(loaded)
    }

    /// Loads one file, folder or chart, with the default settings.
    pub(crate) fn load_path(&self, path: &Path) -> Result<Catalog> {
        let loaded = self.load(&[Source::Path(path.to_owned())], &Config::default())?;
        Ok(loaded.catalog)
    }

    /// Finds where the Go sources on disk declare the catalog's types. The key is the type's full name.
    ///
    /// A schema does not hold this, since a moved line would keep releases from sharing it.
    pub(crate) fn go_declarations(
        &self,
        catalog: &Catalog,
        config: &Config,
    ) -> Result<BTreeMap<String, GoDeclaration>, Diagnostic> {
        let files = GoFiles::on_disk(&config.go.sources)?;
        let code = GoCode::new(&files, &self.go_files);
        let declarations = catalog.named_types().into_iter().filter_map(|named_type| {
            let declared = code
                .import(&named_type.package)?
                .type_named(&named_type.name)?;
            let declaration = GoDeclaration {
                name: named_type.name.clone(),
                file: Arc::clone(&declared.file.name),
                position: declared.declaration.position,
            };
            Some((named_type.full_name(), declaration))
        });
        Ok(declarations.collect())
    }

    /// Drops the files that no load has met since the last call, such as earlier edits.
    pub fn forget_unused(&self) {
        self.by_stamp.forget_unused();
        self.go_files.forget_unused();
        if let Some(documents) = &self.documents {
            documents.forget_unused();
        }
    }

    fn batch_of(&self, source: &Source, config: &Config) -> Result<Arc<Batch>, Diagnostic> {
        let key = Fingerprint::of(&(source, config.source_settings()));
        if let Some(known) = self.by_source.get(key) {
            return Ok(known);
        }

        let found = batch::open(source, config, &|stamp| self.by_stamp.get(stamp).is_some())?;
        let batch = Batch::read(found, |input| self.read(input));

        if !source.is_local() {
            self.by_source.insert(key, Arc::clone(&batch));
        }
        Ok(batch)
    }

    fn read(&self, input: Input) -> Arc<ReadFile> {
        let stamp = stamp_of(&input);
        if let Some(known) = stamp.and_then(|stamp| self.by_stamp.get(stamp)) {
            return known;
        }

        let extent = if self.is_for_lint {
            FOR_LINT
        } else {
            Extent {
                known: self.documents.as_ref(),
                ..Extent::ALL_DOCUMENTS
            }
        };
        let file = Arc::new(extent.read(input));

        if let Some(stamp) = stamp
            && file.reading.errors.is_empty()
        {
            self.by_stamp.insert(stamp, Arc::clone(&file));
        }
        file
    }
}

/// What Helm renders comes without a stamp, but is often the same from one tag or save to the next.
fn stamp_of(input: &Input) -> Option<Fingerprint> {
    match (input.stamp, &input.content) {
        (None, InputBytes::Bytes(bytes)) => Some(Fingerprint::of(bytes)),
        (stamp, _) => stamp,
    }
}
