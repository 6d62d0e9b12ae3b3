//! How one version is converted to another.

use crdbook_core::definition::Fault;
use crdbook_core::validate::formats::names;
use crdbook_core::validate::formats::url::Url;
use crdbook_core::yaml::{MapEntry, Node};

use super::refusal::refusal;

pub fn check(object: &Node<'_>) -> Vec<Fault> {
    let Some(conversion) = object.get("spec").and_then(|spec| spec.entry("conversion")) else {
        return Vec::new();
    };
    let webhook = conversion.value.entry("webhook");

    match (conversion.value.text_at(&["strategy"]), webhook) {
        (Some("Webhook"), Some(webhook)) => check_review_versions(webhook)
            .into_iter()
            .chain(check_client(webhook))
            .collect(),
        (Some("Webhook"), None) => vec![refusal(
            conversion.position,
            "the strategy `Webhook` needs a `webhook`",
            "add one, with `clientConfig` and `conversionReviewVersions`",
        )],
        (Some("None"), Some(webhook)) if !webhook.value.entries().is_empty() => vec![refusal(
            webhook.position,
            "the strategy `None` takes no `webhook`",
            "remove it, or set `strategy: Webhook`",
        )],
        _ => Vec::new(),
    }
}

fn check_review_versions(webhook: &MapEntry<'_>) -> Option<Fault> {
    let listed = webhook.value.get("conversionReviewVersions");
    let versions = listed.and_then(Node::as_list).unwrap_or_default();
    let mut versions = versions.iter().filter_map(Node::as_str);

    let are_names = versions.clone().all(names::is_label_with_letter_first);
    if are_names && versions.any(|version| version == "v1" || version == "v1beta1") {
        return None;
    }
    Some(refusal(
        listed.map_or(webhook.position, |node| node.position),
        "`conversionReviewVersions` must list only versions, and v1 or v1beta1 among them",
        "write `conversionReviewVersions: [v1]`",
    ))
}

fn check_client(webhook: &MapEntry<'_>) -> Option<Fault> {
    let url = webhook.value.at(&["clientConfig", "url"]);
    let service = webhook.value.at(&["clientConfig", "service"]);
    match (url, service) {
        (Some(url), None) => check_url(url),
        (None, Some(service)) => check_path(service.get("path")?),
        _ => Some(refusal(
            webhook.position,
            "the webhook needs a `clientConfig` with either `url` or `service`",
            "name the `service`, with its `name`, `namespace` and `path`",
        )),
    }
}

fn check_url(node: &Node<'_>) -> Option<Fault> {
    let is_valid = Url::parse(node.as_str()?).is_some_and(|url| {
        let has_extras = url.user.is_some() || !url.query.is_empty() || !url.fragment.is_empty();
        url.scheme == "https" && !url.host.is_empty() && !has_extras
    });
    let reason = "the webhook's `url` must be https, without a user, a query or a fragment";
    (!is_valid).then(|| refusal(node.position, reason, "write it as in `https://host/path`"))
}

fn check_path(node: &Node<'_>) -> Option<Fault> {
    let path = node
        .as_str()
        .filter(|path| !path.is_empty() && *path != "/")?;
    let segments = path.strip_suffix('/').unwrap_or(path).strip_prefix('/');
    let is_valid = segments.is_some_and(|segments| segments.split('/').all(names::is_subdomain));
    let reason = "the service's `path` must start with `/`, and have only lower-case names";
    (!is_valid).then(|| refusal(node.position, reason, "write it as in `/convert`"))
}
