//! Reads the classes of a pattern: `[a-z]`, `\d`, `[[:alpha:]]` and `\p{Greek}`.

use std::sync::LazyLock;

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use super::scanner::{Parsing, Scanner, Unusable};

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Matters,
    Ignored,
}

pub fn between(first: char, last: char, case: Case) -> ClassUnicode {
    let class = ClassUnicode::new([ClassUnicodeRange::new(first, last)]);
    with_other_case(class, case)
}

/// Reads what follows a `[`, through its `]`.
pub fn bracketed(scanner: &mut Scanner<'_>, case: Case) -> Parsing<ClassUnicode> {
    let is_negated = scanner.skip("^");
    // At the very start, a bracket is a member.
    scanner.is_portable &= !scanner.rest.starts_with(']');

    let mut ranges = member(scanner, case)?.ranges().to_vec();
    while !scanner.skip("]") {
        ranges.extend(member(scanner, case)?.ranges());
    }
    Ok(negated_if(is_negated, ClassUnicode::new(ranges)))
}

fn member(scanner: &mut Scanner<'_>, case: Case) -> Parsing<ClassUnicode> {
    if let Some(class) = posix(scanner, case)? {
        return Ok(class);
    }
    if let Some(class) = escaped(scanner, case)? {
        // JavaScript takes the hyphen of `[\w-.]` for a range.
        scanner.is_portable &= !starts_range(scanner.rest);
        return Ok(class);
    }

    let first = character(scanner)?;
    if !starts_range(scanner.rest) {
        return Ok(between(first, first, case));
    }
    scanner.skip("-");
    let last = character(scanner)?;
    if last < first {
        return Err(Unusable::Invalid("has a range that runs backwards"));
    }
    Ok(between(first, last, case))
}

fn starts_range(text: &str) -> bool {
    text.starts_with('-') && !text.starts_with("-]")
}

fn character(scanner: &mut Scanner<'_>) -> Parsing<char> {
    // Only inside brackets does JavaScript allow this escape.
    if scanner.skip(r"\-") {
        return Ok('-');
    }
    match scanner.next() {
        Some('\\') => scanner.escaped_character(),
        Some(c) => Ok(c),
        None => Err(Unusable::Invalid("has a `[` without its `]`")),
    }
}

/// Reads a class such as `[:alpha:]`, if one comes next.
fn posix(scanner: &mut Scanner<'_>, case: Case) -> Parsing<Option<ClassUnicode>> {
    let inside = scanner.rest.strip_prefix("[:");
    let Some((name, after)) = inside.and_then(|inside| inside.split_once(":]")) else {
        return Ok(None);
    };
    scanner.rest = after;
    scanner.is_portable = false;

    let plain_name = name.strip_prefix('^').unwrap_or(name);
    let class = ascii_class(plain_name).ok_or(Unusable::Invalid("names an unknown class"))?;
    let class = with_other_case(class, case);
    Ok(Some(negated_if(name.starts_with('^'), class)))
}

/// Reads a class such as `\d` or `\p{L}`, if one comes next.
pub fn escaped(scanner: &mut Scanner<'_>, case: Case) -> Parsing<Option<ClassUnicode>> {
    let Some(after_backslash) = scanner.rest.strip_prefix('\\') else {
        return Ok(None);
    };
    let Some(after_letter) = after_backslash.strip_prefix(|c| "dDwWsSpP".contains(c)) else {
        return Ok(None);
    };
    let letter = after_backslash.as_bytes()[0];
    scanner.rest = after_letter;

    let mut is_negated = letter.is_ascii_uppercase();
    let class = match letter.to_ascii_lowercase() {
        b'd' => ascii_class("digit"),
        b'w' => ascii_class("word"),
        b's' => {
            // JavaScript counts all of Unicode's spaces.
            scanner.is_portable = false;
            class_in_rust_syntax(r"[\t\n\f\r ]")
        }
        _ => {
            let name = unicode_name(scanner).unwrap_or_default();
            is_negated ^= name.starts_with('^');
            unicode_class(name.strip_prefix('^').unwrap_or(&name))
        }
    };
    let class = class.ok_or(Unusable::Invalid("names an unknown Unicode class"))?;
    Ok(Some(negated_if(is_negated, with_other_case(class, case))))
}

/// Reads the `L` of `\pL`, or the `Greek` of `\p{Greek}`.
fn unicode_name(scanner: &mut Scanner<'_>) -> Option<String> {
    if !scanner.skip("{") {
        scanner.is_portable = false;
        return scanner.next().map(String::from);
    }
    let name = scanner.take_until("}")?;
    // JavaScript spells only the general categories alike, such as `L` and `Nd`.
    scanner.is_portable &= name.len() <= 2 && name.starts_with(char::is_uppercase) && name != "Yi";
    Some(name.to_owned())
}

/// Go knows the general categories and the scripts, but no other property of Unicode.
fn unicode_class(name: &str) -> Option<ClassUnicode> {
    if name == "Cs" {
        // These are the surrogates, which no text holds.
        return Some(ClassUnicode::empty());
    }
    class_in_rust_syntax(&format!(r"\p{{gc={name}}}"))
        .or_else(|| class_in_rust_syntax(&format!(r"\p{{sc={name}}}")))
}

fn ascii_class(name: &str) -> Option<ClassUnicode> {
    regex_syntax::ast::ClassAsciiKind::from_name(name)?;
    class_in_rust_syntax(&format!("[[:{name}:]]"))
}

fn class_in_rust_syntax(class: &str) -> Option<ClassUnicode> {
    match regex_syntax::parse(class).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => Some(class),
        // A class of one character becomes that character.
        HirKind::Literal(literal) => {
            let only = str::from_utf8(&literal.0).ok()?.chars().next()?;
            Some(between(only, only, Case::Matters))
        }
        _ => None,
    }
}

fn with_other_case(mut class: ClassUnicode, case: Case) -> ClassUnicode {
    static WITH_A_CASE: LazyLock<ClassUnicode> = LazyLock::new(|| {
        class_in_rust_syntax(r"\p{Changes_When_Casemapped}").expect("a valid class")
    });

    if case == Case::Ignored {
        // Folding visits each character, and a class can have a million that have no case.
        let mut letters = class.clone();
        letters.intersect(&WITH_A_CASE);
        letters.case_fold_simple();
        class.union(&letters);
    }
    class
}

fn negated_if(is_negated: bool, mut class: ClassUnicode) -> ClassUnicode {
    if is_negated {
        class.negate();
    }
    class
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_loses_its_other_case() {
        for c in '\0'..='\u{1ffff}' {
            let mut folded = between(c, c, Case::Matters);
            folded.case_fold_simple();

            assert_eq!(between(c, c, Case::Ignored), folded, "{c}");
        }
    }
}
