//! Waits until a file that the site is made from has changed.
//!
//! An event only says when to look. Whether anything changed is judged from the files themselves.
//! So an editor's temporary files cause no rebuild, and polling is the same loop without events.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::project::Project;
use notify::event::ModifyKind;
use notify::{Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::inputs::Inputs;

/// One save is several events. It is over when they have stopped for this long.
const QUIET: Duration = Duration::from_millis(25);
/// A file that is written without pause must not hold up every rebuild.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(250);

pub struct Watch {
    inputs: Inputs,
    /// The files that only the pages name, which are known after a build.
    further_files: BTreeSet<PathBuf>,
    last_seen: Seen,
    /// There is no watcher while polling.
    watcher: Option<RecommendedWatcher>,
    watched_folders: BTreeSet<PathBuf>,
    events: Receiver<notify::Result<Event>>,
    /// This lets the loop wake itself, and keeps the channel open while polling.
    waker: Sender<notify::Result<Event>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Seen {
    inputs: Option<Fingerprint>,
    further_inputs: Option<Fingerprint>,
}

impl Watch {
    pub fn polling() -> Self {
        let (waker, events) = mpsc::channel();
        Self {
            inputs: Inputs::default(),
            further_files: BTreeSet::new(),
            last_seen: Seen::default(),
            watcher: None,
            watched_folders: BTreeSet::new(),
            events,
            waker,
        }
    }

    /// Listens for the system's events, and polls only if the system refuses.
    pub fn listening() -> Self {
        let mut watch = Self::polling();
        // The other kinds of event include reads, with which one rebuild would cause the next.
        let settings = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        watch.watcher = RecommendedWatcher::new(watch.waker.clone(), settings).ok();
        watch
    }

    /// Call this before reading the project's files, so that no save falls between the two.
    pub fn follow(&mut self, project: &Project) {
        let inputs = Inputs::of(project);
        if inputs != self.inputs {
            self.inputs = inputs;
            self.look();
        }
    }

    /// Call this after a build, with the files that it read and the config does not name.
    pub fn follow_also(&mut self, files: Vec<PathBuf>) {
        // Earlier files stay, since one that was removed may come back.
        let known = self.further_files.len();
        self.further_files.extend(files);
        if self.further_files.len() > known {
            // A save during the build must still count as a change.
            let before_the_build = self.last_seen.inputs;
            self.look();
            self.last_seen.inputs = before_the_build;
        }
    }

    pub fn wait_for_change(&mut self) {
        self.changes_within(Duration::MAX);
    }

    /// Waits for a change, and returns whether one came in time.
    pub fn changes_within(&mut self, patience: Duration) -> bool {
        let started = Instant::now();
        let before = self.last_seen;
        while self.last_seen == before && started.elapsed() < patience {
            self.wait_for_save(patience.saturating_sub(started.elapsed()));
            self.look();
        }
        self.last_seen != before
    }

    fn wait_for_save(&mut self, patience: Duration) {
        let timeout = match self.watcher {
            Some(_) => patience,
            None => POLL_INTERVAL,
        };
        let mut next = self.events.recv_timeout(timeout).ok();

        let started = Instant::now();
        loop {
            if let Some(Ok(event)) = &next {
                self.forget_folders_gone_in(event);
            }
            if started.elapsed() >= LONGEST_WAIT {
                return;
            }
            next = self.events.recv_timeout(QUIET).ok();
            if next.is_none() {
                return;
            }
        }
    }

    /// A folder that went away took its watch along, even if another now has its name.
    fn forget_folders_gone_in(&mut self, event: &Event) {
        if matches!(
            event.kind,
            EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        ) {
            self.watched_folders
                .retain(|folder| !event.paths.iter().any(|gone| folder.starts_with(gone)));
        }
    }

    fn look(&mut self) {
        let scan = self.inputs.scan();
        let further_scan = Inputs::of_files(&self.further_files).scan();
        self.last_seen = Seen {
            inputs: Some(scan.files),
            further_inputs: Some(further_scan.files),
        };

        let folders = &scan.folders | &further_scan.folders;
        self.watch_new_folders(&folders);
        self.watched_folders = folders;
    }

    /// It watches folders, because a watch on a file ends when an editor saves by renaming.
    fn watch_new_folders(&mut self, folders: &BTreeSet<PathBuf>) {
        for folder in folders.difference(&self.watched_folders) {
            let Some(watcher) = &mut self.watcher else {
                return;
            };

            let is_refused = watcher.watch(folder, RecursiveMode::NonRecursive).is_err();
            if is_refused && folder.read_dir().is_ok() {
                self.watcher = None;
            }
            // A file may have come between the scan and the watch, so look once more.
            self.waker.send(Ok(Event::default())).ok();
        }
    }
}
