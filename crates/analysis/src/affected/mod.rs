//! Finds the objects that an upgrade does something to, and the change that does it.
//!
//! Each object is judged by the old CRD and by the new one. What only the new one holds against it
//! counts, whatever `diff` has made of the change.

mod blame;
mod deprecations;
mod hit;
mod judge;
mod old_faults;
mod stored;

use std::sync::Arc;

use crdbook_core::model::{Catalog, FieldPath, KindKey, Sample};
use crdbook_core::util::grouping::group_by;
use foldhash::HashMap;
use serde::Serialize;

use crate::diff::{Change, Class, Impact};
use crate::lint::InObject;

use hit::Hit;

pub use hit::Effect;

/// One effect on one field of one object. The members are the keys of the JSON report.
#[derive(Serialize)]
pub struct Affected<'a> {
    pub group: String,
    pub kind: String,
    pub version: String,
    #[serde(flatten)]
    pub object: InObject,
    pub file: Arc<str>,
    pub line: u32,
    pub column: u32,
    pub path: FieldPath,
    pub effect: Effect,
    pub impact: Impact,
    pub message: String,
    /// In how many items or entries of the object it happens.
    pub count: usize,
    /// The report has this without its witness.
    #[serde(skip)]
    pub change: Option<&'a Change>,
    /// The release that brought it, where releases are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<String>,
    #[serde(skip)]
    sample: &'a Sample,
}

/// The two sides of an upgrade, and the changes between them.
pub struct Upgrade<'a> {
    old: &'a Catalog,
    new: &'a Catalog,
    changes_by_kind: HashMap<KindKey<'a>, Vec<&'a Change>>,
}

impl<'a> Upgrade<'a> {
    pub fn new(old: &'a Catalog, new: &'a Catalog, changes: &'a [Change]) -> Self {
        let mut changes_by_kind = HashMap::<_, Vec<_>>::default();
        for change in changes {
            if change.impact != Impact::Docs || change.class == Class::Deprecated {
                changes_by_kind
                    .entry(change.kind_key())
                    .or_default()
                    .push(change);
            }
        }
        Self {
            old,
            new,
            changes_by_kind,
        }
    }

    pub fn had_kind_of(&self, sample: &Sample) -> bool {
        self.old
            .sets()
            .any(|set| set.get(sample.kind_key()).is_some())
    }

    /// Returns `None` for an object that the old side does not serve.
    pub fn effects_on(&self, sample: &'a Sample) -> Option<Vec<Affected<'a>>> {
        let hits = judge::between(self.old, self.new, sample)?;
        let repeats = group_by(&hits, |hit| (hit.effect, &hit.path, hit.check()));
        Some(Vec::from_iter(
            repeats
                .iter()
                .map(|same| self.affected(sample, same[0], same.len())),
        ))
    }

    fn affected(&self, sample: &'a Sample, hit: &Hit, count: usize) -> Affected<'a> {
        let position = sample.outline.locate(&hit.steps);
        let changes = self.changes_by_kind.get(&sample.kind_key());
        Affected {
            group: sample.kind_key().group.to_owned(),
            kind: sample.kind.clone(),
            version: sample.version.clone(),
            object: InObject {
                check: hit.check(),
                ..InObject::of(sample, &hit.steps)
            },
            file: sample.file.as_str().into(),
            line: position.line,
            column: position.column,
            path: hit.path.clone(),
            effect: hit.effect,
            impact: hit.effect.impact(),
            message: hit.message.clone(),
            count,
            change: changes.and_then(|changes| blame::change_behind(hit, sample, changes)),
            release: None,
            sample,
        }
    }
}

impl Affected<'_> {
    /// Whether an upgrade from `old` to some other release has this effect too.
    pub fn happens_between(&self, old: &Catalog, other: &Catalog) -> bool {
        let hits = judge::between(old, other, self.sample).unwrap_or_default();
        hits.iter().any(|hit| {
            hit.effect == self.effect
                && hit.steps == self.object.steps
                && hit.check() == self.object.check
        })
    }

    /// This is equal for all effects on one object.
    pub fn identity(&self) -> impl Ord {
        (&self.sample.file, self.sample.outline.position)
    }

    pub fn is_accepted(&self) -> bool {
        self.change.is_some_and(|change| change.accepted.is_some())
    }
}
