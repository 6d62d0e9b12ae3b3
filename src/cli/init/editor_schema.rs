//! Points the new config at its JSON Schema, so that an editor completes and checks the keys.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_project::config;

use super::addresses;
use crate::cli::console::Console;
use crate::cli::new_file::{is_kept, write_new};

/// The name is hidden, so that no source or check reads the file.
const LOCAL_COPY: &str = ".crdbook.schema.json";

/// Returns the first line for the new config.
///
/// It names the schema in crdbook's repository, at the tag of this version. Where that address is
/// not known, this writes a copy beside the config.
pub fn first_line(
    config_file: &Path,
    crdbook_url: Option<&str>,
    console: &Console,
) -> Result<String, Diagnostic> {
    let address = match crdbook_url.and_then(addresses::on_github) {
        Some(repository) => published_at(&repository),
        None => {
            write_copy(&config_file.with_file_name(LOCAL_COPY), console)?;
            format!("./{LOCAL_COPY}")
        }
    };
    Ok(format!("# yaml-language-server: $schema={address}\n"))
}

fn published_at(repository: &str) -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!("https://raw.githubusercontent.com/{repository}/v{version}/docs/crdbook.schema.json")
}

fn write_copy(path: &Path, console: &Console) -> Result<(), Diagnostic> {
    if is_kept(path, console) {
        return Ok(());
    }
    write_new(path, &config::json_schema_text(), console)
}
