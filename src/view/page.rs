//! What the page of one version of a kind says.

use crdbook_core::known_types;
use crdbook_core::markdown::prose::{self, Inline};
use crdbook_core::model::{Column, DefinedBy, Keyword, Kind, Schema, Shared, Version};
use crdbook_core::util::text::{one_line, single_spaced, visible_line};
use serde_json::Value;

use super::channels;
use super::fact::Fact;
use super::fields::{Node, standard_value, standard_words};
use super::levels::Levels;
use super::phrase::{Phrase, code, codes, in_brackets, joined};
use super::row::Row;

/// The HTML page, the Markdown and `explain` all read this.
pub struct KindPage<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
    /// Warnings to put before all else.
    pub notices: Vec<Fact>,
    /// The description of the whole object, and the constraints on it.
    pub about: Levels,
    /// How the resource is named and served.
    pub resource: Vec<Fact>,
    pub columns: Vec<PrinterColumn>,
    pub root: Node,
}

/// A column of `kubectl get`.
pub struct PrinterColumn {
    pub name: String,
    pub shows: Phrase,
}

impl<'a> KindPage<'a> {
    pub fn new(kind: &'a Kind, version: &'a Version) -> Self {
        Self {
            kind,
            version,
            notices: notices(kind, version),
            about: about(version),
            resource: resource(kind, version),
            columns: version.columns.iter().map(printer_column).collect(),
            root: Node::root(kind, version),
        }
    }

    /// Returns the one value that the row can have, if it is the `apiVersion` or the `kind`.
    pub fn fixed_value(&self, row: Row<'_>) -> Option<String> {
        row.is_standard
            .then(|| standard_value(row.name, self.kind, self.version))
            .flatten()
    }

    /// Whether the row is a standard field to which the CRD adds no words, limits or fields.
    pub fn is_boilerplate(&self, row: Row<'_>) -> bool {
        row.is_standard
            && !row.has_fields()
            && row.schema.description == standard_words(row.name, self.kind, self.version)
            && row.levels().own.facts.is_empty()
    }
}

/// Returns a title such as "Widget v1".
pub fn title(kind: &Kind, version: &Version) -> String {
    [&kind.name, " ", &version.name].concat()
}

/// Returns the first sentence about a version that says something.
pub fn summary(version: &Version) -> String {
    prose::summary_of_kind(version.schema.own_words())
}

fn notices(kind: &Kind, version: &Version) -> Vec<Fact> {
    let mut notices = Vec::new();
    if kind.origin.defined_by == DefinedBy::GoStruct {
        let words = "This kind has no CustomResourceDefinition. All that is said here comes from its Go type.";
        notices.push(Fact::text("No CRD", words));
    }
    if known_types::is_kubernetes_own(&version.schema) && version.is_prerelease() {
        let words = "Kubernetes serves most alpha and beta versions only where they are turned on.";
        notices.push(Fact::text("Not stable", words));
    }
    if !version.only_in.is_empty() {
        notices.push(channel_notice(kind, version));
    }
    if !version.served {
        notices.push(Fact::text(
            "Not served",
            "The API server does not accept this version.",
        ));
    }
    if version.deprecated {
        notices.push(Fact::text("Deprecated", deprecation_warning(kind, version)));
    }
    notices
}

fn channel_notice(kind: &Kind, version: &Version) -> Fact {
    let subject = if kind.only_in() == version.only_in {
        "kind"
    } else {
        "version"
    };
    let channels = channels::named(&version.only_in);
    Fact::text("Channel", format!("This {subject} is only in {channels}."))
}

fn deprecation_warning(kind: &Kind, version: &Version) -> String {
    let default = kind.default_version();
    match &version.deprecation_warning {
        Some(warning) => one_line(warning),
        None if default.deprecated || !default.served => "This version is deprecated.".to_owned(),
        None => format!("This version is deprecated. Use {}.", default.name),
    }
}

fn about(version: &Version) -> Levels {
    // The "Schema" fact below replaces the one that this keyword gives on a field.
    let mut about = Levels::of(&without_keyword(
        &version.schema,
        &Keyword::PreserveUnknownFields,
    ));
    if let Some(words) = openness(version) {
        about.own.facts.insert(0, Fact::text("Schema", words));
    }
    about
}

fn without_keyword(schema: &Shared, unwanted: &Keyword) -> Shared {
    if !schema.has(unwanted) {
        return schema.clone();
    }
    let mut rest = Schema::clone(schema);
    rest.remove(unwanted);
    rest.share()
}

/// Says that the root takes fields which it does not declare, if that is so.
fn openness(version: &Version) -> Option<&'static str> {
    let keeps_unknown_fields =
        version.keeps_unknown_fields || version.schema.flag(&Keyword::PreserveUnknownFields);
    if !version.has_schema {
        Some("this version has no schema")
    } else if !keeps_unknown_fields {
        None
    } else if version.schema.properties.is_empty() {
        Some("takes any fields")
    } else {
        Some("takes any further fields, and keeps them")
    }
}

fn resource(kind: &Kind, version: &Version) -> Vec<Fact> {
    if kind.origin.defined_by == DefinedBy::GoStruct {
        return resource_of_go_struct(kind, version);
    }

    let has_usual_singular = kind.singular == kind.name.to_lowercase();
    let singular = if has_usual_singular {
        Phrase::new()
    } else {
        vec![code(&kind.singular)]
    };

    let mut facts = vec![
        Fact::new("Group", vec![code(&kind.group)]),
        Fact::text("Version", format!("{} ({})", version.name, states(version))),
        Fact::text("Scope", kind.scope.name()),
        Fact::new("Plural", vec![code(&kind.plural)]),
        Fact::new("Singular", singular),
        Fact::new("Short names", joined(codes(&kind.short_names), ", ")),
        Fact::new("Categories", joined(codes(&kind.categories), ", ")),
        Fact::new("Subresources", subresources(version)),
        Fact::new("Verbs", joined(codes(&version.verbs), ", ")),
        Fact::new(
            "Selectable fields",
            joined(codes(&version.selectable_fields), ", "),
        ),
    ];
    facts.extend(role_for_its_tool(kind));
    facts.retain(|fact| !fact.value.is_empty());
    facts
}

/// A Go type says little about how it is served, and a config file is not served at all.
fn resource_of_go_struct(kind: &Kind, version: &Version) -> Vec<Fact> {
    let mut facts = vec![
        Fact::new("Group", vec![code(&kind.group)]),
        Fact::text("Version", &version.name),
    ];
    if version.header.contains(&"metadata") {
        facts.push(Fact::text("Scope", kind.scope.name()));
    }
    facts
}

/// Returns words such as "served, storage".
fn states(version: &Version) -> String {
    let mut states = vec![if version.served {
        "served"
    } else {
        "not served"
    }];
    if version.storage {
        states.push("storage");
    }
    if version.deprecated {
        states.push("deprecated");
    }
    states.join(", ")
}

fn subresources(version: &Version) -> Phrase {
    let status = version.status_subresource.then(|| vec![code("status")]);
    let scale = version.scale_subresource.as_ref().map(scale_subresource);
    let others = codes(&version.other_subresources);
    joined(status.into_iter().chain(scale).chain(others), ", ")
}

fn scale_subresource(scale: &Value) -> Phrase {
    let labels = [
        ("specReplicasPath", "replicas "),
        ("statusReplicasPath", "observed "),
        ("labelSelectorPath", "selector "),
    ];
    let mut paths = Vec::new();
    for (key, label) in labels {
        if let Some(path) = scale[key].as_str() {
            paths.push(vec![Inline::text(label), code(path)]);
        }
    }

    if paths.is_empty() {
        return vec![code("scale")];
    }
    [vec![code("scale")], in_brackets(" ", joined(paths, ", "))].concat()
}

fn role_for_its_tool(kind: &Kind) -> Option<Fact> {
    let defined_by = &kind.origin.defined_by;
    let role = match defined_by {
        DefinedBy::Composite { .. } => vec![Inline::text("composite resource")],
        DefinedBy::Claim(composite) => vec![Inline::text("claim for "), code(composite)],
        DefinedBy::Kro => vec![Inline::text("instance of a ResourceGraphDefinition")],
        DefinedBy::Gatekeeper => vec![Inline::text("constraint of a ConstraintTemplate")],
        DefinedBy::Crd | DefinedBy::LegacyCrd | DefinedBy::GoStruct | DefinedBy::OpenApi => {
            return None;
        }
    };
    Some(Fact::new(defined_by.tool()?, role))
}

fn printer_column(column: &Column) -> PrinterColumn {
    let mut traits = vec![column.value_type.as_str(), column.format.as_str()];
    traits.retain(|text| !text.is_empty());
    if column.priority > 0 {
        traits.push("only with -o wide");
    }

    let words = format!(
        " ({}) {}",
        traits.join(", "),
        single_spaced(&column.description)
    );
    PrinterColumn {
        name: visible_line(&column.name).into_owned(),
        shows: vec![
            code(&column.json_path),
            Inline::text(visible_line(words.trim_end())),
        ],
    }
}
