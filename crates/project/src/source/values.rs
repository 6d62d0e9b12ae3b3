//! Reads the settings of other programs, and files of data.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::{toml, yaml};
use serde_json::Value;

use super::{folder, read_text};

/// Reads a file of YAML, JSON or TOML.
pub fn value_in(file: &Path) -> Result<Value, Diagnostic> {
    let text = read_text(file)?;
    let value = if is_toml(file) {
        toml::read(&text).map(Value::Object)
    } else {
        of_yaml(&text)
    };
    value.map_err(|error| error.in_file(folder::display(file)))
}

pub fn is_toml(file: &Path) -> bool {
    file.extension().is_some_and(|own| own == "toml")
}

fn of_yaml(text: &str) -> Result<Value, Diagnostic> {
    for chunk in yaml::split(text) {
        if let Some(document) = chunk
            .parse()?
            .iter()
            .find(|document| !document.root.is_null())
        {
            return Ok(document.root.to_json());
        }
    }
    Ok(Value::Null)
}
