//! Cuts a sample down to one field, the way to it, and what that way cannot do without.

use std::cmp::Reverse;

use crdbook_core::model::{Schema, Step, value_at};
use crdbook_core::util::text::{indent_of, shorten, visible};
use crdbook_core::yaml::write::YamlLine;
use serde_json::Value;

use crate::view::combined;

const MOST_LINES_OF_FIELD: usize = 22;
const MOST_LINES_OF_COMPANION: usize = 5;
const MOST_COMPANIONS: usize = 16;
const MOST_LINES_OF_TEXT: usize = 6;
const LONGEST_VALUE: usize = 200;
/// These tell what an object is, so they stay beside the field even where they are optional.
const IDENTIFYING_KEYS: [&str; 4] = ["apiVersion", "kind", "name", "type"];

pub enum ExcerptLine {
    /// `is_subject` holds for the field that the excerpt is about.
    Value { line: YamlLine, is_subject: bool },
    /// A line of a string that has several.
    Text { lead: String, text: String },
    /// Something was left out here.
    Gap { lead: String },
}

/// `lines` are those of the whole `sample`, and `target` leads to the field.
pub fn around(
    target: &[Step],
    lines: &[YamlLine],
    sample: &Value,
    schema: &Schema,
) -> Vec<ExcerptLine> {
    let mut excerpt = Excerpt {
        target,
        sample,
        lines: Vec::new(),
        last_steps: &[],
        companions: 0,
        left_out: Vec::new(),
    };

    let mut rest = lines;
    while let Some(line) = rest.first() {
        if target.starts_with(&line.steps) && line.steps != target {
            excerpt.push(line);
            rest = &rest[1..];
            continue;
        }

        let (part, later) = split_off_value(rest);
        rest = later;
        if line.steps == target {
            excerpt.push_subject(part);
        } else if line.steps == Step::keys(["metadata"]) {
            excerpt.push_name(part);
        } else if is_companion(&line.steps, target, schema) {
            excerpt.push_companion(part, schema);
        } else {
            let on_the_way = line
                .steps
                .iter()
                .zip(target)
                .take_while(|(own, wanted)| own == wanted);
            excerpt.leave_out(&line.steps[..=on_the_way.count()]);
        }
    }
    excerpt.mark_gaps_before(&[]);
    excerpt.lines
}

fn values_in(mut lines: &[YamlLine]) -> Vec<&[YamlLine]> {
    let mut values = Vec::new();
    while !lines.is_empty() {
        let (value, later) = split_off_value(lines);
        values.push(value);
        lines = later;
    }
    values
}

/// Splits the first line, with all that is inside its value, from the lines after those.
fn split_off_value(lines: &[YamlLine]) -> (&[YamlLine], &[YamlLine]) {
    let inside = lines
        .iter()
        .take_while(|line| line.steps.starts_with(&lines[0].steps));
    lines.split_at(inside.count())
}

/// Whether the steps lead to a key beside the way to the target that must not be left out.
fn is_companion(steps: &[Step], target: &[Step], schema: &Schema) -> bool {
    let way = &steps[..steps.len().saturating_sub(1)];
    target.starts_with(way) && is_needed(steps, schema)
}

fn is_needed(steps: &[Step], schema: &Schema) -> bool {
    let Some((Step::Key(key), way)) = steps.split_last() else {
        return false;
    };
    schema.at_steps(way).is_some_and(|parent| {
        combined::requires(parent, key)
            || IDENTIFYING_KEYS.contains(&key.as_str())
            || may_be_demanded(key, parent)
    })
}

/// Whether the line is in an item of the holder other than its first.
fn is_later_item(holder: &YamlLine, line: &YamlLine) -> bool {
    matches!(line.steps[holder.steps.len()], Step::Index(1..))
}

/// Whether a rule or a junctor of the object asks if the key is set.
fn may_be_demanded(key: &str, object: &Schema) -> bool {
    let test = format!("has(self.{key})");
    object.rules.iter().any(|rule| rule.rule.contains(&test))
        || object.branches().any(|branch| branch.requires(key))
}

struct Excerpt<'a> {
    target: &'a [Step],
    sample: &'a Value,
    lines: Vec<ExcerptLine>,
    last_steps: &'a [Step],
    /// How many keys and items have asked for a place beside the way to the target.
    companions: usize,
    /// The keys and items whose object or list has not ended yet. The mark stands at its end.
    left_out: Vec<&'a [Step]>,
}

impl<'a> Excerpt<'a> {
    fn push_name(&mut self, metadata: &'a [YamlLine]) {
        let name = Step::keys(["metadata", "name"]);
        let Some(line) = metadata.iter().find(|line| line.steps == name) else {
            return self.leave_out(&metadata[0].steps);
        };

        self.push(&metadata[0]);
        self.push(line);
        if let Some(other) = metadata[1..].iter().find(|line| line.steps != name) {
            self.leave_out(&other.steps[..2]);
        }
    }

    /// Of a long companion, only the first item of a list and the keys that it needs are kept.
    fn push_companion(&mut self, part: &'a [YamlLine], schema: &Schema) {
        let Some((head, rest)) = part.split_first() else {
            return;
        };
        let earlier = self.companions;
        self.companions += 1;
        if earlier >= MOST_COMPANIONS {
            return self.leave_out(&head.steps);
        }
        self.push(head);

        let inner = values_in(rest);
        let is_kept = |value: &[YamlLine]| {
            part.len() <= MOST_LINES_OF_COMPANION
                || (!is_later_item(head, &value[0]) && is_needed(&value[0].steps, schema))
        };
        let keeps_any = inner.iter().any(|value| is_kept(value));
        for (position, value) in inner.into_iter().enumerate() {
            if is_kept(value) || (position == 0 && !keeps_any) {
                self.push_companion(value, schema);
            } else if is_later_item(head, &value[0]) {
                self.leave_out(&value[0].steps[..=head.steps.len()]);
            } else {
                self.leave_out(&value[0].steps);
            }
        }
    }

    fn leave_out(&mut self, steps: &'a [Step]) {
        self.left_out.push(steps);
    }

    /// Marks the gaps in the objects and lists that end before the next line.
    fn mark_gaps_before(&mut self, next: &[Step]) {
        let has_ended =
            |steps: &&[Step]| next.is_empty() || !next.starts_with(&steps[..steps.len() - 1]);
        let (mut ended, open): (Vec<_>, Vec<_>) =
            self.left_out.iter().copied().partition(has_ended);
        self.left_out = open;

        ended.sort_by_key(|steps| Reverse(steps.len()));
        for steps in ended {
            self.push_gap(&lead_after(&steps[..steps.len() - 1], steps));
        }
    }

    /// `lead` is that of the line for which the mark stands.
    fn push_gap(&mut self, lead: &str) {
        let lead = " ".repeat(indent_of(lead));
        let is_marked =
            matches!(self.lines.last(), Some(ExcerptLine::Gap { lead: last }) if *last == lead);
        if !is_marked {
            self.lines.push(ExcerptLine::Gap { lead });
        }
    }

    fn push_subject(&mut self, part: &'a [YamlLine]) {
        // A gap in place of a single line would save nothing.
        let shown = if part.len() > MOST_LINES_OF_FIELD + 1 {
            MOST_LINES_OF_FIELD
        } else {
            part.len()
        };
        for line in &part[..shown] {
            self.push(line);
        }
        if let Some(next) = part.get(shown) {
            self.push_gap(&next.lead);
        }
    }

    fn push(&mut self, line: &'a YamlLine) {
        self.mark_gaps_before(&line.steps);
        let lead = lead_after(self.last_steps, &line.steps);
        self.last_steps = &line.steps;

        let text = value_at(self.sample, &line.steps).and_then(Value::as_str);
        let long_text = text.filter(|text| text.trim_end().contains('\n'));
        let value = match long_text {
            Some(_) => Some("|".to_owned()),
            None => line.value.as_deref().map(shortened),
        };

        let text_lead = " ".repeat(lead.len() + 2);
        self.lines.push(ExcerptLine::Value {
            is_subject: line.steps == self.target,
            line: YamlLine {
                lead,
                value,
                ..line.clone()
            },
        });
        if let Some(text) = long_text {
            self.push_text(text, text_lead);
        }
    }

    fn push_text(&mut self, text: &str, lead: String) {
        let mut lines = text.trim_start().lines();
        for line in lines.by_ref().take(MOST_LINES_OF_TEXT) {
            self.lines.push(ExcerptLine::Text {
                lead: lead.clone(),
                text: shorten(&visible(line), LONGEST_VALUE),
            });
        }
        if lines.next().is_some() {
            self.lines.push(ExcerptLine::Gap { lead });
        }
    }
}

/// A value that is cut keeps its closing quote, so that the excerpt is still YAML.
fn shortened(written: &str) -> String {
    if written.chars().count() <= LONGEST_VALUE {
        return written.to_owned();
    }
    match serde_json::from_str::<String>(written) {
        Ok(text) => crdbook_core::yaml::write::quoted(&shorten(&text, LONGEST_VALUE)),
        Err(_) => shorten(written, LONGEST_VALUE),
    }
}

/// Indents a line anew, since the line that had the dash of its item may be gone.
fn lead_after(previous: &[Step], steps: &[Step]) -> String {
    let mut lead = String::new();
    for (depth, step) in steps.iter().enumerate() {
        match (step, steps.get(depth + 1)) {
            (Step::Index(_), _) if !previous.starts_with(&steps[..=depth]) => lead += "- ",
            (Step::Index(_), _) | (Step::Key(_), Some(Step::Key(_))) => lead += "  ",
            (Step::Key(_), _) => {}
        }
    }
    lead
}
