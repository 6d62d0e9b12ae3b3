//! Finds out which generator a project uses today, and what of its setup crdbook can take over.

mod ignored;
mod old_config;
mod old_links;
mod old_output;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crdbook_core::model::Catalog;
use crdbook_core::util::text::first_few;
use serde_json::{Map, Value};

use crate::config::{Flavor, OldTool};
use crate::source::folder;

pub use old_output::is_of_a_release;

use old_config::OldConfig;
use old_output::{DocumentedKind, OldOutput, OldOutputs};

const MOST_NAMED: usize = 2;

/// The settings that make crdbook's reference stand in for the old one.
pub struct Move {
    pub tool: OldTool,
    /// The files from which all this was read.
    pub evidence: Vec<String>,
    /// The list is empty if the reference is not in the repository.
    pub files: Vec<MovedFile>,
    /// The paths of all that the old tool wrote, also for old releases.
    old_files: Vec<String>,
    pub flavor: Flavor,
    pub has_front_matter_in_comment: bool,
    pub exclude_kinds: Vec<String>,
    pub hide: Vec<String>,
    pub links: BTreeMap<String, String>,
    /// The kinds of the old reference that have no CRD, as `GROUP/Kind`.
    pub kinds_without_crd: BTreeSet<String>,
    /// Each of these sentences names something that could not be carried over.
    pub left_behind: Vec<String>,
}

/// A file that crdbook will write in place of one of the old tool's.
pub struct MovedFile {
    pub output: String,
    pub title: Option<String>,
    pub front_matter: Option<Map<String, Value>>,
    /// The value of its key `kinds`.
    pub patterns: BTreeSet<String>,
    /// The kinds that the old file has, as `GROUP/Kind`.
    kinds: BTreeSet<String>,
}

/// Searches the repository at `root`, which defines the kinds of `catalog`.
pub fn find(root: &Path, catalog: &Catalog) -> Option<Move> {
    let files = folder::list(root).files;
    let outputs = old_output::find(&files, root, catalog);
    let mut configs = old_config::find(&files, root);

    // What is published tells more than a config, which may be left over from an earlier tool.
    let tool = match outputs.current.first() {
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
    /// Of several files, none has the title of the whole.
    pub fn title(&self) -> Option<String> {
        match &self.files[..] {
            [only] => only.title.clone(),
            _ => None,
        }
    }

    /// Lists the files that hold a reference, or will.
    pub fn all_files(&self) -> Vec<String> {
        let new = self.files.iter().map(|file| &file.output);
        self.old_files.iter().chain(new).cloned().collect()
    }

    /// Forgets a kind, as `GROUP/Kind`, and each file that would be empty without it.
    pub fn give_up_kind(&mut self, name: &str) {
        self.leave(format!("{name}, for which no CRD or Go struct was found"));
        for file in &mut self.files {
            file.kinds.remove(name);
        }
        self.files.retain(|file| !file.kinds.is_empty());
    }

    fn from_tool(tool: OldTool) -> Self {
        Self {
            tool,
            evidence: Vec::new(),
            files: Vec::new(),
            old_files: Vec::new(),
            flavor: Flavor::Github,
            has_front_matter_in_comment: false,
            exclude_kinds: Vec::new(),
            hide: Vec::new(),
            links: BTreeMap::new(),
            kinds_without_crd: BTreeSet::new(),
            left_behind: Vec::new(),
        }
    }

    fn take_outputs(&mut self, outputs: &OldOutputs, catalog: &Catalog, root: &Path) {
        let Some(best) = outputs.current.first() else {
            return;
        };
        self.evidence.push(names_of(&outputs.current));
        self.flavor = best.flavor;
        self.has_front_matter_in_comment = best
            .front_matter
            .as_ref()
            .is_ok_and(|read| read.is_in_comment);

        for output in &outputs.current {
            let file = MovedFile {
                output: self.new_name_for(output, root),
                title: output.title.clone(),
                front_matter: self.front_matter_of(output),
                patterns: output.patterns_among(&outputs.current),
                kinds: output.kinds.iter().map(DocumentedKind::full_name).collect(),
            };
            self.files.push(file);
            self.kinds_without_crd.extend(output.kinds_not_in(catalog));
        }
        self.files.sort_by(|a, b| a.output.cmp(&b.output));

        let all = outputs.current.iter().chain(&outputs.copies);
        self.old_files = all.map(|output| output.name.clone()).collect();
        if !outputs.copies.is_empty() {
            self.leave(format!(
                "{}, which document the same kinds again and will not be replaced",
                names_of(&outputs.copies)
            ));
        }
    }

    fn front_matter_of(&mut self, output: &OldOutput) -> Option<Map<String, Value>> {
        match &output.front_matter {
            Ok(read) => (read.lines > 0).then(|| read.values.clone()),
            Err(error) => {
                self.leave(format!("the top of {} ({})", output.name, error.message));
                None
            }
        }
    }

    fn new_name_for(&mut self, output: &OldOutput, root: &Path) -> String {
        let Some(stem) = output.name.strip_suffix(".html") else {
            return output.name.clone();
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
        name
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

fn names_of(outputs: &[OldOutput]) -> String {
    let names: Vec<&str> = outputs.iter().map(|output| &*output.name).collect();
    first_few(&names, MOST_NAMED)
}

/// Copies, fixtures and dependencies say nothing about what the project itself uses.
pub fn is_projects_own(name: &str) -> bool {
    let foreign = ["vendor", "node_modules", "third_party", "testdata"];
    !name.split('/').any(|folder| foreign.contains(&folder))
}
