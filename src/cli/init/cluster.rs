//! Sorts the CRDs of a cluster into projects, for a config that documents them all.

use std::collections::{BTreeMap, BTreeSet};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::grouping::group_by;
use crdbook_core::yaml;
use crdbook_project::config::project_name_from;
use crdbook_project::source::{Source, installed_crds};
use regex::regex;
use serde::{Deserialize, Serialize};

/// The variables of `init/projects.yaml`, which are YAML already.
#[derive(Serialize)]
pub struct ClusterVariables {
    source: String,
    output: String,
    pub projects: Vec<ProjectVariables>,
}

#[derive(Serialize)]
pub struct ProjectVariables {
    name: String,
    /// Patterns such as `cert-manager.io/*`.
    kinds: Vec<String>,
}

#[derive(Deserialize)]
struct CrdList {
    items: Vec<Crd>,
}

#[derive(Deserialize)]
struct Crd {
    metadata: Metadata,
    spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    labels: BTreeMap<String, String>,
    annotations: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Spec {
    group: String,
    names: Names,
}

#[derive(Deserialize)]
struct Names {
    kind: String,
}

/// Checks the argument of `init`, and returns it as it was typed.
pub fn source(text: &str) -> Result<String, &'static str> {
    text.starts_with("cluster:").then(|| text.to_owned()).ok_or(
        "it must be cluster: or cluster:CONTEXT; without it, init looks for CRDs in this repository",
    )
}

/// `output` is the folder for the site.
pub fn gather(source: &str, output: &str) -> Result<ClusterVariables, Diagnostic> {
    let Source::Cluster(context) = Source::parse(source, "".as_ref())? else {
        unreachable!("clap has checked the source");
    };
    let json = installed_crds(context.as_deref())?;
    let list: CrdList = serde_json::from_slice(&json).map_err(|error| {
        Diagnostic::error(format!("cannot read the cluster's list of CRDs: {error}"))
    })?;

    if list.items.is_empty() {
        return Err(Diagnostic::error("the cluster has no CRDs")
            .hint("for its built-in kinds, run `crdbook serve cluster: --all-kinds`"));
    }
    Ok(ClusterVariables {
        source: yaml::write::quoted(source),
        output: yaml::write::string(output),
        projects: projects_among(&list.items),
    })
}

fn projects_among(crds: &[Crd]) -> Vec<ProjectVariables> {
    let mut kinds_by_project = BTreeMap::<String, Vec<String>>::new();
    for of_group in group_by(crds, |crd| &crd.spec.group) {
        let group = &of_group[0].spec.group;
        let owners = BTreeSet::from_iter(of_group.iter().filter_map(|crd| crd.owner()));

        // Charts often label only some of their CRDs, so the others go with those.
        if owners.len() <= 1 {
            let name = owners
                .into_iter()
                .next()
                .unwrap_or_else(|| project_name_from(group));
            kinds_by_project
                .entry(name)
                .or_default()
                .push(format!("{group}/*"));
            continue;
        }
        for crd in of_group {
            let name = crd.owner().unwrap_or_else(|| project_name_from(group));
            kinds_by_project
                .entry(name)
                .or_default()
                .push(format!("{group}/{}", crd.spec.names.kind));
        }
    }

    let projects = kinds_by_project
        .into_iter()
        .map(|(name, kinds)| ProjectVariables {
            name: yaml::write::string(&name),
            kinds: kinds.iter().map(|kind| yaml::write::string(kind)).collect(),
        });
    projects.collect()
}

impl Crd {
    /// Names its project. What says which software it is comes before what names one installation.
    fn owner(&self) -> Option<String> {
        let Metadata {
            labels,
            annotations,
        } = &self.metadata;
        let label = |key: &str| labels.get(key).map(String::as_str);
        let candidates = [
            label("helm.sh/chart").map(without_version),
            label("app.kubernetes.io/part-of"),
            label("app.kubernetes.io/name"),
            annotations
                .get("meta.helm.sh/release-name")
                .map(String::as_str),
            label("app.kubernetes.io/instance"),
        ];
        let mut stated = candidates.into_iter().flatten();
        stated.find(|name| !name.is_empty()).map(project_name_from)
    }
}

/// Helm's label is `NAME-VERSION`, and both may hold dashes.
fn without_version(chart: &str) -> &str {
    let version = regex!(r"-v?[0-9]+\.[0-9]+").find(chart);
    version.map_or(chart, |found| &chart[..found.start()])
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn crd(group: &str, kind: &str, metadata: Value) -> Crd {
        let spec = json!({"group": group, "names": {"kind": kind}});
        serde_json::from_value(json!({"metadata": metadata, "spec": spec})).unwrap()
    }

    fn labelled(key: &str, value: &str) -> Value {
        json!({"labels": {key: value, "app.kubernetes.io/instance": "production"}})
    }

    #[test]
    fn crds_go_by_their_labels_then_by_their_neighbours_then_by_their_group() {
        let crds = [
            crd(
                "certs.example.com",
                "Issuer",
                labelled("helm.sh/chart", "k8s-certs-v1.16.2-rc.1"),
            ),
            crd("certs.example.com", "Unlabelled", json!({})),
            crd(
                "acme.example.com",
                "Order",
                labelled("app.kubernetes.io/name", "k8s-certs"),
            ),
            crd(
                "shared.example.com",
                "A",
                labelled("app.kubernetes.io/part-of", "Search"),
            ),
            crd(
                "shared.example.com",
                "B",
                json!({"annotations": {"meta.helm.sh/release-name": "1.30"}}),
            ),
            crd("shared.example.com", "C", json!({})),
            crd("plain.example.com", "D", json!({})),
        ];

        let projects = projects_among(&crds);

        let lines = projects
            .iter()
            .map(|own| format!("{}: {}", own.name, own.kinds.join(" ").replace('"', "")));
        assert_eq!(
            Vec::from_iter(lines),
            [
                "\"1.30\": shared.example.com/B",
                "k8s-certs: certs.example.com/* acme.example.com/*",
                "plain.example.com: plain.example.com/*",
                "search-apis: shared.example.com/A",
                "shared.example.com: shared.example.com/C",
            ]
        );
    }
}
