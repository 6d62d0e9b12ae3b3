//! One labelled statement about a field or a kind, such as "Range: 1 to 10".

use crdbook_core::markdown::prose::Inline;

use super::phrase::Phrase;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    pub label: Label,
    pub value: Phrase,
    /// The channels of which it is true, if it is not true of the main set. The value names them too.
    pub only_in: Vec<String>,
}

/// Renderers give the first three a place of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Default,
    Allowed,
    Rule,
    Other(&'static str),
}

impl Label {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Default => "Default",
            Self::Allowed => "Allowed",
            Self::Rule => "Rule",
            Self::Other(words) => words,
        }
    }
}

impl Fact {
    pub fn new(label: &'static str, value: Phrase) -> Self {
        Self::labelled(Label::Other(label), value)
    }

    pub fn labelled(label: Label, value: Phrase) -> Self {
        Self {
            label,
            value,
            only_in: Vec::new(),
        }
    }

    pub fn text(label: &'static str, text: impl Into<String>) -> Self {
        Self::new(label, vec![Inline::text(text)])
    }
}
