//! No input panics, the fast path agrees with the parser, and what is written reads back the same.
#![no_main]

use crdbook_fuzz::decode::decode;
use crdbook_fuzz::yaml::{self, Chunk};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode(bytes).into_text() else {
        return;
    };
    for chunk in yaml::split(&text) {
        if let Some(fast) = yaml::block::document(&chunk) {
            assert_eq!(
                format!("{:?}", Ok::<_, ()>([fast])),
                format!("{:?}", yaml::parse::documents(&chunk))
            );
        }
        let Ok(documents) = chunk.parse() else {
            continue;
        };
        for value in documents
            .iter()
            .filter(|_| !chunk.text.contains('*'))
            .map(|document| document.root.to_json())
        {
            let written = yaml::write::to_string(&value);
            let again = Chunk {
                text: &written,
                lines_before: 0,
            }
            .parse()
            .unwrap_or_else(|error| panic!("{error} in {written}"));
            assert_eq!(again[0].root.to_json(), value, "{written}");
        }
    }
});
