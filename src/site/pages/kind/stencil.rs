//! The HTML of a field's row, with gaps for what differs from one field to the next.
//!
//! Tera costs more than all else that a row needs. So the built-in `field.html` is rendered with
//! gaps for the name, the description and the path, and rows that differ only in those share the
//! result. That template may print these variables, but must not test them.

/// A variable that the built-in `field.html` prints without looking at it.
#[derive(Clone, Copy)]
pub enum Gap {
    Name,
    Description,
    Path,
    Anchor,
    Fields,
}

pub struct Stencil {
    /// Each gap comes with the HTML before it.
    pub gaps: Vec<(String, Gap)>,
    /// The HTML after the last gap.
    pub ending: String,
}

impl Gap {
    const ALL: [Self; 5] = [
        Self::Name,
        Self::Description,
        Self::Path,
        Self::Anchor,
        Self::Fields,
    ];

    /// Returns the value to give the variable.
    ///
    /// Control characters can mark the gaps, because none is left in the text of a CRD.
    pub fn marker(self) -> &'static str {
        match self {
            Self::Name => "\u{1}",
            Self::Description => "\u{2}",
            Self::Path => "\u{3}",
            Self::Anchor => "\u{4}",
            Self::Fields => "\u{5}",
        }
    }

    fn marked_by(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|gap| gap.marker() == text)
    }
}

impl Stencil {
    /// Cuts a row at the markers that it was rendered with.
    pub fn cut_from(html: &str) -> Self {
        let mut gaps = Vec::new();
        let mut copied_up_to = 0;
        for (offset, control) in html.match_indices(|letter: char| letter.is_ascii_control()) {
            if let Some(gap) = Gap::marked_by(control) {
                gaps.push((html[copied_up_to..offset].to_owned(), gap));
                copied_up_to = offset + control.len();
            }
        }
        Self {
            gaps,
            ending: html[copied_up_to..].to_owned(),
        }
    }
}
