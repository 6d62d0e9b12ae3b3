//! The kinds and samples of a project, and the part of them that is documented.

use std::cell::LazyCell;
use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::example::Example;
use crdbook_core::known_types;
use crdbook_core::model::{
    Catalog, Completeness, FieldPattern, Kind, KindPattern, Sample, UnreadableSample, Version,
};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;

use crate::config::Config;
use crate::guides;
use crate::load::{self, FileText, LoadedSources, Loader};
use crate::project::Project;
use crate::samples::{self, ShownSamples};
use crate::source::folder;

/// The files that show one example are rendered one after another.
const RECENT_EXAMPLES: usize = 64;

pub struct Content {
    pub everything: Catalog,
    /// The kinds that the config asks for.
    pub selected: Catalog,
    /// The selected kinds without their hidden fields, and with what only the channels have.
    pub shown: Catalog,
    /// The manifests of `examples` that readers get.
    pub(super) samples: Vec<Sample>,
    pub warnings: Vec<Diagnostic>,
    pub files_seen: usize,
    pub files_used: usize,
    /// What Helm rendered of each chart. Only `lint` asks for this.
    pub rendered: Vec<Arc<FileText>>,
    hide: Vec<FieldPattern>,
    examples: Memo<Arc<Example>>,
}

/// The manifests that stand beside a page's fields.
pub struct Extras<'a> {
    /// The maintainer's own.
    pub samples: Vec<&'a Sample>,
    pub example: Arc<Example>,
}

impl Content {
    /// Loads what a reference shows.
    pub fn load(project: &Project, loader: &Loader) -> Result<Self> {
        let config = &project.config;
        Self::new(load::current(project, loader)?, config)?.with_samples(config)
    }

    /// Makes the content of a site's root, whose kinds are all in its projects.
    pub(super) fn without_kinds() -> Self {
        Self::of(
            LoadedSources::default(),
            Catalog::default(),
            &Config::default(),
        )
    }

    /// Makes content without samples.
    pub fn new(mut loaded: LoadedSources, config: &Config) -> Result<Self> {
        let all_sets = loaded.catalog.with_channels_shown();
        loaded.warnings.extend(idle_patterns(config, &all_sets));

        let shown = config.shown(&loaded.catalog);
        if shown.kinds().is_empty() {
            loaded.warnings.push(Diagnostic::error(
                "`kinds` and `excludeKinds` leave no kind to document",
            ));
            return Err(Failure(loaded.warnings));
        }
        Ok(Self::of(loaded, shown, config))
    }

    fn of(loaded: LoadedSources, shown: Catalog, config: &Config) -> Self {
        Self {
            selected: config.select(&loaded.catalog),
            shown,
            everything: loaded.catalog,
            samples: Vec::new(),
            warnings: loaded.warnings,
            files_seen: loaded.files_seen,
            files_used: loaded.files_used,
            rendered: loaded.texts,
            hide: config.hide.clone(),
            examples: Memo::of_recent(RECENT_EXAMPLES),
        }
    }

    /// Adds the manifests of `examples`.
    pub(super) fn with_samples(mut self, config: &Config) -> Result<Self> {
        let mut samples = samples::read(config)?;
        if !config.site.shows_drafts {
            let drafts = config.examples.iter().filter(|path| guides::is_draft(path));
            let drafts = Vec::from_iter(drafts.map(|path| folder::display(path)));
            samples
                .readable
                .retain(|sample| !drafts.contains(&sample.file));
        }

        // Most blocks of a Markdown file are not meant to be manifests.
        let mut files = samples.unreadable;
        files.retain(|sample| sample.completeness == Completeness::Whole);
        self.warnings
            .extend(files.iter().map(UnreadableSample::to_warning));

        let shown = ShownSamples::among(samples.readable, &self.everything, config)
            .with_excerpts_marked(&self.everything);
        self.samples = shown.samples;
        self.warnings.extend(shown.warnings);
        Ok(self)
    }

    /// Returns the part of it that these patterns name.
    pub fn only(&self, kinds: &[KindPattern]) -> Self {
        Self {
            everything: self.everything.clone(),
            selected: self.selected.select(kinds, &[]),
            shown: self.shown.select(kinds, &[]),
            samples: self.samples.clone(),
            warnings: Vec::new(),
            files_seen: self.files_seen,
            files_used: self.files_used,
            rendered: Vec::new(),
            hide: self.hide.clone(),
            examples: Memo::of_recent(RECENT_EXAMPLES),
        }
    }

    /// Sums up all of it that can reach a page.
    pub(super) fn fingerprint(&self) -> Fingerprint {
        // Naming every member makes the compiler point here when one is added.
        let Self {
            everything: _,
            selected,
            shown: _,
            samples,
            warnings: _,
            files_seen: _,
            files_used: _,
            rendered: _,
            hide: _,
            examples: _,
        } = self;
        Fingerprint::of(&(selected, samples))
    }

    /// Returns the example of a version as `complete` has it, for a hidden field may be required.
    pub fn example(&self, complete: &Catalog, kind: &Kind, version: &Version) -> Arc<Example> {
        let version = complete.counterpart(kind, version);
        let key = Fingerprint::of(&(
            kind.key(),
            &version.name,
            &version.schema,
            version.keeps_unknown_fields,
        ));
        self.examples.get_or(key, || {
            Arc::new(Example::of(kind, version).without_hidden(kind, version, &self.hide))
        })
    }

    /// Lists the samples of `examples`.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Gathers the manifests to show for a version of the current sources.
    pub fn extras(&self, kind: &Kind, version: &Version) -> Extras<'_> {
        let samples = self.samples.iter();
        Extras {
            samples: samples
                .filter(|sample| sample.is_of(kind, version))
                .collect(),
            example: self.example(&self.everything, kind, version),
        }
    }
}

/// Warns of each pattern that names nothing. A typo would publish what it was meant to hide.
pub fn idle_patterns(config: &Config, catalog: &Catalog) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (key, patterns) in [
        ("kinds", &config.kinds),
        ("excludeKinds", &config.exclude_kinds),
    ] {
        for pattern in patterns {
            if !catalog
                .kinds()
                .iter()
                .any(|kind| pattern.matches_some_version(kind))
            {
                warnings.push(matches_no_kind(key, pattern, catalog));
            }
        }
    }

    let all_fields = LazyCell::new(|| catalog.with_schemas(known_types::as_shown));
    for (key, patterns) in [("hide", &config.hide), ("lint.ignore", &config.lint.ignore)] {
        for pattern in patterns
            .iter()
            .filter(|pattern| !all_fields.has_field(pattern))
        {
            let warning =
                Diagnostic::warning(format!("`{pattern}` under `{key}` matches no field"));
            warnings.push(
                warning
                    .hint("write a path such as `spec.size`, or `Widget:spec.size` for one kind"),
            );
        }
    }
    warnings
}

fn matches_no_kind(key: &str, pattern: &KindPattern, catalog: &Catalog) -> Diagnostic {
    let warning = Diagnostic::warning(format!(
        "`{}` under `{key}` matches no kind",
        pattern.as_str()
    ));
    let mut kinds = catalog.kinds().iter();
    match kinds.find(|kind| kind.name == pattern.name) {
        Some(kind) => {
            let versions = Vec::from_iter(kind.versions.iter().map(|version| &*version.name));
            warning.hint(format!(
                "{}/{} has {}",
                kind.group,
                kind.name,
                versions.join(", ")
            ))
        }
        None => warning.suggest(
            &pattern.name,
            catalog.kinds().iter().map(|kind| &*kind.name),
        ),
    }
}
