//! Which other changes can alter what a change means.

use crdbook_core::model::{CelRule, FieldPath, Keyword, Schema};
use crdbook_core::validate::cel;

use crate::diff::{Change, Class, Impact};

pub fn is_addition(change: &Change) -> bool {
    matches!(
        change.class,
        Class::KindAdded
            | Class::VersionAdded
            | Class::FieldAdded
            | Class::SchemaAdded
            | Class::ElementSchemaAdded
    )
}

/// Whether it changes which fields there are below it, or what a change to them means.
pub fn is_structural(change: &Change) -> bool {
    is_addition(change)
        || matches!(
            change.class,
            Class::KindRemoved
                | Class::VersionRemoved
                | Class::FieldRemoved
                | Class::SchemaRemoved
                | Class::ElementSchemaRemoved
                | Class::VersionServed
                | Class::VersionUnserved
                | Class::TypeChanged
                | Class::SubresourceChanged
                | Class::PruningStarted
                | Class::PruningStopped
                | Class::UnknownFieldsKept
                | Class::UnknownFieldsPruned
        )
}

/// Whether a new rule or junctor breaks anything depends on what these fields could be before.
pub fn fields_read_by(change: &Change) -> Vec<FieldPath> {
    let counts_fields = matches!(
        change.keyword,
        Some(Keyword::MinProperties | Keyword::MaxProperties)
    );
    let program = match (change.class, change.new.as_str()) {
        (Class::RuleAdded | Class::RuleChanged, Some(source)) => cel::compile(&CelRule {
            rule: source.to_owned(),
            ..CelRule::default()
        }),
        (Class::JunctorChanged | Class::RuleChanged, _) => None,
        (Class::BoundTightened, _) if counts_fields => None,
        _ => return Vec::new(),
    };
    let Some(program) = program.filter(|own| !own.mentions.fields.is_empty()) else {
        return vec![change.path.clone()];
    };

    // A field that is only on the way to another is not read as a whole.
    let read = program.mentions.deepest_fields().into_iter();
    read.map(|names| FieldPath::from_names([change.path.names(), names].concat()))
        .collect()
}

/// Whether it bears on the field being set, which the constraints of its holders may look at.
pub fn is_about_presence(change: &Change) -> bool {
    match change.class {
        Class::FieldAdded => change.impact != Impact::Compatible,
        Class::DefaultAdded | Class::DefaultChanged | Class::DefaultRemoved => true,
        Class::NullableChanged | Class::RequiredAdded => true,
        _ => false,
    }
}

/// Whether a constraint of an object may look at the field of this name below it.
pub fn may_look_at(holder: &Schema, name: &str) -> bool {
    holder.branches().next().is_some()
        || holder.has(&Keyword::MinProperties)
        || holder.has(&Keyword::MaxProperties)
        || holder.rules.iter().any(|rule| rule.rule.contains(name))
}
