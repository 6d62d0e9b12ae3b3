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
    let mut index_by_key = BTreeMap::<K, usize>::new();
    for item in items {
        let key = key_of(&item);
        if let Some(&index) = index_by_key.get(&key) {
            groups[index].push(item);
        } else {
            index_by_key.insert(key, groups.len());
            groups.push(vec![item]);
        }
    }
    groups
}
