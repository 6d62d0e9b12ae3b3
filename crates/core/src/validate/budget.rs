//! A bound on work. It counts steps and not time, so that every machine gives the same output.

use std::cell::Cell;

use serde_json::Value;

/// The steps that a job may still take. A step is about the work of one operator in a CEL rule.
pub struct Budget {
    left: Cell<usize>,
}

impl Budget {
    pub fn new(steps: usize) -> Self {
        Self {
            left: Cell::new(steps),
        }
    }

    /// Enough to judge one value. The rules of a real object take a small part of it.
    pub fn for_value(value: &Value) -> Self {
        const FIXED_STEPS: usize = 3_000_000;
        const STEPS_PER_VALUE: usize = 200;
        Self::new(FIXED_STEPS + STEPS_PER_VALUE * size_of(value))
    }

    /// Enough to find out whether the rules of a manifest stay within the server's limit on cost.
    pub fn for_manifest(manifest: &Value) -> Self {
        const STEPS_TO_REACH_THE_LIMIT: usize = 30_000_000;
        Self::new(STEPS_TO_REACH_THE_LIMIT + Self::for_value(manifest).left())
    }

    pub fn left(&self) -> usize {
        self.left.get()
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    pub fn spend(&self, steps: usize) {
        self.left.set(self.left().saturating_sub(steps));
    }
}

/// Counts a value and all that it holds. A long string counts as several.
pub fn size_of(value: &Value) -> usize {
    const BYTES_PER_VALUE: usize = 100;
    let inside = match value {
        Value::Array(items) => items.iter().map(size_of).sum(),
        Value::Object(fields) => fields.values().map(size_of).sum(),
        Value::String(text) => text.len() / BYTES_PER_VALUE,
        _ => 0,
    };
    1 + inside
}
