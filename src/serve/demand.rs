//! Lets a request wait for a project that the preview has not loaded yet.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use crdbook_core::util::memo::locked;

use super::state::{Demand, State};
use super::watch::Alarm;

/// After this, the reader gets a page that says so and asks again. A first fetch can take minutes.
const PATIENCE: Duration = Duration::from_secs(20);

/// What the threads that answer requests share with the one that builds.
pub struct Shared {
    state: Mutex<State>,
    has_changed: Condvar,
    demands: Mutex<BTreeSet<Demand>>,
    builder: Alarm,
}

impl Shared {
    pub fn new(first: State, builder: Alarm) -> Self {
        Self {
            state: Mutex::new(first),
            has_changed: Condvar::new(),
            demands: Mutex::default(),
            builder,
        }
    }

    pub fn state(&self) -> State {
        locked(&self.state).clone()
    }

    pub fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut locked(&self.state));
        self.has_changed.notify_all();
    }

    /// Lists all that readers have asked for so far.
    pub fn demands(&self) -> BTreeSet<Demand> {
        locked(&self.demands).clone()
    }

    /// Returns the state once it has the file at `path`, or has an error, or has taken too long.
    pub fn state_for(&self, path: &str) -> State {
        let state = locked(&self.state);
        let Some(demand) = state.unmet_demand(path) else {
            return state.clone();
        };
        if locked(&self.demands).insert(demand) {
            self.builder.ring();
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
}
