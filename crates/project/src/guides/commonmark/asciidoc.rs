//! Finds the listings of an AsciiDoc file, so that their manifests are checked like any others.

use regex::regex;

/// Returns Markdown that has only the listings, each on the lines that it had.
pub fn listings_as_markdown(text: &str) -> String {
    let source_pattern = regex!(r"^\[(?:source[^,\]]*)?, *([\w-]+)");
    let delimiter_pattern = regex!(r"^(?:-{4,}|\.{4,}|/{4,}|```(?<language>\w*))\s*$");
    // No line of a listing can close this.
    let fence = "~".repeat(16);

    let mut markdown = String::new();
    let mut language = None;
    let mut closing: Option<&str> = None;
    for line in text.lines().map(str::trim_end) {
        match closing {
            Some(delimiter) if line == delimiter => {
                markdown += &fence;
                closing = None;
            }
            Some(_) => markdown += &line_of_code(line),
            None if let Some(found) = delimiter_pattern.captures(line) => {
                let own = found.name("language").map(|own| own.as_str());
                // Any other block is read too, so that a listing in it is not taken for one.
                let stated = own.or(language.take()).filter(|_| !line.starts_with('/'));
                markdown += &format!("{fence}{}", stated.unwrap_or("text"));
                closing = Some(if own.is_some() { "```" } else { line });
            }
            None if let Some(found) = source_pattern.captures(line) => {
                language = found.get(1).map(|own| own.as_str());
            }
            None if let Some(mark) = line.strip_prefix("// crdbook-") => {
                markdown += &format!("<!-- crdbook-{mark} -->");
            }
            None if line.starts_with(['.', '[']) => {}
            None => language = None,
        }
        markdown.push('\n');
    }
    markdown
}

/// Drops callouts such as `<1>`, and writes an include as mdBook does.
fn line_of_code(line: &str) -> String {
    let include_pattern =
        regex!(r"^include::(?:(?:[\w-]+:)*(?<family>example|partial)\$)?(?<path>[^\[]+)\[.*\]$");
    let callouts_pattern = regex!(r"(?: *<(?:[0-9]+|\.)>)+$");

    let Some(found) = include_pattern.captures(line) else {
        return callouts_pattern.replace(line, "").into_owned();
    };
    // Antora keeps each family of files in a folder of that name.
    let folder = found
        .name("family")
        .map(|family| format!("{}s/", family.as_str()));
    format!(
        "{{{{#include {}{}}}}}",
        folder.unwrap_or_default(),
        &found["path"]
    )
}
