//! Gathers the files of the theme that the config asks for.

use std::path::Path;

use crate::config;
use crate::diagnostic::Diagnostic;
use crate::render::theme::{Theme, ThemeFiles, built_in};
use crate::source::{folder, read_file};

/// A theme without this asset gets no search index.
pub const SEARCH_SCRIPT: &str = "search.js";

/// A file that the config adds to the theme's assets.
pub struct ExtraAsset<'a> {
    pub name: String,
    file: &'a Path,
}

pub fn load(settings: &config::Site) -> Result<Theme, Diagnostic> {
    let mut files = theme_files(settings)?;
    for asset in style_sheets(settings).chain(logo(settings)) {
        files.insert(format!("assets/{}", asset.name), read_file(asset.file)?);
    }
    Theme::new(files)
}

/// Loads the theme without the logo and the style sheets, which only a site needs.
pub fn load_for_markdown(settings: &config::Site) -> Result<Theme, Diagnostic> {
    Theme::new(theme_files(settings)?)
}

pub fn logo(settings: &config::Site) -> Option<ExtraAsset<'_>> {
    let file = settings.logo.as_ref()?;
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    Some(ExtraAsset {
        name: format!("logo.{}", extension.display()),
        file,
    })
}

pub fn style_sheets(settings: &config::Site) -> impl Iterator<Item = ExtraAsset<'_>> {
    settings
        .css
        .iter()
        .zip(1..)
        .map(|(file, number)| ExtraAsset {
            name: format!("extra-{number}.css"),
            file,
        })
}

fn theme_files(settings: &config::Site) -> Result<ThemeFiles, Diagnostic> {
    match &settings.theme {
        None | Some(config::Theme::Default) => Ok(built_in("default")),
        Some(config::Theme::Plain) => Ok(built_in("plain")),
        Some(config::Theme::Folder(root)) => {
            let mut files = built_in("default");
            files.extend(renamed_originals());
            files.extend(own_files(root)?);
            Ok(files)
        }
    }
}

/// Under names such as `default/base.html`, a template can extend the one that it replaces.
fn renamed_originals() -> ThemeFiles {
    let mut renamed = ThemeFiles::new();
    for (path, bytes) in built_in("default") {
        if let Some(name) = path.strip_prefix("templates/") {
            renamed.insert(format!("templates/default/{name}"), bytes);
        }
    }
    renamed
}

fn own_files(root: &Path) -> Result<ThemeFiles, Diagnostic> {
    let parts = [root.join("templates"), root.join("assets")];
    if !parts.iter().any(|part| part.is_dir()) {
        let error = Diagnostic::error(format!("{} is not a theme", root.display()));
        return Err(
            error.hint("name `default`, `plain`, or a folder that holds templates/ or assets/")
        );
    }

    let mut files = ThemeFiles::new();
    for file in parts.iter().flat_map(|part| folder::list(part).files) {
        files.insert(folder::display_below(root, &file), read_file(&file)?);
    }
    Ok(files)
}
