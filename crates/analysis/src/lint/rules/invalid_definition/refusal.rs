//! The wording that all faults of this rule share.

use crdbook_core::definition::Fault;
use crdbook_core::diagnostic::Position;

/// `reason` is a sentence of its own.
pub fn refusal(position: Position, reason: &str, hint: impl Into<String>) -> Fault {
    Fault::new(position, format!("cannot be installed: {reason}"), hint)
}
