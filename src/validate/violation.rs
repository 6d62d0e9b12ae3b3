//! What is wrong with one value of a manifest.

use crate::model::{CelRule, Step};

#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    /// The way from the root to the value.
    pub steps: Vec<Step>,
    /// Continues a sentence that starts with the field, as `is required` does.
    pub message: String,
    /// The offending value, if the message needs it. Equal faults differ only in this.
    pub found: Option<String>,
    /// The CEL rule that failed, if one did.
    pub rule: Option<CelRule>,
    /// False when crdbook could not evaluate the check, so that the value may be fine.
    pub is_certain: bool,
}

impl Violation {
    /// A fault for which the API server refuses the object.
    pub fn certain(message: impl Into<String>) -> Self {
        Self {
            steps: Vec::new(),
            message: message.into(),
            found: None,
            rule: None,
            is_certain: true,
        }
    }

    /// A check that crdbook could not evaluate.
    pub fn unchecked(message: impl Into<String>) -> Self {
        Self {
            is_certain: false,
            ..Self::certain(message)
        }
    }

    /// Words the violation in full, as in "`spec.ports[1].name` is required".
    pub fn sentence(&self) -> String {
        match &self.found {
            Some(found) => format!("{} {}, not {found}", self.subject(), self.message),
            None => format!("{} {}", self.subject(), self.message),
        }
    }

    fn subject(&self) -> String {
        let mut path = String::new();
        for step in &self.steps {
            match step {
                Step::Key(key) => path += &format!(".{key}"),
                Step::Index(index) => path += &format!("[{index}]"),
            }
        }
        match path.strip_prefix('.') {
            Some(path) => format!("`{path}`"),
            None => "the object".to_owned(),
        }
    }
}
