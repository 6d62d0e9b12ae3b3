//! The manifests that show a project's fields in use, beside those of `examples`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, fold};
use crdbook_core::markdown::FrontMatter;
use crdbook_core::model::{Sample, UnreadableSample};

use super::content::Content;
use crate::config::Config;
use crate::guides::GuideSources;
use crate::samples::{self, ShownSamples};
use crate::source::{folder, read_text};

/// The first of these files that a folder has can give it a title.
const READMES: [&str; 3] = ["README.md", "index.md", "_index.md"];

#[derive(Hash)]
pub struct UsageManifests {
    /// Those in `site.usage` and in the guides.
    pub samples: Vec<Sample>,
    /// These name what was left out.
    pub warnings: Vec<Diagnostic>,
    /// The title of the README in each folder that holds a sample of any sort.
    folder_titles: BTreeMap<PathBuf, Option<String>>,
}

impl UsageManifests {
    pub fn read(
        config: &Config,
        content: &Content,
        guides: &GuideSources,
    ) -> Result<Self, Diagnostic> {
        let found = samples::for_usage(config, guides, &content.shown)?;

        let mut unreadable = found.named.unreadable;
        unreadable
            .retain(|sample| sample.concerns(&content.shown) && !sample.is_template_of_chart());
        let mut warnings = fold(
            unreadable.iter().map(UnreadableSample::to_warning),
            "other sample",
        );

        let named = ShownSamples::among(found.named.readable, &content.everything, config);
        warnings.extend(named.warnings);
        // A guide shows its manifests all the same, and `lint` reports their faults.
        let in_guides = ShownSamples::among(found.in_guides.readable, &content.everything, config);

        let mut samples = named.samples;
        samples.extend(in_guides.samples);
        Ok(Self {
            folder_titles: folder_titles(content.samples.iter().chain(&samples)),
            samples,
            warnings,
        })
    }

    /// Lists the files that could give a folder its title. They need not exist.
    pub fn readmes(&self) -> impl Iterator<Item = PathBuf> {
        let folders = self.folder_titles.keys();
        folders.flat_map(|folder| READMES.map(|name| folder.join(name)))
    }

    /// Returns the title of the README that stands beside a sample.
    pub fn folder_title(&self, sample: &Sample) -> Option<&str> {
        self.folder_titles.get(folder_of(sample))?.as_deref()
    }
}

fn folder_of(sample: &Sample) -> &Path {
    folder::parent_of(Path::new(&sample.file))
}

fn folder_titles<'a>(
    samples: impl Iterator<Item = &'a Sample>,
) -> BTreeMap<PathBuf, Option<String>> {
    let mut titles = BTreeMap::new();
    for folder in samples.map(folder_of) {
        titles
            .entry(folder.to_owned())
            .or_insert_with(|| title_of_readme_in(folder));
    }
    titles
}

fn title_of_readme_in(folder: &Path) -> Option<String> {
    let text = READMES
        .iter()
        .find_map(|name| read_text(&folder.join(name)).ok())?;
    let front_matter = FrontMatter::of(&text).ok()?;

    let mut lines = text.lines().skip(front_matter.lines);
    let first_line = lines.find(|line| !line.trim().is_empty());
    let heading = first_line.and_then(|line| line.strip_prefix("# "));
    front_matter.title().or(heading).map(str::to_owned)
}
