//! Shows each part of a definition to the lint rules while it is read.
//!
//! Some faults, such as a misspelt key, leave no trace in the model. The reader knows no rule: it
//! passes what it sees to an [`Inspect`] function, and keeps the answers as notes.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::written::{Ancestry, DefinitionContext, Written, WrittenSchema};
use crate::diagnostic::Position;
use crate::model::{FieldPath, Note, Schema};
use crate::yaml::{MapEntry, Remark};

/// What a rule has against a part.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fault {
    pub position: Position,
    /// Continues a sentence that starts with the field or kind, as "has no `type`" does.
    pub predicate: String,
    pub hint: String,
}

impl Fault {
    pub fn new(position: Position, predicate: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            position,
            predicate: predicate.into(),
            hint: hint.into(),
        }
    }
}

/// A fault, with the id of the rule that found it.
pub struct Objection {
    pub rule: &'static str,
    pub fault: Fault,
}

pub type Inspect = fn(&Written<'_>) -> Vec<Objection>;

/// Follows the reader through one definition, and collects the notes on it.
pub struct Inspection<'a> {
    inspect: Inspect,
    kind: &'a str,
    pub context: DefinitionContext<'a>,
    /// The version that is being read. It is empty outside of any.
    pub version: String,
    /// The field that is being read.
    pub path: FieldPath,
    /// The parser's remarks on keys that the reader has not passed yet.
    remarks: BTreeMap<Position, Vec<&'a Remark>>,
    /// Aliases and the shared schema of v1beta1 bring the reader to one place many times.
    seen: HashSet<Fault>,
    notes: Vec<Note>,
}

impl<'a> Inspection<'a> {
    pub fn new(
        inspect: Inspect,
        kind: &'a str,
        context: DefinitionContext<'a>,
        remarks: &[&'a Remark],
    ) -> Self {
        let mut by_position = BTreeMap::<Position, Vec<&Remark>>::new();
        for remark in remarks {
            by_position.entry(remark.position).or_default().push(remark);
        }

        Self {
            inspect,
            kind,
            context,
            version: String::new(),
            path: FieldPath::default(),
            remarks: by_position,
            seen: HashSet::default(),
            notes: Vec::new(),
        }
    }

    /// Runs the lint rules on one part, and keeps what they find as notes.
    pub fn show(&mut self, part: &Written<'_>) {
        self.keep((self.inspect)(part));
    }

    /// Does what [`Inspection::show`] does, for the schema of the current field.
    pub fn show_schema(&mut self, entry: &MapEntry<'_>, schema: &Schema, ancestry: Ancestry) {
        let objections = (self.inspect)(&Written::Schema(WrittenSchema {
            node: &entry.value,
            schema,
            position: entry.position,
            path: &self.path,
            ancestry,
            context: self.context,
        }));
        self.keep(objections);
    }

    fn keep(&mut self, objections: Vec<Objection>) {
        for Objection { rule, fault } in objections {
            if !self.seen.insert(fault.clone()) {
                continue;
            }
            self.notes.push(Note {
                rule,
                version: self.version.clone(),
                path: self.path.clone(),
                position: fault.position,
                message: format!("{} {}", self.subject(), fault.predicate),
                hint: fault.hint,
            });
        }
    }

    /// Shows any remarks on the key at `position`, as being about the current field.
    pub fn pass_key(&mut self, position: Position) {
        for remark in self.remarks.remove(&position).unwrap_or_default() {
            self.show(&Written::Key(remark));
        }
    }

    /// Names what is being read, as in "Widget", "Widget v1" or "`spec.size` of Widget v1".
    pub fn subject(&self) -> String {
        if self.version.is_empty() {
            self.kind.to_owned()
        } else if self.path.is_root() {
            format!("{} {}", self.kind, self.version)
        } else {
            format!("`{}` of {} {}", self.path, self.kind, self.version)
        }
    }

    /// Returns the notes in the order of the file.
    pub fn finish(mut self) -> Vec<Note> {
        // The keys that are left lie outside of any schema.
        self.version.clear();
        for remark in std::mem::take(&mut self.remarks).into_values().flatten() {
            self.show(&Written::Key(remark));
        }

        self.notes.sort_by_key(|note| note.position);
        self.notes
    }
}
