//! Guesses which setting a chart needs, from what its templates look at.

use std::path::Path;

use regex::regex;

use super::files::template_texts;
use crate::source::read_text;

/// Something that a template can read, and how the config sets it.
struct Setting {
    in_template: &'static str,
    /// Words by which a chart's own error message may refer to it, in lower case.
    in_complaint: &'static [&'static str],
    hint: &'static str,
}

const API_VERSIONS: Setting = Setting {
    in_template: ".Capabilities.APIVersions",
    in_complaint: &["apiversions", "api version"],
    hint: "the chart asks which APIs the cluster has; \
        list them under `helm.apiVersions` in crdbook.yaml",
};
const KUBE_VERSION: Setting = Setting {
    in_template: ".Capabilities.KubeVersion",
    in_complaint: &["kubeversion", "kubernetes version", "kube version"],
    hint: "the chart asks for the cluster's version; \
        set or correct `helm.kubeVersion` in crdbook.yaml",
};
const NAMESPACE: Setting = Setting {
    in_template: ".Release.Namespace",
    in_complaint: &["namespace"],
    hint: "the chart looks at the release's namespace; \
        set or correct `helm.namespace` in crdbook.yaml",
};
const RELEASE_NAME: Setting = Setting {
    in_template: ".Release.Name",
    in_complaint: &["release name", "release-name", "release.name"],
    hint: "the chart looks at the release's name; \
        set or correct `helm.releaseName` in crdbook.yaml",
};
const VALUES: Setting = Setting {
    in_template: ".Values",
    in_complaint: &[],
    hint: "`helm.values` and `helm.set` in crdbook.yaml give a chart its values",
};

/// `.Release.Namespace` starts with `.Release.Name`, so it comes first.
const SETTINGS: [Setting; 5] = [API_VERSIONS, KUBE_VERSION, NAMESPACE, RELEASE_NAME, VALUES];

const CRDS_ENABLED_HINT: &str = "many charts render their CRDs only when a value such as \
    `crds.enabled` or `installCRDs` is true; set it in crdbook.yaml, \
    as in `helm: {set: {crds.enabled: true}}`";
const OTHER_SETTINGS_HINT: &str = "a chart may also depend on `helm.apiVersions`, \
    `helm.kubeVersion`, `helm.namespace` or `helm.releaseName`";

/// Names the setting that most likely mends the failure of which Helm complained.
pub fn for_failure(chart: &Path, complaint: &str) -> &'static str {
    let setting = read_before_failure(chart, complaint).or_else(|| named_in_complaint(complaint));
    setting.unwrap_or(&VALUES).hint
}

/// Names the settings on which the chart's CRD templates depend.
pub fn for_no_definition(chart: &Path) -> Vec<&'static str> {
    let mut hints = Vec::new();
    for template in template_texts(chart) {
        let Some((guards, _)) = template.split_once("ResourceDefinition") else {
            continue;
        };
        for setting in settings_in(guards) {
            let hint = if setting.in_template == VALUES.in_template {
                CRDS_ENABLED_HINT
            } else {
                setting.hint
            };
            if !hints.contains(&hint) {
                hints.push(hint);
            }
        }
    }
    if hints.is_empty() {
        vec![CRDS_ENABLED_HINT, OTHER_SETTINGS_HINT]
    } else {
        hints
    }
}

/// Finds the last setting that the failing template reads, up to the line where it failed.
fn read_before_failure(chart: &Path, complaint: &str) -> Option<&'static Setting> {
    // Helm writes the place as `CHART/templates/a.yaml:3:4`.
    let place_pattern = regex!(r"[\w.-]+/((?:charts|templates)/[^\s:]+):(\d+)");
    let place = place_pattern.captures_iter(complaint).last()?;
    let template = read_text(&chart.join(&place[1])).ok()?;
    let line: usize = place[2].parse().ok()?;

    let before: String = template.split_inclusive('\n').take(line).collect();
    settings_in(&before).pop()
}

fn named_in_complaint(complaint: &str) -> Option<&'static Setting> {
    let complaint = complaint.to_lowercase();
    SETTINGS.iter().find(|setting| {
        setting
            .in_complaint
            .iter()
            .any(|words| complaint.contains(words))
    })
}

/// Lists the settings that a piece of template reads, in the order in which it reads them.
fn settings_in(template: &str) -> Vec<&'static Setting> {
    template
        .match_indices('.')
        .filter_map(|(offset, _)| {
            SETTINGS
                .iter()
                .find(|setting| template[offset..].starts_with(setting.in_template))
        })
        .collect()
}
