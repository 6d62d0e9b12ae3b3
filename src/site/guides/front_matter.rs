//! Reads the YAML between two lines of dashes with which a guide may open.

use serde::Deserialize;

use crate::diagnostic::Diagnostic;
use crate::yaml;

const OPENING: &str = "---\n";
const CLOSING: &str = "\n---\n";

#[derive(Default, Deserialize)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub order: Option<i64>,
    /// The offset at which the rest of the text starts.
    #[serde(skip)]
    pub end: usize,
}

impl FrontMatter {
    /// A text without front matter gives an empty one.
    pub fn of(text: &str) -> Result<Self, Diagnostic> {
        let Some((written, _)) = text
            .split_once(CLOSING)
            .filter(|_| text.starts_with(OPENING))
        else {
            return Ok(Self::default());
        };

        let values: Option<Self> = serde_yaml::from_str(written).map_err(|error| {
            Diagnostic::error(format!("invalid front matter: {error}"))
                .at(yaml::position_of_error(&error))
        })?;
        Ok(Self {
            end: written.len() + CLOSING.len(),
            ..values.unwrap_or_default()
        })
    }
}
