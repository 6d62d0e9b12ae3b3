//! Waits until a file that the site is made from has changed.
//!
//! An event only says when to look. Whether anything changed is judged from the files themselves.
//! So an editor's temporary files cause no rebuild, and polling is the same loop without events.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::inputs::Inputs;
use crate::fingerprint::Fingerprint;
use crate::project::Project;

/// One save is several events. It is over when they have stopped for this long.
const QUIET: Duration = Duration::from_millis(25);
/// A file that is written without pause must not hold up every rebuild.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(250);

pub struct Watch {
    inputs: Inputs,
    last_seen: Option<Fingerprint>,
    /// There is no watcher while polling.
    watcher: Option<RecommendedWatcher>,
    watched_folders: BTreeSet<PathBuf>,
    events: Receiver<notify::Result<Event>>,
    /// This lets the loop wake itself, and keeps the channel open while polling.
    waker: Sender<notify::Result<Event>>,
}

impl Watch {
    pub fn polling() -> Self {
        let (waker, events) = mpsc::channel();
        Self {
            inputs: Inputs::default(),
            last_seen: None,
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

    pub fn wait_for_change(&mut self) {
        let before = self.last_seen;
        while self.last_seen == before {
            self.wait_for_save();
            self.look();
        }
    }

    fn wait_for_save(&mut self) {
        let mut next = match self.watcher {
            Some(_) => self.events.recv().ok(),
            None => self.events.recv_timeout(POLL_INTERVAL).ok(),
        };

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
        self.watch_new_folders(&scan.folders);
        self.watched_folders = scan.folders;
        self.last_seen = Some(scan.files);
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
