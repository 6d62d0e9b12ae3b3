//! Gathers the files of the theme that the config asks for.

use std::path::Path;

use crate::config;
use crate::diagnostic::Diagnostic;
use crate::render::theme::{Layer, Theme, built_in};
use crate::source::{folder, read_file};

/// A theme without this asset gets no search index.
pub const SEARCH_SCRIPT: &str = "search.js";

pub fn load(settings: &config::Site) -> Result<Theme, Diagnostic> {
    let mut files = layers(settings)?;
    let styles = settings
        .css
        .iter()
        .enumerate()
        .map(|(index, file)| (style_name(index), file));
    for (name, file) in styles.chain(settings.logo.iter().map(|file| (logo_name(file), file))) {
        files.insert(format!("assets/{name}"), read_file(file)?);
    }
    Theme::new(files)
}

/// Without the logo and the extra styles, which only a site needs.
pub fn templates(settings: &config::Site) -> Result<Theme, Diagnostic> {
    Theme::new(layers(settings)?)
}

fn layers(settings: &config::Site) -> Result<Layer, Diagnostic> {
    let mut files = built_in(if matches!(settings.theme, Some(config::Theme::Plain)) {
        "plain"
    } else {
        "default"
    });
    if let Some(config::Theme::Folder(root)) = &settings.theme {
        // Under these names, a template can extend the one that it replaces.
        let originals = built_in("default").into_iter();
        files.extend(originals.filter_map(|(path, bytes)| {
            Some((
                format!("templates/default/{}", path.strip_prefix("templates/")?),
                bytes,
            ))
        }));
        files.extend(own_files(root)?);
    }
    Ok(files)
}

pub fn logo_name(file: &Path) -> String {
    format!(
        "logo.{}",
        file.extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .display()
    )
}

pub fn style_name(index: usize) -> String {
    format!("extra-{}.css", index + 1)
}

fn own_files(root: &Path) -> Result<Layer, Diagnostic> {
    let parts = [root.join("templates"), root.join("assets")];
    if !parts.iter().any(|part| part.is_dir()) {
        return Err(
            Diagnostic::error(format!("{} is not a theme", root.display()))
                .hint("name `default`, `plain`, or a folder that holds templates/ or assets/"),
        );
    }
    let files = parts.iter().flat_map(|part| folder::list(part).files);
    files
        .map(|file| {
            Ok((
                folder::display(file.strip_prefix(root).unwrap_or(&file)),
                read_file(&file)?,
            ))
        })
        .collect()
}
