//! Lists what is left to do by hand, once the config is written.

use std::path::Path;

use crdbook_core::util::text::first_few;
use crdbook_project::config;
use crdbook_project::guides::GuideSources;
use crdbook_project::source::WorkTree;

const MOST_NAMED: usize = 8;

/// Reads the pages as `build` will, and names what they need.
pub fn of_pages(config_file: &Path) -> Vec<String> {
    let Ok(config) = config::read(Some(config_file)) else {
        return Vec::new();
    };
    let Ok(sources) = GuideSources::read(&config, &WorkTree::of(&config)) else {
        return Vec::new();
    };

    let mut steps = Vec::new();
    let missing = sources.missing_shortcodes();
    if !missing.is_empty() {
        let names = first_few(&Vec::from_iter(missing), MOST_NAMED);
        steps.push(format!(
            "Write a template in THEME/shortcodes/ for {names}, and name THEME under `site.theme`."
        ));
    }
    let mut pages = sources.texts.values().flatten();
    if pages.any(|page| page.body.text.contains("```mermaid")) {
        steps.push(
            "To draw the diagrams, name your copy of mermaid.min.js under `site.mermaid`."
                .to_owned(),
        );
    }
    if config.site.pages.is_some() {
        steps.push(
            "Run `crdbook build`, mend what it warns of, and then remove `site.deadLinks`."
                .to_owned(),
        );
    }
    steps
}
