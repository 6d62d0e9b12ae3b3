//! Checks the values of the config that their types alone do not constrain.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::paths;
use crdbook_core::yaml::{MapEntry, Node};
use url::Url;

use super::{Config, links};

pub const CHANNEL_NAME_DEMAND: &str =
    "must start with a letter or a digit, and hold only those, `-` and `_`";

/// `written` is the same config as a tree, which knows where each key stands.
pub fn check(config: &Config, written: &Node<'_>) -> Result<(), Diagnostic> {
    // Without quotes, YAML takes `#0a7c66` for a comment, and the key has no value.
    let accent_is_comment =
        entry(written, "site", "accent").is_some_and(|entry| entry.value.is_null());
    if accent_is_comment || !config.site.accent.as_deref().is_none_or(is_colour) {
        let demand = "must be a CSS colour in quotes, such as \"#0a7c66\"";
        return Err(refusal(written, "site", "accent", demand));
    }

    if !config.site.repository.as_deref().is_none_or(is_web_page) {
        let demand = "must be the address of its web page, such as https://github.com/OWNER/NAME";
        return Err(refusal(written, "site", "repository", demand));
    }

    let is_name = |name: &String| paths::normalized(name).is_some_and(|name| !name.is_empty());
    if !config.site.mounts.keys().all(is_name) {
        let demand = "must have keys that are paths inside the pages, such as `install/helm.md`";
        return Err(refusal(written, "site", "mounts", demand));
    }

    let is_percentage = |number: f64| (0.0..=100.0).contains(&number);
    if !config.lint.min_coverage.is_none_or(is_percentage) {
        let demand = "must be a percentage from 0 to 100";
        return Err(refusal(written, "lint", "minCoverage", demand));
    }

    let index = config.markdown.index.as_deref();
    if !index.is_none_or(is_markdown_file_name) {
        let demand = "must be a file name that ends in .md or .adoc";
        return Err(refusal(written, "markdown", "index", demand));
    }

    let markdown = &config.markdown;
    if !markdown.files.is_empty() && (markdown.output.is_some() || markdown.split.is_some()) {
        let demand = "names every file, so it cannot stand beside `output` or `split`";
        return Err(refusal(written, "markdown", "files", demand));
    }

    for (key, value) in &config.links.addresses {
        if let Some(demand) = links::problem_with(key, value) {
            return Err(refusal(written, "links", key, &demand));
        }
    }

    for (name, sources) in &config.channels {
        if !is_channel_name(name) {
            let demand = format!("is no channel name: that {CHANNEL_NAME_DEMAND}");
            return Err(refusal(written, "channels", name, &demand));
        }
        if sources.0.is_empty() {
            return Err(refusal(written, "channels", name, "must name a source"));
        }
    }

    if let Some(entry) = config.open_fields.iter().find(|entry| !entry.is_whole()) {
        let message = "an entry of `openFields` must have either `schema`, or `by` and `schemas`";
        return Err(Diagnostic::error(message).at(entry.position));
    }

    for acceptance in &config.diff.accept {
        if let Some(demand) = acceptance.problem() {
            let error = Diagnostic::error(format!("an entry of `diff.accept` {demand}"));
            return Err(error.at(acceptance.position));
        }
    }
    check_releases(config, written)
}

fn check_releases(config: &Config, written: &Node<'_>) -> Result<(), Diagnostic> {
    let releases = &config.releases;
    let refuse = |key, demand| Err(refusal(written, "releases", key, demand));

    if releases
        .folders
        .as_ref()
        .is_some_and(|glob| !glob.contains(super::ReleaseSettings::WILDCARDS))
    {
        return refuse(
            "folders",
            "must have a `*` where the name of a release stands, as in `vendor/keda/*`",
        );
    }
    if releases.repository.is_some() && releases.tags.is_none() {
        return refuse(
            "repository",
            "needs `releases.tags`, which says which of its tags count",
        );
    }
    if releases.guides && releases.tags.is_none() {
        return refuse(
            "guides",
            "needs `releases.tags`, since the guides of a release are those of its tag",
        );
    }

    let Some(url) = &releases.url else {
        if !releases.names.is_empty() {
            return refuse("names", "needs `releases.url`, from which to download them");
        }
        if releases.repository.is_some() {
            return refuse(
                "repository",
                "needs `releases.url`; to read CRDs from git, name git+URL#PATH under `sources`",
            );
        }
        return Ok(());
    };
    if !url.contains("{release}") && !url.contains("{version}") {
        return refuse(
            "url",
            "must have `{release}` or `{version}` where the name of a release stands",
        );
    }
    if releases.names.is_empty() && releases.tags.is_none() && config.pinned.is_none() {
        return refuse(
            "url",
            "needs `releases.names` or `releases.tags`, which say what releases there are",
        );
    }
    Ok(())
}

/// The name becomes that of a folder, and stands in Markdown as it is.
pub fn is_channel_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

fn is_colour(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_ascii_alphanumeric() || "#(),.%/ -".contains(c))
}

/// The address is published, so it must hold no password or token.
pub fn is_web_page(address: &str) -> bool {
    Url::parse(address).is_ok_and(|url| {
        ["http", "https"].contains(&url.scheme())
            && url.username().is_empty()
            && url.password().is_none()
    })
}

fn is_markdown_file_name(name: &str) -> bool {
    (name.ends_with(".md") || name.ends_with(".adoc")) && !name.contains(['/', '\\', ':'])
}

fn entry<'n, 't>(written: &'n Node<'t>, section: &str, key: &str) -> Option<&'n MapEntry<'t>> {
    let mut entries = written.entries_at(&[section]).iter();
    entries.find(|entry| entry.key == key)
}

fn refusal(written: &Node<'_>, section: &str, key: &str, demand: &str) -> Diagnostic {
    let position = entry(written, section, key).map_or(written.position, |entry| entry.position);
    Diagnostic::error(format!("`{section}.{key}` {demand}")).at(position)
}
