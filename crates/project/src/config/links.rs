//! The `links` section of the config, which says where outside types are documented.

use std::collections::BTreeMap;

use crdbook_core::markdown::prose::is_safe_target;
use schemars::JsonSchema;
use serde::Deserialize;

/// The key that pins the Kubernetes API reference. Every other key is a Go package or type.
pub const KUBERNETES: &str = "kubernetes";

const PLACEHOLDERS: [&str; 5] = ["{package}", "{type}", "{lowerType}", "{group}", "{version}"];
const REFERENCES: &str = "https://kubernetes.io/docs/reference/generated/kubernetes-api";

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Links {
    pub addresses: BTreeMap<String, String>,
    /// The version of the reference, unless `addresses` has one.
    #[serde(skip)]
    pub(super) default_version: Option<String>,
}

impl Links {
    /// Returns the address of the Kubernetes API reference.
    pub fn kubernetes_reference(&self) -> String {
        match self
            .addresses
            .get(KUBERNETES)
            .or(self.default_version.as_ref())
        {
            Some(address) if is_safe_target(address) => address.clone(),
            Some(version) => format!("{REFERENCES}/v{}/", version.trim_start_matches('v')),
            // The website redirects `latest` to the current release.
            None => format!("{REFERENCES}/latest/"),
        }
    }

    /// Returns the address of a Go type, from its own pattern or that of the nearest package.
    ///
    /// `package` must be fit to stand in an address.
    pub fn address_of(&self, package: &str, name: &str) -> Option<String> {
        let mut packages = std::iter::successors(Some(package), |path| {
            path.rsplit_once('/').map(|(above, _)| above)
        });
        let own_pattern = self.addresses.get(&format!("{package}.{name}"));
        let pattern = own_pattern.or_else(|| {
            packages.find_map(|path| self.addresses.get(path).filter(|_| path != KUBERNETES))
        })?;

        let mut folders = package.rsplit('/');
        let version = folders.next().unwrap_or_default();
        let group = folders.next().unwrap_or_default();
        let values = [package, name, &name.to_lowercase(), group, version];

        let mut address = pattern.clone();
        for (placeholder, value) in PLACEHOLDERS.iter().zip(values) {
            address = address.replace(placeholder, value);
        }
        Some(address)
    }
}

/// Completes a sentence that starts with the key, if something is wrong with an entry.
pub fn problem_with(key: &str, value: &str) -> Option<String> {
    if key == KUBERNETES {
        let is_valid = is_minor_version(value) || (is_safe_target(value) && !value.contains('#'));
        let demand = "must be a version such as 1.34, or the address of the API reference";
        return (!is_valid).then(|| demand.to_owned());
    }

    if key.ends_with('/') || key.contains(['*', '^', '$', '\\', ' ']) {
        return Some("must be an import path, alone or with a dot and a type".to_owned());
    }
    if !is_safe_target(value) {
        return Some("must be a full http or https address".to_owned());
    }

    let mut rest = value.to_owned();
    for placeholder in PLACEHOLDERS {
        rest = rest.replace(placeholder, "");
    }
    rest.contains(['{', '}'])
        .then(|| format!("may only hold the placeholders {}", PLACEHOLDERS.join(", ")))
}

fn is_minor_version(text: &str) -> bool {
    let numbers = text.trim_start_matches('v').split_once('.');
    numbers.is_some_and(|(major, minor)| major.parse::<u8>().is_ok() && minor.parse::<u8>().is_ok())
}
