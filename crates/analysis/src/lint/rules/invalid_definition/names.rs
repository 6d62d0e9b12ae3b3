//! The group and the names of a kind.

use crdbook_core::definition::Fault;
use crdbook_core::validate::formats::names;
use crdbook_core::validate::formats::url::Url;
use crdbook_core::yaml::Node;

use super::refusal::refusal;

const APPROVAL: &str = "api-approved.kubernetes.io";

pub const LABEL_HINT: &str =
    "use at most 63 lower-case letters, digits and `-`, with a letter first and no `-` last";

pub fn check(object: &Node<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    faults.extend(check_group(object));
    faults.extend(check_own_name(object));
    if let Some(all) = object.at(&["spec", "names"]) {
        faults.extend(check_spelling(all));
    }
    faults
}

/// `all` holds `kind`, `plural` and the others.
pub fn check_spelling(all: &Node<'_>) -> Vec<Fault> {
    let mut faults = check_lower_case_names(all);
    faults.extend(check_kinds(all));
    faults
}

fn check_group(object: &Node<'_>) -> Option<Fault> {
    let node = object.at(&["spec", "group"])?;
    let group = node.as_str()?;
    if names::is_subdomain(group) && group.contains('.') {
        return None;
    }
    let reason = format!("the group `{group}` is not a domain in lower case with a dot in it");
    Some(refusal(
        node.position,
        &reason,
        "write it as in `apps.example.com`",
    ))
}

fn check_own_name(object: &Node<'_>) -> Option<Fault> {
    let node = object.at(&["metadata", "name"])?;
    let plural = object.text_at(&["spec", "names", "plural"])?;
    let wanted = format!("{plural}.{}", object.text_at(&["spec", "group"])?);
    if node.as_str()? == wanted {
        return None;
    }
    let reason = "`metadata.name` must be the plural, a dot and the group";
    Some(refusal(
        node.position,
        reason,
        format!("name it `{wanted}`"),
    ))
}

/// The groups of Kubernetes itself take only CRDs that say who has approved them.
pub fn check_approval(object: &Node<'_>) -> Option<Fault> {
    let group = object.at(&["spec", "group"])?;
    let dotted = format!(".{}", group.as_str()?);
    if !dotted.ends_with(".k8s.io") && !dotted.ends_with(".kubernetes.io") {
        return None;
    }

    let annotation = object.at(&["metadata", "annotations", APPROVAL]);
    let text = annotation.and_then(Node::as_str).unwrap_or_default();
    let is_address =
        Url::parse(text).is_some_and(|url| !url.scheme.is_empty() && !url.host.is_empty());
    if is_address || text.starts_with("unapproved") {
        return None;
    }
    Some(refusal(
        annotation.unwrap_or(group).position,
        &format!("a group under k8s.io or kubernetes.io needs a valid annotation `{APPROVAL}`"),
        "give it the address of the pull request that approved the API, or `unapproved, REASON`",
    ))
}

fn check_lower_case_names(all: &Node<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    for key in ["plural", "singular", "shortNames", "categories"] {
        for node in all.get(key).map_or(&[][..], Node::as_list_or_self) {
            let name = node.as_str().unwrap_or_default();
            let is_left_to_the_server = key == "singular" && name.is_empty();
            if !names::is_label_with_letter_first(name) && !is_left_to_the_server {
                let reason = format!("`{name}` under `{key}` is not a valid name");
                faults.push(refusal(node.position, &reason, LABEL_HINT));
            }
        }
    }
    faults
}

fn check_kinds(all: &Node<'_>) -> Option<Fault> {
    let kind_node = all.get("kind")?;
    let kind = kind_node.as_str()?;
    let list_node = all.get("listKind").unwrap_or(kind_node);
    let stated_list_kind = all.text_at(&["listKind"]).filter(|name| !name.is_empty());
    let list_kind = stated_list_kind.map_or(format!("{kind}List"), str::to_owned);

    if list_kind == kind {
        let reason = "`listKind` must differ from `kind`";
        return Some(refusal(
            list_node.position,
            reason,
            format!("use `{kind}List`"),
        ));
    }
    let candidates = [(kind_node, kind), (list_node, &list_kind)];
    let (node, name) = candidates
        .into_iter()
        .find(|(_, name)| !names::is_kind(name))?;
    let hint = "use at most 63 letters, digits and `-`, with a letter first";
    Some(refusal(
        node.position,
        &format!("`{name}` is not a valid kind"),
        hint,
    ))
}
