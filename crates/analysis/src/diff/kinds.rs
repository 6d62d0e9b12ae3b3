//! Compares a kind's names, and its list of versions.

use crdbook_core::model::{Kind, KindKey, Version};

use super::class::Class;
use super::class::Impact::{Breaking, Compatible, Risky};
use super::difference::{self, Difference};
use super::focus::Focus;
use super::versions;

pub fn compare_any(
    key: KindKey<'_>,
    old: Option<&Kind>,
    new: Option<&Kind>,
    focus: Focus<'_>,
) -> Vec<Difference> {
    match (old, new) {
        (Some(old), Some(new)) => compare(old, new, focus),
        (Some(_), None) => {
            vec![Difference::new(Class::KindRemoved, Breaking, "kind removed").was(key.name)]
        }
        (None, Some(_)) => {
            vec![Difference::new(Class::KindAdded, Compatible, "kind added").now(key.name)]
        }
        (None, None) => Vec::new(),
    }
}

fn compare(old: &Kind, new: &Kind, focus: Focus<'_>) -> Vec<Difference> {
    let mut differences = compare_names(old, new);

    for version in &new.versions {
        let Some(focus) = focus.on(&version.name) else {
            continue;
        };
        let in_version = match old.version(&version.name) {
            Some(earlier) => versions::compare(earlier, version, &old.origin.defined_by, focus),
            None => vec![version_added(version)],
        };
        differences.extend(
            in_version
                .into_iter()
                .map(|difference| difference.in_version(version)),
        );
    }
    for version in &old.versions {
        if new.version(&version.name).is_none() {
            differences.push(version_removed(version).in_version(version));
        }
    }
    differences
}

fn compare_names(old: &Kind, new: &Kind) -> Vec<Difference> {
    let mut differences = vec![
        Difference::of_values(
            Class::ScopeChanged,
            Breaking,
            "scope",
            Some(old.scope.name()),
            Some(new.scope.name()),
        ),
        Difference::of_values(
            Class::PluralChanged,
            Breaking,
            "plural",
            Some(&old.plural),
            Some(&new.plural),
        ),
        Difference::of_values(
            Class::SingularChanged,
            Risky,
            "singular",
            Some(&old.singular),
            Some(&new.singular),
        ),
        Difference::of_values(
            Class::StorageVersionChanged,
            Risky,
            "storage version",
            storage_version(old),
            storage_version(new),
        ),
    ];
    differences.retain(|difference| difference.old != difference.new);

    differences.extend(difference::of_names(
        "short name",
        &old.short_names,
        &new.short_names,
        Class::ShortNameRemoved,
        Class::ShortNameAdded,
    ));
    differences.extend(difference::of_names(
        "category",
        &old.categories,
        &new.categories,
        Class::CategoryRemoved,
        Class::CategoryAdded,
    ));
    differences
}

fn storage_version(kind: &Kind) -> Option<&str> {
    let version = kind.versions.iter().find(|version| version.storage)?;
    Some(&version.name)
}

fn version_added(version: &Version) -> Difference {
    Difference::new(Class::VersionAdded, Compatible, "version added").now(&version.name)
}

fn version_removed(version: &Version) -> Difference {
    let difference = if version.served {
        Difference::new(Class::VersionRemoved, Breaking, "version removed")
    } else {
        // Objects may still be stored in a version that is not served.
        Difference::new(Class::VersionRemoved, Risky, "unserved version removed")
    };
    difference.was(&version.name)
}
