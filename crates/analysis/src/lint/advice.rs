//! Suggests what was meant, where a value breaks its schema.

use crdbook_core::diagnostic::did_you_mean;
use crdbook_core::model::{Keyword, Schema, Step, value_at};
use crdbook_core::util::text::words;
use crdbook_core::validate::{Cause, Violation};
use serde_json::Value;

/// Each unknown field of an object is compared with each known one, until this many pairs are done.
const MOST_COMPARISONS: usize = 20_000;

/// `schema` and `value` are those at which the violation's steps start.
pub fn suggestion(violation: &Violation, schema: &Schema, value: &Value) -> Option<String> {
    let steps = &violation.steps;
    if let Cause::UnknownField { holder, earlier } = &violation.cause {
        if earlier * holder.properties.len() >= MOST_COMPARISONS {
            return None;
        }
        return for_unknown_field(steps, holder, schema, value);
    }

    let written = value_at(value, steps)?;
    let field = schema.at_steps(steps);
    match (&violation.cause, written) {
        (Cause::Cost, _) => {
            Some("make its lists and strings shorter, or split it into several objects".to_owned())
        }
        (Cause::WrongType, _) => for_wrong_type(written, violation),
        (Cause::Value, Value::String(text)) if text.contains(" | ") => {
            Some("write one of these values, and the others in a comment".to_owned())
        }
        (Cause::Value, Value::String(text)) => {
            let allowed = field?.list(&Keyword::Enum).iter().filter_map(Value::as_str);
            did_you_mean(text, allowed.filter(|allowed| allowed != text))
        }
        _ => None,
    }
}

/// A name that is right in a place nearby was more likely misplaced than misspelt.
fn for_unknown_field(
    steps: &[Step],
    holder: &Schema,
    root: &Schema,
    value: &Value,
) -> Option<String> {
    let (last, way_to_holder) = steps.split_last()?;
    let name = last.key()?;
    let own_names = holder.properties.iter().map(|(own, _)| own.as_str());
    if let Some(same) = own_names.clone().find(|own| own.eq_ignore_ascii_case(name)) {
        return did_you_mean(name, [same]);
    }

    let inner_holders: Vec<&str> = holder
        .properties
        .iter()
        .filter(|(_, field)| field.holder().property(name).is_some())
        .map(|(field_name, _)| field_name.as_str())
        .collect();
    if let [only] = inner_holders[..] {
        return Some(format!("`{only}` has a field `{name}`; move it there"));
    }

    let outer_key = way_to_holder.iter().rposition(|step| step.key().is_some());
    let outer = outer_key.and_then(|index| root.at_steps(&way_to_holder[..index]));
    if outer.is_some_and(|outer| outer.property(name).is_some()) {
        return Some(format!(
            "`{name}` is a field one level further out; check its indentation"
        ));
    }

    let written = value_at(value, way_to_holder)?;
    let unused = own_names.filter(|own| written.get(own).is_none());
    did_you_mean(name, unused.clone()).or_else(|| longer_name(name, unused))
}

/// Suggests `podMetricsEndpoints` for `endpoints`.
fn longer_name<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let last_word = words(name).pop()?;
    let mut longer = known.filter(|known| words(known).last() == Some(&last_word));
    let only = longer.next().filter(|_| longer.next().is_none())?;
    Some(format!("did you mean `{only}`?"))
}

fn for_wrong_type(written: &Value, violation: &Violation) -> Option<String> {
    let wants_text = violation.message.ends_with("string");
    match written {
        Value::Bool(_) | Value::Number(_) if wants_text => Some("put it in quotes".to_owned()),
        Value::String(text) if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => {
            let wants_container = ["object", "array"]
                .iter()
                .any(|name| violation.message.ends_with(name));
            (!wants_container).then(|| "write it without quotes".to_owned())
        }
        _ => None,
    }
}
