//! Lists the files of a chart's folder that can shape what it renders.

use std::path::{Path, PathBuf};

use regex::regex;

use crate::source::{folder, read_text};

/// What Helm reads of any chart. A name that starts so counts, as `values-prod.yaml` does.
const OWN_PARTS: [&str; 7] = [
    "Chart.",
    "values",
    "requirements.",
    ".helmignore",
    "templates/",
    "crds/",
    "charts/",
];

/// Returns Helm's own parts of the chart, and the files that its templates reach through `.Files`.
pub fn readable_files(chart: &Path) -> Vec<PathBuf> {
    let mut prefixes: Vec<String> = OWN_PARTS.map(str::to_owned).into();
    for template in template_texts(chart) {
        prefixes.extend(prefixes_read_by(&template));
    }

    let mut files = folder::every_file(chart);
    files.retain(|file| {
        let name = folder::display_below(chart, file);
        prefixes.iter().any(|prefix| name.starts_with(prefix))
    });
    files
}

/// Returns the text of each template, with those of unpacked dependencies.
pub(super) fn template_texts(chart: &Path) -> Vec<String> {
    ["templates", "charts"]
        .iter()
        .flat_map(|part| folder::every_file(&chart.join(part)))
        .filter_map(|file| read_text(&file).ok())
        .collect()
}

/// `.Files.Glob "bases/*.yaml"` gives `bases/`. A computed name could be any, so it gives `""`.
fn prefixes_read_by(template: &str) -> Vec<String> {
    let files_call_pattern = regex!(r#"\.Files(?:\.\w+ +"([^"*?\[{]*))?"#);
    files_call_pattern
        .captures_iter(template)
        .map(|call| call.get(1).map_or("", |prefix| prefix.as_str()).to_owned())
        .collect()
}
