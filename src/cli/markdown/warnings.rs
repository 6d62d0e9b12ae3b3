//! Warns where the settings ask for something that the output cannot be.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::config::{Config, Flavor, OldTool};

/// `lost` are the anchors that the flavour could not carry.
pub fn of_anchors(config: &Config, lost: &[&String]) -> Vec<Diagnostic> {
    let Some(tool) = config.markdown.anchors else {
        return Vec::new();
    };

    let mut warnings = Vec::new();
    if tool != OldTool::Crdoc && config.go.sources.is_empty() {
        let warning = Diagnostic::warning(format!(
            "the anchors of {} are the names of Go types, so most are missing without those",
            tool.name()
        ));
        warnings.push(warning.hint("name their folder with --go, or under `go.sources`"));
    }
    if let Some(first) = lost.first() {
        let flavor = config.markdown.flavor;
        let warning = Diagnostic::warning(format!(
            "the {} flavour cannot carry {} of the anchors of {}, such as #{first}",
            flavor.name(),
            lost.len(),
            tool.name()
        ));
        warnings.push(warning.hint(reason(flavor)));
    }
    warnings
}

fn reason(flavor: Flavor) -> &'static str {
    match flavor {
        Flavor::Portable => {
            "an anchor that is no heading needs HTML; use --flavor github if your site allows that"
        }
        Flavor::Asciidoc => "an id in AsciiDoc starts with a letter, and has no slash",
        Flavor::Github => "an anchor may hold only letters, digits and the symbols - _ . /",
    }
}

/// Warns of Markdown in a file that is named as AsciiDoc, and the reverse.
pub fn of_file_name(path: &Path, flavor: Flavor) -> Option<Diagnostic> {
    let expected = Flavor::of_file(path).filter(|own| own.extension() != flavor.extension())?;
    let warning = Diagnostic::warning(format!(
        "the name of {} does not fit the {} flavour",
        path.display(),
        flavor.name()
    ));
    Some(warning.hint(format!("add --flavor {}", expected.name())))
}
