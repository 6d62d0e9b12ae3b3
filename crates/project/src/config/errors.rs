//! Turns serde's complaints about the config into messages that help.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::yaml::{self, Remark, RemarkKind};

use super::schema;

/// `remarks` are those of our own reader, which knows where a key is repeated.
pub fn explain(error: &serde_yaml::Error, remarks: &[Remark]) -> Diagnostic {
    let with_position = error.to_string();
    let message = with_position
        .rsplit_once(" at line ")
        .map_or(with_position.as_str(), |(message, _)| message);

    // serde writes "unknown field `typed`, expected one of `a`, `b`".
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    if message.contains("duplicate field")
        && let Some(error) = quoted.first().and_then(|key| repeated_key(key, remarks))
    {
        return error;
    }

    let diagnostic = match quoted.split_first() {
        Some((typed, choices)) if message.contains("unknown field") => unknown_key(typed, choices),
        Some((typed, choices)) if message.contains("unknown variant") => {
            Diagnostic::error(format!("unknown name `{typed}`"))
                .suggest(typed, choices.iter().copied())
                .hint(list_of(choices))
        }
        _ => Diagnostic::error(message),
    };
    diagnostic.at(yaml::position_of_error(error))
}

fn repeated_key(key: &str, remarks: &[Remark]) -> Option<Diagnostic> {
    remarks.iter().find_map(|remark| match remark.kind {
        RemarkKind::Duplicate { earlier_line } if remark.key == key => {
            let error = Diagnostic::error(format!(
                "the key `{key}` stands in line {earlier_line} already"
            ));
            Some(error.at(remark.position).hint("merge the two"))
        }
        _ => None,
    })
}

fn unknown_key(typed: &str, choices: &[&str]) -> Diagnostic {
    let mut error = Diagnostic::error(format!("unknown key `{typed}`"));

    let is_one_letter_off = |choice: &&str| strsim::levenshtein(typed, choice) == 1;
    let places = schema::places_of(typed);
    if places.is_empty() || choices.iter().any(is_one_letter_off) {
        error = error.suggest(typed, choices.iter().copied());
    } else {
        error = error.hint(format!("it belongs {}", places.join(" or ")));
    }
    error.hint(list_of(choices))
}

fn list_of(choices: &[&str]) -> String {
    format!("the choices here are {}", choices.join(", "))
}
