//! Finds the calls of shortcodes, components and macros in a line, and cuts out what they enclose.

use std::collections::VecDeque;
use std::ops::Range;

use foldhash::HashSet;
use regex::{Captures, regex};

use super::arguments::{Arguments, SHORTCODE, Shortcode};
use super::code_spans::CodeSpans;
use super::lines::{Line, LineContext, at_the_margin};

/// `{{< name >}}`, `<Name>` or `{{ name() }}`, or the tag that closes one of the first two.
pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: Arguments<'a>,
    pub syntax: Syntax,
    /// Where it stands in its line.
    pub range: Range<usize>,
    pub is_closing: bool,
    /// Whether it is written so that no closing tag can follow.
    pub is_alone: bool,
    pub is_in_code: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Hugo,
    Jsx,
    Macro,
}

/// A call, cut out of the lines around it.
pub struct Cut {
    pub before: String,
    /// The lines up to its closing tag, moved to the margin.
    pub body: Option<Vec<Line>>,
    pub after: Line,
    /// How much text had to be looked through.
    pub searched_bytes: usize,
}

#[derive(Default)]
pub struct Cutter {
    /// The names for which no closing tag is left. To look again and again would take quadratic time.
    unclosed: HashSet<String>,
}

impl<'a> Call<'a> {
    /// Lists those of a line in their order. Shortcodes and macros work in code too.
    pub fn all_in(text: &'a str, context: LineContext) -> Vec<Self> {
        let tag_pattern = regex!(
            r#"<(?<closing>/)?(?<name>[A-Z]\w*)(?<arguments>\s(?:"[^"]*"|'[^']*'|[^<>"'])*?)?(?<alone>/)?>"#
        );
        let macro_pattern = regex!(r"\{\{ *(?<name>\w+)\((?<arguments>.*?)(?<alone>\)) *\}\}");

        let mut calls = Vec::new();
        if text.contains("{{") {
            calls.extend(
                SHORTCODE
                    .captures_iter(text)
                    .map(|found| Self::of(&found, Syntax::Hugo)),
            );
            calls.extend(
                macro_pattern
                    .captures_iter(text)
                    .map(|found| Self::of(&found, Syntax::Macro)),
            );
        }
        if text.contains('<') {
            calls.extend(
                tag_pattern
                    .captures_iter(text)
                    .map(|found| Self::of(&found, Syntax::Jsx)),
            );
        }
        if calls.is_empty() {
            return calls;
        }

        let spans = CodeSpans::of(text);
        for call in &mut calls {
            call.is_in_code = context != LineContext::Prose || spans.hold(call.range.start);
        }
        calls.retain(|call| call.syntax != Syntax::Jsx || !call.is_in_code);
        calls.sort_by_key(|call| call.range.start);
        calls
    }

    /// All three patterns have the groups of a shortcode.
    fn of(found: &Captures<'a>, syntax: Syntax) -> Self {
        let Shortcode {
            name,
            arguments,
            is_closing,
            is_alone,
        } = Shortcode::of(found);
        let arguments = if syntax == Syntax::Macro {
            arguments.without_commas()
        } else {
            arguments
        };
        Self {
            name,
            arguments,
            syntax,
            range: found.get_match().range(),
            is_closing,
            is_alone,
            is_in_code: false,
        }
    }
}

impl Cutter {
    /// Takes the body from `rest`, the lines after that of the call, as far as it reaches into them.
    pub fn cut(&mut self, call: &Call<'_>, line: &Line, rest: &mut VecDeque<Line>) -> Cut {
        let mut cut = Cut {
            before: line.text[..call.range.start].to_owned(),
            body: None,
            after: line.with_text(&line.text[call.range.end..]),
            searched_bytes: line.text.len(),
        };
        if call.is_alone || call.is_in_code || self.unclosed.contains(call.name) {
            return cut;
        }
        let Some((further_lines, closing)) =
            closing_tag(call, std::iter::once(&cut.after).chain(&*rest))
        else {
            // One call may have no body, and a later one of the same name may have one.
            let closes_one = |other: &Line| other.text.contains(&format!("/{}", call.name));
            if !rest.iter().any(closes_one) {
                self.unclosed.insert(call.name.to_owned());
            }
            cut.searched_bytes += rest.iter().map(|other| other.text.len()).sum::<usize>();
            return cut;
        };

        let mut body = vec![cut.after.clone()];
        body.extend(rest.drain(..further_lines));
        let last = &mut body[further_lines];
        cut.after = last.with_text(&last.text[closing.end..]);
        last.text.truncate(closing.start);
        // In a quote, each line of the body has the marks that stand before the call.
        let marks = cut.before.trim_end();
        if marks.ends_with('>') && marks.chars().all(|c| c == '>' || c == ' ') {
            for inner in &mut body[1..] {
                inner.text = inner
                    .text
                    .strip_prefix(marks)
                    .unwrap_or(&inner.text)
                    .to_owned();
            }
        }
        cut.body = Some(trimmed(body));
        cut
    }
}

/// Returns how many lines stand before that of the tag, and where it stands in its own.
fn closing_tag<'l>(
    call: &Call<'_>,
    lines: impl Iterator<Item = &'l Line>,
) -> Option<(usize, Range<usize>)> {
    let mut open_inside = 0;
    for (index, line) in lines
        .enumerate()
        .filter(|(_, line)| line.text.contains(call.name))
    {
        for other in Call::all_in(&line.text, LineContext::Prose) {
            if other.name != call.name || other.is_alone {
                continue;
            }
            match (other.is_closing, open_inside) {
                (true, 0) => return Some((index, other.range)),
                (true, _) => open_inside -= 1,
                (false, _) => open_inside += 1,
            }
        }
    }
    None
}

/// The first line is what follows the opening tag, so its indent says nothing of the others'.
fn trimmed(mut body: Vec<Line>) -> Vec<Line> {
    let first = body.remove(0);
    let mut lines = vec![first.with_text(first.text.trim())];
    lines.extend(if first.is_blank() {
        at_the_margin(&body)
    } else {
        body
    });

    lines.drain(..lines.iter().take_while(|line| line.is_blank()).count());
    while lines.pop_if(|line| line.is_blank()).is_some() {}
    lines
}
