//! The source `git:REF:PATH`: a file or folder as one commit has it.

use std::fmt;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::paths::normalized;

use super::objects::Blob;
use super::{Commit, Mirror, Repository, Tag, refuse_option};
use crate::config::Config;
use crate::source::excluded::Excluded;
use crate::source::folder::has_manifest_extension;
use crate::source::{Found, Input, InputBytes, helm, kustomize, scratch_folder};

#[derive(Clone, Debug, Hash)]
pub struct Tree {
    pub(super) repository: Repository,
    pub(super) reference: String,
    /// The path starts at the repository's root or, as in git, with `./` or `../`.
    pub(super) path: String,
    /// Whether to run kustomize on the path.
    pub(crate) kustomized: bool,
    /// What messages put before a path.
    pub(super) label: String,
}

/// What git holds at the path.
struct Contents {
    /// The id of the commit's tree.
    tree: String,
    /// The path from the root of the repository.
    path: String,
    blobs: Vec<Blob>,
}

impl Tree {
    pub fn new(folder: &Path, reference: &str, path: &str) -> Result<Self, Diagnostic> {
        refuse_option("ref", reference)?;
        let label = format!("git:{}:", reference.trim_start_matches("refs/tags/"));
        Ok(Self {
            repository: Repository::around(folder),
            reference: reference.into(),
            path: path.into(),
            kustomized: false,
            label,
        })
    }

    /// Returns a path of the repository around `folder`.
    pub fn at_tag(folder: &Path, tag: &Tag, path: &str) -> Self {
        Self {
            repository: Repository::around(folder),
            reference: tag.id.clone(),
            path: path.into(),
            kustomized: false,
            label: format!("git:{}:", tag.name),
        }
    }

    /// Returns a path of another repository, at a tag that has been fetched.
    pub fn in_mirror(mirror: &Mirror, tag: &Tag, path: &str) -> Self {
        Self {
            repository: mirror.repository.clone(),
            reference: tag.id.clone(),
            path: path.into(),
            kustomized: false,
            label: format!("{}@{}#", mirror.name, tag.name),
        }
    }

    pub fn reference(&self) -> &str {
        &self.reference
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn exists(&self) -> bool {
        let Ok(path) = self.path_from_root() else {
            return false;
        };
        self.repository
            .list(&self.reference, &path)
            .is_ok_and(|blobs| !blobs.is_empty())
    }

    pub fn open(
        &self,
        config: &Config,
        is_known: &dyn Fn(Fingerprint) -> bool,
    ) -> Result<Found, Diagnostic> {
        let contents = self.contents()?;
        if contents.blobs.is_empty() {
            let error = Diagnostic::error(format!("{self} does not exist"));
            return Err(error.hint("the path starts at the root of the repository"));
        }

        let found = if self.kustomized {
            self.run_kustomize(&contents, config)?
        } else if contents.is_chart() {
            self.run_helm(&contents, config)?
        } else {
            self.read_manifests(&contents, config, is_known)?
        };

        let commit = Commit {
            repository: self.repository.clone(),
            tree: contents.tree,
            label: self.label.clone(),
        };
        Ok(Found {
            commit: Some(commit),
            ..found
        })
    }

    /// Lists where the files that this source could read lie in the work tree.
    pub fn work_tree_files(&self, config: &Config) -> Result<Vec<PathBuf>, Diagnostic> {
        let root = self.repository.root()?;
        let excluded = Excluded::new(config)?;
        let contents = self.contents()?;

        let paths = contents.blobs.iter().map(|blob| Path::new(&blob.path));
        Ok(paths
            .filter(|path| !excluded.covers(path))
            .map(|path| root.join(path))
            .collect())
    }

    fn contents(&self) -> Result<Contents, Diagnostic> {
        let tree = self.tree_id()?;
        let path = self.path_from_root()?;
        let blobs = self.repository.list_through_links(&tree, &path)?;
        Ok(Contents { tree, path, blobs })
    }

    fn read_manifests(
        &self,
        contents: &Contents,
        config: &Config,
        is_known: &dyn Fn(Fingerprint) -> bool,
    ) -> Result<Found, Diagnostic> {
        let mut inputs = Vec::new();
        let mut unknown = Vec::new();
        for blob in contents.manifests(&Excluded::new(config)?) {
            let input = self.input_for(blob, contents, InputBytes::Known);
            if input.stamp.is_some_and(is_known) {
                inputs.push(input);
            } else {
                unknown.push(blob);
            }
        }

        self.repository
            .read(&contents.tree, &unknown, |blob, bytes| {
                inputs.push(self.input_for(blob, contents, InputBytes::Bytes(bytes)));
                Ok(())
            })?;

        inputs.sort_by(|a, b| Path::new(&*a.name).cmp(Path::new(&*b.name)));
        Ok(Found {
            inputs,
            ..Found::default()
        })
    }

    fn input_for(&self, blob: &Blob, contents: &Contents, content: InputBytes) -> Input {
        let named = blob.path == contents.path;
        // The id of a link says nothing about its target's content.
        let stamp = (!blob.is_link)
            .then(|| Fingerprint::of(&(&self.repository, &blob.id, &blob.path, named)));
        Input {
            name: format!("{}{}", self.label, blob.path).into(),
            named,
            stamp,
            content,
        }
    }

    /// A kustomization may draw on any folder, so kustomize gets a copy of them all.
    fn run_kustomize(&self, contents: &Contents, config: &Config) -> Result<Found, Diagnostic> {
        let scratch = scratch_folder()?;
        self.copy_everything(&contents.tree, scratch.path())?;

        let built = kustomize::build(
            &scratch.path().join(&contents.path),
            &config.kustomize,
            kustomize::Access::OwnFolder,
        )?;
        Ok(Found::whole(self.to_string(), built))
    }

    /// Helm gets a copy of the chart, and of all other folders only if it lacks a dependency.
    fn run_helm(&self, contents: &Contents, config: &Config) -> Result<Found, Diagnostic> {
        let scratch = scratch_folder()?;
        let chart = scratch.path().join(&contents.path);
        let name = self.to_string();
        self.repository
            .copy(&contents.tree, &contents.blobs, scratch.path())?;

        match helm::render(&chart, &name, &config.helm) {
            Err(error) if helm::lacks_dependencies(&error) => {
                let render = || {
                    self.copy_everything(&contents.tree, scratch.path())?;
                    if self.repository.is_mirror {
                        helm::refuse_dependencies_outside(scratch.path(), &chart, &name)?;
                    }
                    helm::fetch_dependencies(&chart, &name)?;
                    helm::template(&chart, &name, &config.helm)
                };
                let rendered = if self.repository.is_mirror {
                    let chart_id = format!("{}:{}", contents.tree, contents.path);
                    helm::rendered_once(&chart_id, &config.helm, render)?
                } else {
                    render()?
                };
                Ok(helm::found_in(rendered, &chart, &name))
            }
            result => result,
        }
    }

    fn copy_everything(&self, tree: &str, folder: &Path) -> Result<(), Diagnostic> {
        let blobs = self.repository.list_through_links(tree, "")?;
        self.repository.copy(tree, &blobs, folder)
    }

    pub(crate) fn tree_id(&self) -> Result<String, Diagnostic> {
        let task = format!(
            "find the git ref `{}`",
            self.reference.trim_start_matches("refs/tags/")
        );
        let tree = format!("{}^{{tree}}", self.reference);
        self.repository
            .ask(&["rev-parse", "--verify", &tree], &task)
            .map_err(|error| self.with_ref_hints(error))
    }

    fn with_ref_hints(&self, error: Diagnostic) -> Diagnostic {
        let tags = self.repository.tags("*").unwrap_or_default();
        let error = error.suggest(&self.reference, tags.iter().map(|tag| tag.name.as_str()));
        self.repository.with_hint_if_shallow(error)
    }

    fn path_from_root(&self) -> Result<String, Diagnostic> {
        let mut path = self.path.replace(std::path::MAIN_SEPARATOR, "/");
        if matches!(path.split('/').next(), Some("." | "..")) {
            let current_folder = self
                .repository
                .ask(&["rev-parse", "--show-prefix"], "find the git repository")?;
            path.insert_str(0, &current_folder);
        }
        normalized(&path)
            .ok_or_else(|| Diagnostic::error(format!("{self} is outside the repository")))
    }
}

impl Contents {
    fn is_chart(&self) -> bool {
        self.blobs.iter().any(|blob| {
            let is_packed_chart = blob.path == self.path && helm::is_archive(&self.path);
            is_packed_chart || self.path_below(blob) == "Chart.yaml"
        })
    }

    /// Lists the named file, or the files that a search of the same folder on disk would find.
    fn manifests(&self, excluded: &Excluded) -> Vec<&Blob> {
        let mut manifests = Vec::new();
        for blob in &self.blobs {
            let path = Path::new(&blob.path);
            let is_hidden = self
                .path_below(blob)
                .split('/')
                .any(|name| name.starts_with('.'));
            let is_excluded = excluded.covers(path)
                || excluded.is_of_another_set(Path::new(self.path_below(blob)));
            let is_manifest = !is_hidden && has_manifest_extension(path) && !is_excluded;
            if is_manifest || blob.path == self.path {
                manifests.push(blob);
            }
        }
        manifests
    }

    fn path_below<'a>(&self, blob: &'a Blob) -> &'a str {
        blob.path
            .strip_prefix(&self.path)
            .unwrap_or_default()
            .trim_start_matches('/')
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.is_empty() {
            f.write_str(self.label.trim_end_matches([':', '#']))
        } else {
            write!(f, "{}{}", self.label, self.path)
        }
    }
}
