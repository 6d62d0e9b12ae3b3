//! `git:REF:PATH`.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use super::objects::Blob;
use super::{Repository, SHALLOW_HINT, refuse_option};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::memo::Fingerprint;
use crate::source::folder::{Excluded, has_manifest_extension};
use crate::source::helm::Dependencies;
use crate::source::{Content, Found, Input, helm, kustomize, scratch_folder};

/// Also ends a loop of links.
const MOST_LINKS_IN_A_ROW: usize = 2;

#[derive(Clone, Debug, Hash)]
pub struct Tree {
    pub(super) repository: Repository,
    pub(super) reference: String,
    /// From the root of the repository or, as in git, from the current folder when it starts with `./` or `../`.
    pub(super) path: String,
    /// Whether to run kustomize on the path.
    pub(super) kustomized: bool,
    /// What messages put before a path.
    pub(super) label: String,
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

    pub fn kustomized(self) -> Self {
        Self {
            kustomized: true,
            ..self
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.path_from_root()
            .and_then(|path| self.repository.list(&self.reference, &path))
            .is_ok_and(|blobs| !blobs.is_empty())
    }

    pub fn open(
        &self,
        config: &Config,
        is_known: &dyn Fn(Fingerprint) -> bool,
    ) -> Result<Found, Diagnostic> {
        let (tree, path) = (self.resolve()?, self.path_from_root()?);
        let blobs = self.list_through_links(&tree, &path, MOST_LINKS_IN_A_ROW)?;
        if blobs.is_empty() {
            return Err(Diagnostic::error(format!("{self} does not exist"))
                .hint("the path starts at the root of the repository"));
        }
        let below = |blob: &Blob| {
            blob.path[path.len().min(blob.path.len())..]
                .trim_start_matches('/')
                .to_owned()
        };
        let is_chart = blobs.iter().any(|blob| {
            below(blob) == "Chart.yaml" || blob.path == path && helm::is_archive(&path)
        });
        if is_chart || self.kustomized {
            return self.build(&tree, &path, &blobs, config);
        }
        let excluded = Excluded::new(config)?;
        let is_wanted = |blob: &&Blob| {
            let is_hidden = below(blob).split('/').any(|name| name.starts_with('.'));
            blob.path == path
                || !is_hidden
                    && has_manifest_extension(Path::new(&blob.path))
                    && !excluded.covers(Path::new(&blob.path))
        };
        let stamp = |blob: &Blob| {
            (!blob.is_link).then(|| Fingerprint::of(&(&blob.id, &blob.path, blob.path == path)))
        };
        let input = |blob: &Blob, content| Input {
            name: format!("{}{}", self.label, blob.path).into(),
            named: blob.path == path,
            stamp: stamp(blob),
            content,
        };
        let (known, new): (Vec<_>, Vec<_>) = blobs
            .iter()
            .filter(is_wanted)
            .partition(|blob| stamp(blob).is_some_and(is_known));
        let mut inputs: Vec<_> = known
            .into_iter()
            .map(|blob| input(blob, Content::Known))
            .collect();
        self.repository.read(&tree, &new, |blob, bytes| {
            inputs.push(input(blob, Content::Bytes(bytes)));
            Ok(())
        })?;
        inputs.sort_by(|a, b| Path::new(&*a.name).cmp(Path::new(&*b.name)));
        Ok(Found {
            inputs,
            ..Found::default()
        })
    }

    /// Lists where the files that this source could read lie in the work tree.
    pub fn work_tree_files(&self, config: &Config) -> Result<Vec<PathBuf>, Diagnostic> {
        let root = self.repository.root()?;
        let excluded = Excluded::new(config)?;
        let blobs = self.list_through_links(
            &self.resolve()?,
            &self.path_from_root()?,
            MOST_LINKS_IN_A_ROW,
        )?;
        let paths = blobs.iter().map(|blob| Path::new(&blob.path));
        Ok(paths
            .filter(|path| !excluded.covers(path))
            .map(|path| root.join(path))
            .collect())
    }

    /// With the files of linked folders, as a checkout would show them. Charts often link their `crds`.
    fn list_through_links(
        &self,
        tree: &str,
        path: &str,
        links_left: usize,
    ) -> Result<Vec<Blob>, Diagnostic> {
        let mut blobs = self.repository.list(tree, path)?;
        // As a plain blob, a link reads as its target's path.
        let links: Vec<_> = blobs
            .iter()
            .filter(|blob| blob.is_link && links_left > 0)
            .map(|link| Blob {
                is_link: false,
                ..link.clone()
            })
            .collect();
        let mut targets = Vec::new();
        self.repository
            .read(tree, &links.iter().collect::<Vec<_>>(), |link, target| {
                let target = normalized(&format!(
                    "{}/../{}",
                    link.path,
                    String::from_utf8_lossy(&target)
                ))
                .filter(|_| !target.starts_with(b"/"));
                targets.extend(
                    target
                        .filter(|target| !Path::new(&link.path).starts_with(target))
                        .map(|target| (link.path.clone(), target)),
                );
                Ok(())
            })?;
        for (link, target) in targets {
            let below = |blob: Blob| {
                Some(Blob {
                    path: format!(
                        "{link}/{}",
                        blob.path.strip_prefix(&target)?.strip_prefix('/')?
                    ),
                    ..blob
                })
            };
            blobs.extend(
                self.list_through_links(tree, &target, links_left - 1)?
                    .into_iter()
                    .filter_map(below),
            );
        }
        Ok(blobs)
    }

    /// Helm and kustomize need real files, so give them a copy. A kustomization or a dependency may lie in any folder.
    fn build(
        &self,
        tree: &str,
        path: &str,
        blobs: &[Blob],
        config: &Config,
    ) -> Result<Found, Diagnostic> {
        let (scratch, name) = (scratch_folder()?, self.to_string());
        let copy = scratch.path().join(path);
        let copy_everything = || {
            self.copy(
                tree,
                &self.list_through_links(tree, "", MOST_LINKS_IN_A_ROW)?,
                scratch.path(),
            )
        };
        if self.kustomized {
            copy_everything()?;
            return Ok(Input::whole(name, kustomize::build(&copy, &config.kustomize)?).into());
        }
        self.copy(tree, blobs, scratch.path())?;
        match helm::render(&copy, &name, &config.helm, Dependencies::AsTheyAre) {
            Err(error) if helm::lacks_dependencies(&error) => {
                copy_everything()?;
                helm::render(&copy, &name, &config.helm, Dependencies::Fetch)
            }
            result => result,
        }
    }

    fn copy(&self, tree: &str, blobs: &[Blob], folder: &Path) -> Result<(), Diagnostic> {
        let stays_inside = |blob: &&Blob| {
            Path::new(&blob.path)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
        };
        self.repository.read(
            tree,
            &blobs.iter().filter(stays_inside).collect::<Vec<_>>(),
            |blob, bytes| {
                let copy = folder.join(&blob.path);
                let folder_made = copy.parent().map_or(Ok(()), std::fs::create_dir_all);
                folder_made
                    .and_then(|()| std::fs::write(&copy, bytes))
                    .map_err(|error| Diagnostic::io("write", &copy, error))
            },
        )
    }

    fn resolve(&self) -> Result<String, Diagnostic> {
        let task = format!(
            "find the git ref `{}`",
            self.reference.trim_start_matches("refs/tags/")
        );
        self.repository
            .ask(
                &[
                    "rev-parse",
                    "--verify",
                    &format!("{}^{{tree}}", self.reference),
                ],
                &task,
            )
            .map_err(|error| {
                let tags = self.repository.tags("*").unwrap_or_default();
                let error = error.suggest(&self.reference, tags.iter().map(String::as_str));
                if self.repository.is_shallow() {
                    error.hint(SHALLOW_HINT)
                } else {
                    error
                }
            })
    }

    fn path_from_root(&self) -> Result<String, Diagnostic> {
        let is_relative = matches!(self.path.split('/').next(), Some("." | ".."));
        let prefix = if is_relative {
            self.repository
                .ask(&["rev-parse", "--show-prefix"], "find the git repository")?
        } else {
            String::new()
        };
        normalized(&format!("{prefix}{}", self.path))
            .ok_or_else(|| Diagnostic::error(format!("{self} is outside the repository")))
    }
}

/// Without `.` and `..`, or `None` if it leads above its start.
fn normalized(path: &str) -> Option<String> {
    let mut names = Vec::new();
    for name in path.split(['/', std::path::MAIN_SEPARATOR]) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            _ => names.push(name),
        }
    }
    Some(names.join("/"))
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
