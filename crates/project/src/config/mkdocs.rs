//! Reads what a `mkdocs.yml` says of its pages, beside the navigation.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdbook_core::decode::decode;
use crdbook_core::yaml::{self, Node};

use super::redirects::RedirectRule;

#[derive(Clone, Debug, Default)]
pub struct MkdocsConfig {
    /// Where its plugins look for included files.
    pub include_paths: Vec<PathBuf>,
    pub exclusions: MkdocsExclusions,
    pub redirects: Vec<RedirectRule>,
    /// Whether it served `a.md` as `a.html`, and not as `a/`.
    pub has_file_addresses: bool,
}

#[derive(Clone, Debug, Default)]
pub struct MkdocsExclusions {
    pub as_in_git: Vec<String>,
    /// In these, a `*` also stands for a slash.
    pub globs: Vec<String>,
    /// These match from the start of a name.
    pub expressions: Vec<String>,
}

impl MkdocsExclusions {
    pub fn extend(&mut self, other: Self) {
        self.as_in_git.extend(other.as_in_git);
        self.globs.extend(other.globs);
        self.expressions.extend(other.expressions);
    }
}

impl MkdocsConfig {
    /// A file that cannot be read says nothing. Whoever needs its navigation reports why.
    pub fn read(file: &Path) -> Self {
        let bytes = std::fs::read(file).unwrap_or_default();
        let text = decode(&bytes).into_text().unwrap_or_default();
        let documents = yaml::readable_documents(&text);
        let Some(root) = documents.first().map(|document| &document.root) else {
            return Self::default();
        };

        let folders = [
            setting(root, "plugins", "macros", "include_dir"),
            setting(
                root,
                "markdown_extensions",
                "pymdownx.snippets",
                "base_path",
            ),
        ];
        let folders = folders.into_iter().flat_map(texts_of);
        Self {
            include_paths: folders
                .filter_map(|folder| folder_above(file, folder))
                .collect(),
            exclusions: exclusions_in(root),
            redirects: redirects_in(root, file),
            has_file_addresses: root
                .get("use_directory_urls")
                .is_some_and(|own| own.to_json() == false),
        }
    }
}

/// Plugins and extensions stand in a list, or in a mapping.
fn setting<'n, 't>(
    root: &'n Node<'t>,
    section: &str,
    name: &str,
    key: &str,
) -> Option<&'n Node<'t>> {
    let mut entries = root.get(section)?.as_list_or_self().iter();
    entries.find_map(|entry| entry.at(&[name, key]))
}

fn texts_of<'n>(node: Option<&'n Node<'_>>) -> Vec<&'n str> {
    let items = node.map(Node::as_list_or_self).unwrap_or_default();
    items.iter().filter_map(Node::as_str).collect()
}

/// Such a path starts where MkDocs is run, which is beside its config or further up.
fn folder_above(config: &Path, folder: &str) -> Option<PathBuf> {
    let mut candidates = config.ancestors().skip(1).map(|above| above.join(folder));
    candidates.find(|candidate| candidate.is_dir())
}

fn exclusions_in(root: &Node<'_>) -> MkdocsExclusions {
    let mut patterns = Vec::new();
    for key in ["exclude_docs", "draft_docs"] {
        let lines = texts_of(root.get(key)).into_iter().flat_map(str::lines);
        patterns
            .extend(lines.map(|line| line.split(" #").next().unwrap_or(line).trim().to_owned()));
    }

    let of_plugin = |key| {
        texts_of(setting(root, "plugins", "exclude", key))
            .into_iter()
            .map(str::to_owned)
            .collect()
    };
    MkdocsExclusions {
        as_in_git: patterns,
        globs: of_plugin("glob"),
        expressions: of_plugin("regex"),
    }
}

fn redirects_in(root: &Node<'_>, file: &Path) -> Vec<RedirectRule> {
    let file = Arc::<str>::from(file.display().to_string());
    let map = setting(root, "plugins", "redirects", "redirect_maps");
    let rules = map.into_iter().flat_map(Node::entries).filter_map(|entry| {
        Some(RedirectRule {
            from: entry.key.to_string(),
            to: entry.value.as_str()?.to_owned(),
            file: Some(Arc::clone(&file)),
            position: entry.position,
        })
    });
    rules.collect()
}
