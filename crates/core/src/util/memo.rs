//! Caches that many threads share, and that can forget what is no longer used.

use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::fingerprint::Fingerprint;

/// Each shard has its own lock, so threads seldom wait for each other.
const SHARDS: usize = 32;

/// Every cache that [`Memo::into_global`] was called on.
static GLOBAL_CACHES: Mutex<Vec<&'static dyn Forgetful>> = Mutex::new(Vec::new());

/// A cache of values by the fingerprint of what they were computed from.
pub struct Memo<V> {
    shards: [Mutex<Shard<V>>; SHARDS],
    /// A shard forgets its unused values each time that it has taken this many new ones.
    sweeps_after: Option<usize>,
}

struct Shard<V> {
    slots: HashMap<Fingerprint, Slot<V>>,
    added_since_sweep: usize,
}

struct Slot<V> {
    value: V,
    /// Whether anyone has asked for the value since the last sweep.
    was_used: bool,
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        let empty_shard = || Shard {
            slots: HashMap::default(),
            added_since_sweep: 0,
        };
        Self {
            shards: std::array::from_fn(|_| Mutex::new(empty_shard())),
            sweeps_after: None,
        }
    }
}

impl<V> Memo<V> {
    /// Makes a cache that drops a value once about `count` others have come since its last use.
    ///
    /// It suits values that mostly repeat near each other, as the fields of one kind do.
    pub fn of_recent(count: usize) -> Self {
        Self {
            sweeps_after: Some(count.div_ceil(SHARDS)),
            ..Self::default()
        }
    }
}

impl<V: Clone + Send + 'static> Memo<V> {
    /// Makes a cache for a `static`. It is kept small by [`forget_unused_globally`].
    pub fn global() -> &'static Self {
        Self::default().into_global()
    }

    pub fn into_global(self) -> &'static Self {
        let cache: &'static Self = Box::leak(Box::new(self));
        locked(&GLOBAL_CACHES).push(cache);
        cache
    }
}

impl<V: Clone> Memo<V> {
    pub fn get(&self, key: Fingerprint) -> Option<V> {
        let mut shard = self.shard(key);
        let slot = shard.slots.get_mut(&key)?;
        slot.was_used = true;
        Some(slot.value.clone())
    }

    /// Returns the cached value, or else computes and keeps it.
    ///
    /// No lock is held during `compute`, so it may use this cache too. If two threads compute the
    /// same value, both get the one that was stored first.
    pub fn get_or(&self, key: Fingerprint, compute: impl FnOnce() -> V) -> V {
        if let Some(known) = self.get(key) {
            return known;
        }

        let value = compute();
        let mut shard = self.shard_with_room(key);
        let slot = shard.slots.entry(key).or_insert(Slot::used(value));
        slot.value.clone()
    }

    pub fn insert(&self, key: Fingerprint, value: V) {
        let mut shard = self.shard_with_room(key);
        shard.slots.insert(key, Slot::used(value));
    }

    /// Drops each value that nobody has asked for since the last call.
    pub fn forget_unused(&self) {
        for shard in &self.shards {
            locked(shard).sweep();
        }
    }

    /// Returns the shard that is about to take a new value.
    fn shard_with_room(&self, key: Fingerprint) -> MutexGuard<'_, Shard<V>> {
        let mut shard = self.shard(key);
        if Some(shard.added_since_sweep) == self.sweeps_after {
            shard.sweep();
        }
        shard.added_since_sweep += 1;
        shard
    }

    fn shard(&self, key: Fingerprint) -> MutexGuard<'_, Shard<V>> {
        locked(&self.shards[key.bucket(SHARDS)])
    }
}

impl<V> Shard<V> {
    fn sweep(&mut self) {
        self.slots.retain(|_, slot| slot.was_used);
        for slot in self.slots.values_mut() {
            slot.was_used = false;
        }
        self.added_since_sweep = 0;
    }
}

impl<V> Slot<V> {
    fn used(value: V) -> Self {
        Self {
            value,
            was_used: true,
        }
    }
}

/// Lets caches of different types stand in one list.
trait Forgetful: Sync {
    fn forget_unused(&self);
}

impl<V: Clone + Send> Forgetful for Memo<V> {
    fn forget_unused(&self) {
        Memo::forget_unused(self);
    }
}

/// Calls [`Memo::forget_unused`] on every global cache.
///
/// `serve` does this after each rebuild, so that old edits do not pile up.
pub fn forget_unused_globally() {
    for cache in locked(&GLOBAL_CACHES).iter() {
        cache.forget_unused();
    }
}

/// Takes a lock, even if another thread panicked while it held it.
///
/// That is safe here, because what our locks guard is whole after every step.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_used_since_the_last_sweep_is_kept() {
        let used = Fingerprint::of("used");
        let idle = Fingerprint::of("idle");
        let cache = Memo::default();
        cache.insert(used, 1);
        cache.insert(idle, 2);

        cache.forget_unused();
        cache.get(used);
        cache.forget_unused();

        assert_eq!(cache.get(used), Some(1));
        assert_eq!(cache.get(idle), None);
    }

    #[test]
    fn a_cache_of_recent_values_stays_small_and_keeps_what_is_in_use() {
        let favourite = Fingerprint::of("favourite");
        let cache = Memo::of_recent(100);
        cache.insert(favourite, 0);

        for number in 0..10_000 {
            cache.get_or(Fingerprint::of(&number), || number);
            assert_eq!(cache.get(favourite), Some(0));
        }

        let kept = (0..10_000).filter_map(|number| cache.get(Fingerprint::of(&number)));
        assert!((100..=300).contains(&kept.count()));
    }

    #[test]
    fn a_global_cache_is_swept_with_the_others() {
        let key = Fingerprint::of("idle");
        let cache = Memo::global();
        cache.insert(key, 1);

        forget_unused_globally();
        forget_unused_globally();

        assert_eq!(cache.get(key), None);
    }
}
