//! Joins the files in `themes/style/` into the `style.css` of the default theme.
//!
//! Templates and other themes know it by that one name, and a page loads it in one request.

use include_dir::{Dir, include_dir};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/style");

/// A later rule wins over an earlier one.
const PARTS: [&str; 18] = [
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

pub fn joined() -> String {
    let mut texts = Vec::new();
    for name in PARTS {
        let file = FOLDER.get_file(format!("{name}.css"));
        let text = file.and_then(|file| file.contents_utf8());
        texts.push(text.expect("the part is built in"));
    }
    texts.join("\n")
}
