//! Text with structure, in a form that belongs to no output format and can hold no markup.

use std::sync::Arc;

/// A parsed description.
pub type Prose = Arc<[Block]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    Code(String),
    List(Vec<Item>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// The number stays as it was written, since the text may refer to it. A bullet has none.
    pub number: Option<u64>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Inline {
    Text(String),
    Code(String),
    Strong(Vec<Inline>),
    /// An address that stood bare in the text.
    Url(String),
    Link {
        label: Vec<Inline>,
        target: String,
    },
}

impl Item {
    /// Whether the items are numbered 1, 2, 3 and so on.
    pub fn count_from_one(items: &[Self]) -> bool {
        items
            .iter()
            .zip(1..)
            .all(|(item, position)| item.number == Some(position))
    }
}

impl Inline {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn code(code: impl Into<String>) -> Self {
        Self::Code(code.into())
    }

    /// Returns its words without any formatting.
    pub fn to_plain(&self) -> String {
        match self {
            Self::Text(text) | Self::Code(text) | Self::Url(text) => text.clone(),
            Self::Strong(inner) | Self::Link { label: inner, .. } => plain(inner),
        }
    }
}

pub fn plain(inlines: &[Inline]) -> String {
    inlines.iter().map(Inline::to_plain).collect()
}
