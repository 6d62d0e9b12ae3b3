//! What the check of a rule finds.

/// Why the server refuses a rule.
#[derive(Clone, Debug)]
pub struct RuleFault {
    /// Continues a sentence that starts with the rule, as "does not parse" does.
    pub predicate: String,
    pub hint: String,
}

impl RuleFault {
    pub fn new(predicate: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            predicate: predicate.into(),
            hint: hint.into(),
        }
    }
}
