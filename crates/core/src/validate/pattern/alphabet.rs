//! Narrows a pattern to a few characters, without changing what it matches.
//!
//! As an automaton over bytes, `\p{L}{1,256}` takes megabytes. But a pattern cannot tell apart the
//! characters that are in just the same of its classes. So beyond ASCII, one of them stands in for
//! all, in the pattern and in the text.

use foldhash::{HashMap, HashSet};
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind};

const FIRST_BEYOND_ASCII: char = '\u{80}';

/// The first and the last character of a range.
type Bounds = (char, char);

pub struct Alphabet {
    /// The runs cover all characters beyond ASCII, in order.
    runs: Vec<Run>,
}

/// Neighbouring characters that the pattern cannot tell apart. It ends where the next run starts.
struct Run {
    first: char,
    stand_in: char,
}

impl Alphabet {
    pub fn of(syntax: &Hir) -> Self {
        let mut classes = HashSet::default();
        collect_classes(syntax, &mut classes);
        let starts = starts_of_runs(&classes);

        let mut classes_of_run = vec![Vec::new(); starts.len()];
        for (number, class) in classes.iter().enumerate() {
            for (first, last) in class {
                let first_run = starts.partition_point(|start| start < first);
                let end_of_runs = starts.partition_point(|start| start <= last);
                for members in &mut classes_of_run[first_run..end_of_runs] {
                    members.push(number);
                }
            }
        }

        let mut stand_ins = HashMap::<Vec<usize>, char>::default();
        let mut runs = Vec::new();
        for (first, members) in starts.into_iter().zip(classes_of_run) {
            let stand_in = *stand_ins.entry(members).or_insert(first);
            runs.push(Run { first, stand_in });
        }
        Self { runs }
    }

    pub fn stand_in_for(&self, c: char) -> char {
        match self.runs.partition_point(|run| run.first <= c) {
            0 => c,
            next => self.runs[next - 1].stand_in,
        }
    }

    /// Lists each stand-in once.
    pub fn stand_ins(&self) -> impl Iterator<Item = char> {
        let own_runs = self.runs.iter().filter(|run| run.first == run.stand_in);
        own_runs.map(|run| run.stand_in)
    }

    /// Takes all characters out of the pattern's classes that are neither ASCII nor a stand-in.
    pub fn narrow(&self, syntax: Hir) -> Hir {
        let stand_ins = self
            .runs
            .iter()
            .map(|run| ClassUnicodeRange::new(run.stand_in, run.stand_in));
        let kept = ClassUnicode::new(stand_ins.chain([ClassUnicodeRange::new('\0', '\x7f')]));
        keep_only(&kept, syntax)
    }
}

/// Gathers the parts of all classes that lie beyond ASCII. A literal character is a class too.
fn collect_classes(syntax: &Hir, classes: &mut HashSet<Vec<Bounds>>) {
    match syntax.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            let ranges = class.iter().filter(|range| !range.end().is_ascii());
            let bounds = ranges.map(|range| (range.start().max(FIRST_BEYOND_ASCII), range.end()));
            classes.insert(bounds.collect());
        }
        HirKind::Literal(literal) => {
            for c in String::from_utf8_lossy(&literal.0).chars() {
                if !c.is_ascii() {
                    classes.insert(vec![(c, c)]);
                }
            }
        }
        other => {
            for part in other.subs() {
                collect_classes(part, classes);
            }
        }
    }
}

fn starts_of_runs(classes: &HashSet<Vec<Bounds>>) -> Vec<char> {
    let mut starts = vec![FIRST_BEYOND_ASCII];
    for (first, last) in classes.iter().flatten() {
        starts.push(*first);
        starts.extend((*last..=char::MAX).nth(1));
    }
    starts.sort_unstable();
    starts.dedup();
    starts
}

fn keep_only(kept: &ClassUnicode, syntax: Hir) -> Hir {
    match syntax.into_kind() {
        HirKind::Empty => Hir::empty(),
        HirKind::Look(look) => Hir::look(look),
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Class(Class::Unicode(mut class)) => {
            class.intersect(kept);
            Hir::class(Class::Unicode(class))
        }
        HirKind::Class(bytes) => Hir::class(bytes),
        HirKind::Capture(capture) => keep_only(kept, *capture.sub),
        HirKind::Repetition(mut repetition) => {
            *repetition.sub = keep_only(kept, *repetition.sub);
            Hir::repetition(repetition)
        }
        HirKind::Concat(parts) => Hir::concat(keep_only_in_all(kept, parts)),
        HirKind::Alternation(parts) => Hir::alternation(keep_only_in_all(kept, parts)),
    }
}

fn keep_only_in_all(kept: &ClassUnicode, parts: Vec<Hir>) -> Vec<Hir> {
    parts
        .into_iter()
        .map(|part| keep_only(kept, part))
        .collect()
}
