//! What is wrong with one value of a manifest.

use foldhash::HashSet;

use crate::model::{CelRule, Keyword, Shared, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    /// The way from the root to the value.
    pub steps: Vec<Step>,
    /// Continues a sentence that starts with the field, as `is required` does.
    pub message: String,
    /// The offending value, if the message needs it. Equal faults differ only in this.
    pub found: Option<String>,
    pub cause: Cause,
    /// The keyword that the value does not fit, where the cause leaves several open.
    pub keyword: Option<Keyword>,
    /// False when crdbook could not evaluate the check, so that the value may be fine.
    pub is_certain: bool,
    /// True for a fault that is not certain only because Kubernetes 1.34 lets it pass.
    pub is_tolerated: bool,
    /// Whether only the operator minds, since the server leaves the field open.
    pub is_in_open_field: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The schema of the object does not declare the last step.
    UnknownField {
        holder: Shared,
        /// How many unknown fields the same object has before this one.
        earlier: usize,
    },
    WrongType,
    /// Something is not there, or there is too little of it.
    Absence,
    /// An item of a set or a map in a list is there twice.
    Repeat,
    Rule(CelRule),
    /// The server gives up on the rules, since they take too long on this value.
    Cost,
    /// The value itself is not allowed.
    Value,
}

impl Violation {
    /// What [`Self::check`] gives for a required field that is not there.
    pub const ABSENCE: &str = "missing";

    /// A fault for which the API server refuses the object.
    pub fn certain(message: impl Into<String>) -> Self {
        Self {
            steps: Vec::new(),
            message: message.into(),
            found: None,
            cause: Cause::Value,
            keyword: None,
            is_certain: true,
            is_tolerated: false,
            is_in_open_field: false,
        }
    }

    /// A check that crdbook could not evaluate.
    pub fn unchecked(message: impl Into<String>) -> Self {
        Self {
            is_certain: false,
            ..Self::certain(message)
        }
    }

    /// A fault that Kubernetes 1.34 lets pass.
    pub fn tolerated(message: impl Into<String>) -> Self {
        Self {
            is_tolerated: true,
            ..Self::unchecked(message)
        }
    }

    pub fn only_in_later_versions(message: &str) -> Self {
        Self::tolerated(format!(
            "{message}, which only Kubernetes after 1.34 checks"
        ))
    }

    pub fn missing() -> Self {
        Self::certain("is required").because(Cause::Absence)
    }

    pub fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    pub fn of(self, keyword: Keyword) -> Self {
        Self {
            keyword: Some(keyword),
            ..self
        }
    }

    pub fn found(self, found: impl Into<String>) -> Self {
        Self {
            found: Some(found.into()),
            ..self
        }
    }

    /// Puts the steps before those that it has.
    pub fn at(mut self, mut steps: Vec<Step>) -> Self {
        steps.append(&mut self.steps);
        Self { steps, ..self }
    }

    /// Returns the CEL rule that failed, if one did.
    pub fn rule(&self) -> Option<&CelRule> {
        match &self.cause {
            Cause::Rule(rule) => Some(rule),
            _ => None,
        }
    }

    /// Names what was checked, in a way that does not depend on the value or on any wording.
    pub fn check(&self) -> String {
        if let Some(keyword) = &self.keyword {
            return keyword.name().to_owned();
        }
        let name = match &self.cause {
            Cause::Rule(rule) => return rule.without_layout(),
            Cause::UnknownField { .. } => "unknown-field",
            Cause::WrongType => "type",
            Cause::Absence => Self::ABSENCE,
            Cause::Repeat => "repeat",
            Cause::Cost => "cost",
            Cause::Value => "value",
        };
        name.to_owned()
    }

    /// Words the violation in full, as in "`spec.ports[1].name` is required".
    pub fn sentence(&self) -> String {
        self.sentence_in("the object")
    }

    /// `whole` is what to call the value at which the steps start.
    pub fn sentence_in(&self, whole: &str) -> String {
        let subject =
            Step::written(&self.steps).map_or(whole.to_owned(), |path| format!("`{path}`"));
        match &self.found {
            Some(found) => format!("{subject} {}, not {found}", self.message),
            None => format!("{subject} {}", self.message),
        }
    }
}

/// Drops what is wrong in or inside a value only because that value has the wrong type.
pub fn without_consequences(mut violations: Vec<Violation>) -> Vec<Violation> {
    let mistyped: HashSet<Vec<Step>> = violations
        .iter()
        .filter(|violation| violation.cause == Cause::WrongType)
        .map(|violation| violation.steps.clone())
        .collect();

    let mut reported = HashSet::default();
    violations.retain(|Violation { steps, cause, .. }| match cause {
        Cause::WrongType => reported.insert(steps.clone()),
        _ => !Step::ways_along(steps).any(|way| mistyped.contains(way)),
    });
    violations
}
