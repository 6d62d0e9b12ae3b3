//! HTML as the variable of a template.

use std::hash::{Hash, Hasher};

use serde::Serialize;

/// Text that is HTML already, so that a template prints it without escaping it again.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Html(tera::Value);

impl Html {
    /// The caller vouches that all of the users' text in `html` is escaped.
    pub fn trusted(html: &str) -> Self {
        Self(tera::Value::safe_string(html))
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str().expect("it was made from text")
    }
}

impl Hash for Html {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}
