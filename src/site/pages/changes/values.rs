//! Splits a change into a short headline and the values that would make it long.

use crdbook_analysis::diff::fold::FoldedChange;
use crdbook_analysis::diff::{Class, Message};
use crdbook_core::markdown::prose::Inline;
use crdbook_core::util::text::visible_line;
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::markup::html::{Html, escape, inlines};

/// A value with more bytes than this does not stand in the headline.
const LONGEST_IN_HEADLINE: usize = 60;
/// Comparing takes quadratic time, so values with more words and signs than this get no marks.
const MOST_PIECES: usize = 2_000;

#[derive(Serialize)]
pub struct Wording {
    headline: Html,
    /// The values that the headline leaves out: one, or the old and the new one.
    values: Vec<ChangedValue>,
    /// The label of the fold that holds them. Without one, they are in plain view.
    values_title: Option<&'static str>,
}

#[derive(Serialize)]
struct ChangedValue {
    label: Option<&'static str>,
    html: Html,
}

pub fn wording(line: &FoldedChange<'_>) -> Wording {
    let values_title = line.class().and_then(fold_title);
    let is_long = |value: &str| value.len() > LONGEST_IN_HEADLINE;
    // A rule without a message has only its expression to say what it is about.
    let has_message = values_title.is_some() && line.message.has_quotation();
    let gets_marks = matches!(
        line.class(),
        Some(Class::PatternChanged | Class::DefaultChanged)
    );

    let values = match &line.message {
        Message::WithValue { value, .. } if is_long(value) || has_message => {
            vec![ChangedValue {
                label: None,
                html: Html::trusted(&escape(&visible_line(value))),
            }]
        }
        Message::FromTo { old, new, .. }
            if is_long(old) || is_long(new) || gets_marks || values_title.is_some() =>
        {
            side_by_side(old, new)
        }
        _ => Vec::new(),
    };
    let headline = if values.is_empty() {
        line.message.to_inlines()
    } else {
        vec![Inline::text(line.message.without_values())]
    };
    Wording {
        headline: inlines(&headline),
        values,
        values_title,
    }
}

fn fold_title(class: Class) -> Option<&'static str> {
    match class {
        Class::RuleAdded | Class::RuleChanged | Class::RuleRemoved => Some("The rule"),
        Class::RuleMessageChanged => Some("The message"),
        Class::JunctorChanged | Class::PrinterColumnChanged => Some("The definition"),
        _ => None,
    }
}

fn side_by_side(old: &str, new: &str) -> Vec<ChangedValue> {
    let (old, new) = with_marks(&visible_line(old), &visible_line(new));
    let value = |label, html: String| ChangedValue {
        label: Some(label),
        html: Html::trusted(&html),
    };
    vec![value("Before", old), value("After", new)]
}

/// Returns both values as HTML, with `<del>` and `<ins>` around what only one of them has.
fn with_marks(old: &str, new: &str) -> (String, String) {
    let (old_pieces, new_pieces) = (pieces(old), pieces(new));
    if old_pieces.len().max(new_pieces.len()) > MOST_PIECES {
        return (escape(old), escape(new));
    }

    let (mut old_html, mut new_html) = (String::new(), String::new());
    for step in capture_diff_slices(Algorithm::Myers, &old_pieces, &new_pieces) {
        let before = escape(&old_pieces[step.old_range()].concat());
        let after = escape(&new_pieces[step.new_range()].concat());
        if step.tag() == DiffTag::Equal {
            old_html += &before;
            new_html += &after;
            continue;
        }
        if !before.is_empty() {
            old_html += &format!("<del>{before}</del>");
        }
        if !after.is_empty() {
            new_html += &format!("<ins>{after}</ins>");
        }
    }
    (old_html, new_html)
}

/// Cuts text into words and single signs. Marks on single letters would be hard to read.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let word = rest.len() - rest.trim_start_matches(char::is_alphanumeric).len();
        let (piece, after) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
        rest = after;
    }
    pieces
}
