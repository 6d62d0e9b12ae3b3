//! Works out the settings for the reference, with those that are carried over from another tool.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::count;
use crdbook_core::yaml;
use crdbook_project::config::{Flavor, OldTool};
use crdbook_project::discover::old_tool::{Move, MovedFile};
use serde_json::{Map, Value, json};

use super::outputs;
use crate::cli::console::Console;

pub fn markdown_settings(moved: Option<&Move>, here: &Path, console: &Console) -> Value {
    let mut settings = json!({"layout": "types"});
    match moved.map_or(&[][..], |moved| &moved.files) {
        [] => {
            let flavor = moved.map(|moved| moved.flavor).unwrap_or_default();
            settings["output"] = outputs::new_reference(here, flavor, console).into();
        }
        [only] => {
            settings["output"] = only.output.as_str().into();
            if let Some(front_matter) = &only.front_matter {
                settings["frontMatter"] = front_matter.clone().into();
            }
        }
        files => settings["files"] = files.iter().map(file_settings).collect(),
    }
    let Some(moved) = moved else {
        return settings;
    };

    settings["anchors"] = moved.tool.name().into();
    if moved.flavor != Flavor::default() {
        settings["flavor"] = moved.flavor.name().into();
    }
    // crdoc writes out every field, and the others link to Kubernetes' reference.
    if moved.tool == OldTool::Crdoc {
        settings["kubernetesTypes"] = "expand".into();
    }
    if moved.has_front_matter_in_comment {
        settings["frontMatterInComment"] = true.into();
    }
    settings
}

fn file_settings(file: &MovedFile) -> Value {
    let mut settings = json!({"output": file.output, "kinds": file.patterns});
    if let Some(front_matter) = &file.front_matter {
        settings["frontMatter"] = front_matter.clone().into();
    }
    if let Some(title) = &file.title
        && settings.pointer("/frontMatter/title").is_none()
    {
        settings["title"] = title.as_str().into();
    }
    settings
}

pub fn carried_over(moved: &Move) -> Option<String> {
    let mut keys = Map::new();

    if !moved.exclude_kinds.is_empty() {
        keys.insert("excludeKinds".to_owned(), json!(moved.exclude_kinds));
    }
    if !moved.hide.is_empty() {
        keys.insert("hide".to_owned(), json!(moved.hide));
    }
    if !moved.links.is_empty() {
        keys.insert("links".to_owned(), json!(moved.links));
    }
    (!keys.is_empty()).then(|| yaml::write::to_string(&keys.into()))
}

pub fn report_move(moved: &Move, console: &Console) {
    console.say(&format!(
        "Carried over the setup of {} from {}",
        moved.tool.name(),
        moved.evidence.join(" and ")
    ));
    match &moved.files[..] {
        [] => console
            .say("Found no reference that it wrote; set `markdown.output` to where that goes"),
        [file] => console.say(&format!(
            "`crdbook markdown` will write all of {}; to keep words of your own there, put \
             <!-- crdbook:start --> and <!-- crdbook:end --> around the reference",
            file.output
        )),
        files => console.say(&format!(
            "`crdbook markdown` will replace {} files",
            files.len()
        )),
    }

    // A pattern such as `Status$` often catches more than its authors know.
    let in_spec: Vec<&String> = moved
        .hide
        .iter()
        .filter(|path| path.contains(":spec."))
        .collect();
    if let Some(first) = in_spec.first() {
        let warning = Diagnostic::warning(format!(
            "the old config hides {} that manifests can set, such as {first}",
            count(in_spec.len(), "field")
        ));
        console.report(warning.hint("take any that readers need off the list under `hide`"));
    }
    for sentence in &moved.left_behind {
        console.report(Diagnostic::warning(format!("not carried over: {sentence}")));
    }
}
