//! Where the CRDs of a channel are.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;

use crate::config::{self, Config};
use crate::source::{Source, folder, real_path};

/// One source of a channel, as `--channel` or `channels` gives it.
#[derive(Hash, Clone)]
pub struct ChannelSource {
    pub name: String,
    pub source: Source,
    /// With a pattern such as `*-preview.yaml`, the source is a folder and only these files count.
    pub file_pattern: Option<String>,
}

impl ChannelSource {
    /// The paths in `text` start at `folder`.
    pub fn parse(name: &str, text: &str, folder: &Path) -> Result<Self, Diagnostic> {
        if !config::is_channel_name(name) {
            let error = Diagnostic::error(format!("{name:?} is not a valid channel name"));
            return Err(error.hint(format!("it {}", config::CHANNEL_NAME_DEMAND)));
        }

        let (parent, last) = text.rsplit_once('/').unwrap_or(("", text));
        let (source, file_pattern) = match Source::parse(text, folder)? {
            Source::Path(_) if last.contains('*') => {
                (Source::parse(parent, folder)?, Some(last.to_owned()))
            }
            source => (source, None),
        };
        Ok(Self {
            name: name.to_owned(),
            source,
            file_pattern,
        })
    }

    /// Returns a pattern for its files, if they lie in the folder of a main source.
    pub(crate) fn pattern_inside(&self, main: &Source) -> Option<String> {
        let (Source::Path(own), Source::Path(main)) = (&self.source, main) else {
            return None;
        };
        let below = real_path::below(main, own)?;

        let mut pattern = PathBuf::from(globset::escape(&folder::display(&below)));
        pattern.extend(&self.file_pattern);
        Some(folder::display(&pattern)).filter(|pattern| !pattern.is_empty())
    }
}

pub fn channels_of(config: &Config) -> Result<Vec<ChannelSource>, Diagnostic> {
    let mut channels = Vec::new();
    for (name, sources) in &config.channels {
        for text in &sources.0 {
            channels.push(ChannelSource::parse(name, text, &config.folder)?);
        }
    }
    Ok(channels)
}
