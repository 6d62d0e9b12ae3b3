//! Finds the files that hold an API reference, and that the site has its own pages in place of.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crdbook_core::model::KindPattern;

use super::list::{PageFiles, Reason, Withheld};
use crate::config::{Config, OldTool};
use crate::source::{folder, read_text};

pub struct OldReference {
    /// Its name among the pages, if it has its place there.
    pub name: Option<String>,
    /// The file need not exist.
    pub file: PathBuf,
    /// The tool whose anchors it had.
    pub tool: Option<OldTool>,
    /// Its share of the kinds. The list is empty if it has them all.
    pub kinds: Vec<KindPattern>,
}

/// `published` are the files that stay pages, whoever wrote them.
pub fn find(
    config: &Config,
    published: &PageFiles,
    withheld: &BTreeMap<String, Withheld>,
) -> Vec<OldReference> {
    let settings = &config.markdown;
    let outputs = Vec::from_iter(
        settings
            .output
            .iter()
            .chain(settings.files.iter().map(|own| &own.output)),
    );
    let mut found = Vec::new();

    let pages = config.site.pages.clone().unwrap_or_default();
    for name in &config.site.moved_from.reference {
        let name = name.trim_start_matches('/');
        let file = withheld
            .get(name)
            .map_or(pages.join(name), |own| own.file.clone());
        found.push(OldReference::new(Some(name), &file, tool_of(&file), config));
    }
    for (name, Withheld { file, reason }) in withheld {
        if *reason != Reason::Excluded {
            continue;
        }
        let written_by = tool_of(file);
        if written_by.is_some() || outputs.contains(&file) {
            found.push(OldReference::new(Some(name), file, written_by, config));
        }
    }
    for file in outputs {
        let is_known = found
            .iter()
            .map(|own| &own.file)
            .chain(published.values())
            .any(|own| own == file);
        if !is_known && file.is_file() {
            found.push(OldReference::new(None, file, tool_of(file), config));
        }
    }
    found
}

impl OldReference {
    fn new(name: Option<&str>, file: &Path, written_by: Option<OldTool>, config: &Config) -> Self {
        let own_entry = config.markdown.files.iter().find(|own| own.output == file);
        Self {
            name: name.map(str::to_owned),
            file: file.to_owned(),
            tool: written_by.or(config.markdown.anchors),
            kinds: own_entry.map(|own| own.kinds.clone()).unwrap_or_default(),
        }
    }
}

fn tool_of(file: &Path) -> Option<OldTool> {
    if !folder::is_markdown(file) {
        return None;
    }
    OldTool::that_wrote(&read_text(file).ok()?)
}
