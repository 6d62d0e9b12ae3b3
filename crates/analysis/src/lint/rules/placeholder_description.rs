//! A note to the author, or text that kubebuilder scaffolded, ends up in front of users.

use std::sync::LazyLock;

use crdbook_core::model::{FieldPath, Kind, Shared, Version};
use regex::Regex;

use crate::lint::fields::{self, LintedField, Next};
use crate::lint::finding::{Finding, Level};
use crate::lint::rule::{Check, Linted, Rule};

pub static RULE: Rule = Rule {
    id: "placeholder-description",
    level: Level::Warning,
    summary: "A description is a TODO or scaffolding",
    check: Check::Loaded(check),
};

const PLACEHOLDERS: [&str; 5] = [
    r"(?-u:\b)(?:TODO|FIXME|TBD)(?-u:\b)",
    "INSERT ADDITIONAL",
    "EDIT THIS FILE",
    "[Ff]oo is an example field",
    r#"Important: Run "[a-z -]+" to regenerate"#,
];

fn check(subject: &Linted<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for kind in subject.kinds() {
        for version in &kind.versions {
            findings.extend(check_root(kind, version));
        }
        fields::walk(kind, subject.ignored, |field| {
            findings.extend(check_field(field));
            Next::IntoItsFields
        });
    }
    findings
}

fn check_root(kind: &Kind, version: &Version) -> Option<Finding> {
    let words = placeholder_in(&version.schema)?;
    let message = message(&format!("{} {}", kind.name, version.name), words);
    let finding = RULE.finding(kind, version.position, message, help(kind));
    Some(finding.about(&version.name, &FieldPath::default()))
}

fn check_field(field: &LintedField<'_>) -> Option<Finding> {
    let words = placeholder_in(field.schema)?;
    let message = message(&field.subject(), words);
    let finding = RULE.finding(field.kind, field.position, message, help(field.kind));
    Some(finding.about(&field.version.name, field.path))
}

fn placeholder_in(schema: &Shared) -> Option<&str> {
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&PLACEHOLDERS.join("|")).expect("a valid pattern"));

    let found = schema
        .levels()
        .find_map(|level| PATTERN.find(&level.description))?;
    Some(found.as_str())
}

fn message(subject: &str, placeholder: &str) -> String {
    format!("the description of {subject} is unfinished: it says \"{placeholder}\"")
}

fn help(kind: &Kind) -> String {
    let help = if kind.origin.from_controller_gen {
        "rewrite the Go doc comment; controller-gen leaves out what follows a line of `---`"
    } else {
        "replace the note with what the field does"
    };
    help.to_owned()
}
