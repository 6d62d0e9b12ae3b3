//! Works out what the new `crdbook.yaml` says.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Catalog;
use crdbook_core::util::text::{count, first_few};
use crdbook_core::yaml;
use crdbook_project::config::{Config, Flavor, GoKind, OldTool};
use crdbook_project::discover::{Discovery, discover};
use crdbook_project::load::Loader;
use crdbook_project::source::git::Repository;
use crdbook_project::source::{Source, is_chart, real_path};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::migrate::{self, Move, MovedFile};
use super::old_site::{self, OldSite};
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

    let mut moved = migrate::find(here, &catalog);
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
        console.say(&format!("Found the kinds in use in {}", usage.join(", ")));
    }

    let mut old_title = moved.as_ref().and_then(Move::title);
    if let Some(of_site) = old_site.as_ref().and_then(|site| site.title.clone())
        && let Some(of_reference) = old_title.replace(of_site)
    {
        markdown["title"] = of_reference.into();
    }
    let mut sources = found.sources.iter();
    Ok(ConfigVariables {
        title: yaml::write::string(&old_title.unwrap_or_else(|| title_after_folder(here))),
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
        return Err(Diagnostic::error("found no CRD in this folder").hint(
            "run `crdbook init` at the root of the repository, after generating the CRDs \
             (`make manifests` with kubebuilder)",
        ));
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

fn report_move(moved: &Move, console: &Console) {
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
            "`crdbook markdown` will write all {} files",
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

/// Loads what the new config will. The catalog is empty for a chart that needs values.
fn load(sources: &[String], go_folder: Option<&str>, go_kinds: &[GoKind], here: &Path) -> Catalog {
    let mut config = Config::default();
    config.go.sources = Vec::from_iter(go_folder.map(|folder| here.join(folder)));
    config.go.kinds = go_kinds.to_vec();

    let paths = sources.iter().map(|source| here.join(source));
    let sources: Vec<Source> = paths.map(Source::Path).collect();
    // Only this loader notes what each field is called in Go.
    let loaded = Loader::for_lint().for_survey().load(&sources, &config);
    loaded.map(|loaded| loaded.catalog).unwrap_or_default()
}

/// Returns those of the old reference's kinds without a CRD that the Go types can stand in for.
///
/// Such a kind often lies beside the folder of the others, which is then widened.
fn kinds_in_go(moved: &mut Move, found: &mut Discovery, here: &Path) -> Vec<String> {
    let mut in_go = Vec::new();
    for name in moved.kinds_without_crd.clone() {
        let own = found.go_folder.as_deref();
        let above = own.and_then(|folder| Some(folder.rsplit_once('/')?.0));
        let mut folders = own.into_iter().chain(above);

        match folders.find(|folder| has_struct(&name, folder, &found.sources, here)) {
            Some(folder) => {
                found.go_folder = Some(folder.to_owned());
                in_go.push(name);
            }
            None => moved.give_up_kind(&name),
        }
    }
    in_go
}

/// One kind that has no struct fails the whole load, so each gets a load of its own.
fn has_struct(name: &str, go_folder: &str, sources: &[String], here: &Path) -> bool {
    GoKind::try_from(name.to_owned()).is_ok_and(|kind| {
        let catalog = load(sources, Some(go_folder), std::slice::from_ref(&kind), here);
        catalog.get(kind.key()).is_some()
    })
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

fn markdown_settings(moved: Option<&Move>, here: &Path, console: &Console) -> Value {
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

fn carried_over(moved: &Move) -> Option<String> {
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

fn title_after_folder(here: &Path) -> String {
    let real = real_path::as_far_as_known(here);
    let name = real.file_name().unwrap_or_default().display();
    format!("{name} API reference").trim_start().to_owned()
}

fn as_yaml(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| yaml::write::string(text)).collect()
}
