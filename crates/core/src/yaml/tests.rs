//! Checks the fast path against the general parser.

use std::path::PathBuf;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::decode::decode;
use crate::util::text::shorten;

const INDENTS: [&str; 6] = ["", "", "  ", "  ", " ", "    "];
const KEYS: [&str; 10] = [
    "a: ", "b: ", "a:", "c:", "- ", "- d: ", "- e:", "", "", "on: ",
];
const VALUES: [&str; 29] = [
    "", "", "", "x", "x y", "1", "-1", "|", "|-", "'q'", "'it''s", "end'", "\"a\\n\"", "{}", "[]",
    "[a, 1]", "{a: b}", "# c", "x # c", "x:y", "x: y", "é", "- x", "'", "\"", "\"a", "b\"",
    "\\ c\"", "\"d\\\"",
];

const FLOW_MEMBERS: [&str; 16] = [
    "a", " b", "1 ", "on", "a: b", " c:  1 ", "a: null", "on: a", "a:b", "a : b", "a b", "", "-a",
    "é", "[a]", "'a'",
];

/// Returns how many of the text's documents the fast path took.
fn assert_both_readers_agree(text: &str) -> usize {
    let mut taken = 0;
    for chunk in split(text) {
        let Some(document) = block::document(&chunk) else {
            continue;
        };
        let fast = format!("{:?}", Ok::<_, ()>([document]));
        let general = format!("{:?}", parse::documents(&chunk));

        let first_difference = fast
            .split("Node")
            .zip(general.split("Node"))
            .find(|(a, b)| a != b);
        assert!(
            fast == general,
            "{first_difference:?} in\n{}",
            shorten(chunk.text, 600)
        );
        taken += 1;
    }
    taken
}

fn random_lines(random: &mut Xoshiro256PlusPlus) -> String {
    let mut text = String::new();
    for _ in 0..random.random_range(1..=4) {
        for choices in [&INDENTS[..], &KEYS, &VALUES] {
            text += choices[random.random_range(0..choices.len())];
        }
        text.push('\n');
    }
    text
}

#[test]
fn the_fast_path_reads_real_files_as_the_parser_does() {
    let cases = crdbook_testing::project("tests/cases");
    let root = std::env::var_os("CRDBOOK_TEST_CRDS").map_or(cases, PathBuf::from);
    let files = crdbook_testing::files_in(&root);

    let mut taken = 0;
    for bytes in files.values() {
        taken += assert_both_readers_agree(&decode(bytes).text);
    }

    println!(
        "the fast path took {taken} documents of {} files",
        files.len()
    );
    assert!(taken > 0);
}

#[test]
fn the_fast_path_reads_odd_lines_as_the_parser_does_or_gives_up() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);

    let mut taken = 0;
    for _ in 0..60_000 {
        taken += assert_both_readers_agree(&random_lines(&mut random));
    }

    assert!(taken > 1000, "only {taken} documents tried the fast path");
}

#[test]
fn the_fast_path_reads_flow_style_as_the_parser_does_or_gives_up() {
    let mut taken = 0;
    for (opening, closing) in [("[", "]"), ("{", "}"), ("[", "}"), ("{", "} # c")] {
        for first in FLOW_MEMBERS {
            for second in FLOW_MEMBERS {
                for inside in [first.to_owned(), format!("{first},{second}")] {
                    let flow = format!("{opening}{inside}{closing}");
                    taken += assert_both_readers_agree(&format!("k: {flow}\nl:\n- {flow}\n"));
                }
            }
        }
    }

    assert!(taken > 100, "only {taken} documents tried the fast path");
}
