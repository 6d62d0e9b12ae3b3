//! Finds and reads the config.

use std::path::{Path, PathBuf};

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::yaml::{self, Chunk, Document, Node};

use super::nav::{self, Nav};
use super::redirects::Redirects;
use super::{Config, OpenField, ThemeChoice, checks, errors, inheritance, projects};

pub const FILE_NAME: &str = "crdbook.yaml";

/// Finds the config of the current folder.
pub fn find() -> Option<PathBuf> {
    [FILE_NAME, "crdbook.yml"]
        .into_iter()
        .map(PathBuf::from)
        .find(|path| path.exists())
}

/// Reads the named file, or else `crdbook.yaml` if the current folder has one.
pub fn read(named: Option<&Path>) -> Result<Config, Diagnostic> {
    let Some(path) = named.map(Path::to_owned).or_else(find) else {
        return Ok(Config::default());
    };

    let bytes = std::fs::read(&path).map_err(|error| Diagnostic::io("read", &path, error))?;
    of_bytes(&bytes, &path)
}

/// Reads a config as if it lay at `path`.
pub(crate) fn of_bytes(bytes: &[u8], path: &Path) -> Result<Config, Diagnostic> {
    let mut config = parse(bytes).map_err(|error| error.in_file(path.display().to_string()))?;

    for project in &mut config.projects {
        settle(project, path);
    }
    settle(&mut config, path);
    Ok(config)
}

/// Makes the settings usable from the current folder, given the file that they are from.
fn settle(config: &mut Config, file: &Path) {
    config.folder = file.parent().unwrap_or(Path::new("")).to_owned();
    if let Some(version_or_source) = config.kubernetes.take() {
        config.use_kubernetes(version_or_source, &config.folder.clone());
    }
    config.file = Some(file.to_owned());
    anchor_paths(config);
    config.site.read_mkdocs_config();
}

fn parse(bytes: &[u8]) -> Result<Config, Diagnostic> {
    let text = decode(bytes).into_text()?;

    // Our own reader goes first. It has the limits that serde_yaml lacks, and better syntax errors.
    let Some((chunk, document)) = only_document(&text)? else {
        return Ok(Config::default());
    };

    // The empty lines keep the line numbers in serde_yaml's errors true.
    let padded = "\n".repeat(chunk.lines_before) + chunk.text;
    let mut config: Config = serde_yaml::from_str(&padded)
        .map_err(|error| errors::explain(&error, &document.remarks))?;

    complete(&mut config, &document.root)?;
    projects::check_top(&config, &document.root)?;

    let mut all = std::mem::take(&mut config.projects);
    for project in &mut all {
        let name = project.name.clone().unwrap_or_default();
        let Some(entry) = projects::entry_of(&name, &document.root) else {
            let error = Diagnostic::error(format!("YAML does not take {name} for a name"));
            return Err(error.hint("put it in quotes"));
        };
        complete(project, &entry.value)?;
        projects::check_project(project, entry)?;
        inheritance::inherit(project, &entry.value, &config);
    }
    config.projects = all;
    Ok(config)
}

/// Adds what only the tree knows, such as the line of an entry, and checks the settings.
fn complete(config: &mut Config, written: &Node<'_>) -> Result<(), Diagnostic> {
    let entries = written.items_at(&["diff", "accept"]);
    for (acceptance, entry) in config.diff.accept.iter_mut().zip(entries) {
        acceptance.position = entry.position;
    }

    let entries = written.items_at(&["openFields"]);
    for (open_field, entry) in config.open_fields.iter_mut().zip(entries) {
        open_field.position = entry.position;
    }

    let site_key = |key| written.at(&["site", key]);
    config.site.accent_position = site_key("accent").map(|node| node.position);
    config.site.nav = site_key("nav").map(Nav::of).transpose()?;
    if let Some(redirects) = site_key("redirects") {
        config.site.redirects = Redirects::of(redirects)?;
    }
    if let Some(links) = site_key("links") {
        config.site.links = nav::links(links)?;
    }

    checks::check(config, written)
}

/// Finds the one document that is not empty, and the part of the text that holds it.
fn only_document(text: &str) -> Result<Option<(Chunk<'_>, Document<'_>)>, Diagnostic> {
    let mut found = Vec::new();
    for chunk in yaml::split(text) {
        for document in chunk.parse()? {
            if !document.root.is_null() {
                found.push((chunk, document));
            }
        }
    }

    if let Some((_, second)) = found.get(1) {
        let error = Diagnostic::error("the config has more than one document");
        return Err(error.at(second.root.position).hint("remove the `---`"));
    }
    Ok(found.pop())
}

/// Puts the config's folder before each of its paths.
fn anchor_paths(config: &mut Config) {
    let mut paths: Vec<&mut PathBuf> = Vec::new();
    paths.extend(&mut config.examples);
    paths.extend(&mut config.helm.values);
    paths.extend(&mut config.validate.baseline);
    paths.extend(&mut config.go.sources);
    paths.extend(config.open_fields.iter_mut().flat_map(OpenField::files_mut));
    paths.extend(&mut config.site.output);
    paths.extend(&mut config.site.logo);
    paths.extend(&mut config.site.logo_dark);
    paths.extend(&mut config.site.favicon);
    paths.extend(&mut config.site.pages);
    paths.extend(config.site.mounts.values_mut());
    paths.extend(&mut config.site.also_publish);
    paths.extend(&mut config.site.usage);
    paths.extend(&mut config.site.css);
    paths.extend(&mut config.site.include_paths);
    paths.extend(&mut config.site.data);
    paths.extend(&mut config.site.static_folder);
    paths.extend(&mut config.site.mermaid);
    paths.extend(&mut config.site.redirects.files);
    let reference = config.markdown.output.as_mut();
    paths.extend(reference.filter(|path| path.as_os_str() != "-"));
    paths.extend(
        config
            .markdown
            .files
            .iter_mut()
            .map(|file| &mut file.output),
    );
    if let Some(ThemeChoice::Folder(path)) = &mut config.site.theme {
        paths.push(path);
    }
    if let Some(Nav::File(path)) = &mut config.site.nav {
        paths.push(path);
    }

    for path in paths {
        *path = config.folder.join(&path);
    }
}
