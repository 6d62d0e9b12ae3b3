//! Searches for a text that one pattern matches and another does not.
//!
//! Both patterns become automata, which read the same characters side by side. If no pair of their
//! states has the wanted verdicts, there is no such text.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use foldhash::HashSet;
use regex_automata::Input;
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_syntax::hir::Hir;

use super::alphabet::Alphabet;
use super::parse::parse;
use crate::util::fingerprint::Fingerprint;
use crate::util::memo::Memo;

const MOST_STATES: usize = 50_000;
/// This is in bytes, for each automaton.
const LARGEST_AUTOMATON: usize = 4 << 20;

#[derive(Hash)]
pub struct WantedText<'a> {
    pub matching: Option<&'a str>,
    pub not_matching: Option<&'a str>,
    /// A length counts characters.
    pub lengths: RangeInclusive<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    /// One of the shortest such texts.
    Text(String),
    Nothing,
    /// A pattern is not valid, or the search is too large.
    Unknown,
}

impl WantedText<'_> {
    pub fn find(&self) -> Found {
        static FOUND: LazyLock<&Memo<Found>> = LazyLock::new(Memo::global);

        FOUND.get_or(Fingerprint::of(self), || {
            let found = TextSearch::new(self).and_then(TextSearch::run);
            found.unwrap_or(Found::Unknown)
        })
    }
}

struct TextSearch {
    matching: Automaton,
    not_matching: Automaton,
    /// One character for each sort that the patterns can tell apart.
    letters: Vec<char>,
    lengths: RangeInclusive<usize>,
}

/// A text, told by the shorter one that it continues.
struct Prefix {
    /// The index of that text, and the letter that follows it.
    origin: Option<(usize, char)>,
    length: usize,
    states: (State, State),
}

impl TextSearch {
    fn new(wanted: &WantedText<'_>) -> Option<Self> {
        let matching = match wanted.matching {
            Some(pattern) => parse(pattern).ok()?.syntax,
            None => Hir::empty(),
        };
        let not_matching = match wanted.not_matching {
            Some(pattern) => parse(pattern).ok()?.syntax,
            None => Hir::fail(),
        };

        let alphabet = Alphabet::of(&Hir::concat(vec![matching.clone(), not_matching.clone()]));
        let matching = Automaton::new(&alphabet.narrow(matching))?;
        let not_matching = Automaton::new(&alphabet.narrow(not_matching))?;

        let mut sorts = HashSet::default();
        let mut letters: Vec<char> = ascii_by_readability()
            .filter(|byte| sorts.insert((matching.sort_of(*byte), not_matching.sort_of(*byte))))
            .map(char::from)
            .collect();
        letters.extend(alphabet.stand_ins());
        Some(Self {
            matching,
            not_matching,
            letters,
            lengths: wanted.lengths.clone(),
        })
    }

    /// Tries the texts in the order of their length. Returns `None` if there are too many states.
    fn run(mut self) -> Option<Found> {
        let mut prefixes = vec![Prefix {
            origin: None,
            length: 0,
            states: (self.matching.start()?, self.not_matching.start()?),
        }];
        let mut seen = HashSet::default();

        for index in 0..MOST_STATES {
            let Some(&Prefix { length, states, .. }) = prefixes.get(index) else {
                return Some(Found::Nothing);
            };
            if self.lengths.contains(&length) && self.is_wanted(states)? {
                return Some(Found::Text(spell(&prefixes, index)));
            }
            if length >= *self.lengths.end() || states.1 == State::Matched {
                continue;
            }

            for letter in &self.letters {
                let next = (
                    self.matching.after(states.0, *letter)?,
                    self.not_matching.after(states.1, *letter)?,
                );
                // Once a text is long enough, only its states tell it from a longer one.
                let missing_length = self.lengths.start().saturating_sub(length + 1);
                if next.0 != State::Failed && seen.insert((next, missing_length)) {
                    prefixes.push(Prefix {
                        origin: Some((index, *letter)),
                        length: length + 1,
                        states: next,
                    });
                }
            }
        }
        None
    }

    fn is_wanted(&mut self, states: (State, State)) -> Option<bool> {
        Some(self.matching.matches_at(states.0)? && !self.not_matching.matches_at(states.1)?)
    }
}

fn ascii_by_readability() -> impl Iterator<Item = u8> {
    let letters_and_digits = (b'a'..=b'z').chain(b'1'..=b'9').chain(b'A'..=b'Z');
    letters_and_digits
        .chain(*b"0-._/:")
        .chain(b'!'..=b'~')
        .chain(*b" \n\t")
        .chain(0..=0x7f)
}

fn spell(prefixes: &[Prefix], last: usize) -> String {
    let origins =
        std::iter::successors(prefixes[last].origin, |(index, _)| prefixes[*index].origin);
    let backwards: Vec<char> = origins.map(|(_, letter)| letter).collect();
    backwards.into_iter().rev().collect()
}

/// Each method returns `None` once the automaton has grown too large.
struct Automaton {
    dfa: DFA,
    cache: Cache,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Reading(LazyStateID),
    /// A pattern matches anywhere in a text, so nothing that follows can undo this.
    Matched,
    Failed,
}

impl Automaton {
    fn new(syntax: &Hir) -> Option<Self> {
        let nfa = thompson::Compiler::new()
            .configure(thompson::Config::new().nfa_size_limit(Some(LARGEST_AUTOMATON)))
            .build_from_hir(syntax)
            .ok()?;
        // To clear a full cache would make the states void that the search still holds.
        let config = DFA::config()
            .cache_capacity(LARGEST_AUTOMATON)
            .minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder().configure(config).build_from_nfa(nfa).ok()?;
        let cache = dfa.create_cache();
        Some(Self { dfa, cache })
    }

    fn sort_of(&self, byte: u8) -> u8 {
        self.dfa.byte_classes().get(byte)
    }

    fn start(&mut self) -> Option<State> {
        let start = self
            .dfa
            .start_state_forward(&mut self.cache, &Input::new(""));
        start.ok().map(State::Reading)
    }

    fn after(&mut self, state: State, letter: char) -> Option<State> {
        let State::Reading(mut id) = state else {
            return Some(state);
        };
        for byte in letter.encode_utf8(&mut [0; 4]).bytes() {
            id = self.dfa.next_state(&mut self.cache, id, byte).ok()?;
            if id.is_match() {
                return Some(State::Matched);
            }
            if id.is_dead() {
                return Some(State::Failed);
            }
        }
        Some(State::Reading(id))
    }

    /// Whether the text matches if it ends here.
    fn matches_at(&mut self, state: State) -> Option<bool> {
        let State::Reading(id) = state else {
            return Some(state == State::Matched);
        };
        let end = self.dfa.next_eoi_state(&mut self.cache, id).ok()?;
        Some(end.is_match())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn only_in_first(first: &str, second: &str) -> Found {
        let wanted = WantedText {
            matching: Some(first),
            not_matching: Some(second),
            lengths: 0..=usize::MAX,
        };
        wanted.find()
    }

    #[test]
    fn a_looser_pattern_leaves_nothing_out() {
        let pairs = [
            ("^[a-z]+$", "^[a-z0-9]*$"),
            ("^(ab)+$", "^a(ba)*b$"),
            ("^abc", "b"),
            (r"^\p{Greek}{1,200}$", r"^\D+$"),
            (r"^a\b", "^a($|[^a-z])"),
        ];
        for (old, new) in pairs {
            assert_eq!(only_in_first(old, new), Found::Nothing, "{old} to {new}");
        }
    }

    #[test]
    fn the_shortest_text_that_is_left_out_is_found() {
        let cases = [
            ("^[a-z]*$", "^[a-z]+$", ""),
            ("^[a-z]+$", "^[a-z]{1,3}$", "aaaa"),
            ("ab", "^ab", "aab"),
            ("^[aé]$", "^a$", "é"),
        ];
        for (old, new, text) in cases {
            assert_eq!(only_in_first(old, new), Found::Text(text.to_owned()));
        }
    }

    #[test]
    fn only_texts_of_the_wanted_lengths_count() {
        let of_lengths = |lengths| WantedText {
            matching: Some("^(ab)*$"),
            not_matching: None,
            lengths,
        };

        assert_eq!(of_lengths(3..=9).find(), Found::Text("abab".to_owned()));
        assert_eq!(of_lengths(3..=3).find(), Found::Nothing);
    }

    #[test]
    fn a_search_with_too_many_states_gives_up() {
        let pattern = "^[ab]*a[ab]{30}$";

        assert_eq!(only_in_first(pattern, pattern), Found::Unknown);
    }
}
