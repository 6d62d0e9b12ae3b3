//! A change in words, with its values kept apart so that each report can set them its own way.

use crdbook_core::markdown::prose::{self, Inline};
use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Message {
    /// As in "field removed".
    Plain(String),
    /// As in "maximum added: `3`".
    WithValue { words: String, value: String },
    /// As in "maximum changed from `3` to `5`", where the words end with "from".
    FromTo {
        words: String,
        old: String,
        new: String,
    },
}

impl Message {
    pub fn to_inlines(&self) -> Vec<Inline> {
        match self {
            Self::Plain(words) => vec![Inline::text(words)],
            Self::WithValue { words, value } => {
                vec![Inline::text(format!("{words} ")), Inline::code(value)]
            }
            Self::FromTo { words, old, new } => {
                vec![
                    Inline::text(format!("{words} ")),
                    Inline::code(old),
                    Inline::text(" to "),
                    Inline::code(new),
                ]
            }
        }
    }

    /// Returns words that stand alone, such as "maximum added" or "maximum changed".
    pub fn without_values(&self) -> &str {
        match self {
            Self::Plain(words) => words,
            Self::WithValue { words, .. } => words.trim_end_matches(':'),
            Self::FromTo { words, .. } => words.trim_end_matches(" from"),
        }
    }

    /// Whether the words hold the message of a rule, which is all that they ever quote.
    pub fn has_quotation(&self) -> bool {
        self.without_values().contains('“')
    }

    /// Returns the words before any value.
    pub(super) fn words_mut(&mut self) -> &mut String {
        match self {
            Self::Plain(words) | Self::WithValue { words, .. } | Self::FromTo { words, .. } => {
                words
            }
        }
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&prose::plain(&self.to_inlines()))
    }
}
