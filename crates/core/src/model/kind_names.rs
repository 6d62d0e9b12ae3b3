//! Names kinds as briefly as keeps them apart.

use std::collections::BTreeSet;

use super::KindKey;

#[derive(Default)]
pub struct KindNames<'a> {
    in_several_groups: BTreeSet<&'a str>,
}

impl<'a> KindNames<'a> {
    pub fn among(kinds: impl IntoIterator<Item = KindKey<'a>>) -> Self {
        let kinds: BTreeSet<KindKey<'_>> = kinds.into_iter().collect();
        let mut seen = BTreeSet::new();
        let names = kinds.iter().map(|kind| kind.name);
        Self {
            in_several_groups: names.filter(|name| !seen.insert(*name)).collect(),
        }
    }

    /// Returns `Widget`, or `Widget.example.com` where another group has a `Widget` too.
    pub fn of(&self, kind: KindKey<'_>) -> String {
        if self.in_several_groups.contains(kind.name) {
            format!("{}.{}", kind.name, kind.group)
        } else {
            kind.name.to_owned()
        }
    }
}
