//! One CRD or XRD into its kinds.

use std::sync::Arc;

use super::access::{self, Read};
use super::notes::Notes;
use super::{schema, size};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::model::{
    Column, Format, Kind, LintRule, Origin, Schema, Scope, Version, version_priority,
};
use crate::yaml::{Entry, Node, Remark};

pub fn is_definition(object: &Node<'_>) -> bool {
    let group = object
        .text_at(&["apiVersion"])
        .map(|api_version| api_version.split('/').next().unwrap_or_default());
    match object.text_at(&["kind"]) {
        Some("CustomResourceDefinition") => {
            group.is_none_or(|group| group == "apiextensions.k8s.io")
        }
        Some("CompositeResourceDefinition") => group == Some("apiextensions.crossplane.io"),
        // The items of a list straight from the API carry no kind.
        None => {
            group.is_none()
                && missing_parts(object).is_empty()
                && object.at(&["metadata", "uid"]).is_some()
        }
        Some(_) => false,
    }
}

/// One of the three parts that every definition needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Group,
    Kind,
    Versions,
}

impl Part {
    /// The keys that lead to it.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Group => &["spec", "group"],
            Self::Kind => &["spec", "names", "kind"],
            Self::Versions => &["spec", "versions"],
        }
    }
}

pub fn missing_parts(object: &Node<'_>) -> Vec<Part> {
    let mut missing = vec![Part::Group, Part::Kind, Part::Versions];
    missing.retain(|part| object.at(part.keys()).is_none());
    // v1beta1 may name a single version in place of the list.
    if object.at(&["spec", "version"]).is_some() {
        missing.retain(|part| *part != Part::Versions);
    }
    missing
}

pub fn is_from_controller_gen(object: &Node<'_>) -> bool {
    object
        .at(&[
            "metadata",
            "annotations",
            "controller-gen.kubebuilder.io/version",
        ])
        .is_some()
}

/// The `openAPIV3Schema` entries of a definition in any of the formats.
pub fn schema_entries<'n, 'a>(object: &'n Node<'a>) -> Vec<&'n Entry<'a>> {
    let versions = object
        .at(&["spec", "versions"])
        .and_then(Node::as_list)
        .unwrap_or_default();
    let holders = versions
        .iter()
        .filter_map(|version| version.get("schema"))
        .chain(object.at(&["spec", "validation"]));
    holders
        .filter_map(|holder| holder.entry("openAPIV3Schema"))
        .collect()
}

/// One kind, or two for an XRD with a claim.
pub fn read(
    object: &Node<'_>,
    remarks: &[&Remark],
    file: &Arc<str>,
    measures_size: bool,
) -> Read<Vec<Kind>> {
    let part = |keys: &[&str]| object.at(keys).unwrap_or(object);
    let (spec, names) = (part(&["spec"]), part(&["spec", "names"]));
    let format = format(object)?;
    let name = access::path_safe_name(names, "kind", "spec.names")?;
    let mut notes = Notes::new(&name, remarks);
    if format == Format::LegacyCrd {
        notes.add(
            LintRule::LegacyApiVersion,
            part(&["apiVersion"]).position,
            "is defined with apiextensions.k8s.io/v1beta1, which Kubernetes 1.22 removed",
            "move it to apiextensions.k8s.io/v1, with a structural schema in each version",
        );
    }
    note_misspelt_keys(object, &["apiVersion", "kind", "metadata"], &mut notes);
    note_misspelt_keys(spec, &["scope"], &mut notes);
    note_misspelt_keys(names, &["singular", "shortNames", "categories"], &mut notes);
    let versions = versions(spec, &format, &mut notes)?;
    let origin = Origin {
        file: file.clone(),
        position: object.position,
        from_controller_gen: is_from_controller_gen(object),
        from_template: false,
        size: measures_size.then(|| size::measure(object, &versions)),
        notes: notes.finish(),
        format,
    };
    let group = access::path_safe_name(spec, "group", "spec")?;
    let named = |names: &Node<'_>, name: String, scope, origin| -> Read<Kind> {
        Ok(Kind {
            plural: access::required_text(names, "plural", "spec.names")?,
            singular: access::text(names, "singular")?
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| name.to_lowercase()),
            short_names: access::texts(names, "shortNames")?,
            categories: access::texts(names, "categories")?,
            group: group.clone(),
            versions: versions.clone(),
            name,
            scope,
            origin,
        })
    };
    let claim = spec
        .get("claimNames")
        .filter(|_| origin.format == Format::Composite)
        .map(|names| {
            let origin = Origin {
                format: Format::Claim(name.clone()),
                notes: Vec::new(),
                ..origin.clone()
            };
            named(
                names,
                access::path_safe_name(names, "kind", "spec.claimNames")?,
                Scope::Namespaced,
                origin,
            )
        });
    [named(names, name, scope(object, spec)?, origin)]
        .into_iter()
        .chain(claim)
        .collect()
}

/// Without these keys a definition still has pages, but wrong ones.
fn note_misspelt_keys(parent: &Node<'_>, keys: &[&str], notes: &mut Notes<'_>) {
    for key in keys.iter().filter(|key| parent.get(key).is_none()) {
        if let Some(typo) = super::incomplete::misspelt_key(parent, key) {
            let predicate = format!("has the unknown key `{}`, which kubectl refuses", typo.key);
            notes.add(
                LintRule::NotStructural,
                typo.position,
                &predicate,
                &format!("did you mean `{key}`?"),
            );
        }
    }
}

fn format(object: &Node<'_>) -> Read<Format> {
    match object.text_at(&["apiVersion"]) {
        Some("apiextensions.k8s.io/v1") | None => Ok(Format::Crd),
        Some("apiextensions.k8s.io/v1beta1") => Ok(Format::LegacyCrd),
        Some(crossplane) if crossplane.starts_with("apiextensions.crossplane.io/") => {
            Ok(Format::Composite)
        }
        Some(other) => Err(Diagnostic::error(format!(
            "`{other}` is not a version of CustomResourceDefinition"
        ))
        .at(object.get("apiVersion").unwrap_or(object).position)
        .hint("use apiextensions.k8s.io/v1")),
    }
}

fn scope(object: &Node<'_>, spec: &Node<'_>) -> Read<Scope> {
    match access::text(spec, "scope")?.as_deref() {
        None if object.text_at(&["apiVersion"]) == Some("apiextensions.crossplane.io/v1") => {
            Ok(Scope::Cluster)
        }
        None | Some("Namespaced") => Ok(Scope::Namespaced),
        Some("Cluster" | "LegacyCluster") => Ok(Scope::Cluster),
        Some(other) => Err(Diagnostic::error(format!(
            "the scope must be Namespaced or Cluster, not `{other}`"
        ))
        .at(spec.get("scope").unwrap_or(spec).position)
        .suggest(other, ["Namespaced", "Cluster"])),
    }
}

fn versions(spec: &Node<'_>, format: &Format, notes: &mut Notes<'_>) -> Read<Vec<Version>> {
    let mut versions: Vec<Version> = Vec::new();
    for node in access::list(spec, "versions")? {
        let name = access::path_safe_name(node, "name", "spec.versions[]")?;
        if versions.iter().any(|version| version.name == name) {
            return Err(
                Diagnostic::error(format!("the version {name} is listed twice"))
                    .at(node.position)
                    .hint("remove or rename one"),
            );
        }
        versions.push(version(name, node, spec, format, notes)?);
    }
    if versions.is_empty() {
        if spec.get("version").is_none() {
            return Err(Diagnostic::error("`spec.versions` is empty")
                .at(spec.position)
                .hint("list at least one version"));
        }
        let name = access::path_safe_name(spec, "version", "spec")?;
        versions.push(Version {
            storage: true,
            ..version(name, spec, spec, format, notes)?
        });
    }
    versions.sort_by_cached_key(|version| version_priority(&version.name));
    Ok(versions)
}

fn version(
    name: String,
    node: &Node<'_>,
    spec: &Node<'_>,
    format: &Format,
    notes: &mut Notes<'_>,
) -> Read<Version> {
    notes.version.clone_from(&name);
    let optional_keys = [
        "served",
        "storage",
        "deprecated",
        "schema",
        "subresources",
        "additionalPrinterColumns",
    ];
    note_misspelt_keys(node, &optional_keys, notes);
    // v1beta1 may state these once for all versions.
    let owner = |key: &str| if node.get(key).is_some() { node } else { spec };
    let root = node
        .get("schema")
        .or(spec.get("validation"))
        .and_then(|holder| holder.entry("openAPIV3Schema"));
    let (schema, field_positions) = match root {
        Some(root) => schema::read(root, *format == Format::LegacyCrd, notes)?,
        None => (Schema::default().share(), Vec::new()),
    };
    let position = root.map_or(node.position, |root| root.position);
    if schema.field_count() > limits::FIELDS {
        return Err(limits::too_many_fields(&notes.subject()).at(position));
    }
    if root.is_none() && *format == Format::Crd {
        notes.add(
            LintRule::NotStructural,
            position,
            "has no schema, which CRD v1 demands",
            "add `schema.openAPIV3Schema` to the version",
        );
    }
    let is_composite = *format == Format::Composite;
    let subresources = owner("subresources").get("subresources");
    let columns = access::list(
        owner("additionalPrinterColumns"),
        "additionalPrinterColumns",
    )?;
    let selectable = access::list(owner("selectableFields"), "selectableFields")?;
    Ok(Version {
        name,
        served: access::flag(node, "served")?.unwrap_or(true),
        storage: access::flag(
            node,
            if is_composite {
                "referenceable"
            } else {
                "storage"
            },
        )?
        .unwrap_or(false),
        deprecated: access::flag(node, "deprecated")?.unwrap_or(false),
        deprecation_warning: access::text(node, "deprecationWarning")?,
        has_schema: root.is_some(),
        keeps_unknown_fields: access::flag(spec, "preserveUnknownFields")?
            .unwrap_or(*format == Format::LegacyCrd),
        status_subresource: is_composite
            || subresources.is_some_and(|all| all.get("status").is_some()),
        scale_subresource: subresources
            .and_then(|all| all.get("scale"))
            .map(Node::to_json),
        columns: columns.iter().map(column).collect::<Read<_>>()?,
        selectable_fields: selectable
            .iter()
            .map(|field| access::required_text(field, "jsonPath", "selectableFields[]"))
            .collect::<Read<_>>()?,
        field_positions: field_positions.into(),
        schema,
        position,
    })
}

fn column(node: &Node<'_>) -> Read<Column> {
    let optional = |key| access::text(node, key).map(Option::unwrap_or_default);
    Ok(Column {
        name: access::required_text(node, "name", "additionalPrinterColumns[]")?,
        value_type: optional("type")?,
        json_path: optional(if node.get("JSONPath").is_some() {
            "JSONPath"
        } else {
            "jsonPath"
        })?,
        description: optional("description")?,
        format: optional("format")?,
        priority: node
            .get("priority")
            .and_then(|priority| priority.to_json().as_i64())
            .unwrap_or(0),
    })
}
