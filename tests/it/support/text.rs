//! Places in plain text, and assertions about it.

/// Returns the number of the first line that holds `part`, counted from 1.
#[track_caller]
pub fn line_number(text: &str, part: &str) -> usize {
    let before = &text[..offset_of(text, part)];
    before.matches('\n').count() + 1
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} is in:\n{text}");
    }
}

/// Asserts that each part first appears after the one before it does.
#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    for [earlier, later] in parts.array_windows() {
        assert!(
            offset_of(text, earlier) < offset_of(text, later),
            "{earlier:?} is not before {later:?} in:\n{text}"
        );
    }
}

#[track_caller]
fn offset_of(text: &str, part: &str) -> usize {
    let Some(offset) = text.find(part) else {
        panic!("{part:?} is not in:\n{text}");
    };
    offset
}
