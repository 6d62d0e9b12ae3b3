//! The API server judges each default as it would judge a value, when the CRD is installed.

use std::borrow::Cow;

use crdbook_core::definition::{Fault, Resource, Written, WrittenSchema};
use crdbook_core::model::{Keyword, Step};
use crdbook_core::validate::{self, Cause, Violation};

use crate::lint::advice;
use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};

pub static RULE: Rule = Rule {
    id: "invalid-default",
    level: Level::Error,
    summary: "A default does not fit its own schema",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    let Written::Schema(written) = part else {
        return Vec::new();
    };
    let Some(default) = written.schema.get(&Keyword::Default) else {
        return Vec::new();
    };
    if !written.context.has_real_schemas() || written.is_remade_by_crossplane() {
        return Vec::new();
    }

    if written.ancestry.header_of == Some(Resource::Root) {
        let predicate = "has a default, which `apiVersion`, `kind` and `metadata` may not have";
        return vec![Fault::new(
            written.position_of_key("default"),
            predicate,
            "remove it",
        )];
    }
    // The server does not look at the defaults below a map.
    if written.ancestry.is_in_map {
        return Vec::new();
    }

    let mut schema = Cow::Borrowed(written.schema);
    if written.is_root() {
        schema.to_mut().set(Keyword::EmbeddedResource, true.into());
    }

    let mut faults = Vec::new();
    for violation in validate::default_of(&schema, default) {
        // The metadata of an embedded resource has its usual fields, declared or not.
        let is_unknown = matches!(violation.cause, Cause::UnknownField { .. });
        if is_unknown && written.ancestry.header_of.is_some() {
            continue;
        }
        let hint = advice::suggestion(&violation, written.schema, default);
        faults.push(fault_for(&violation, hint, written));
    }
    faults
}

fn fault_for(violation: &Violation, hint: Option<String>, written: &WrittenSchema<'_>) -> Fault {
    let steps = [&Step::keys(["default"])[..], &violation.steps].concat();
    let predicate = format!(
        "has a default that Kubernetes refuses: {}",
        violation.sentence_in("it")
    );
    let usual_hint = match violation.cause {
        Cause::Absence => "add it to the default; the defaults of inner fields do not count here",
        _ => "change the default, or what it breaks",
    };
    Fault::new(
        written.node.locate(&steps),
        predicate,
        hint.unwrap_or(usual_hint.to_owned()),
    )
}
