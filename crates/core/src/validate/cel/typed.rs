//! An expression whose types are right.

use std::sync::Arc;

use super::check::TypesOfParts;
use super::cost::{self, Estimate, Setting};
use super::program::Program;
use super::server::{self, Novelty};

pub struct Typed {
    pub(super) program: Arc<Program>,
    pub(super) types: TypesOfParts,
}

impl Typed {
    pub fn estimate(&self, setting: Setting<'_>) -> Estimate {
        cost::estimate(&self.program.expression, &self.types, setting)
    }

    /// Returns what it uses that came last to Kubernetes, unless all of it was always there.
    pub fn newest_part(&self) -> Option<Novelty> {
        server::newest_in(&self.program.expression, &self.types)
    }
}
