//! Gathers items that have something in common.

use std::collections::BTreeMap;

/// Groups the items that have equal keys. The groups keep the order in which they first appear.
///
/// No group is empty.
pub fn group_by<T, K: Ord>(
    items: impl IntoIterator<Item = T>,
    key_of: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut index_by_key = BTreeMap::new();
    for item in items {
        let index = *index_by_key.entry(key_of(&item)).or_insert(groups.len());
        match groups.get_mut(index) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}
