//! Joins the files in `themes/parts/` into the long assets of the default theme.
//!
//! Templates and other themes know each asset by one name, and a page loads it in one request.

use include_dir::{Dir, include_dir};

pub static THEMES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes");

/// A later rule wins over an earlier one.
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

/// Each part uses only those before it.
const SEARCH_PARTS: [&str; 5] = ["loader", "options", "listing", "dialog", "lost"];

/// Each part uses only those before it, and the `loadShard` of the parts above.
const ENGINE_PARTS: [&str; 13] = [
    "records",
    "shards",
    "words",
    "names",
    "terms",
    "candidates",
    "places",
    "fields",
    "kinds",
    "go-types",
    "guides",
    "slips",
    "query",
];

/// Each part uses only those before it.
const FIELDS_PARTS: [&str; 15] = [
    "tree", "current", "folding", "trail", "outline", "skeleton", "panel", "tools", "terms",
    "marks", "sifting", "filters", "links", "memory", "start",
];

const GUIDE_PARTS: [&str; 4] = ["tabs", "hints", "contents", "tables"];

/// Every page loads `fields.js`, and only the page of a kind has fields.
const ONLY_WITH_FIELDS: &str =
    r#"if (!document.querySelector(".tree") || !document.querySelector(".toolbar")) return;"#;

pub fn style_sheet() -> String {
    let paths = STYLE_PARTS.map(|name| format!("parts/style/{name}.css"));
    joined(&paths)
}

pub fn search_script() -> String {
    let paths = SEARCH_PARTS.map(|name| format!("parts/search/{name}.js"));
    in_one_function(&joined(&paths))
}

/// Returns a function that gives the `search` of the parts, which is loaded only when it is needed.
pub fn search_engine() -> String {
    let paths = ENGINE_PARTS.map(|name| format!("parts/search/{name}.js"));
    format!(
        "(loadShard) => {{\n\"use strict\";\n{}\nreturn search;\n}}",
        joined(&paths)
    )
}

pub fn guide_script() -> String {
    let paths = GUIDE_PARTS.map(|name| format!("parts/guide/{name}.js"));
    in_one_function(&joined(&paths))
}

pub fn fields_script() -> String {
    let paths = FIELDS_PARTS.map(|name| format!("parts/fields/{name}.js"));
    let parts = joined(&paths);
    in_one_function(&format!("{ONLY_WITH_FIELDS}\n\n{parts}"))
}

/// The parts of a script share one function, so that none of their names is global.
fn in_one_function(code: &str) -> String {
    format!("\"use strict\";\n(() => {{\n{code}}})();\n")
}

fn joined(paths: &[String]) -> String {
    let mut texts = Vec::new();
    for path in paths {
        let text = THEMES.get_file(path).and_then(|file| file.contents_utf8());
        texts.push(text.expect("the part is built in"));
    }
    texts.join("\n")
}
