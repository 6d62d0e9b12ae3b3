//! Finds out which generator a project uses today, and what of its setup crdbook can take over.

mod ignored;
mod old_config;
mod old_links;
mod old_output;

use std::collections::BTreeMap;
use std::path::Path;

use crdbook_core::model::Catalog;
use crdbook_core::util::text::first_few;
use crdbook_project::config::{Flavor, OldTool};
use crdbook_project::source::folder;
use serde_json::{Map, Value};

use old_config::OldConfig;
use old_output::OldOutput;

const MOST_NAMED: usize = 4;

/// The settings that make crdbook's reference stand in for the old one.
pub struct Move {
    pub tool: OldTool,
    /// The files from which all this was read.
    pub evidence: Vec<String>,
    pub output: Option<String>,
    /// Whether the output is a folder, with a file for each group.
    pub is_split: bool,
    /// A name for the index of a split reference, if the usual one is taken.
    pub index: Option<String>,
    pub flavor: Flavor,
    pub title: Option<String>,
    pub front_matter: Option<Map<String, Value>>,
    /// The kinds of the output, if other files have other kinds.
    pub kinds: Vec<String>,
    pub exclude_kinds: Vec<String>,
    pub hide: Vec<String>,
    pub links: BTreeMap<String, String>,
    /// The kinds of the old reference that have no CRD, as `GROUP/Kind`.
    pub kinds_without_crd: Vec<String>,
    /// Each of these sentences names something that could not be carried over.
    pub left_behind: Vec<String>,
}

/// Searches the repository at `root`, which defines the kinds of `catalog`.
pub fn find(root: &Path, catalog: &Catalog) -> Option<Move> {
    let files = folder::list(root).files;
    let outputs = old_output::find(&files, root, catalog);
    let mut configs = old_config::find(&files, root);

    // What is published tells more than a config, which may be left over from an earlier tool.
    let tool = match outputs.first() {
        Some(output) => output.tool,
        None => configs.first()?.tool,
    };
    configs.retain(|config| config.tool == tool);

    let mut moved = Move::from_tool(tool);
    moved.take_outputs(&outputs, catalog, root);
    if let Some((config, others)) = configs.split_first() {
        moved.take_config(config, catalog);
        for other in others {
            moved.leave(format!("{} is a further config", other.name));
        }
    }

    // MDX refuses the HTML that the github flavour has.
    let is_docusaurus = files.iter().any(|file| is_docusaurus_config(file, root));
    if moved.flavor == Flavor::Github && is_docusaurus {
        moved.flavor = Flavor::Portable;
    }
    Some(moved)
}

fn is_docusaurus_config(file: &Path, root: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default();
    stem == "docusaurus.config" && is_projects_own(&folder::display_below(root, file))
}

impl Move {
    fn from_tool(tool: OldTool) -> Self {
        Self {
            tool,
            evidence: Vec::new(),
            output: None,
            is_split: false,
            index: None,
            flavor: Flavor::Github,
            title: None,
            front_matter: None,
            kinds: Vec::new(),
            exclude_kinds: Vec::new(),
            hide: Vec::new(),
            links: BTreeMap::new(),
            kinds_without_crd: Vec::new(),
            left_behind: Vec::new(),
        }
    }

    /// The best of the outputs comes first.
    fn take_outputs(&mut self, outputs: &[OldOutput], catalog: &Catalog, root: &Path) {
        let Some(best) = outputs.first() else {
            return;
        };
        self.evidence.push(best.name.clone());
        self.flavor = best.flavor;

        let (replaced, others): (Vec<&OldOutput>, Vec<&OldOutput>) = outputs
            .iter()
            .partition(|output| output.name == best.name || output.is_split_with(best));
        if replaced.len() > 1 {
            self.take_folder(&replaced, root);
        } else {
            self.take_file_name(best, root);
            self.title.clone_from(&best.title);
        }

        match &best.front_matter {
            Ok(read) => self.front_matter = (read.lines > 0).then(|| read.values.clone()),
            Err(error) => self.leave(format!("the top of {} ({})", best.name, error.message)),
        }
        for output in &replaced {
            self.kinds_without_crd.extend(output.kinds_not_in(catalog));
        }

        // Such a file is no copy of an old release, but has its own share of the kinds.
        if others.iter().any(|other| !other.shares_kinds_with(best)) {
            let kinds = replaced.iter().flat_map(|output| output.kinds_in(catalog));
            self.kinds = kinds.collect();
        }
        if !others.is_empty() {
            self.leave(format!(
                "{}, which crdbook will not replace; give each its own config",
                names_of(&others)
            ));
        }
    }

    /// `outputs` are the files of the groups, which lie in one folder.
    fn take_folder(&mut self, outputs: &[&OldOutput], root: &Path) {
        let folder = outputs[0].folder();
        self.is_split = true;
        self.output = Some(folder.to_owned());

        let usual_index = root.join(folder).join(self.flavor.index_name());
        if usual_index.exists() {
            self.index = Some(format!("api-index.{}", self.flavor.extension()));
        }
    }

    fn take_file_name(&mut self, output: &OldOutput, root: &Path) {
        let Some(stem) = output.name.strip_suffix(".html") else {
            self.output = Some(output.name.clone());
            return;
        };

        // A page of the same name is likely to be one that includes the HTML.
        let mut name = format!("{stem}.md");
        if root.join(&name).exists() {
            name = format!("{stem}-reference.md");
        }
        self.leave(format!(
            "the name of {}: crdbook writes {name}, so delete the old file",
            output.name
        ));
        self.output = Some(name);
    }

    fn take_config(&mut self, config: &OldConfig, catalog: &Catalog) {
        self.evidence.push(config.name.clone());

        let ignored = ignored::translate(config, catalog);
        self.exclude_kinds = ignored.kinds;
        self.hide = ignored.fields;

        let links = old_links::translate(config, catalog);
        self.links = links.patterns;

        let unknown = config.unknown_keys.iter().map(|key| format!("`{key}`"));
        for what in unknown.chain(ignored.left_behind).chain(links.left_behind) {
            self.leave(format!("in {}, {what}", config.name));
        }
    }

    fn leave(&mut self, sentence: String) {
        self.left_behind.push(sentence);
    }
}

fn names_of(outputs: &[&OldOutput]) -> String {
    let names: Vec<&str> = outputs.iter().map(|output| &*output.name).collect();
    first_few(&names, MOST_NAMED)
}

/// Copies, fixtures and dependencies say nothing about what the project itself uses.
fn is_projects_own(name: &str) -> bool {
    let foreign = ["vendor", "node_modules", "third_party", "testdata"];
    !name.split('/').any(|folder| foreign.contains(&folder))
}
