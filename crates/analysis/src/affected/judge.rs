//! Judges one object by both sides of an upgrade, and keeps what is new.

use crdbook_core::known_types;
use crdbook_core::model::{Catalog, Kind, Sample, Version};
use crdbook_core::validate::{Cause, Violation};

use super::hit::{Effect, Hit};
use super::old_faults::OldFaults;
use super::{deprecations, stored};
use crate::lint;

struct Serving<'a> {
    /// The main set has none.
    channel: Option<String>,
    kind: &'a Kind,
    version: &'a Version,
}

/// Returns `None` for an object that the old side does not serve.
pub fn between(old: &Catalog, new: &Catalog, sample: &Sample) -> Option<Vec<Hit>> {
    let Serving {
        channel,
        kind: old_kind,
        version: old_version,
    } = served_by(old, sample)?;
    let new = channel.and_then(|name| new.channel(&name)).unwrap_or(new);

    let api_version = old_kind.api_version(old_version);
    let refused = |key, message| Some(vec![Hit::on_header(Effect::Refused, key, message)]);
    let Some(new_kind) = new.get(sample.kind_key()) else {
        return refused(
            "kind",
            format!("{api_version} has no kind {} any more", sample.kind),
        );
    };
    let Some(new_version) = served(new_kind, sample) else {
        let others = new_kind.versions.iter().filter(|other| other.served);
        let advice = others
            .map(|other| format!("; use {}", new_kind.api_version(other)))
            .next();
        return refused(
            "apiVersion",
            format!(
                "{api_version} is no longer served{}",
                advice.unwrap_or_default()
            ),
        );
    };
    if old_kind.scope != new_kind.scope {
        return refused(
            "kind",
            "the server cannot change a CRD's scope, so the object must be made anew".to_owned(),
        );
    }

    let mut hits = Vec::from_iter(deprecations::of_version(old_version, new_version, new_kind));
    let before = &*known_types::as_installed(old_kind, old_version);
    let after = &*known_types::as_installed(new_kind, new_version);
    if !judge_alike(before, after) {
        let new_faults = lint::violations(new_kind, after, sample);
        let mut differences = stored::differences(before, after, sample);
        // Most objects are not affected, and so need not be judged twice.
        if !new_faults.is_empty() || !differences.is_empty() {
            let old_faults = lint::violations(old_kind, before, sample);
            hits.extend(new_violations(&old_faults, &new_faults, before, after));
            stored::drop_explained(&mut differences, &[old_faults, new_faults].concat());
            hits.extend(differences);
        }
        hits.extend(deprecations::of_fields(
            &before.schema,
            &after.schema,
            &sample.value,
        ));
    }
    Some(hits)
}

fn served<'a>(kind: &'a Kind, sample: &Sample) -> Option<&'a Version> {
    kind.version(&sample.version)
        .filter(|version| version.served)
}

/// An object may be meant for a channel. So the set that has the least against it is its own.
fn served_by<'a>(catalog: &'a Catalog, sample: &Sample) -> Option<Serving<'a>> {
    let sets = catalog.named_sets().into_iter();
    let mut serving = Vec::from_iter(sets.filter_map(|set| {
        let kind = set.value.get(sample.kind_key())?;
        Some(Serving {
            channel: set.channel,
            kind,
            version: served(kind, sample)?,
        })
    }));
    if serving.len() == 1 {
        return serving.pop();
    }
    serving
        .into_iter()
        .min_by_key(|Serving { kind, version, .. }| {
            lint::violations(kind, &known_types::as_installed(kind, version), sample).len()
        })
}

fn judge_alike(old: &Version, new: &Version) -> bool {
    old.schema == new.schema
        && old.keeps_unknown_fields == new.keeps_unknown_fields
        && old.status_subresource == new.status_subresource
        && old.scale_subresource == new.scale_subresource
}

fn new_violations(
    old: &[Violation],
    new: &[Violation],
    before: &Version,
    after: &Version,
) -> Vec<Hit> {
    let old = OldFaults::of(old, new);

    let mut hits = Vec::new();
    for violation in new
        .iter()
        .filter(|own| !own.is_tolerated && !old.account_for(own))
    {
        let (effect, schema) = match violation.cause {
            Cause::UnknownField { .. } => (Effect::Pruned, &before.schema),
            _ if violation.is_certain => (Effect::Refused, &after.schema),
            _ => (Effect::Unchecked, &after.schema),
        };
        hits.push(Hit {
            effect,
            steps: violation.steps.clone(),
            path: schema.path_of(&violation.steps),
            message: violation.sentence(),
            violation: Some(violation.clone()),
        });
    }
    hits
}
