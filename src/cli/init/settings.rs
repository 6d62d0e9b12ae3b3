//! Works out what the new `crdbook.yaml` says.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Catalog;
use crdbook_core::util::text::{count, first_few};
use crdbook_core::yaml;
use crdbook_project::discover::old_site::{self, OldSite};
use crdbook_project::discover::old_tool::{self, Move};
use crdbook_project::discover::{Discovery, discover};
use crdbook_project::source::git::Repository;
use crdbook_project::source::{is_chart, real_path};
use serde::Serialize;
use serde_json::{Value, json};

use super::go_kinds::{kinds_in_go, load};
use super::reference::{carried_over, markdown_settings, report_move};
use super::{addresses, kubernetes, outputs, samples, usage};
use crate::cli::console::Console;

/// The variables of `init/crdbook.yaml`. Their texts are YAML already.
#[derive(Serialize)]
pub struct ConfigVariables {
    title: String,
    sources: Vec<String>,
    /// The lines under `channels`.
    channels: Vec<String>,
    /// The places that have other definitions of the same kinds.
    rival_sources: Vec<String>,
    has_chart: bool,
    /// The folder with the Go types, if there are any.
    go_source: Option<String>,
    go_kinds: Vec<String>,
    /// The version of Kubernetes that `go.mod` names.
    kubernetes: Option<String>,
    has_samples: bool,
    unfilled_samples: Vec<String>,
    /// The places whose manifests and guides show the kinds in use.
    usage: Vec<String>,
    /// The keys that were carried over from another tool, other than those of `markdown`.
    carried_over: Option<String>,
    hides_fields: bool,
    /// The lines under `markdown`.
    markdown: Vec<String>,
    /// The folder for the site.
    output: String,
    /// The web page of the repository, if it has a remote.
    repository: Option<String>,
    /// The lines under `site` that bring in the guides.
    guides: Vec<String>,
    /// Whether the old site has the guides of earlier releases.
    has_old_guides: bool,
    #[serde(skip)]
    pub to_do: Vec<String>,
}

/// Searches the repository at `here`, and tells the user what it finds.
pub fn gather(here: &Path, console: &Console) -> Result<ConfigVariables, Diagnostic> {
    let mut found = discover(here);
    report(&found, console)?;

    let catalog = load(&found.sources, found.go_folder.as_deref(), &[], here);

    let mut moved = old_tool::find(here, &catalog);
    let mut go_kinds = Vec::new();
    if let Some(moved) = &mut moved {
        go_kinds = kinds_in_go(moved, &mut found, here);
        report_move(moved, console);
        outputs::warn_of_own_words(here, moved, console);
    }

    let kubernetes = kubernetes::version_in_go_mod(here, found.go_folder.as_deref());
    if let Some(version) = &kubernetes {
        console.say(&format!(
            "Found Kubernetes {version} in go.mod; to describe its types and check its kinds, \
             uncomment `kubernetes`"
        ));
    }

    let samples = samples::find(here);
    if !samples.unfilled.is_empty() {
        console.say(&format!(
            "Left out {} that kubebuilder's TODO(user) leaves empty",
            count(samples.unfilled.len(), "sample")
        ));
    }

    let output = outputs::site_folder(here, console);

    let remote = Repository::around(here).main_remote_url();
    let repository = remote.as_deref().and_then(addresses::web_page);
    let mut markdown = markdown_settings(moved.as_ref(), here, console);
    let old_site = find_site(here, &catalog, moved.as_ref(), console);

    let pages = old_site.as_ref().map(|site| site.pages.as_str());
    let usage = usage::find(here, &catalog, samples::FOLDER, pages);
    if !usage.is_empty() {
        console.say(&format!(
            "Found manifests of these kinds in {}",
            usage.join(", ")
        ));
    }

    // The reference keeps its own title where the site has another.
    let of_reference = moved.as_ref().and_then(Move::title);
    let of_site = old_site.as_ref().and_then(|site| site.title.clone());
    if let (Some(title), Some(_)) = (&of_reference, &of_site) {
        markdown["title"] = title.as_str().into();
    }
    let title = of_site
        .or(of_reference)
        .unwrap_or_else(|| title_after_folder(here));

    let mut sources = found.sources.iter();
    Ok(ConfigVariables {
        title: yaml::write::string(&title),
        sources: as_yaml(&found.sources),
        channels: channel_lines(&found),
        rival_sources: as_yaml(&found.rivals),
        has_chart: sources.any(|source| is_chart(&here.join(source))),
        go_source: found.go_folder.as_deref().map(yaml::write::string),
        go_kinds: as_yaml(&go_kinds),
        kubernetes: kubernetes.as_deref().map(yaml::write::string),
        has_samples: samples.has_filled,
        unfilled_samples: as_yaml(&samples.unfilled),
        usage: as_yaml(&usage),
        carried_over: moved.as_ref().and_then(carried_over),
        hides_fields: moved.as_ref().is_some_and(|moved| !moved.hide.is_empty()),
        markdown: lines_of(&markdown),
        guides: old_site
            .iter()
            .flat_map(OldSite::settings)
            .flat_map(|keys| lines_of(&keys))
            .collect(),
        has_old_guides: old_site.as_ref().is_some_and(|site| site.has_releases),
        to_do: old_site.map_or_else(
            || Vec::from_iter(old_site::note_on_asciidoc(here)),
            |site| site.to_do,
        ),
        output,
        repository: repository.as_deref().map(yaml::write::string),
    })
}

fn report(found: &Discovery, console: &Console) -> Result<(), Diagnostic> {
    console.diagnostics(&found.warnings);
    if found.sources.is_empty() {
        return Err(Diagnostic::error("found no CRD in this folder")
            .hint(
                "run `crdbook init` at the root of the repository, after generating the CRDs \
                 (`make manifests` with kubebuilder)",
            )
            .hint("for the operators that a cluster runs, use `crdbook init cluster:`"));
    }

    let places = found.sources.join(", ");
    if found.kinds == 0 {
        console.say(&format!(
            "Found CRD templates in {places}; give Helm the settings that they need under `helm`"
        ));
    } else {
        console.say(&format!("Found {} in {places}", count(found.kinds, "kind")));
    }
    for (name, sources) in &found.channels {
        let sources = Vec::from_iter(sources.iter().map(String::as_str));
        console.say(&format!(
            "Found the channel {name} in {}",
            first_few(&sources, 3)
        ));
    }
    if !found.rivals.is_empty() {
        console.say(&format!(
            "Found differing definitions of the same kinds in {}; \
             to document those, change `sources`",
            found.rivals.join(", ")
        ));
    }
    if !found.of_other_projects.is_empty() {
        console.say(&format!(
            "Left out the CRDs in {}, which have no Go types here; \
             if they are yours, add them to `sources`",
            found.of_other_projects.join(", ")
        ));
    }
    if let Some(folder) = &found.go_folder {
        console.say(&format!("Found their Go types in {folder}"));
    }
    Ok(())
}

fn find_site(
    here: &Path,
    catalog: &Catalog,
    moved: Option<&Move>,
    console: &Console,
) -> Option<OldSite> {
    let references = moved.map(Move::all_files).unwrap_or_default();
    let mut site = old_site::find(here, catalog, &references)?;

    let generator = site.generator.zip(site.config.as_ref());
    let setup = generator
        .map(|(generator, file)| format!(", and the setup of {} in {file}", generator.name()));
    console.say(&format!(
        "Found guides in {}{}",
        site.pages,
        setup.unwrap_or_default()
    ));
    if site.has_releases {
        site.to_do
            .push("To keep the guides of old releases, uncomment `releases`.".to_owned());
    }
    Some(site)
}

fn channel_lines(found: &Discovery) -> Vec<String> {
    if found.channels.is_empty() {
        return Vec::new();
    }
    lines_of(&json!(found.channels))
}

fn lines_of(settings: &Value) -> Vec<String> {
    let text = yaml::write::to_string(settings);
    text.lines().map(str::to_owned).collect()
}

fn title_after_folder(here: &Path) -> String {
    let real = real_path::as_far_as_known(here);
    let name = real.file_name().unwrap_or_default().display();
    format!("{name} API reference").trim_start().to_owned()
}

fn as_yaml(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| yaml::write::string(text)).collect()
}
