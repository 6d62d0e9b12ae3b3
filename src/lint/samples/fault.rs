//! What is wrong with a sample, before a rule makes a finding of it.

use std::sync::Arc;

use crate::diagnostic::Position;
use crate::model::{FieldPath, Sample, Step};

pub struct SampleFault {
    /// This is false where crdbook could not evaluate a check.
    pub is_certain: bool,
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
            is_certain: true,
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
