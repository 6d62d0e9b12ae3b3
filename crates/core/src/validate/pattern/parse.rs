//! Parses the groups, alternatives and repetitions of a pattern.

use regex_syntax::hir::{Class, Dot, Hir, Look, Repetition};

use super::classes::{self, Case};
use super::scanner::{Parsing, Scanner, Unusable};

/// Go allows no larger count, and no larger product of the counts that are nested in each other.
const MOST_REPEATS: u32 = 1000;
/// This holds for groups, and also for repetitions, which `a+(?i)+` nests without a group.
const DEEPEST: usize = 250;
/// This is in bytes. A class such as `\pL` takes some thousand times the room of its name.
const LONGEST_PATTERN: usize = 20_000;

const TOO_MANY_REPEATS: Unusable = Unusable::Invalid("repeats something more than 1,000 times");

pub struct ParsedPattern {
    pub syntax: Hir,
    /// Whether JavaScript reads the pattern as Go does.
    pub is_portable: bool,
}

pub fn parse(pattern: &str) -> Parsing<ParsedPattern> {
    if pattern.len() > LONGEST_PATTERN {
        return Err(Unusable::Unsupported);
    }

    let mut parser = Parser {
        scanner: Scanner {
            rest: pattern,
            is_portable: true,
        },
        flags: Flags::default(),
        depth: 0,
    };
    let whole = parser.alternatives()?;
    if !parser.scanner.rest.is_empty() {
        return Err(Unusable::Invalid("has a `)` without its `(`"));
    }
    Ok(ParsedPattern {
        syntax: whole.syntax,
        is_portable: parser.scanner.is_portable,
    })
}

/// What a group such as `(?i)` turns on.
#[derive(Clone, Copy, Default)]
struct Flags {
    ignores_case: bool,
    anchors_match_lines: bool,
    dot_matches_newline: bool,
    is_lazy: bool,
}

/// A part of a pattern that can be repeated as a whole.
struct Piece {
    syntax: Hir,
    /// The largest product of the counts that are nested in it.
    repeats: u32,
    /// How many repetitions are nested in it.
    depth: usize,
}

impl Piece {
    fn of(syntax: Hir) -> Self {
        Self {
            syntax,
            repeats: 1,
            depth: 0,
        }
    }

    fn joined(pieces: Vec<Self>, join: fn(Vec<Hir>) -> Hir) -> Self {
        Self {
            repeats: pieces.iter().map(|piece| piece.repeats).max().unwrap_or(1),
            depth: pieces.iter().map(|piece| piece.depth).max().unwrap_or(0),
            syntax: join(pieces.into_iter().map(|piece| piece.syntax).collect()),
        }
    }
}

#[derive(Clone, Copy)]
struct Count {
    least: u32,
    most: Option<u32>,
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    flags: Flags,
    depth: usize,
}

impl Parser<'_> {
    fn alternatives(&mut self) -> Parsing<Piece> {
        let mut choices = vec![self.sequence()?];
        while self.scanner.skip("|") {
            choices.push(self.sequence()?);
        }
        Ok(Piece::joined(choices, Hir::alternation))
    }

    fn sequence(&mut self) -> Parsing<Piece> {
        let mut pieces = Vec::new();
        while !self.scanner.rest.is_empty() && !self.scanner.rest.starts_with(['|', ')']) {
            match self.count() {
                Some(count) => {
                    let last = pieces.pop();
                    let last = last.ok_or(Unusable::Invalid("has a repetition of nothing"))?;
                    pieces.push(self.repeated(last, count)?);
                }
                None => pieces.extend(self.pieces()?),
            }
        }
        Ok(Piece::joined(pieces, Hir::concat))
    }

    /// Reads `*`, `+`, `?` or a count in braces, if one comes next.
    fn count(&mut self) -> Option<Count> {
        for (symbol, least, most) in [("*", 0, None), ("+", 1, None), ("?", 0, Some(1))] {
            if self.scanner.skip(symbol) {
                return Some(Count { least, most });
            }
        }

        let (numbers, after) = self.scanner.rest.strip_prefix('{')?.split_once('}')?;
        let (least, most) = numbers.split_once(',').unwrap_or((numbers, numbers));
        let count = Count {
            least: number(least)?,
            most: match most {
                "" => None,
                _ => Some(number(most)?),
            },
        };
        self.scanner.rest = after;
        Some(count)
    }

    fn repeated(&mut self, piece: Piece, Count { least, most }: Count) -> Parsing<Piece> {
        let is_lazy = self.scanner.skip("?") != self.flags.is_lazy;
        if self.count().is_some() {
            return Err(Unusable::Invalid("repeats a repetition, as `a*+` does"));
        }
        if most.is_some_and(|most| most < least) {
            return Err(Unusable::Invalid("has a count that runs backwards"));
        }
        let repeats = piece.repeats.saturating_mul(most.unwrap_or(least.max(1)));
        if repeats > MOST_REPEATS {
            return Err(TOO_MANY_REPEATS);
        }
        if piece.depth == DEEPEST {
            return Err(Unusable::Unsupported);
        }

        // JavaScript refuses to repeat an anchor.
        self.scanner.is_portable &= piece.syntax.properties().maximum_len() != Some(0);
        let syntax = Hir::repetition(Repetition {
            min: least,
            max: most,
            greedy: !is_lazy,
            sub: Box::new(piece.syntax),
        });
        Ok(Piece {
            syntax,
            repeats: repeats.max(1),
            depth: piece.depth + 1,
        })
    }

    /// Reads one piece, or none for a group that only sets flags, or many for `\Q…\E`.
    fn pieces(&mut self) -> Parsing<Vec<Piece>> {
        if self.scanner.skip("(") {
            return Ok(Vec::from_iter(self.group()?));
        }
        if self.scanner.skip(r"\Q") {
            self.scanner.is_portable = false;
            let quoted = match self.scanner.take_until(r"\E") {
                Some(quoted) => quoted,
                None => std::mem::take(&mut self.scanner.rest),
            };
            return Ok(quoted.chars().map(|c| Piece::of(self.literal(c))).collect());
        }
        Ok(vec![Piece::of(self.single()?)])
    }

    /// Reads what matches one character or one place.
    fn single(&mut self) -> Parsing<Hir> {
        let case = self.case();
        if let Some(class) = classes::escaped(&mut self.scanner, case)? {
            return Ok(Hir::class(Class::Unicode(class)));
        }

        let c = self.scanner.next().unwrap_or_default();
        // JavaScript's dot stops at more than a newline, and it takes no stray bracket.
        self.scanner.is_portable &= !".]{}".contains(c);
        Ok(match c {
            '^' if self.flags.anchors_match_lines => Hir::look(Look::StartLF),
            '$' if self.flags.anchors_match_lines => Hir::look(Look::EndLF),
            '^' => Hir::look(Look::Start),
            '$' => Hir::look(Look::End),
            '.' if self.flags.dot_matches_newline => Hir::dot(Dot::AnyChar),
            '.' => Hir::dot(Dot::AnyCharExceptLF),
            '[' => Hir::class(Class::Unicode(classes::bracketed(&mut self.scanner, case)?)),
            '\\' => self.escape()?,
            _ => self.literal(c),
        })
    }

    fn escape(&mut self) -> Parsing<Hir> {
        const ANCHORS: [(&str, Look); 4] = [
            ("A", Look::Start),
            ("z", Look::End),
            ("b", Look::WordAscii),
            ("B", Look::WordAsciiNegate),
        ];
        for (letter, look) in ANCHORS {
            if self.scanner.skip(letter) {
                self.scanner.is_portable &= letter.eq_ignore_ascii_case("b");
                return Ok(Hir::look(look));
            }
        }

        let c = self.scanner.escaped_character()?;
        Ok(self.literal(c))
    }

    /// Reads what follows a `(`. Returns `None` for a group such as `(?i)`.
    fn group(&mut self) -> Parsing<Option<Piece>> {
        let outer_flags = self.flags;
        if self.scanner.skip("?") && !self.scanner.skip(":") {
            self.scanner.is_portable = false;
            self.name_or_flags()?;
            if self.scanner.skip(")") {
                return Ok(None);
            }
            self.scanner.next();
        }

        if self.depth == DEEPEST {
            return Err(Unusable::Unsupported);
        }
        self.depth += 1;
        let inside = self.alternatives()?;
        self.depth -= 1;
        self.flags = outer_flags;

        if !self.scanner.skip(")") {
            return Err(Unusable::Invalid("has a `(` without its `)`"));
        }
        Ok(Some(inside))
    }

    /// Reads what follows a `(?`, and stops before the `>`, `:` or `)` that ends it.
    fn name_or_flags(&mut self) -> Parsing<()> {
        const UNKNOWN_GROUP: Unusable = Unusable::Invalid("has a `(?` that Go does not know");

        let rest = self.scanner.rest;
        if ["=", "!", "<=", "<!"]
            .iter()
            .any(|mark| rest.starts_with(mark))
        {
            return Err(Unusable::Invalid("looks ahead or behind"));
        }

        if self.scanner.skip("P<") || self.scanner.skip("<") {
            let name_onwards = self.scanner.rest;
            let after_name =
                name_onwards.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
            if after_name == name_onwards || !after_name.starts_with('>') {
                return Err(UNKNOWN_GROUP);
            }
            self.scanner.rest = after_name;
            return Ok(());
        }

        let (letters, after) = rest.split_at(rest.find([':', ')']).ok_or(UNKNOWN_GROUP)?);
        self.flags = self.flags.changed_by(letters).ok_or(UNKNOWN_GROUP)?;
        self.scanner.rest = after;
        Ok(())
    }

    fn literal(&self, c: char) -> Hir {
        Hir::class(Class::Unicode(classes::between(c, c, self.case())))
    }

    fn case(&self) -> Case {
        if self.flags.ignores_case {
            Case::Ignored
        } else {
            Case::Matters
        }
    }
}

impl Flags {
    /// Applies letters such as `is-m`.
    fn changed_by(mut self, letters: &str) -> Option<Self> {
        let mut is_on = true;
        for letter in letters.chars() {
            match letter {
                'i' => self.ignores_case = is_on,
                'm' => self.anchors_match_lines = is_on,
                's' => self.dot_matches_newline = is_on,
                'U' => self.is_lazy = is_on,
                '-' if is_on && !letters.ends_with('-') => is_on = false,
                _ => return None,
            }
        }
        Some(self)
    }
}

/// With a leading zero or any other character, the braces around it are just text.
fn number(digits: &str) -> Option<u32> {
    let is_number = !digits.is_empty()
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && (digits == "0" || !digits.starts_with('0'));
    is_number.then(|| digits.parse().unwrap_or(u32::MAX))
}
