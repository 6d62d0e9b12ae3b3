//! Lets a request wait for a project that the preview has not loaded yet.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use crdbook_core::util::memo::locked;

use super::failed_pages::FailedPages;
use super::state::{Demand, State};
use super::watch::Alarm;

/// After this, the reader gets a page that says so and asks again. A first fetch can take minutes.
const PATIENCE: Duration = Duration::from_secs(10);

/// All that readers of a site of many projects have asked for.
#[derive(Clone, Default, PartialEq)]
pub struct Demands {
    /// The names of the projects whose pages they want.
    pub opened: BTreeSet<String>,
    /// Those of them that could not be loaded, and were asked for again since the last build.
    pub retried: BTreeSet<String>,
    pub wants_overview: bool,
}

/// What the threads that answer requests share with the one that builds.
pub struct Shared {
    state: Mutex<State>,
    has_changed: Condvar,
    demands: Mutex<Demands>,
    builder: Alarm,
    pub failed_pages: FailedPages,
}

impl Shared {
    pub fn new(first: State, builder: Alarm, failed_pages: FailedPages) -> Self {
        Self {
            state: Mutex::new(first),
            has_changed: Condvar::new(),
            demands: Mutex::default(),
            builder,
            failed_pages,
        }
    }

    pub fn state(&self) -> State {
        locked(&self.state).clone()
    }

    pub fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut locked(&self.state));
        self.has_changed.notify_all();
    }

    /// Each retry is handed out once, and the other demands stay.
    pub fn take_demands(&self) -> Demands {
        let mut demands = locked(&self.demands);
        let taken = demands.clone();
        demands.retried.clear();
        taken
    }

    /// Returns the state once it has the file at `path`, or has an error, or has taken too long.
    pub fn state_for(&self, path: &str) -> State {
        let state = locked(&self.state);
        if let Some(name) = state.failed_project_at(path) {
            // Its host may be back. The reader sees the error meanwhile.
            self.demand(|demands| {
                demands.opened.insert(name.to_owned());
                demands.retried.insert(name.to_owned());
            });
        }
        match state.unmet_demand(path) {
            None => return state.clone(),
            Some(Demand::Overview) => self.demand(|demands| demands.wants_overview = true),
            Some(Demand::Project(name)) => self.demand(|demands| {
                demands.opened.insert(name);
            }),
        }

        let is_pending =
            |state: &mut State| state.errors.is_empty() && state.unmet_demand(path).is_some();
        let waited = self
            .has_changed
            .wait_timeout_while(state, PATIENCE, is_pending);
        waited
            .unwrap_or_else(std::sync::PoisonError::into_inner)
            .0
            .clone()
    }

    fn demand(&self, add: impl FnOnce(&mut Demands)) {
        let mut demands = locked(&self.demands);
        let before = demands.clone();
        add(&mut demands);
        if *demands != before {
            self.builder.ring();
        }
    }
}
