//! Writes catalogs and diagnostics as plain text, so that a test can compare the whole of them.

use serde_json::Value;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, FieldPath, Kind, Version};

/// Writes the diagnostics as a terminal shows them, one below the other.
pub fn messages(diagnostics: &[Diagnostic]) -> String {
    let blocks = diagnostics.iter().map(|each| format!("{each}\n"));
    blocks.collect()
}

/// Writes a heading for each version of each kind, and a line for each of its columns and fields.
pub fn outline(catalog: &Catalog) -> String {
    let mut text = String::new();
    for kind in catalog.kinds() {
        for version in &kind.versions {
            text += &heading(kind, version);
            for column in &version.columns {
                text += &format!("  column {}: {}\n", column.name, column.json_path);
            }
            text += &schema_lines(&FieldPath::default(), version.schema.to_json());
        }
    }
    text
}

fn heading(kind: &Kind, version: &Version) -> String {
    let mut facts = vec![kind.plural.as_str(), kind.scope.name()];
    for (state, holds) in [
        ("served", version.served),
        ("storage", version.storage),
        ("deprecated", version.deprecated),
    ] {
        if holds {
            facts.push(state);
        }
    }

    let api_version = kind.api_version(version);
    format!("{} {api_version} ({})\n", kind.name, facts.join(", "))
}

fn schema_lines(path: &FieldPath, mut schema: Value) -> String {
    let fields = schema.as_object_mut().unwrap().remove("properties");
    let name = if path.is_root() { "." } else { path.as_str() };

    let mut text = format!("  {name} {schema}\n");
    if let Some(Value::Object(fields)) = fields {
        for (name, field) in fields {
            text += &schema_lines(&path.child(&name), field);
        }
    }
    text
}
