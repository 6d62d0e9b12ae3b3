//! The config and the command line, resolved into what to read, and the catalog that comes of it.

use std::path::Path;
use std::sync::Arc;

use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Result};
use crate::example::Example;
use crate::load::{self, Loaded, Loader};
use crate::memo::{Fingerprint, Memo};
use crate::model::{Catalog, Kind, Release, Sample, Samples, UnreadableSample, Version};
use crate::render::markdown::Extras;
use crate::source::{self, Source};

pub struct Project {
    pub config: Config,
    pub sources: Vec<Source>,
    /// False when nobody named a source, so that `sources` is only the default.
    pub has_named_sources: bool,
    pub named_releases: Vec<(String, Source)>,
}

impl Project {
    /// `typed` are the sources on the command line, which replace the config's.
    pub fn new(config: Config, typed: &[String]) -> Result<Self, Diagnostic> {
        let in_config = |text: &String| Source::parse(text, &config.folder);
        let sources = match (typed, &config.sources[..]) {
            ([], []) => vec![Source::parse(".", Path::new(""))?],
            ([], listed) => listed.iter().map(in_config).collect::<Result<_, _>>()?,
            _ => typed
                .iter()
                .map(|text| Source::parse(text, Path::new("")))
                .collect::<Result<_, _>>()?,
        };
        let named = config
            .releases
            .named
            .iter()
            .map(|(name, text)| Ok((name.clone(), in_config(text)?)));
        Ok(Self {
            has_named_sources: !typed.is_empty() || !config.sources.is_empty(),
            named_releases: named.collect::<Result<_, Diagnostic>>()?,
            sources,
            config,
        })
    }

    pub fn load(&self, loader: &Loader) -> Result<Content> {
        self.content(loader.load(&self.sources, &self.config)?)
    }

    pub fn content(&self, loaded: Loaded) -> Result<Content> {
        let Loaded {
            catalog: everything,
            mut warnings,
            files_seen,
            files_used,
        } = loaded;
        let config = &self.config;
        warnings.extend(idle_patterns(config, &everything));
        let selected = self.select(&everything);
        if selected.kinds().is_empty() {
            let error = Diagnostic::error("`kinds` and `excludeKinds` leave no kind to document");
            return Err(crate::diagnostic::Failure(
                warnings.into_iter().chain([error]).collect(),
            ));
        }
        let samples = load::samples::read(config)?;
        warnings.extend(samples.unreadable.iter().map(UnreadableSample::to_warning));
        let shown = selected.hide(&config.hide);
        Ok(Content {
            everything,
            selected,
            shown,
            samples,
            warnings,
            files_seen,
            files_used,
            examples: Memo::default(),
        })
    }

    /// Whether the file is one that a source, a chart's values or the samples could be read from.
    pub fn reads(&self, file: &Path) -> bool {
        let config = &self.config;
        let samples: Vec<_> = config
            .examples
            .iter()
            .filter_map(|path| source::folder::samples_at(path, config).ok())
            .flat_map(|listing| listing.files)
            .collect();
        // Sources on the command line replace the config's for one run, but those remain the project's.
        let listed: Vec<Source> = config
            .sources
            .iter()
            .filter_map(|text| Source::parse(text, &config.folder).ok())
            .collect();
        source::is_among(file, &config.helm.values)
            || source::is_among(file, &samples)
            || self
                .sources
                .iter()
                .chain(&listed)
                .any(|source| source.could_read(file, config))
    }

    /// Whether all sources are plain folders, and the file is one that they yield.
    pub fn finds_in_folders(&self, file: &Path) -> bool {
        self.sources.iter().all(Source::is_plain_folder)
            && self
                .sources
                .iter()
                .any(|source| source.could_read(file, &self.config))
    }

    /// The folder's own config counts even where `--config` names another.
    pub fn is_config(&self, file: &Path) -> bool {
        let configs: Vec<_> = self
            .config
            .file
            .clone()
            .into_iter()
            .chain(config::find())
            .collect();
        source::is_among(file, &configs) || file.ends_with(config::FILE_NAME)
    }

    /// Changes whenever the sources do, or a setting that decides what they yield.
    pub fn reading_settings(&self) -> Fingerprint {
        Fingerprint::of(&(
            &self.sources,
            &self.named_releases,
            self.config.source_settings(),
        ))
    }

    pub fn select(&self, catalog: &Catalog) -> Catalog {
        catalog.select(&self.config.kinds, &self.config.exclude_kinds)
    }

    /// Oldest first, with every kind and field.
    pub fn releases(
        &self,
        loader: &Loader,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Release>> {
        load::releases::load(
            loader,
            &self.named_releases,
            &self.sources,
            &self.config,
            warnings,
        )
    }
}

/// A pattern that names nothing is probably misspelt, and leaves published what it was meant to hide.
fn idle_patterns(config: &Config, catalog: &Catalog) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (key, patterns) in [
        ("kinds", &config.kinds),
        ("excludeKinds", &config.exclude_kinds),
    ] {
        for pattern in patterns
            .iter()
            .filter(|pattern| !catalog.kinds().iter().any(|kind| pattern.matches(kind)))
        {
            let name = pattern.as_str().rsplit('/').next().unwrap_or_default();
            let warning = Diagnostic::warning(format!(
                "`{}` under `{key}` matches no kind",
                pattern.as_str()
            ));
            warnings
                .push(warning.suggest(name, catalog.kinds().iter().map(|kind| kind.name.as_str())));
        }
    }
    for pattern in config
        .hide
        .iter()
        .filter(|pattern| !catalog.has_field(pattern))
    {
        let warning = Diagnostic::warning(format!("`{pattern}` under `hide` matches no field"));
        warnings.push(
            warning.hint("write a path such as `spec.size`, or `Widget:spec.size` for one kind"),
        );
    }
    warnings
}

pub struct Content {
    pub everything: Catalog,
    /// The kinds that the config asks for.
    pub selected: Catalog,
    /// Those, without their hidden fields.
    pub shown: Catalog,
    pub samples: Samples,
    pub warnings: Vec<Diagnostic>,
    pub files_seen: usize,
    pub files_used: usize,
    examples: Memo<Arc<Example>>,
}

impl Content {
    /// Made from the kind as `complete` has it, since a hidden field may be a required one.
    pub fn example(&self, complete: &Catalog, kind: &Kind, version: &Version) -> Arc<Example> {
        let version = complete.counterpart(kind, version);
        let key = Fingerprint::of(&(
            kind.key(),
            &version.name,
            &version.schema,
            version.keeps_unknown_fields,
        ));
        self.examples
            .get_or(key, || Arc::new(Example::of(kind, version)))
    }

    pub fn samples_of(&self, kind: &Kind, version: &Version) -> Vec<&Sample> {
        let is_for_it = |sample: &&Sample| {
            (&*sample.group, &*sample.kind) == kind.key() && sample.version == version.name
        };
        self.samples.readable.iter().filter(is_for_it).collect()
    }

    pub fn extras(&self, kind: &Kind, version: &Version) -> Extras<'_> {
        let samples = self
            .samples_of(kind, version)
            .into_iter()
            .map(|sample| sample.text.as_str())
            .collect();
        Extras {
            notes: "",
            samples,
            example: self.example(&self.everything, kind, version),
        }
    }
}
