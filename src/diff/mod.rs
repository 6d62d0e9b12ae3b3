//! Every change between two catalogs, each with its impact on existing manifests.

mod conditions;
pub mod fold;
mod keywords;
mod kinds;
mod schemas;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::model::{Catalog, FieldPath, Kind, Version};
use crate::prose::{self, Inline};
use crate::{text, yaml};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Impact {
    Breaking,
    Risky,
    Compatible,
    Docs,
}

impl Impact {
    pub fn name(self) -> &'static str {
        match self {
            Self::Breaking => "breaking",
            Self::Risky => "risky",
            Self::Compatible => "compatible",
            Self::Docs => "docs",
        }
    }
}

pub const DESCRIPTION_LOST: &str = "description-lost";

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub group: String,
    pub kind: String,
    /// Empty for a change to the whole kind.
    pub version: String,
    pub path: FieldPath,
    /// Its class, such as `field-removed`.
    pub change: &'static str,
    pub impact: Impact,
    #[serde(serialize_with = "as_plain_text")]
    pub message: Vec<Inline>,
    pub old: Value,
    pub new: Value,
}

fn as_plain_text<S: Serializer>(message: &[Inline], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&prose::plain(message))
}

/// Sorted by group and kind.
pub fn catalogs(old: &Catalog, new: &Catalog) -> Vec<Change> {
    let keys: std::collections::BTreeSet<_> = old
        .kinds()
        .iter()
        .chain(new.kinds())
        .map(|kind| kind.key())
        .collect();
    let mut changes = Vec::new();
    for key in keys {
        let mut log = Log::new(key, &mut changes);
        match (old.get(key), new.get(key)) {
            (Some(old), Some(new)) => kinds::compare(old, new, &mut log),
            (Some(old), None) => log.add(
                "kind-removed",
                Impact::Breaking,
                "kind removed",
                Some(&*old.name),
                None,
            ),
            (None, new) => log.add(
                "kind-added",
                Impact::Compatible,
                "kind added",
                None,
                new.map(|kind| &*kind.name),
            ),
        }
    }
    changes
}

/// What changes for a manifest that moves from one API version of a kind to another.
pub fn api_versions(kind: &Kind, old: &Version, new: &Version) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut log = Log::new(kind.key(), &mut changes);
    log.version = &new.name;
    kinds::compare_contents(old, new, &mut log);
    changes
}

/// Where the comparison is, and what it has found.
struct Log<'a> {
    key: (&'a str, &'a str),
    version: &'a str,
    path: FieldPath,
    /// Words such as "each item: ", inside a list or a map.
    scope: String,
    /// The descriptions that the field and its items now have. One that only moved between them is not lost.
    kept_words: Vec<String>,
    changes: &'a mut Vec<Change>,
}

impl<'a> Log<'a> {
    fn new(key: (&'a str, &'a str), changes: &'a mut Vec<Change>) -> Self {
        Self {
            key,
            version: "",
            path: FieldPath::default(),
            scope: String::new(),
            kept_words: Vec::new(),
            changes,
        }
    }

    /// In `wording`, `{old}` and `{new}` stand for the values, as code.
    fn add<T: Serialize>(
        &mut self,
        change: &'static str,
        impact: Impact,
        wording: &str,
        old: Option<T>,
        new: Option<T>,
    ) {
        let [old, new] = [old, new].map(|value| serde_json::to_value(value).unwrap_or_default());
        let is_literal = change.starts_with("default") || change.starts_with("enum");
        let shown = |value: &Value| match value {
            Value::String(text) if !is_literal => {
                text::visible_line(&text::single_spaced(text)).into_owned()
            }
            other => yaml::write::json(other),
        };
        let mut message = Vec::new();
        for (index, piece) in format!("{}{wording}", self.scope)
            .split(['{', '}'])
            .enumerate()
            .filter(|(_, piece)| !piece.is_empty())
        {
            message.push(match (index % 2, piece) {
                (1, "old") => Inline::Code(shown(&old)),
                (1, "new") => Inline::Code(shown(&new)),
                _ => Inline::text(text::visible_line(piece)),
            });
        }
        let (group, kind, version) = (
            self.key.0.to_owned(),
            self.key.1.to_owned(),
            self.version.to_owned(),
        );
        self.changes.push(Change {
            group,
            kind,
            version,
            path: self.path.clone(),
            change,
            impact,
            message,
            old,
            new,
        });
    }

    /// Words the change as added, removed or changed, by which values there are.
    fn value<T: Serialize>(
        &mut self,
        change: &'static str,
        impact: Impact,
        subject: &str,
        old: Option<T>,
        new: Option<T>,
    ) {
        let predicate = match (&old, &new) {
            (None, _) => "added: {new}",
            (_, None) => "removed: {old}",
            _ => "changed from {old} to {new}",
        };
        self.add(change, impact, &format!("{subject} {predicate}"), old, new);
    }

    fn in_field(&mut self, name: &str, compare: impl FnOnce(&mut Self)) {
        let inner = (self.path.child(name), String::new());
        let outer = (
            std::mem::replace(&mut self.path, inner.0),
            std::mem::replace(&mut self.scope, inner.1),
        );
        compare(self);
        (self.path, self.scope) = outer;
        self.kept_words.clear();
    }
}
