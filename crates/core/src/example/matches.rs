//! Makes strings that match a pattern.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind, Repetition};

use crate::validate::pattern;

/// No string of an example is longer than this.
pub const LONGEST: usize = 4096;

const RANDOM_MATCHES: usize = 300;
/// In a random match, a `*` or `+` repeats at most this often.
const MOST_RANDOM_REPEATS: u32 = 8;
const LONGEST_RANDOM_MATCH: usize = 1 << 20;

/// Gives readable matches of several lengths first, and then random ones.
pub fn of_pattern(go_pattern: &str, min_length: usize) -> impl Iterator<Item = String> + use<> {
    parse(go_pattern).into_iter().flat_map(move |syntax| {
        let readable = run_lengths(min_length).map(|length| readable_match(&syntax, length));
        readable.into_iter().chain(random_matches(syntax))
    })
}

/// The literal parts of a pattern add to the length, so a little less than the least is tried too.
fn run_lengths(min_length: usize) -> [usize; 7] {
    [
        3,
        1,
        min_length,
        min_length.saturating_sub(1),
        min_length.saturating_sub(2),
        min_length / 2,
        0,
    ]
}

fn parse(go_pattern: &str) -> Option<Hir> {
    let syntax = pattern::syntax(go_pattern).ok()?;
    let shortest_match = syntax.properties().minimum_len()?;
    (shortest_match <= LONGEST).then(|| without_anchors(syntax))
}

/// rand_regex refuses anchors, and a generated string has nothing around it anyway.
fn without_anchors(syntax: Hir) -> Hir {
    match syntax.into_kind() {
        HirKind::Empty | HirKind::Look(_) => Hir::empty(),
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Class(class) => Hir::class(class),
        HirKind::Capture(capture) => without_anchors(*capture.sub),
        HirKind::Repetition(repetition) => {
            let repeated = without_anchors(Hir::clone(&repetition.sub));
            Hir::repetition(repetition.with(repeated))
        }
        HirKind::Concat(parts) => Hir::concat(parts.into_iter().map(without_anchors).collect()),
        HirKind::Alternation(parts) => {
            Hir::alternation(parts.into_iter().map(without_anchors).collect())
        }
    }
}

/// The seed is fixed, so that every run gives the same example.
fn random_matches(syntax: Hir) -> impl Iterator<Item = String> {
    let sampler = rand_regex::Regex::with_hir(syntax, MOST_RANDOM_REPEATS)
        .ok()
        .filter(|sampler| sampler.is_utf8() && sampler.capacity() < LONGEST_RANDOM_MATCH);

    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    std::iter::from_fn(move || Some(random.sample(sampler.as_ref()?))).take(RANDOM_MATCHES)
}

/// Makes a match that spells "example", or counts "123", wherever the pattern allows it.
fn readable_match(syntax: &Hir, run_length: usize) -> String {
    let mut speller = Speller {
        run_length,
        text: String::new(),
    };
    speller.write(syntax, 0);
    speller.text
}

struct Speller {
    /// How often to repeat a class such as `[a-z]+`, within its bounds.
    run_length: usize,
    text: String,
}

impl Speller {
    /// `round` counts the repeats of the enclosing repetition, and so chooses the letter.
    fn write(&mut self, syntax: &Hir, round: usize) {
        match syntax.kind() {
            HirKind::Literal(literal) => self.text.push_str(&String::from_utf8_lossy(&literal.0)),
            HirKind::Class(Class::Unicode(class)) => self.text.extend(letter_of(class, round)),
            HirKind::Repetition(repetition) => {
                for round in 0..self.rounds_of(repetition) {
                    self.write(&repetition.sub, round);
                }
            }
            HirKind::Concat(parts) => {
                for part in parts {
                    self.write(part, round);
                }
            }
            HirKind::Alternation(choices) => {
                let not_empty = choices
                    .iter()
                    .find(|choice| choice.properties().minimum_len() != Some(0));
                if let Some(choice) = not_empty.or(choices.first()) {
                    self.write(choice, round);
                }
            }
            _ => {}
        }
    }

    /// Groups and optional characters appear as seldom as they may.
    fn rounds_of(&self, repetition: &Repetition) -> usize {
        let is_run =
            matches!(repetition.sub.kind(), HirKind::Class(_)) && repetition.max != Some(1);
        let wanted = if is_run { self.run_length } else { 0 };

        let least = repetition.min as usize;
        let most = repetition.max.map_or(usize::MAX, |most| most as usize);
        let room = LONGEST.saturating_sub(self.text.len());
        wanted.max(least).min(most).min(room)
    }
}

fn letter_of(class: &ClassUnicode, round: usize) -> Option<char> {
    let is_hex = allows(class, '0') && allows(class, 'a') && !allows(class, 'x');
    let words: &[&str] = if is_hex {
        &["1234567"]
    } else {
        &["example", "EXAMPLE", "1234567"]
    };

    let readable = words
        .iter()
        .map(|word| char::from(word.as_bytes()[round % word.len()]));
    let printable = readable
        .chain('a'..='z')
        .chain('!'..='~')
        .find(|c| allows(class, *c));
    printable.or(class.ranges().first().map(|range| range.start()))
}

fn allows(class: &ClassUnicode, c: char) -> bool {
    class
        .ranges()
        .iter()
        .any(|range| (range.start()..=range.end()).contains(&c))
}
