//! Turns serde's complaints about the config into messages that help.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::yaml;

use super::schema;

pub fn explain(error: &serde_yaml::Error) -> Diagnostic {
    let with_position = error.to_string();
    let message = with_position
        .rsplit_once(" at line ")
        .map_or(with_position.as_str(), |(message, _)| message);

    // serde writes "unknown field `typed`, expected one of `a`, `b`".
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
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

fn unknown_key(typed: &str, choices: &[&str]) -> Diagnostic {
    let mut error =
        Diagnostic::error(format!("unknown key `{typed}`")).suggest(typed, choices.iter().copied());

    let places = places_of(typed);
    if !places.is_empty() {
        error = error.hint(format!("it belongs {}", places.join(" or ")));
    }
    error.hint(list_of(choices))
}

/// Says where the config does have a key of this name, as in "under `site`".
fn places_of(key: &str) -> Vec<String> {
    let mut places = Vec::new();
    if schema::is_top_level(key) {
        places.push("outside any section".to_owned());
    }
    for section in schema::sections_with(key) {
        places.push(format!("under `{section}`"));
    }
    places
}

fn list_of(choices: &[&str]) -> String {
    format!("the choices here are {}", choices.join(", "))
}
