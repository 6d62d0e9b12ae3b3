//! The templates and assets that the binary holds.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");
static DEFAULT_THEME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/default");
static PLAIN_THEME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/plain");
static STYLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/style");

/// The parts of `style.css`. A later rule wins over an earlier one.
const STYLE_PARTS: [&str; 18] = [
    "base",
    "frame",
    "sidebar",
    "kind-lists",
    "kind",
    "outline",
    "manifests",
    "toolbar",
    "fields",
    "facts",
    "changes",
    "channels",
    "guides",
    "prose",
    "code",
    "search",
    "small-screens",
    "print",
];

/// The files of a theme by their paths, which start with `templates/` or `assets/`.
pub type ThemeFiles = BTreeMap<String, Vec<u8>>;

pub fn default_theme() -> ThemeFiles {
    let mut files = ThemeFiles::new();
    add_folder(&TEMPLATES, "templates/", &mut files);
    add_folder(&DEFAULT_THEME, "", &mut files);
    files.insert("assets/style.css".to_owned(), style_sheet());
    files
}

/// What the plain theme lacks comes from the default one.
pub fn plain_theme() -> ThemeFiles {
    let mut files = default_theme();
    add_folder(&PLAIN_THEME, "", &mut files);
    files
}

pub fn template(name: &str) -> Option<&'static [u8]> {
    Some(TEMPLATES.get_file(name)?.contents())
}

/// Themes replace it by one name, and a page loads it in one request.
fn style_sheet() -> Vec<u8> {
    let parts = STYLE_PARTS.map(|name| {
        let file = STYLE.get_file(format!("{name}.css"));
        file.expect("the part is built in").contents()
    });
    parts.join(&b'\n')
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
