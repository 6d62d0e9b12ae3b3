//! Turns another tool's links for outside types into entries of `links`.

use std::collections::BTreeMap;

use crdbook_core::model::Catalog;
use regex::{Captures, regex};

use super::old_config::{ExternalPackage, OldConfig};
use crate::config::links::{self, KUBERNETES};

#[derive(Default)]
pub struct OldLinks {
    pub patterns: BTreeMap<String, String>,
    pub left_behind: Vec<String>,
}

pub fn translate(config: &OldConfig, catalog: &Catalog) -> OldLinks {
    let settings = &config.settings;
    let mut links = OldLinks::default();

    if let Some(version) = &settings.render.kubernetes_version {
        links.add(KUBERNETES, version, "render.kubernetesVersion");
    }
    for known in &settings.render.known_types {
        let key = format!("{}.{}", known.package, known.name);
        links.add(&key, &known.link, &key);
    }
    for package in &settings.external_packages {
        links.add_package(package);
    }

    // Such a name is an alias, or a type that crdbook shows itself.
    let versions = catalog.kinds().iter().flat_map(|kind| &kind.versions);
    for own in versions.filter_map(|version| version.schema.named_type()) {
        let with_dot = format!("{}.", own.package);
        let of_package = links.patterns.extract_if(.., |key, _| {
            *key == own.package || key.starts_with(&with_dot)
        });
        for (key, _) in of_package {
            let sentence =
                format!("the link for `{key}`, since the reference itself documents that package");
            links.left_behind.push(sentence);
        }
    }
    links
}

impl OldLinks {
    fn add_package(&mut self, package: &ExternalPackage) {
        let ExternalPackage { pattern, template } = package;
        let (address, _) = template.split_once('#').unwrap_or((template, ""));
        let is_for_kubernetes = pattern.contains("(api|") && address.contains("/kubernetes-api/");
        if is_for_kubernetes {
            return self.add(KUBERNETES, address, pattern);
        }

        let action_pattern = regex!(r"\{\{-?\s*(.*?)\s*-?\}\}");
        let address = action_pattern.replace_all(template, placeholder_for);
        self.add(&literal_of(pattern), &address, pattern);
    }

    /// As in those tools, the first entry for a type counts.
    fn add(&mut self, key: &str, value: &str, written: &str) {
        let has_choices = key.contains(['(', '|', '[', '+', '?']);
        if has_choices || links::problem_with(key, value).is_some() {
            self.left_behind.push(format!("the link for `{written}`"));
        } else {
            let entry = self.patterns.entry(key.to_owned());
            entry.or_insert(value.to_owned());
        }
    }
}

/// Turns a regular expression such as `^example\.com/api/` into the path that it stands for.
fn literal_of(pattern: &str) -> String {
    let bare = pattern.trim_start_matches('^').trim_end_matches('$');
    let path = bare.trim_end_matches(".*").replace(r"\.", ".");
    path.replace(r"\/", "/")
        .trim_end_matches(['/', '.'])
        .to_owned()
}

/// An action that has no placeholder stays, and the entry is then refused.
fn placeholder_for(action: &Captures<'_>) -> String {
    let placeholder = match &action[1] {
        ".TypeIdentifier" => "{type}",
        "lower .TypeIdentifier" => "{lowerType}",
        ".PackagePath" => "{package}",
        "arrIndex .PackageSegments -1" => "{version}",
        "arrIndex .PackageSegments -2" => "{group}",
        _ => &action[0],
    };
    placeholder.to_owned()
}
