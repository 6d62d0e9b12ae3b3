//! Gathers the files of the theme that the config asks for.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::config::{self, Config};
use crdbook_project::guides::shortcodes;
use crdbook_project::source::{WorkTree, folder, read_file};

use super::style_sheets::SheetReader;
use super::{Theme, ThemeFiles, built_in, review};

/// A theme without this asset gets no search index.
pub const SEARCH_SCRIPT: &str = "search.js";
/// A theme without this script needs no plans for excerpts.
pub const FIELDS_SCRIPT: &str = "fields.js";

/// This is the name among the assets of the script that `site.mermaid` names.
const MERMAID_SCRIPT: &str = "mermaid.js";

/// Under names such as `default/base.html`, a template can extend the one that it replaces.
const ORIGINALS: &str = "default/";

/// A file that the config adds to the theme's assets.
pub struct ExtraAsset<'a> {
    pub name: String,
    file: &'a Path,
}

pub struct Images<'a> {
    pub logo: Option<ExtraAsset<'a>>,
    /// The logo for the dark scheme.
    pub logo_dark: Option<ExtraAsset<'a>>,
    pub favicon: Option<ExtraAsset<'a>>,
}

pub fn load(config: &Config) -> Result<Theme, Diagnostic> {
    let settings = &config.site;
    let mut warnings = Vec::from_iter(review::accent(config));

    let mut work_tree = WorkTree::of(config);
    for file in settings
        .images()
        .chain(&settings.css)
        .chain(&settings.mermaid)
    {
        check_link(file, &work_tree)?;
    }
    // A sheet needs the fonts beside it, wherever it is. That opens nothing to the pages.
    work_tree
        .public
        .open(settings.css.iter().map(|sheet| folder::parent_of(sheet)));

    let mut files = theme_files(config, &mut warnings)?;
    built_in::minify(&mut files);
    let images = images(settings);
    let all_images = [images.logo, images.logo_dark, images.favicon];
    for image in all_images.into_iter().flatten() {
        files.insert(format!("assets/{}", image.name), read_file(image.file)?);
    }
    if let Some(script) = &settings.mermaid {
        files.insert(format!("assets/{MERMAID_SCRIPT}"), read_file(script)?);
    }

    let mut reader = SheetReader {
        assets: &mut files,
        work_tree,
        named_files: Vec::new(),
        warnings: &mut warnings,
    };
    for sheet in style_sheets(settings) {
        let css = reader.read(sheet.file, 0)?;
        reader.assets.insert(format!("assets/{}", sheet.name), css);
    }
    let named_in_style_sheets = reader.named_files;

    let mut copied_files = named_in_style_sheets.clone();
    copied_files.extend(settings.images().chain(&settings.mermaid).cloned());
    if let Some(root) = settings.theme_folder() {
        copied_files.extend(folder::list(&root.join("assets")).files);
    }
    Ok(Theme {
        named_in_style_sheets,
        copied_files,
        warnings,
        ..Theme::new(files)?
    })
}

/// The config may name any file. If that is a link, it has not named where the link leads.
fn check_link(file: &Path, work_tree: &WorkTree) -> Result<(), Diagnostic> {
    if file.is_symlink() && file.exists() {
        work_tree.public.demand(file)?;
    }
    Ok(())
}

/// Loads the theme without the images and the style sheets, which only a site needs.
pub fn load_for_markdown(config: &Config) -> Result<Theme, Diagnostic> {
    Theme::new(theme_files(config, &mut Vec::new())?)
}

pub fn images(settings: &config::SiteSettings) -> Images<'_> {
    Images {
        logo: image_named("logo", settings.logo.as_deref()),
        logo_dark: image_named("logo-dark", settings.logo_dark.as_deref()),
        favicon: image_named("favicon", settings.favicon.as_deref()),
    }
}

fn image_named<'a>(stem: &str, file: Option<&'a Path>) -> Option<ExtraAsset<'a>> {
    let file = file?;
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    Some(ExtraAsset {
        name: format!("{stem}.{}", extension.display()),
        file,
    })
}

pub fn style_sheets(settings: &config::SiteSettings) -> impl Iterator<Item = ExtraAsset<'_>> {
    settings
        .css
        .iter()
        .zip(1..)
        .map(|(file, number)| ExtraAsset {
            name: format!("extra-{number}.css"),
            file,
        })
}

fn theme_files(config: &Config, warnings: &mut Vec<Diagnostic>) -> Result<ThemeFiles, Diagnostic> {
    match &config.site.theme {
        None | Some(config::ThemeChoice::Default) => Ok(built_in::default_theme()),
        Some(config::ThemeChoice::Plain) => Ok(built_in::plain_theme()),
        Some(config::ThemeChoice::Folder(root)) => {
            let mut files = built_in::default_theme();
            let own = own_files(root, &WorkTree::of(config), warnings)?;
            warnings.extend(review::idle_templates(root, &own, &files));
            files.extend(renamed_originals(&files));
            files.extend(own);
            Ok(files)
        }
    }
}

fn renamed_originals(built_in: &ThemeFiles) -> ThemeFiles {
    let mut renamed = ThemeFiles::new();
    for (path, bytes) in built_in {
        if let Some(name) = path.strip_prefix("templates/") {
            renamed.insert(format!("templates/{ORIGINALS}{name}"), bytes.clone());
        }
    }
    renamed
}

fn own_files(
    root: &Path,
    work_tree: &WorkTree,
    warnings: &mut Vec<Diagnostic>,
) -> Result<ThemeFiles, Diagnostic> {
    let parts = [root.join("templates"), root.join("assets")];
    if !parts.iter().any(|part| part.is_dir()) && !root.join(shortcodes::FOLDER).is_dir() {
        let error = Diagnostic::error(format!("{} is not a theme", root.display()));
        return Err(error.seeking([root.to_owned()]).hint(
            "name `default`, `plain`, or a folder that holds templates/, assets/ or shortcodes/",
        ));
    }

    let mut found = Vec::from_iter(parts.iter().flat_map(|part| folder::list(part).files));
    found.retain(|file| !folder::is_backup(file));
    warnings.extend(work_tree.public.sift(&mut found, |file| file));

    let mut files = ThemeFiles::new();
    for file in found {
        files.insert(folder::display_below(root, &file), read_file(&file)?);
    }
    Ok(files)
}
