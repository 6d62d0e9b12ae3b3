//! What is wrong with a sample, before a rule makes a finding of it.

use std::sync::Arc;

use crdbook_core::diagnostic::Position;
use crdbook_core::model::{FieldPath, Sample, Step};

/// What a fault means for the sample.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Refused,
    /// crdbook could not evaluate a check.
    Unchecked,
    /// It may well be a slip, but the server would not refuse it for that.
    Doubtful,
    Deprecated,
}

pub struct SampleFault {
    pub verdict: Verdict,
    pub file: Arc<str>,
    pub position: Position,
    pub group: String,
    pub kind: String,
    pub version: String,
    pub path: FieldPath,
    pub message: String,
    pub help: String,
    /// How many places have the same fault.
    pub count: usize,
}

impl SampleFault {
    pub(super) fn new(sample: &Sample, steps: &[Step], message: String, help: String) -> Self {
        Self {
            verdict: Verdict::Refused,
            file: sample.file.as_str().into(),
            position: sample.outline.locate(steps),
            group: sample.group.clone(),
            kind: sample.kind.clone(),
            version: sample.version.clone(),
            path: FieldPath::default(),
            message,
            help,
            count: 1,
        }
    }
}
