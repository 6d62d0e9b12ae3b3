//! Collects what is odd about a definition while it is read, with the version and field that it concerns.

use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::diagnostic::Position;
use crate::model::{FieldPath, LintRule, Note};
use crate::yaml::{Remark, RemarkKind};

pub struct Notes<'a> {
    kind: &'a str,
    pub version: String,
    pub path: FieldPath,
    /// The parser's remarks that no field has claimed yet.
    remarks: BTreeMap<Position, Vec<&'a Remark>>,
    /// Aliases and shared v1beta1 schemas bring the reader to one place many times.
    seen: HashSet<(Position, &'static str, String)>,
    notes: Vec<Note>,
}

impl<'a> Notes<'a> {
    pub fn new(kind: &'a str, remarks: &[&'a Remark]) -> Self {
        let mut by_position = BTreeMap::<_, Vec<_>>::new();
        remarks.iter().for_each(|remark| {
            by_position
                .entry(remark.position)
                .or_default()
                .push(*remark)
        });
        Self {
            kind,
            version: String::new(),
            path: FieldPath::default(),
            remarks: by_position,
            seen: HashSet::default(),
            notes: Vec::new(),
        }
    }

    /// "Kind", "Kind v1" or "`spec.size` of Kind v1".
    pub fn subject(&self) -> String {
        let owner = format!("{} {}", self.kind, self.version);
        if self.path.is_root() {
            owner.trim_end().to_owned()
        } else {
            format!("`{}` of {owner}", self.path)
        }
    }

    /// `predicate` continues a sentence that starts with the subject.
    pub fn add(&mut self, rule: LintRule, position: Position, predicate: &str, hint: &str) {
        if self
            .seen
            .insert((position, rule.id(), predicate.to_owned()))
        {
            let message = format!("{} {predicate}", self.subject());
            self.notes.push(Note {
                rule,
                version: self.version.clone(),
                path: self.path.clone(),
                position,
                message,
                hint: hint.to_owned(),
            });
        }
    }

    /// Files the remarks on the key at `position` under the current field.
    pub fn claim(&mut self, position: Position) {
        for Remark { key, kind, .. } in self.remarks.remove(&position).unwrap_or_default() {
            match kind {
                RemarkKind::Duplicate { earlier_line } => {
                    let predicate = format!(
                        "has the duplicate key `{key}`, so the one on line {earlier_line} is lost"
                    );
                    self.add(
                        LintRule::DuplicateKey,
                        position,
                        &predicate,
                        "keep one of the two",
                    );
                }
                RemarkKind::Respelled { written } => {
                    let predicate = format!(
                        "has the unquoted key `{written}`, which Kubernetes reads as `{key}`"
                    );
                    self.add(
                        LintRule::AmbiguousScalar,
                        position,
                        &predicate,
                        &format!("quote it: \"{written}\""),
                    );
                }
            }
        }
    }

    pub fn finish(mut self) -> Vec<Note> {
        self.version.clear();
        while let Some(&position) = self.remarks.keys().next() {
            self.claim(position);
        }
        self.notes.sort_by_key(|note| note.position);
        self.notes
    }
}
