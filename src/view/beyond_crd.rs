//! Puts into words what no keyword of a CRD says: a type inside itself, and fields that depend on another.

use crdbook_core::markdown::prose::{self, Inline};
use crdbook_core::model::{BeyondCrd, Case, Cases, Expectation, FieldPath, Schema, Shared};
use crdbook_core::util::grouping::group_by;

use super::fact::{Fact, Label};
use super::phrase::{Phrase, code, codes, joined, led_by, listed};
use super::{keywords, urls};

pub const REPEAT: Label = Label::Other("Contains itself");

pub fn facts(schema: &Schema) -> Vec<Fact> {
    match schema.beyond_crd.as_deref() {
        Some(BeyondCrd::Repeat { .. }) => {
            let words = Inline::text("has the same fields as the object of this type above it");
            vec![Fact::labelled(REPEAT, vec![words])]
        }
        Some(BeyondCrd::Open(Expectation::BySibling(cases))) => fields_of_each(cases, schema),
        Some(BeyondCrd::InCases(cases)) => field_in_each(cases, schema),
        _ => Vec::new(),
    }
}

/// Says where the same type stands on an HTML page. `path` is that of the field that repeats it.
pub fn link_to_itself(path: &FieldPath, fields_up: usize) -> Phrase {
    let names = path.names();
    let above = FieldPath::from_names(&names[..names.len().saturating_sub(fields_up)]);
    let link = if above.is_root() {
        Inline::Link {
            label: vec![Inline::text("the whole object")],
            target: urls::anchor(".fields"),
        }
    } else {
        Inline::Link {
            label: vec![code(above.as_str())],
            target: urls::anchor(above.as_str()),
        }
    };
    led_by("has the same fields as ", vec![link])
}

/// Gives facts such as "If: `type` is `cron`: takes `start` and `end`".
///
/// `shown` is the open field with the fields of all cases, apart from hidden ones.
fn fields_of_each(cases: &Cases, shown: &Schema) -> Vec<Fact> {
    let facts = cases.all.iter().map(|case| {
        let all_names = case.schema.fields().iter().map(|(name, _)| name);
        let names =
            Vec::from_iter(all_names.filter(|name| shown.holder().property(name).is_some()));

        let mut remarks = Vec::from_iter(summary_of(&case.schema));
        if names.is_empty() {
            remarks.extend(keywords_of(&case.schema));
        } else {
            let object = case.schema.holder();
            let is_closed = !object.takes_any_key() && object.values.is_none();
            let lead = if is_closed { "takes only " } else { "takes " };
            remarks.push(led_by(lead, listed(codes(&names), " and ")));
        }
        conditional(&cases.sibling, &[case], remarks)
    });
    facts.collect()
}

/// Says in which cases a field is there. `shown` is the schema of its row, which has said all already if the cases agree.
fn field_in_each(cases: &Cases, shown: &Schema) -> Vec<Fact> {
    let all_agree = cases
        .all
        .iter()
        .all(|case| case.schema == cases.all[0].schema);

    let mut facts = Vec::new();
    for alike in group_by(&cases.all, |case| (case.schema.id(), case.is_required)) {
        let Case {
            schema,
            is_required,
            ..
        } = alike[0];
        let mut remarks = Vec::new();
        if *is_required {
            remarks.push(vec![Inline::text("required")]);
        }
        if let Some(own) = schema
            .declared_type
            .filter(|_| shown.declared_type.is_none())
        {
            remarks.push(vec![Inline::text(own.name())]);
        }
        if !all_agree {
            remarks.extend(summary_of(schema));
            remarks.extend(keywords_of(schema));
        }
        facts.push(conditional(&cases.sibling, &alike, remarks));
    }
    facts
}

fn summary_of(schema: &Schema) -> Option<Phrase> {
    let summary = prose::summary(schema.own_words());
    (!summary.is_empty()).then(|| vec![Inline::text(summary.trim_end_matches('.'))])
}

/// The keywords of an object are left out, since its default may name a hidden field.
fn keywords_of(schema: &Shared) -> Vec<Phrase> {
    if schema.field_count() > 0 {
        return Vec::new();
    }

    let phrases = keywords::facts(schema).into_iter().map(|fact| {
        let label = format!("{} ", fact.label.as_str().to_lowercase());
        led_by(label, fact.value)
    });
    phrases.collect()
}

fn conditional(sibling: &str, cases: &[&Case], remarks: Vec<Phrase>) -> Fact {
    let mut words = vec![code(sibling), Inline::text(" is ")];
    words.extend(listed(
        cases.iter().map(|case| vec![code(&case.value)]),
        " or ",
    ));
    if !remarks.is_empty() {
        words.extend(led_by(": ", joined(remarks, "; ")));
    }
    Fact::new("If", words)
}
