//! No input panics, the fast path agrees with the parser, and what is written reads back the same.
#![no_main]

use crdbook_core::decode::decode;
use crdbook_core::yaml::{self, Chunk};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    let Ok(text) = decode(bytes).into_text() else {
        return;
    };

    for chunk in yaml::split(&text) {
        assert_fast_path_agrees(&chunk);

        let Ok(documents) = chunk.parse() else {
            continue;
        };
        // An alias can make a small input into a huge value.
        if chunk.text.contains('*') {
            continue;
        }
        for document in &documents {
            assert_reads_back(&document.root.to_json());
        }
    }
}

/// Asserts that if the fast path takes the chunk, the parser finds that one document in it too.
fn assert_fast_path_agrees(chunk: &Chunk<'_>) {
    let Some(fast) = yaml::block::document(chunk) else {
        return;
    };

    let parsed = yaml::parse::documents(chunk).expect("the parser takes what the fast path takes");
    assert_eq!(format!("{:?}", [fast]), format!("{parsed:?}"));
}

fn assert_reads_back(value: &Value) {
    let written = yaml::write::to_string(value);
    let chunk = Chunk {
        text: &written,
        lines_before: 0,
    };

    let documents = chunk
        .parse()
        .unwrap_or_else(|error| panic!("{error} in {written}"));

    assert_eq!(&documents[0].root.to_json(), value, "{written}");
}
