//! The CRDs that a cluster has installed, and all other kinds that it serves.

use std::process::Command;

use crdbook_core::diagnostic::Diagnostic;
use foldhash::HashSet;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Found, cache, program};
use crate::config::Cluster;

const ALL_KINDS_HINT: &str = "to read its built-in kinds and aggregated APIs too, add --all-kinds";
/// This stands in for a document that is missing, so that the kinds still get their pages.
const NO_SCHEMAS: &[u8] = br#"{"openapi": "3.0.0"}"#;

#[derive(Clone, Copy)]
struct Kubectl<'a> {
    context: Option<&'a str>,
}

#[derive(Deserialize)]
struct GroupList {
    groups: Vec<Group>,
}

#[derive(Deserialize)]
struct Group {
    versions: Vec<GroupVersion>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GroupVersion {
    group_version: String,
}

#[derive(Deserialize)]
struct CrdList {
    items: Vec<Crd>,
}

#[derive(Deserialize)]
struct Crd {
    spec: CrdSpec,
}

#[derive(Deserialize)]
struct CrdSpec {
    group: String,
    versions: Vec<CrdVersion>,
}

#[derive(Deserialize)]
struct CrdVersion {
    name: String,
}

pub fn open(context: Option<&str>, name: &str, settings: &Cluster) -> Result<Found, Diagnostic> {
    let kubectl = Kubectl { context };
    let crds = installed_crds(context)?;
    if !settings.all_kinds {
        return Ok(Found {
            hints_if_empty: vec![ALL_KINDS_HINT],
            ..Found::whole(name.to_owned(), crds)
        });
    }

    let apis = kubectl.other_apis(&crds)?;
    let mut found = Found::whole(name.to_owned(), crds);
    let parts: Vec<Found> = apis
        .par_iter()
        .map(|api| kubectl.read_api(api, name))
        .collect();
    for part in parts {
        found.inputs.extend(part.inputs);
        found.warnings.extend(part.warnings);
    }
    Ok(found)
}

/// Returns the list of the CRDs as JSON.
pub fn installed_crds(context: Option<&str>) -> Result<Vec<u8>, Diagnostic> {
    if cache::is_offline() {
        let error = Diagnostic::error("a cluster is never cached, so --offline cannot read it");
        return Err(error.hint("save its CRDs with `kubectl get crds -o yaml`, and name that file"));
    }
    // The raw list is compact. Indented, a large cluster's would pass the size limit.
    let path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
    Kubectl { context }.get(path, "list the cluster's CRDs")
}

impl Kubectl<'_> {
    /// Lists the `apiVersion`s that may have kinds without a CRD.
    fn other_apis(self, crds: &[u8]) -> Result<Vec<String>, Diagnostic> {
        let mut of_crds = HashSet::default();
        for Crd { spec } in parse::<CrdList>(crds, "list of CRDs")?.items {
            // In one of Kubernetes' own groups, a CRD may stand beside built-in kinds.
            if !spec.group.ends_with(".k8s.io") {
                let versions = spec.versions.iter();
                of_crds.extend(versions.map(|version| format!("{}/{}", spec.group, version.name)));
            }
        }

        let groups = self.get("/apis", "list the cluster's APIs")?;
        let groups = parse::<GroupList>(&groups, "list of APIs")?.groups;
        let versions = groups.into_iter().flat_map(|group| group.versions);

        let mut apis = vec!["v1".to_owned()];
        apis.extend(versions.map(|version| version.group_version));
        apis.retain(|api| !of_crds.contains(api));
        Ok(apis)
    }

    /// Gives one input: what discovery says of an API, and then its OpenAPI document.
    fn read_api(self, api: &str, source_name: &str) -> Found {
        let path = if api.contains('/') {
            format!("/apis/{api}")
        } else {
            format!("/api/{api}")
        };

        let mut bytes = match self.get(&path, &format!("read the API {api}")) {
            Ok(discovery) => discovery,
            Err(error) => {
                let hint =
                    "its kinds are left out; `kubectl get apiservices` shows which APIs are down";
                return Found {
                    warnings: vec![error.into_warning().hint(hint)],
                    ..Found::default()
                };
            }
        };

        let mut warnings = Vec::new();
        match self.get(
            &format!("/openapi/v3{path}"),
            &format!("read the schemas of {api}"),
        ) {
            Ok(document) => bytes.extend(document),
            Err(error) => {
                warnings.push(
                    error
                        .into_warning()
                        .hint("its kinds are shown without their fields"),
                );
                bytes.extend(NO_SCHEMAS);
            }
        }
        Found {
            warnings,
            ..Found::whole(format!("{source_name}{path}"), bytes)
        }
    }

    /// In an error, `task` follows the word "cannot".
    fn get(self, path: &str, task: &str) -> Result<Vec<u8>, Diagnostic> {
        let mut kubectl = Command::new("kubectl");
        kubectl.args(self.context.map(|context| format!("--context={context}")));
        kubectl.arg("get").arg(format!("--raw={path}"));
        Ok(program::run(&mut kubectl, task)?)
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8], subject: &str) -> Result<T, Diagnostic> {
    serde_json::from_slice(bytes)
        .map_err(|error| Diagnostic::error(format!("cannot read the cluster's {subject}: {error}")))
}
