//! Finds the key of the config that names a file which cannot be read.

use std::path::{Component, Path};

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::yaml::{self, Node};

/// A project's title is often the name of its folder, but is never read as that.
const PROSE_KEYS: [&str; 2] = ["title", "description"];

/// A text in the config, which may be a path.
struct Setting {
    /// Such as `site.logo`.
    key: String,
    text: String,
    position: Position,
}

/// Gives each error that is about a path in the config, and has no place yet, the place of that path.
///
/// Paths are used far from where they are read, so this reads the config again once one has failed.
pub fn point_at_settings(errors: &mut [Diagnostic], config_file: &Path) {
    let mut unplaced = Vec::from_iter(
        errors
            .iter_mut()
            .filter(|error| error.file.is_none() && !error.sought.is_empty()),
    );
    if unplaced.is_empty() {
        return;
    }

    let settings = settings_in(config_file).unwrap_or_default();
    let folder = config_file.parent().unwrap_or(Path::new(""));
    for error in &mut unplaced {
        let is_sought = |setting: &&Setting| {
            let text = setting
                .text
                .strip_prefix("kustomize:")
                .unwrap_or(&setting.text);
            error
                .sought
                .iter()
                .any(|path| is_same(path, &folder.join(text)))
        };
        if let Some(setting) = settings.iter().find(is_sought) {
            error.file = Some(config_file.display().to_string().into());
            error.position = Some(setting.position);
            error
                .hints
                .insert(0, format!("`{}` names this path", setting.key));
        }
    }
}

fn settings_in(config_file: &Path) -> Option<Vec<Setting>> {
    let bytes = std::fs::read(config_file).ok()?;
    let text = decode(&bytes).into_text().ok()?;

    let mut settings = Vec::new();
    for chunk in yaml::split(&text) {
        for document in chunk.parse().ok()? {
            add_settings(&document.root, "", &mut settings);
        }
    }
    Some(settings)
}

fn add_settings(node: &Node<'_>, key: &str, settings: &mut Vec<Setting>) {
    if let Some(text) = node.as_str() {
        settings.push(Setting {
            key: key.to_owned(),
            text: text.to_owned(),
            position: node.position,
        });
    }
    for item in node.as_list().unwrap_or_default() {
        add_settings(item, key, settings);
    }
    for entry in node
        .entries()
        .iter()
        .filter(|entry| !PROSE_KEYS.contains(&&*entry.key))
    {
        let inner_key = format!("{key}.{}", entry.key);
        add_settings(&entry.value, inner_key.trim_start_matches('.'), settings);
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    let is_step = |part: &Component<'_>| *part != Component::CurDir;
    one.components()
        .filter(is_step)
        .eq(other.components().filter(is_step))
}
