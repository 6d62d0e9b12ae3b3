//! Regular expressions as Go reads them, which is the syntax of RE2.
//!
//! The regex crate has a syntax of its own, with other errors and other meanings. So only its
//! engine is used, on a tree that is parsed here.

mod alphabet;
mod classes;
mod matcher;
mod parse;
mod portable;
mod scanner;
mod search;

use std::sync::{Arc, LazyLock};

use regex_syntax::hir::Hir;

use crate::util::fingerprint::Fingerprint;
use crate::util::memo::Memo;

pub(super) use matcher::Matcher;
pub(super) use scanner::Unusable;
pub use search::{Found, WantedText};

/// Returns what a pattern means.
pub(crate) fn syntax(pattern: &str) -> Result<Hir, Unusable> {
    Ok(parse::parse(pattern)?.syntax)
}

/// Says why Go refuses the pattern, if it does.
pub fn fault_in(pattern: &str) -> Option<&'static str> {
    static FAULTS: LazyLock<&Memo<Option<&'static str>>> = LazyLock::new(Memo::global);

    FAULTS.get_or(Fingerprint::of(pattern), || match parse::parse(pattern) {
        Err(Unusable::Invalid(reason)) => Some(reason),
        Err(Unusable::Unsupported) | Ok(_) => None,
    })
}

pub(super) fn compile(pattern: &str) -> Result<Arc<Matcher>, Unusable> {
    static COMPILED: LazyLock<&Memo<Result<Arc<Matcher>, Unusable>>> = LazyLock::new(Memo::global);

    COMPILED.get_or(Fingerprint::of(pattern), || {
        Matcher::new(syntax(pattern)?).map(Arc::new)
    })
}

/// Spells the pattern so that JavaScript and Go both read it as Kubernetes does, if that can be.
pub fn for_javascript(pattern: &str) -> Option<Arc<str>> {
    static SPELLINGS: LazyLock<&Memo<Option<Arc<str>>>> = LazyLock::new(Memo::global);

    SPELLINGS.get_or(Fingerprint::of(pattern), || {
        let parsed = parse::parse(pattern).ok()?;
        if parsed.is_portable {
            return Some(pattern.into());
        }
        portable::write(&parsed.syntax).map(Arc::from)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_class_may_repeat_as_often_as_go_allows() {
        let matcher = compile(r"^[\p{L}\p{N}]{1,1000}$").unwrap();

        assert!(matcher.is_match(&"größe٣".repeat(100)));
        assert!(!matcher.is_match("größe€"));
    }

    #[test]
    fn what_is_found_is_a_part_of_the_text_as_it_was() {
        let matcher = compile(r"\p{Greek}+|é").unwrap();

        assert_eq!(matcher.find("€ λόγος 日本 é è é", 2), ["λόγος", "é"]);
    }

    #[test]
    fn repetitions_cannot_be_nested_without_end() {
        let pattern = format!("a{}", "+(?i)".repeat(3000));

        assert_eq!(compile(&pattern).err(), Some(Unusable::Unsupported));
    }

    #[test]
    fn javascript_gets_the_pattern_as_written_or_in_other_words_or_not_at_all() {
        let spellings = [
            (r"^[-a-z0-9]+(\.\d{2})?$", Some(r"^[-a-z0-9]+(\.\d{2})?$")),
            (r"^(?i)ab\z", Some("^[Aa][Bb]$")),
            (r"^[[:digit:]]\_\S.$", Some(r"^[0-9]_[^\t\n\f\r ][^\n]$")),
            (r"^(?P<x>a|bc)+{$", Some(r"^(?:a|bc)+\{$")),
            (r"(?m)^a$", None),
            (r"^(?=a)", None),
        ];
        for (pattern, expected) in spellings {
            assert_eq!(for_javascript(pattern).as_deref(), expected, "{pattern}");
        }
    }
}
