//! The templates and assets that the binary holds.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
static DEFAULT_THEME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/default");
static PLAIN_THEME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/plain");
static STYLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/style");
static MINIFIED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/minified");

const OF_INIT: &str = "templates/init/";

/// The files of a theme by their paths, which start with `templates/` or `assets/`.
pub type ThemeFiles = BTreeMap<String, Vec<u8>>;

pub fn default_theme() -> ThemeFiles {
    let mut files = ThemeFiles::new();
    add_folder(&TEMPLATES, "templates/", &mut files);
    add_folder(&DEFAULT_THEME, "", &mut files);
    files.insert("assets/style.css".to_owned(), style_sheet());
    files.retain(|path, _| !path.starts_with(OF_INIT));
    files
}

/// Returns the templates of the files that `init` writes, which are no part of any theme.
pub fn of_init() -> ThemeFiles {
    let mut files = ThemeFiles::new();
    add_folder(&TEMPLATES, "templates/", &mut files);
    files.retain(|path, _| path.starts_with(OF_INIT));
    files
}

/// What the plain theme lacks comes from the default one.
pub fn plain_theme() -> ThemeFiles {
    let mut files = default_theme();
    add_folder(&PLAIN_THEME, "", &mut files);
    files
}

/// Puts the minified form in the place of each built-in script or style sheet that is unchanged.
pub fn minify(files: &mut ThemeFiles) {
    let originals = default_theme();
    let mut minified = ThemeFiles::new();
    add_folder(&MINIFIED, "assets/", &mut minified);

    minified.retain(|path, _| files.get(path) == originals.get(path));
    files.extend(minified);
}

pub fn template(name: &str) -> Option<&'static [u8]> {
    Some(TEMPLATES.get_file(name)?.contents())
}

/// Joins the parts by name, which decides whose rules win. A theme replaces them as one file.
fn style_sheet() -> Vec<u8> {
    let mut parts = Vec::from_iter(STYLE.files());
    parts.retain(|part| part.path().extension() == Some("css".as_ref()));
    parts.sort_by_key(|part| part.path());
    Vec::from_iter(parts.iter().map(|part| part.contents())).join(&b'\n')
}

/// The path of each file starts at the folder that was included.
fn add_folder(folder: &Dir<'_>, prefix: &str, files: &mut ThemeFiles) {
    for file in folder.files() {
        let path = format!("{prefix}{}", file.path().display());
        files.insert(path, file.contents().to_vec());
    }
    for inner in folder.dirs() {
        add_folder(inner, prefix, files);
    }
}
