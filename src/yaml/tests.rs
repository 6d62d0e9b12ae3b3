use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

/// How many of the text's documents the fast path took.
fn assert_both_readers_agree(text: &str) -> usize {
    let agrees = |chunk: &&Chunk<'_>| {
        let Some(fast) = block::document(chunk) else {
            return false;
        };
        let (fast, general) = (
            format!("{:?}", Ok::<_, ()>([fast])),
            format!("{:?}", parse::documents(chunk)),
        );
        let mut nodes = fast.split("Node").zip(general.split("Node"));
        assert!(
            fast == general,
            "{:?} in\n{}",
            nodes.find(|(a, b)| a != b),
            crate::text::shorten(chunk.text, 600)
        );
        true
    };
    split(text).iter().filter(agrees).count()
}

#[test]
fn the_fast_path_reads_real_files_as_the_parser_does() {
    let root = std::env::var("CRDBOOK_TEST_CRDS")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases").to_owned());
    let files = crate::source::folder::list(Path::new(&root)).files;
    let texts = files
        .iter()
        .map(|file| crate::source::read_text(file).unwrap());
    let taken: usize = texts.map(|text| assert_both_readers_agree(&text)).sum();
    println!(
        "the fast path took {taken} documents of {} files",
        files.len()
    );
    assert!(taken > 0);
}

#[test]
fn the_fast_path_reads_odd_lines_as_the_parser_does_or_gives_up() {
    let keys = [
        "a: ", "b: ", "a:", "c:", "- ", "- d: ", "- e:", "", "", "on: ",
    ];
    let values = [
        "", "", "", "x", "x y", "1", "-1", "|", "|-", "'q'", "'it''s", "end'", "\"a\\n\"", "{}",
        "[]", "# c", "x # c", "x:y", "x: y", "é", "- x", "'",
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut pick = |count: usize| random.random_range(0..count);
    let taken: usize = (0..60_000)
        .map(|_| {
            let lines = 1 + pick(4);
            let mut line = || {
                format!(
                    "{}{}{}\n",
                    " ".repeat([0, 0, 2, 2, 1, 4][pick(6)]),
                    keys[pick(keys.len())],
                    values[pick(values.len())]
                )
            };
            assert_both_readers_agree(&(0..lines).map(|_| line()).collect::<String>())
        })
        .sum();
    assert!(taken > 1000, "only {taken} documents tried the fast path");
}
