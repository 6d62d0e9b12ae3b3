//! Lists the resources of an API: their names, scopes, verbs and subresources.
//!
//! The schemas cannot tell. Lists and options are tagged as kinds too, and no schema has a plural.

use std::collections::{BTreeMap, BTreeSet};

use crate::definition::access::{self, Read};
use crate::definition::references::KIND_TAGS;
use crate::diagnostic::Position;
use crate::model::CORE_GROUP;
use crate::yaml::Node;

/// A version of a kind, as an operation or a schema is tagged with it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct KindTag {
    pub group: String,
    pub kind: String,
    pub version: String,
}

pub struct Resource {
    pub tag: KindTag,
    pub position: Position,
    pub plural: String,
    pub singular: Option<String>,
    /// Only a cluster's discovery has the short names.
    pub short_names: Option<Vec<String>>,
    pub categories: Vec<String>,
    pub is_namespaced: bool,
    pub verbs: BTreeSet<String>,
    pub subresources: BTreeSet<String>,
}

/// The parts of a path such as `/apis/apps/v1/namespaces/{namespace}/deployments/{name}/scale`.
struct ResourcePath<'p> {
    id: ResourceId<'p>,
    is_watch: bool,
    is_namespaced: bool,
    names_one_object: bool,
    subresource: Option<&'p str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ResourceId<'p> {
    group: &'p str,
    version: &'p str,
    plural: &'p str,
}

impl KindTag {
    pub fn read(tag: &Node<'_>) -> Read<Self> {
        let group = match tag.text_at(&["group"]) {
            None | Some("") => CORE_GROUP.to_owned(),
            Some(_) => access::path_safe_name(tag, "group", KIND_TAGS)?,
        };
        Ok(Self {
            group,
            kind: access::path_safe_name(tag, "kind", KIND_TAGS)?,
            version: access::path_safe_name(tag, "version", KIND_TAGS)?,
        })
    }
}

impl Resource {
    fn new(tag: KindTag, plural: &str, position: Position) -> Self {
        Self {
            tag,
            position,
            plural: plural.to_owned(),
            singular: None,
            short_names: None,
            categories: Vec::new(),
            is_namespaced: false,
            verbs: BTreeSet::new(),
            subresources: BTreeSet::new(),
        }
    }
}

/// Reads them from the `paths` of an OpenAPI document.
pub fn in_paths(document: &Node<'_>) -> Read<Vec<Resource>> {
    let mut resources = BTreeMap::<ResourceId<'_>, Resource>::new();
    let mut subresources = Vec::new();
    for entry in document.entries_at(&["paths"]) {
        let Some(path) = ResourcePath::parse(&entry.key) else {
            continue;
        };
        if let Some(name) = path.subresource {
            subresources.push((path.id, name));
            continue;
        }

        for operation in entry.value.entries() {
            let Some(tag) = operation.value.get(KIND_TAGS) else {
                continue;
            };
            let new = Resource::new(KindTag::read(tag)?, path.id.plural, entry.position);
            let resource = resources.entry(path.id).or_insert(new);
            resource.is_namespaced |= path.is_namespaced;
            resource
                .verbs
                .extend(path.verb_of(&operation.key).map(str::to_owned));
        }
    }

    for (id, name) in subresources {
        if let Some(resource) = resources.get_mut(&id) {
            resource.subresources.insert(name.to_owned());
        }
    }
    Ok(resources.into_values().collect())
}

/// Reads them from an `APIResourceList`, which a cluster gives for each version of a group.
pub fn in_discovery(list: &Node<'_>) -> Read<Vec<Resource>> {
    let api_version = access::required_text(list, "groupVersion", "APIResourceList")?;
    let (group, version) = api_version
        .split_once('/')
        .unwrap_or((CORE_GROUP, &api_version));
    for name in [group, version] {
        access::check_path_safe(name, "groupVersion", list.position)?;
    }

    let mut resources = BTreeMap::new();
    let mut subresources = Vec::new();
    for node in access::list(list, "resources")? {
        let name = access::required_text(node, "name", "resources[]")?;
        if let Some((plural, subresource)) = name.split_once('/') {
            subresources.push((plural.to_owned(), subresource.to_owned()));
            continue;
        }

        let tag = KindTag {
            group: group.to_owned(),
            kind: access::path_safe_name(node, "kind", "resources[]")?,
            version: version.to_owned(),
        };
        let resource = Resource {
            singular: access::text(node, "singularName")?.filter(|own| !own.is_empty()),
            short_names: Some(access::texts(node, "shortNames")?),
            categories: access::texts(node, "categories")?,
            is_namespaced: access::flag(node, "namespaced")?.unwrap_or(false),
            verbs: access::texts(node, "verbs")?.into_iter().collect(),
            ..Resource::new(tag, &name, node.position)
        };
        resources.insert(name, resource);
    }

    for (plural, name) in subresources {
        if let Some(resource) = resources.get_mut(&plural) {
            resource.subresources.insert(name);
        }
    }
    Ok(resources.into_values().collect())
}

impl<'p> ResourcePath<'p> {
    fn parse(path: &'p str) -> Option<Self> {
        let steps = Vec::from_iter(path.split('/').filter(|step| !step.is_empty()));
        let (group, version, rest) = match &steps[..] {
            ["api", version, rest @ ..] => ("", *version, rest),
            ["apis", group, version, rest @ ..] => (*group, *version, rest),
            _ => return None,
        };

        let after_watch = rest.strip_prefix(&["watch"]);
        let rest = after_watch.unwrap_or(rest);
        let in_namespace = rest
            .strip_prefix(&["namespaces", "{namespace}"])
            .filter(|inside| !inside.is_empty());
        let (plural, after_plural) = in_namespace.unwrap_or(rest).split_first()?;

        Some(Self {
            id: ResourceId {
                group,
                version,
                plural,
            },
            is_watch: after_watch.is_some(),
            is_namespaced: in_namespace.is_some(),
            names_one_object: !after_plural.is_empty(),
            subresource: after_plural.get(1).copied(),
        })
    }

    fn verb_of(&self, method: &str) -> Option<&'static str> {
        Some(match (method, self.names_one_object) {
            _ if self.is_watch => "watch",
            ("get", true) => "get",
            ("get", false) => "list",
            ("delete", true) => "delete",
            ("delete", false) => "deletecollection",
            ("post", _) => "create",
            ("put", _) => "update",
            ("patch", _) => "patch",
            _ => return None,
        })
    }
}
