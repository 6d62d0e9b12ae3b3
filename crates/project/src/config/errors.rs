//! Turns serde's complaints about the config into messages that help.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::yaml;

/// Keys that people expect at the top level, and the section in which each belongs.
const NESTED_KEYS: [(&str, &str); 20] = [
    ("output", "`site` or `markdown`"),
    ("baseUrl", "`site`"),
    ("theme", "`site`"),
    ("logo", "`site`"),
    ("accent", "`site`"),
    ("css", "`site`"),
    ("pages", "`site`"),
    ("nav", "`site`"),
    ("repository", "`site`"),
    ("footer", "`site`"),
    ("favicon", "`site`"),
    ("flavor", "`markdown`"),
    ("layout", "`markdown`"),
    ("anchors", "`markdown`"),
    ("split", "`markdown`"),
    ("rules", "`lint`"),
    ("minCoverage", "`lint`"),
    ("tags", "`releases`"),
    ("folders", "`releases`"),
    ("allKinds", "`cluster`"),
];

pub fn explain(error: &serde_yaml::Error) -> Diagnostic {
    let with_position = error.to_string();
    let message = with_position
        .rsplit_once(" at line ")
        .map_or(with_position.as_str(), |(message, _)| message);

    // serde writes "unknown field `typed`, expected one of `a`, `b`".
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let diagnostic = match quoted.split_first() {
        Some((typed, choices)) if message.contains("unknown field") => {
            unknown("key", typed, choices)
        }
        Some((typed, choices)) if message.contains("unknown variant") => {
            unknown("name", typed, choices)
        }
        _ => Diagnostic::error(message),
    };
    diagnostic.at(yaml::position_of_error(error))
}

fn unknown(noun: &str, typed: &str, choices: &[&str]) -> Diagnostic {
    let error = Diagnostic::error(format!("unknown {noun} `{typed}`"));
    let error = match NESTED_KEYS.iter().find(|(key, _)| *key == typed) {
        Some((_, section)) => error.hint(format!("it belongs under {section}")),
        None if typed == "pinned" => error.hint("it belongs beside `releases`"),
        None => error.suggest(typed, choices.iter().copied()),
    };
    error.hint(format!("the choices here are {}", choices.join(", ")))
}
