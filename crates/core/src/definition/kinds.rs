//! Reads one CRD, XRD or recipe into its kinds.

use std::sync::Arc;

use super::access::{self, Read};
use super::inspection::{Inspect, Inspection};
use super::recipes::Recipe;
use super::written::{DefinitionContext, Written};
use super::{layout, size, version};
use crate::diagnostic::Diagnostic;
use crate::model::{DefinedBy, Kind, Origin, Scope};
use crate::yaml::{Node, Remark};

/// How thoroughly to read a definition.
#[derive(Clone, Copy)]
pub struct Options {
    pub inspect: Inspect,
    /// Measuring takes time, and only `lint` needs it.
    pub measures_size: bool,
    /// Whether the text is a Helm template without its actions.
    pub is_template: bool,
}

/// Returns one kind, or two for an XRD with a claim. The object must lack none of its parts.
pub fn read(
    object: &Node<'_>,
    remarks: &[&Remark],
    file: &Arc<str>,
    options: Options,
) -> Read<Vec<Kind>> {
    let Some(recipe) = Recipe::of(object) else {
        return read_crd(object, read_defined_by(object)?, remarks, file, options);
    };

    // The tool sends the CRD itself, so the limits of `kubectl apply` do not matter.
    let options = Options {
        measures_size: false,
        ..options
    };
    read_crd(
        &recipe.make_crd(object)?,
        recipe.defined_by(),
        remarks,
        file,
        options,
    )
}

fn read_crd(
    object: &Node<'_>,
    defined_by: DefinedBy,
    remarks: &[&Remark],
    file: &Arc<str>,
    options: Options,
) -> Read<Vec<Kind>> {
    let spec = object.get("spec").unwrap_or(object);
    let names = spec.get("names").unwrap_or(object);
    let name = access::path_safe_name(names, "kind", "spec.names")?;

    let context = DefinitionContext {
        defined_by: &defined_by,
        is_template: options.is_template,
    };
    let mut inspection = Inspection::new(options.inspect, &name, context, remarks);
    inspection.show(&Written::Definition { object, context });
    let versions = version::read_all(spec, &defined_by, &mut inspection)?;
    let notes = inspection.finish();

    let origin = Origin {
        file: Arc::clone(file),
        position: object.position,
        defined_by,
        from_controller_gen: layout::is_from_controller_gen(object),
        from_template: options.is_template,
        size: options
            .measures_size
            .then(|| size::measure(object, &versions)),
        notes,
    };
    let kind = Kind {
        group: access::path_safe_name(spec, "group", "spec")?,
        scope: scope_of(object, spec)?,
        plural: access::required_text(names, "plural", "spec.names")?,
        singular: singular_of(names, &name)?,
        short_names: access::texts(names, "shortNames")?,
        categories: access::texts(names, "categories")?,
        name,
        versions,
        origin,
    };

    match spec.get("claimNames") {
        Some(claim_names) if kind.origin.defined_by.is_composite() => {
            let claim = claim_for(&kind, claim_names)?;
            Ok(vec![kind, claim])
        }
        _ => Ok(vec![kind]),
    }
}

/// A claim is its composite resource under other names, and in a namespace.
fn claim_for(composite: &Kind, names: &Node<'_>) -> Read<Kind> {
    let name = access::path_safe_name(names, "kind", "spec.claimNames")?;
    Ok(Kind {
        group: composite.group.clone(),
        scope: Scope::Namespaced,
        plural: access::required_text(names, "plural", "spec.claimNames")?,
        singular: singular_of(names, &name)?,
        short_names: access::texts(names, "shortNames")?,
        categories: access::texts(names, "categories")?,
        name,
        versions: composite.versions.clone(),
        origin: Origin {
            defined_by: DefinedBy::Claim(composite.name.clone()),
            notes: Vec::new(),
            ..composite.origin.clone()
        },
    })
}

fn singular_of(names: &Node<'_>, kind: &str) -> Read<String> {
    let stated = access::text(names, "singular")?.filter(|name| !name.is_empty());
    Ok(stated.unwrap_or_else(|| kind.to_lowercase()))
}

fn read_defined_by(object: &Node<'_>) -> Read<DefinedBy> {
    match object.text_at(&["apiVersion"]) {
        Some("apiextensions.k8s.io/v1") | None => Ok(DefinedBy::Crd),
        Some("apiextensions.k8s.io/v1beta1") => Ok(DefinedBy::LegacyCrd),
        Some(other) if other.starts_with("apiextensions.crossplane.io/") => {
            Ok(DefinedBy::Composite {
                is_legacy: stated_scope(object) == Some("LegacyCluster"),
            })
        }
        Some(other) => {
            let message = format!("`{other}` is not a version of CustomResourceDefinition");
            Err(Diagnostic::error(message)
                .at(access::position_of(object, "apiVersion"))
                .hint("use apiextensions.k8s.io/v1"))
        }
    }
}

/// Only the first format of XRDs has another default than `Namespaced`.
fn stated_scope<'n>(object: &'n Node<'_>) -> Option<&'n str> {
    let is_first_xrd_format =
        object.text_at(&["apiVersion"]) == Some("apiextensions.crossplane.io/v1");
    object
        .text_at(&["spec", "scope"])
        .or(is_first_xrd_format.then_some("LegacyCluster"))
}

fn scope_of(object: &Node<'_>, spec: &Node<'_>) -> Read<Scope> {
    access::text(spec, "scope")?;
    match stated_scope(object) {
        None | Some("Namespaced") => Ok(Scope::Namespaced),
        Some("Cluster" | "LegacyCluster") => Ok(Scope::Cluster),
        Some(other) => {
            let message = format!("the scope must be Namespaced or Cluster, not `{other}`");
            Err(Diagnostic::error(message)
                .at(access::position_of(spec, "scope"))
                .suggest(other, ["Namespaced", "Cluster"]))
        }
    }
}
