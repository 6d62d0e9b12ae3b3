//! Walks the fields that a maintainer has to describe.

use crdbook_core::diagnostic::Position;
use crdbook_core::markdown::prose;
use crdbook_core::model::{
    DefinedBy, FieldPath, FieldPattern, Kind, STANDARD_FIELDS, Shared, Version,
};

pub struct LintedField<'a> {
    pub kind: &'a Kind,
    pub version: &'a Version,
    pub path: &'a FieldPath,
    pub name: &'a str,
    pub schema: &'a Shared,
    pub parent: &'a Shared,
    pub position: Position,
}

impl LintedField<'_> {
    /// Whether this is the `spec` or `status` of the object itself.
    pub fn is_section(&self) -> bool {
        matches!(self.path.as_str(), "spec" | "status")
    }

    pub fn is_described(&self) -> bool {
        is_described(self.name, self.schema)
    }

    /// Names the field for a message, as in "`spec.size` of Widget v1".
    pub fn subject(&self) -> String {
        format!(
            "`{}` of {} {}",
            self.path, self.kind.name, self.version.name
        )
    }
}

/// `go_subject` is the declaration that takes a comment, and `key` the YAML key above the schema.
pub fn where_description_goes(kind: &Kind, go_subject: &str, key: &str) -> String {
    if kind.origin.from_controller_gen {
        format!("controller-gen wrote this file: put a doc comment above {go_subject}")
    } else {
        format!("add a `description` key under `{key}`, beside its `type`")
    }
}

/// kubectl also shows the description of a list's items, but it shows no title.
///
/// A description that only repeats the field's name counts for nothing.
pub fn is_described(name: &str, schema: &Shared) -> bool {
    let says_more = |words: &str| prose::has_words(words) && !prose::only_repeats(name, words);
    let mut inner = schema.levels().skip(1).map(|level| &level.description);
    says_more(&schema.description) || inner.any(|words| says_more(words) && !is_identifier(words))
}

/// Where a field has only its name, its items have only that of their type, such as `ParamSpec`.
fn is_identifier(words: &str) -> bool {
    words.chars().all(|letter| letter.is_ascii_alphanumeric())
}

/// Where a walk goes after a field.
#[derive(PartialEq)]
pub enum Next {
    IntoItsFields,
    PastItsFields,
}

/// Visits the fields of every version, apart from the standard ones and those that are ignored.
pub fn walk(
    kind: &Kind,
    ignored: &[FieldPattern],
    mut visit: impl FnMut(&LintedField<'_>) -> Next,
) {
    let ignored: Vec<&FieldPattern> = ignored
        .iter()
        .filter(|pattern| pattern.applies_to(kind))
        .collect();
    for version in &kind.versions {
        let mut walk = Walk {
            kind,
            version,
            ignored: &ignored,
            names: Vec::new(),
            visit: &mut visit,
        };
        walk.fields_of(
            &version.schema,
            &mut FieldPath::default(),
            &version.field_positions,
        );
    }
}

struct Walk<'a, F> {
    kind: &'a Kind,
    version: &'a Version,
    ignored: &'a [&'a FieldPattern],
    /// The names that lead to the current field.
    names: Vec<&'a str>,
    visit: F,
}

impl<'a, F: FnMut(&LintedField<'_>) -> Next> Walk<'a, F> {
    /// `positions` are those of all fields below `parent`, as in `Version::field_positions`.
    fn fields_of(&mut self, parent: &'a Shared, path: &mut FieldPath, mut positions: &[Position]) {
        for (name, schema) in parent.fields() {
            let (own_positions, later) = positions
                .split_at_checked(1 + schema.field_count())
                .unwrap_or_default();
            positions = later;

            self.names.push(name);
            if !self.skips_current_field() {
                path.within(name, |path| {
                    self.field(name, schema, parent, path, own_positions)
                });
            }
            self.names.pop();
        }
    }

    /// `positions` starts with that of the field itself.
    fn field(
        &mut self,
        name: &str,
        schema: &'a Shared,
        parent: &Shared,
        path: &mut FieldPath,
        positions: &[Position],
    ) {
        let position = positions.first().copied().unwrap_or_default();
        let field = LintedField {
            kind: self.kind,
            version: self.version,
            path,
            name,
            schema,
            parent,
            position,
        };

        // In a kind that comes from Go alone, nobody here can describe the fields of another
        // project's type.
        let has_outside_type = self.kind.origin.defined_by == DefinedBy::GoStruct
            && schema
                .holder()
                .named_type()
                .is_some_and(|named_type| named_type.is_external);
        if (self.visit)(&field) == Next::IntoItsFields && !has_outside_type {
            self.fields_of(schema, path, positions.get(1..).unwrap_or_default());
        }
    }

    fn skips_current_field(&self) -> bool {
        let is_standard = matches!(self.names[..], [only] if STANDARD_FIELDS.contains(&only));
        is_standard
            || self
                .ignored
                .iter()
                .any(|pattern| pattern.covers(&self.names))
    }
}
