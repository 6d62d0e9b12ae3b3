//! The tools and their arguments. A model reads the comments on the arguments too.

use std::num::NonZeroUsize;
use std::sync::Arc;

use crdbook_core::yaml::one_or_many;
use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(PartialEq)]
pub enum Question {
    Find(Find),
    Explain(Explain),
    Example(Example),
    Validate(Validate),
    Changes(Changes),
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Find {
    /// A few words, such as `backup retention` or `kmsKeyId`. An empty query lists every kind.
    pub query: String,
    /// Look only in this GROUP/VERSION.
    pub api_version: Option<String>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Explain {
    /// A kind and perhaps a path, as `kubectl explain` takes them, such as `Widget` or `widget.spec.size`.
    pub field: String,
    /// Use this GROUP/VERSION, not the highest served one.
    pub api_version: Option<String>,
    /// List the names and types of the fields at every depth, without their descriptions.
    #[serde(default)]
    pub recursive: bool,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Example {
    /// A kind, plural, short name or plural.group.
    pub kind: String,
    /// The paths of optional fields to set too, such as `spec.size`, without values. An object gets only the fields that it requires or that are named.
    #[serde(default, deserialize_with = "one_or_many")]
    pub fields: Vec<String>,
    /// Use this GROUP/VERSION, not the highest served one.
    pub api_version: Option<String>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
pub struct Validate {
    /// The text of one or more objects, in YAML or JSON. It is not the name of a file.
    pub manifest: String,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
pub struct Changes {
    /// The earlier release, such as `v1.2.0`. Leave it out for the one that the team runs.
    pub from: Option<String>,
    /// The later release.
    pub to: String,
    /// The project whose releases these are, if there are several.
    pub project: Option<String>,
    /// Report only the changes to this kind. It also tells the project.
    pub kind: Option<String>,
}

/// The argument that every tool takes.
#[derive(Deserialize, JsonSchema)]
pub struct Paged<T> {
    #[serde(flatten)]
    pub own: T,
    /// Which page of a long answer to give. The end of a page says whether there is another.
    pub page: Option<NonZeroUsize>,
}

pub fn all() -> Vec<Tool> {
    vec![
        tool::<Find>(
            "find",
            "Find Kubernetes kinds and fields by the words in their paths, descriptions and enum values. \
             Gives one line for each, best first. A line starts with what `explain` takes.",
        ),
        tool::<Explain>(
            "explain",
            "Describe a Kubernetes kind or one of its fields: its type, its constraints, \
             the fields below it, and where it is documented.",
        ),
        tool::<Example>(
            "example",
            "Write the smallest valid manifest of a Kubernetes kind that sets the given fields, \
             with all that they demand. Its values are placeholders to edit.",
        ),
        tool::<Validate>(
            "validate",
            "Check Kubernetes manifests as the API server would, CEL rules included. \
             Gives each fault with its line and what was probably meant. \
             It cannot know what an admission webhook or the operator demands.",
        ),
        tool::<Changes>(
            "changes",
            "List what changes in a project's Kubernetes APIs between two of its releases. \
             What breaks existing manifests comes first.",
        ),
    ]
}

fn tool<T: JsonSchema + 'static>(name: &'static str, description: &'static str) -> Tool {
    let annotations = ToolAnnotations::new().read_only(true).open_world(false);
    let mut tool = Tool::new(name, description, JsonObject::new())
        .with_input_schema::<Paged<T>>()
        .with_annotations(annotations);

    // Some models take only one type for an argument, and no format of Rust's.
    let properties = Arc::make_mut(&mut tool.input_schema)["properties"].as_object_mut();
    for (_, property) in properties.into_iter().flatten() {
        if let Some(other_than_null) = property["type"].get(0) {
            property["type"] = other_than_null.clone();
        }
        if let Some(keywords) = property.as_object_mut() {
            keywords.remove("format");
        }
    }
    tool
}
