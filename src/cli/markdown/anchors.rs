//! Warns where `--anchors` cannot keep all of another tool's anchors.

use crate::config::{Config, Flavor, OldTool};
use crate::diagnostic::Diagnostic;

/// `lost` are the anchors that the flavour could not carry.
pub fn warnings(config: &Config, lost: &[&String]) -> Vec<Diagnostic> {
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
