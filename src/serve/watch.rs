//! Waits until a file that the site is made from has changed.
//!
//! An event only says when to look. Whether anything changed is judged from the files themselves.
//! So an editor's temporary files cause no rebuild, and polling is the same loop without events.
//!
//! A build starts before it is known that a save is over. Its result shows only once the events
//! have stopped, and it is done again if the files changed meanwhile.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_project::config::Config;
use crdbook_project::project::Project;
use crdbook_project::watched::Inputs;
use notify::event::ModifyKind;
use notify::{Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

/// One save is several events. It is over when they have stopped for this long.
const QUIET: Duration = Duration::from_millis(25);
/// Most saves are over after a pause of this length, so a build starts then, on trial.
const LULL: Duration = Duration::from_millis(2);
/// A file that is written without pause must not hold up every rebuild.
const LONGEST_WAIT: Duration = Duration::from_millis(200);
const POLL_INTERVAL: Duration = Duration::from_millis(250);

pub struct Watch {
    inputs: Inputs,
    /// The files that only the pages name, which are known after a build.
    further_files: BTreeSet<PathBuf>,
    last_seen: Seen,
    /// What was seen when `wait_for_change` last returned.
    seen_before_build: Seen,
    last_event: Instant,
    /// There is no watcher while polling.
    watcher: Option<RecommendedWatcher>,
    watched_folders: BTreeSet<PathBuf>,
    events: Receiver<notify::Result<Event>>,
    /// This lets the loop wake itself, and keeps the channel open while polling.
    alarm: Alarm,
}

/// Lets another thread end the wait, though no file has changed.
#[derive(Clone)]
pub struct Alarm {
    waker: Sender<notify::Result<Event>>,
    is_called: Arc<AtomicBool>,
}

/// Why the wait has ended.
#[derive(PartialEq)]
pub enum Woken {
    ByChange,
    ByAlarm,
}

impl Alarm {
    pub fn ring(&self) {
        self.is_called.store(true, Ordering::SeqCst);
        self.waker.send(Ok(Event::default())).ok();
    }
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
            seen_before_build: Seen::default(),
            last_event: Instant::now(),
            watcher: None,
            watched_folders: BTreeSet::new(),
            events,
            alarm: Alarm {
                waker,
                is_called: Arc::default(),
            },
        }
    }

    /// Listens for the system's events, and polls only if the system refuses.
    pub fn listening() -> Self {
        let mut watch = Self::polling();
        // The other kinds of event include reads, with which one rebuild would cause the next.
        let settings = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        watch.watcher = RecommendedWatcher::new(watch.alarm.waker.clone(), settings).ok();
        watch
    }

    pub fn alarm(&self) -> Alarm {
        self.alarm.clone()
    }

    /// Call this before reading the files, so that no save falls between the two.
    pub fn follow(&mut self, hub: Option<&Config>, projects: &[&Project]) {
        let inputs = Inputs::of(hub, projects);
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

    /// Returns as soon as the save may be over. Ask [`Self::has_save_gone_on`] whether it was.
    pub fn wait_for_change(&mut self) -> Woken {
        let has_changed = self.wait(Duration::MAX, LULL);
        // The build that follows serves the alarm too.
        self.alarm.is_called.store(false, Ordering::SeqCst);
        self.seen_before_build = self.last_seen;
        if has_changed {
            Woken::ByChange
        } else {
            Woken::ByAlarm
        }
    }

    /// Waits until the save is surely over, and returns whether a build may have read half of it.
    ///
    /// That is also so if the build has made it follow other files, as half of a config does.
    pub fn has_save_gone_on(&mut self) -> bool {
        let rest_of_quiet = QUIET.saturating_sub(self.last_event.elapsed());
        if let Ok(event) = self.events.recv_timeout(rest_of_quiet) {
            self.take_events_from(event, QUIET);
            self.look();
        }
        self.last_seen != self.seen_before_build
    }

    /// Waits for a change, and returns whether one came in time.
    pub fn changes_within(&mut self, patience: Duration) -> bool {
        self.wait(patience, QUIET)
    }

    /// It looks at the files each time that the events pause. After a rest, `first_pause` is enough.
    fn wait(&mut self, patience: Duration, first_pause: Duration) -> bool {
        let started = Instant::now();
        let before = self.last_seen;
        while self.last_seen == before
            && started.elapsed() < patience
            && !self.alarm.is_called.load(Ordering::SeqCst)
        {
            let timeout = match self.watcher {
                Some(_) => patience.saturating_sub(started.elapsed()),
                None => POLL_INTERVAL,
            };
            let resting_since = Instant::now();
            if let Ok(event) = self.events.recv_timeout(timeout) {
                // Beside a file that never rests, such as a log, each lull would cost a look.
                let has_rested = resting_since.elapsed() >= QUIET;
                self.take_events_from(event, if has_rested { first_pause } else { QUIET });
            }
            self.look();
        }
        self.last_seen != before
    }

    /// Takes this event, and all that follow until there is a `pause`.
    fn take_events_from(&mut self, first: notify::Result<Event>, pause: Duration) {
        let started = Instant::now();
        let mut next = Some(first);
        while let Some(event) = next {
            self.last_event = Instant::now();
            if let Ok(event) = &event {
                self.forget_folders_gone_in(event);
            }
            if started.elapsed() >= LONGEST_WAIT {
                return;
            }
            next = self.events.recv_timeout(pause).ok();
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
            self.alarm.waker.send(Ok(Event::default())).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_project::TestProject;

    /// Returns a watch that has just noticed the start of a save.
    fn at_start_of_save(project: &TestProject, save: impl Fn()) -> Watch {
        let mut watch = Watch::polling();
        watch.follow(None, &[&project.open()]);
        save();
        send_event(&watch);
        watch.wait_for_change();
        watch
    }

    fn send_event(watch: &Watch) {
        watch.alarm.waker.send(Ok(Event::default())).unwrap();
    }

    #[test]
    fn a_save_goes_on_only_if_a_later_event_comes_with_a_change() {
        let project = TestProject::new("sources: crds");
        let mut watch = at_start_of_save(&project, || project.write("crds/a.yaml", ""));
        assert!(!watch.has_save_gone_on());

        send_event(&watch);
        assert!(!watch.has_save_gone_on());

        project.write("crds/a.yaml", "the second half");
        send_event(&watch);
        assert!(watch.has_save_gone_on());
    }

    #[test]
    fn a_save_of_the_config_goes_on_even_if_it_ends_before_its_first_half_is_followed() {
        let project = TestProject::new("sources: crds");
        let mut watch = at_start_of_save(&project, || project.configure("sources: other"));

        let first_half = project.open();
        project.configure("sources: other\ntitle: The second half");
        watch.follow(None, &[&first_half]);
        send_event(&watch);

        assert!(watch.has_save_gone_on());
    }
}
