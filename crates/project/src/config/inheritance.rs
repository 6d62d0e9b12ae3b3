//! What a project takes from the top level of a config with `projects`.

use crdbook_core::yaml::Node;

use super::projects::entry_at;
use super::{Config, IfDown};

/// Gives a project the settings of the top level that it does not state itself.
pub fn inherit(project: &mut Config, written: &Node<'_>, top: &Config) {
    let own = Stated(written);
    own.or(
        "excludeFiles",
        &mut project.exclude_files,
        &top.exclude_files,
    );

    own.or("kustomize", &mut project.kustomize, &top.kustomize);
    own.or("kubernetes", &mut project.kubernetes, &top.kubernetes);
    own.or("fieldOrder", &mut project.field_order, &top.field_order);
    own.or("links", &mut project.links, &top.links);
    own.or("lint.rules", &mut project.lint.rules, &top.lint.rules);
    own.or(
        "lint.minCoverage",
        &mut project.lint.min_coverage,
        &top.lint.min_coverage,
    );

    let (helm, of_top) = (&mut project.helm, &top.helm);
    own.or("helm.values", &mut helm.values, &of_top.values);
    own.or("helm.set", &mut helm.set, &of_top.set);
    own.or(
        "helm.apiVersions",
        &mut helm.api_versions,
        &of_top.api_versions,
    );
    own.or(
        "helm.kubeVersion",
        &mut helm.kube_version,
        &of_top.kube_version,
    );
    own.or("helm.namespace", &mut helm.namespace, &of_top.namespace);
    own.or(
        "helm.releaseName",
        &mut helm.release_name,
        &of_top.release_name,
    );
    own.or("helm.plainHttp", &mut helm.plain_http, &of_top.plain_http);

    let (releases, of_top) = (&mut project.releases, &top.releases);
    own.or("releases.keep", &mut releases.keep, &of_top.keep);
    own.or(
        "releases.prereleases",
        &mut releases.prereleases,
        &of_top.prereleases,
    );

    let (site, of_top) = (&mut project.site, &top.site);
    own.or("site.repository", &mut site.repository, &of_top.repository);
    own.or("site.branch", &mut site.branch, &of_top.branch);
    own.or(
        "site.alsoPublish",
        &mut site.also_publish,
        &of_top.also_publish,
    );
    own.or("site.deadLinks", &mut site.dead_links, &of_top.dead_links);
    own.or("site.params", &mut site.params, &of_top.params);
    own.or("site.data", &mut site.data, &of_top.data);
    own.or("site.coverage", &mut site.coverage, &of_top.coverage);
    site.take_look_of(of_top);

    let (markdown, of_top) = (&mut project.markdown, &top.markdown);
    own.or("markdown.layout", &mut markdown.layout, &of_top.layout);
    own.or("markdown.anchors", &mut markdown.anchors, &of_top.anchors);
    own.or("markdown.split", &mut markdown.split, &of_top.split);
    own.or("markdown.index", &mut markdown.index, &of_top.index);
    own.or("markdown.flavor", &mut markdown.flavor, &of_top.flavor);
    own.or(
        "markdown.kubernetesTypes",
        &mut markdown.kubernetes_types,
        &of_top.kubernetes_types,
    );
    own.or(
        "markdown.frontMatter",
        &mut markdown.front_matter,
        &of_top.front_matter,
    );
    own.or(
        "markdown.frontMatterInComment",
        &mut markdown.front_matter_in_comment,
        &of_top.front_matter_in_comment,
    );

    project.validate = top.validate.clone();
    // One host that is down must not keep the other projects from being published.
    project.if_down = IfDown::UseCache;
}

/// The settings that a project states.
struct Stated<'n, 't>(&'n Node<'t>);

impl Stated<'_, '_> {
    fn or<T: Clone>(&self, key: &str, own: &mut T, of_top: &T) {
        if entry_at(self.0, key).is_none() {
            own.clone_from(of_top);
        }
    }
}
