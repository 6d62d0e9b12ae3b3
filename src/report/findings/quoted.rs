//! The lines that findings quote.

/// A longer line is not quoted. JSON may have a whole manifest in one, with a finding at each key.
const LONGEST_LINE_BYTES: usize = 1_000;

#[derive(Default)]
pub struct QuotedText {
    text: String,
    /// The offset at which each line starts, and last that of the end.
    bounds: Vec<usize>,
}

impl QuotedText {
    pub fn new(text: String) -> Self {
        let after_breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let bounds = std::iter::once(0).chain(after_breaks).chain([text.len()]);
        Self {
            bounds: bounds.collect(),
            text,
        }
    }

    /// The first line is 1.
    pub fn line(&self, number: u32) -> Option<String> {
        let end = *self.bounds.get(number as usize)?;
        let start = self.bounds[(number as usize).checked_sub(1)?];
        if end - start > LONGEST_LINE_BYTES {
            return None;
        }
        self.text[start..end].lines().next().map(str::to_owned)
    }
}
