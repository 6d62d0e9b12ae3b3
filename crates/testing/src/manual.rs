//! Keeps the generated parts of the manual equal to what the code gives.

use crate::files::{project, read};

const START: &str = "<!-- generated:start -->\n";
const END: &str = "<!-- generated:end -->\n";

/// Asserts that this text stands between the two markers of a page.
#[track_caller]
pub fn assert_generated_part_is(page: &str, fresh: &str) {
    let text = read(page);
    let (before, rest) = text.split_once(START).expect(START);
    let (_, after) = rest.split_once(END).expect(END);

    assert_file_is(page, &format!("{before}{START}{fresh}{END}{after}"));
}

/// Asserts that a file of the repository has this text. With `CRDBOOK_RECORD=1`, it writes the text.
#[track_caller]
pub fn assert_file_is(path: &str, fresh: &str) {
    if std::env::var_os("CRDBOOK_RECORD").is_some() {
        std::fs::write(project(path), fresh).unwrap();
    }

    let text = read(path);
    let difference = similar::TextDiff::from_lines(text.as_str(), fresh);
    assert!(
        text == fresh,
        "{path} is stale; run this test again with CRDBOOK_RECORD=1\n{}",
        difference.unified_diff()
    );
}
