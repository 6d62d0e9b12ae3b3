//! The changes of one kind from release to release, and the runs into which they cut its history.

use std::collections::{BTreeMap, BTreeSet};

use crdbook_core::model::{Catalog, FieldPath, KindKey, Schema};

use super::Span;
use super::influence::{
    fields_read_by, is_about_presence, is_addition, is_structural, may_look_at,
};
use crate::diff::{self, Change, Class, Impact};
use crate::history::ReleaseChanges;

/// What a change is about. The version is empty for the kind, and the path for a version.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subject {
    pub version: String,
    pub path: FieldPath,
}

pub struct ReleaseStep {
    /// The number of the release that has it.
    pub release: usize,
    pub change: Change,
}

#[derive(Default)]
pub struct Steps(BTreeMap<Subject, Vec<ReleaseStep>>);

pub fn by_kind<'a>(entries: &[&'a ReleaseChanges]) -> BTreeMap<KindKey<'a>, Steps> {
    let mut by_kind = BTreeMap::<KindKey<'_>, Steps>::new();
    for (release, entry) in entries.iter().enumerate().skip(1) {
        for change in entry
            .changes
            .iter()
            .filter(|own| own.impact != Impact::Docs)
        {
            let steps = by_kind.entry(change.kind_key()).or_default();
            steps.add_unseen(change, &entries[..=release]);
            steps.add(release, change.clone());
        }
    }
    by_kind
}

impl Subject {
    fn new(version: &str, path: &FieldPath) -> Self {
        Self {
            version: version.to_owned(),
            path: path.clone(),
        }
    }

    pub fn of(change: &Change) -> Self {
        Self::new(&change.version, &change.path)
    }

    /// Returns the field or the version that holds it, or for a version the kind.
    fn holder(&self) -> Option<Self> {
        let mut names = self.path.names();
        match names.pop() {
            Some(_) => Some(Self::new(&self.version, &FieldPath::from_names(names))),
            None if self.version.is_empty() => None,
            None => Some(Self::new("", &self.path)),
        }
    }

    fn holders(&self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.holder(), Self::holder)
    }

    fn schema_in<'c>(&self, catalog: &'c Catalog, key: KindKey<'_>) -> Option<&'c Schema> {
        let version = catalog.get(key)?.version(&self.version)?;
        version.schema.field_at(&self.path.names())
    }

    fn is_in(&self, catalog: &Catalog, key: KindKey<'_>) -> bool {
        let is_kind = self.version.is_empty() && catalog.get(key).is_some();
        is_kind || self.schema_in(catalog, key).is_some()
    }
}

impl Steps {
    fn add(&mut self, release: usize, change: Change) {
        let steps = self.0.entry(Subject::of(&change)).or_default();
        steps.push(ReleaseStep { release, change });
    }

    /// What comes back may have changed inside while it was gone. `entries` ends with its return.
    fn add_unseen(&mut self, change: &Change, entries: &[&ReleaseChanges]) {
        let subject = Subject::of(change);
        let earlier = self.0.get(&subject).into_iter().flatten();
        let is_return = is_addition(change) || change.class == Class::TypeChanged;
        let Some(removal) = earlier
            .rev()
            .find(|step| is_return && is_structural(&step.change))
        else {
            return;
        };

        let last = entries.len() - 1;
        let (old, new) = (
            &entries[removal.release - 1].release,
            &entries[last].release,
        );
        let mut all = diff::of_kind(change.kind_key(), &old.catalog, &new.catalog, None);
        all.retain(|own| Subject::of(own).holders().any(|holder| holder == subject));
        for unseen in all {
            self.add(last, unseen);
        }
    }

    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.0.keys()
    }

    pub fn own_of(&self, subject: &Subject, release: usize) -> impl Iterator<Item = &Change> {
        let steps = self.0[subject].iter();
        steps
            .filter(move |step| step.release == release)
            .map(|step| &step.change)
    }

    /// Lists the steps at a subject that each upgrade of the span takes.
    pub fn within<'s>(
        &'s self,
        subject: &Subject,
        span: &Span,
    ) -> impl Iterator<Item = &'s ReleaseStep> + use<'s> {
        let releases = span.from.end..=span.to.start;
        self.0[subject]
            .iter()
            .filter(move |step| releases.contains(&step.release))
    }

    /// Lists the pairs of runs between which something may have changed at the subject.
    pub fn spans_of(
        &self,
        subject: &Subject,
        key: KindKey<'_>,
        entries: &[&ReleaseChanges],
    ) -> Vec<Span> {
        let mut starts = self.releases_that_matter_to(subject);
        starts.extend(self.releases_that_matter_around(subject, key, entries));
        starts.extend([0, entries.len()]);
        let starts = Vec::from_iter(starts);

        // Where its holder is missing, that is the one change to report.
        let holder = subject.holder();
        let mut runs = Vec::from_iter(starts.windows(2).map(|pair| pair[0]..pair[1]));
        runs.retain(|run| {
            holder
                .iter()
                .all(|own| own.is_in(&entries[run.start].release.catalog, key))
        });

        let mut spans = Vec::new();
        for (index, from) in runs.iter().enumerate() {
            let later = runs[index + 1..].iter();
            spans.extend(later.map(|to| Span {
                from: from.clone(),
                to: to.clone(),
            }));
        }
        spans.retain(|span| self.within(subject, span).next().is_some());
        spans
    }

    fn releases_that_matter_to(&self, subject: &Subject) -> BTreeSet<usize> {
        let own = &self.0[subject];
        let mut releases = BTreeSet::from_iter(own.iter().map(|step| step.release));

        for holder in subject.holders() {
            let steps = self.0.get(&holder).into_iter().flatten();
            releases.extend(
                steps
                    .filter(|step| is_structural(&step.change))
                    .map(|step| step.release),
            );
        }

        let read = BTreeSet::from_iter(own.iter().flat_map(|step| fields_read_by(&step.change)));
        if !read.is_empty() {
            let is_read = |other: &FieldPath| {
                read.iter()
                    .any(|field| field.is_within(other) || other.is_within(field))
            };
            releases.extend(self.releases_within(subject, is_read));
        }
        releases
    }

    /// A new default, for one, breaks a manifest only if a constraint of a holder objects to it.
    fn releases_that_matter_around(
        &self,
        subject: &Subject,
        key: KindKey<'_>,
        entries: &[&ReleaseChanges],
    ) -> Vec<usize> {
        let is_concerned = self.0[subject]
            .iter()
            .any(|step| is_about_presence(&step.change));
        let Some(name) = subject.path.names().pop().filter(|_| is_concerned) else {
            return Vec::new();
        };

        let mut releases = Vec::new();
        for holder in subject.holders() {
            let mut schemas = entries
                .iter()
                .filter_map(|entry| holder.schema_in(&entry.release.catalog, key));
            if schemas
                .any(|schema| may_look_at(schema, &name) || may_look_at(schema.holder(), &name))
            {
                let is_near = |other: &FieldPath| other.depth() <= holder.path.depth() + 1;
                releases.extend(self.releases_within(&holder, is_near));
            }
        }
        releases
    }

    /// Lists the releases that change a subject, or one below it, whose path is wanted.
    fn releases_within(
        &self,
        subject: &Subject,
        is_wanted: impl Fn(&FieldPath) -> bool,
    ) -> Vec<usize> {
        let later = self.0.range(subject..);
        let near = later.take_while(|(other, _)| {
            other.version == subject.version
                && other.path.as_str().starts_with(subject.path.as_str())
        });
        let wanted =
            near.filter(|(other, _)| other.path.is_within(&subject.path) && is_wanted(&other.path));
        wanted
            .flat_map(|(_, steps)| steps)
            .map(|step| step.release)
            .collect()
    }
}
