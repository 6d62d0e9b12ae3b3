//! Content fingerprints, and a concurrent cache keyed by them.

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use serde_json::Value;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

/// A hash wide enough to stand for the content itself. It holds within one run: never store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    pub fn of<T: Hash + ?Sized>(content: &T) -> Self {
        let mut bytes = Collector(Vec::with_capacity(512));
        content.hash(&mut bytes);
        Self(xxh3_128(&bytes.0))
    }
}

/// JSON that hashes so that no two different values look alike.
///
/// Use it for all JSON in a fingerprint. serde_json hashes only the bits of a number, which `-1`
/// shares with `18446744073709551615`, and every fraction with some whole number.
pub struct ExactJson<'a>(pub &'a Value);

impl Hash for ExactJson<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self.0).hash(state);
        match self.0 {
            Value::Null => {}
            Value::Bool(flag) => flag.hash(state),
            Value::Number(number) => (number.is_f64(), number.is_u64(), number).hash(state),
            Value::String(text) => text.hash(state),
            Value::Array(items) => {
                items.len().hash(state);
                for item in items {
                    ExactJson(item).hash(state);
                }
            }
            Value::Object(entries) => hash_entries(entries.iter(), state),
        }
    }
}

/// Hashes keys with their JSON values, as exactly as [`ExactJson`] does.
pub fn hash_entries<'a, K: Hash>(
    entries: impl ExactSizeIterator<Item = (K, &'a Value)>,
    state: &mut impl Hasher,
) {
    entries.len().hash(state);
    for (key, value) in entries {
        (key, ExactJson(value)).hash(state);
    }
}

/// Gathers bytes to hash them in one pass, which beats streaming for the short inputs that we have.
struct Collector(Vec<u8>);

impl Hasher for Collector {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_64(&self.0)
    }
}

/// Eight hex digits that are the same on every platform and in every release, for names in the output.
pub fn stable_digest(bytes: &[u8]) -> String {
    format!("{:08x}", xxh3_64(bytes) >> 32)
}

/// What our locks guard is whole after every step, so another thread's panic spoils nothing.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

const SHARDS: usize = 32;

pub struct Memo<V> {
    shards: [Mutex<HashMap<Fingerprint, V>>; SHARDS],
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self {
            shards: std::array::from_fn(|_| Mutex::default()),
        }
    }
}

impl<V: Clone> Memo<V> {
    /// No lock is held during `compute`, so it may use this cache too. Of two racing results, the first stays.
    pub fn get_or(&self, key: Fingerprint, compute: impl FnOnce() -> V) -> V {
        if let Some(known) = self.shard(key).get(&key) {
            return known.clone();
        }
        let value = compute();
        self.shard(key).entry(key).or_insert(value).clone()
    }

    fn shard(&self, key: Fingerprint) -> MutexGuard<'_, HashMap<Fingerprint, V>> {
        locked(&self.shards[key.0 as usize % SHARDS])
    }
}
