//! Cuts a long list down to the part around the reader's place, so that no page grows with the site.

/// Returns `most` items, with the one at `middle` as near to their middle as it can be.
pub fn around<T>(items: &[T], middle: usize, most: usize) -> &[T] {
    let end = (middle + most / 2).max(most).min(items.len());
    &items[end.saturating_sub(most)..end]
}
