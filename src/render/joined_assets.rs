//! Joins the files in `themes/parts/` into the long assets of the default theme.
//!
//! Templates and other themes know each asset by one name, and a page loads it in one request.

use include_dir::Dir;

/// A later rule wins over an earlier one.
const STYLE_PARTS: [&str; 11] = [
    "base",
    "frame",
    "kind-lists",
    "kind",
    "fields",
    "changes",
    "channels",
    "guides",
    "search",
    "small-screens",
    "print",
];

/// Each part uses only those before it.
const SEARCH_PARTS: [&str; 11] = [
    "records", "shards", "ranking", "places", "fields", "kinds", "go-types", "guides", "query",
    "options", "dialog",
];

/// Each part uses only those before it.
const FIELDS_PARTS: [&str; 7] = [
    "tree", "trail", "folding", "tools", "filters", "links", "start",
];

/// Every page loads `fields.js`, and only the page of a kind has fields.
const ONLY_WITH_FIELDS: &str =
    r#"if (!document.querySelector(".tree") || !document.querySelector(".toolbar")) return;"#;

pub fn style_sheet(themes: &Dir<'_>) -> String {
    let paths = STYLE_PARTS.map(|name| format!("parts/style/{name}.css"));
    joined(&paths, themes)
}

pub fn search_script(themes: &Dir<'_>) -> String {
    let paths = SEARCH_PARTS.map(|name| format!("parts/search/{name}.js"));
    in_one_function(&joined(&paths, themes))
}

pub fn fields_script(themes: &Dir<'_>) -> String {
    let paths = FIELDS_PARTS.map(|name| format!("parts/fields/{name}.js"));
    let parts = joined(&paths, themes);
    in_one_function(&format!("{ONLY_WITH_FIELDS}\n\n{parts}"))
}

/// The parts of a script share one function, so that none of their names is global.
fn in_one_function(code: &str) -> String {
    format!("\"use strict\";\n(() => {{\n{code}}})();\n")
}

fn joined(paths: &[String], themes: &Dir<'_>) -> String {
    let mut texts = Vec::new();
    for path in paths {
        let text = themes.get_file(path).and_then(|file| file.contents_utf8());
        texts.push(text.expect("the part is built in"));
    }
    texts.join("\n")
}
