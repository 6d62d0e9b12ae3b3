//! Writes a pattern in the syntax that JavaScript and Go have in common.

use regex_syntax::hir::{Class, ClassUnicode, Hir, HirKind, Look, Repetition};

use super::scanner::SYNTAX_CHARACTERS;

/// A class such as `\p{Greek}` has many more, and nobody could read it written out.
const MOST_RANGES: usize = 30;

/// Returns `None` for a pattern that has no such spelling.
pub fn write(syntax: &Hir) -> Option<String> {
    match syntax.kind() {
        HirKind::Empty => Some(String::new()),
        HirKind::Literal(literal) => {
            let text = str::from_utf8(&literal.0).ok()?;
            Some(
                text.chars()
                    .map(|c| escaped(c, SYNTAX_CHARACTERS))
                    .collect(),
            )
        }
        HirKind::Class(Class::Unicode(class)) => write_class(class),
        HirKind::Class(Class::Bytes(_)) => None,
        HirKind::Look(look) => anchor(*look).map(str::to_owned),
        HirKind::Capture(capture) => write(&capture.sub),
        HirKind::Repetition(repetition) => write_repetition(repetition),
        HirKind::Concat(parts) => parts.iter().map(write).collect(),
        HirKind::Alternation(choices) => {
            let choices: Vec<String> = choices.iter().map(write).collect::<Option<_>>()?;
            Some(format!("(?:{})", choices.join("|")))
        }
    }
}

fn anchor(look: Look) -> Option<&'static str> {
    match look {
        Look::Start => Some("^"),
        Look::End => Some("$"),
        Look::WordAscii => Some(r"\b"),
        Look::WordAsciiNegate => Some(r"\B"),
        _ => None,
    }
}

/// A schema only asks whether there is a match, so a lazy repetition needs no mark.
fn write_repetition(repetition: &Repetition) -> Option<String> {
    let count = match (repetition.min, repetition.max) {
        (0, None) => "*".to_owned(),
        (1, None) => "+".to_owned(),
        (0, Some(1)) => "?".to_owned(),
        (least, None) => format!("{{{least},}}"),
        (least, Some(most)) if least == most => format!("{{{least}}}"),
        (least, Some(most)) => format!("{{{least},{most}}}"),
    };

    let repeated = write(&repetition.sub)?;
    match repetition.sub.kind() {
        HirKind::Class(_) | HirKind::Alternation(_) => Some(repeated + &count),
        HirKind::Literal(literal) if literal.0.len() == 1 => Some(repeated + &count),
        _ => Some(format!("(?:{repeated}){count}")),
    }
}

fn write_class(class: &ClassUnicode) -> Option<String> {
    if class.ranges().last()?.end() != char::MAX {
        return Some(format!("[{}]", members(class)?));
    }

    let mut others = class.clone();
    others.negate();
    if others.ranges().is_empty() {
        return Some(r"[\s\S]".to_owned());
    }
    Some(format!("[^{}]", members(&others)?))
}

fn members(class: &ClassUnicode) -> Option<String> {
    const SPECIAL: &str = r"\]-[^";

    if class.ranges().len() > MOST_RANGES {
        return None;
    }
    let mut text = String::new();
    for range in class.iter() {
        text += &escaped(range.start(), SPECIAL);
        if range.len() > 2 {
            text.push('-');
        }
        if range.len() > 1 {
            text += &escaped(range.end(), SPECIAL);
        }
    }
    Some(text)
}

fn escaped(c: char, special: &str) -> String {
    match c {
        '\t' => r"\t".to_owned(),
        '\n' => r"\n".to_owned(),
        '\x0c' => r"\f".to_owned(),
        '\r' => r"\r".to_owned(),
        _ if c.is_control() => format!(r"\x{:02x}", u32::from(c)),
        _ if special.contains(c) => format!(r"\{c}"),
        _ => c.to_string(),
    }
}
