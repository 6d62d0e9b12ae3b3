//! Waits until a file that the site is made from has changed.
//!
//! An event only says when to look. Whether anything changed is judged from the files themselves, so an editor's
//! temporary files cause no rebuild, and polling is the same loop without events.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::config::{self, Theme};
use crate::memo::Fingerprint;
use crate::project::Project;
use crate::source::{self, Source, folder, kustomize};

/// One save is several events. Wait until they have stopped for this long.
const QUIET: Duration = Duration::from_millis(25);
/// A file that is written without pause must not hold up every rebuild.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, PartialEq)]
pub struct Root {
    path: PathBuf,
    /// Whether only YAML and JSON files below it count.
    only_manifests: bool,
}

/// Every file and folder that the project's site is made from.
pub fn roots(project: &Project) -> Vec<Root> {
    let config = &project.config;
    let mut roots = Vec::new();
    let mut add = |path: &Path, only_manifests| {
        roots.push(Root {
            path: path.to_owned(),
            only_manifests,
        })
    };
    for source in project
        .sources
        .iter()
        .chain(project.named_releases.iter().map(|(_, source)| source))
    {
        match source {
            Source::Path(path) => add(path, !source::is_chart(path)),
            Source::Kustomize(path) => {
                let parts = kustomize::Parts::of(path);
                for part in parts.folders.iter().chain(&parts.files).chain([path]) {
                    add(part, false);
                }
            }
            _ => {}
        }
    }
    config.examples.iter().for_each(|path| add(path, true));
    let theme = if let Some(Theme::Folder(path)) = &config.site.theme {
        Some(path)
    } else {
        None
    };
    let others = [theme, config.site.pages.as_ref(), config.site.logo.as_ref()]
        .into_iter()
        .flatten();
    others
        .chain(&config.site.css)
        .chain(&config.helm.values)
        .for_each(|path| add(path, false));
    add(
        config
            .file
            .as_deref()
            .unwrap_or(Path::new(config::FILE_NAME)),
        false,
    );
    roots
}

pub struct Watch {
    roots: Vec<Root>,
    files: Option<Fingerprint>,
    /// `None` when polling.
    watcher: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    events: Receiver<notify::Result<Event>>,
    /// Lets this loop wake itself, and keeps the channel open when polling.
    waker: Sender<notify::Result<Event>>,
}

impl Watch {
    pub fn new(poll: bool) -> Self {
        let (waker, events) = mpsc::channel();
        // Other kinds of event include reads, with which a rebuild would cause the next.
        let settings = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = if poll {
            None
        } else {
            RecommendedWatcher::new(waker.clone(), settings).ok()
        };
        Self {
            roots: Vec::new(),
            files: None,
            watcher,
            watched: BTreeSet::new(),
            events,
            waker,
        }
    }

    /// Call this before reading the files, so that no save falls between the two.
    pub fn follow(&mut self, roots: Vec<Root>) {
        if roots != self.roots {
            self.roots = roots;
            self.has_changed();
        }
    }

    pub fn wait_for_change(&mut self) {
        loop {
            let first = if self.watcher.is_some() {
                self.events.recv().ok()
            } else {
                self.events.recv_timeout(POLL_INTERVAL).ok()
            };
            let started = Instant::now();
            let rest = std::iter::from_fn(|| {
                (started.elapsed() < LONGEST_WAIT).then(|| self.events.recv_timeout(QUIET).ok())?
            });
            for event in first.into_iter().chain(rest).flatten() {
                // A folder that went away took its watch along, even if another now has its name.
                if matches!(
                    event.kind,
                    EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
                ) {
                    self.watched
                        .retain(|folder| !event.paths.iter().any(|gone| folder.starts_with(gone)));
                }
            }
            if self.has_changed() {
                return;
            }
        }
    }

    fn has_changed(&mut self) -> bool {
        let (files, folders) = self.scan();
        let new: Vec<_> = folders.difference(&self.watched).collect();
        if let Some(watcher) = self.watcher.as_mut().filter(|_| !new.is_empty()) {
            // Folders, because a watch on a file ends when an editor saves by renaming.
            let is_refused = |folder: &&PathBuf| {
                watcher.watch(folder, RecursiveMode::NonRecursive).is_err()
                    && folder.read_dir().is_ok()
            };
            if new.iter().any(is_refused) {
                self.watcher = None;
            }
            // A file may have come between the scan and the watch.
            self.waker.send(Ok(Event::default())).ok();
        }
        self.watched = folders;
        self.files.replace(files) != Some(files)
    }

    /// A fingerprint of the files that count, and the folders in which they can change.
    fn scan(&self) -> (Fingerprint, BTreeSet<PathBuf>) {
        let (mut stamps, mut folders) = (Vec::new(), Vec::new());
        for Root {
            path,
            only_manifests,
        } in &self.roots
        {
            let absolute = std::path::absolute(path).unwrap_or_else(|_| path.clone());
            folders.extend(
                absolute
                    .ancestors()
                    .skip(1)
                    .find(|folder| folder.is_dir())
                    .map(Path::to_owned),
            );
            let mut files = vec![path.clone()];
            if path.is_dir() {
                let listing = folder::list(path);
                files = listing
                    .files
                    .into_iter()
                    .filter(|file| !only_manifests || folder::has_manifest_extension(file))
                    .collect();
                folders.extend(listing.folders);
            }
            let link_targets = files
                .iter()
                .filter(|file| file.is_symlink())
                .filter_map(|link| link.canonicalize().ok());
            folders.extend(link_targets.filter_map(|target| target.parent().map(Path::to_owned)));
            stamps.extend(files.iter().map(|file| folder::stamp(file)));
        }
        (
            Fingerprint::of(&stamps),
            folders
                .iter()
                .filter_map(|folder| folder.canonicalize().ok())
                .collect(),
        )
    }
}
