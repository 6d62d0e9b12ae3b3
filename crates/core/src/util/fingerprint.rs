//! Hashes that stand for content.

use std::hash::{Hash, Hasher};

use serde_json::Value;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

/// A hash that is wide enough to stand for the content itself.
///
/// It holds only within one run, so never store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    pub fn of<T: Hash + ?Sized>(content: &T) -> Self {
        let mut bytes = ByteCollector(Vec::with_capacity(512));
        content.hash(&mut bytes);
        Self(xxh3_128(&bytes.0))
    }

    /// Returns a number below `count`. Fingerprints spread evenly over those numbers.
    pub fn bucket(self, count: usize) -> usize {
        self.0 as usize % count
    }
}

/// Gathers bytes to hash them in one pass, which for short inputs is faster than streaming.
struct ByteCollector(Vec<u8>);

impl Hasher for ByteCollector {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_64(&self.0)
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

/// Returns eight hex digits for a name in the output.
///
/// Unlike a fingerprint, they are the same on every platform and in every release.
pub fn stable_digest(bytes: &[u8]) -> String {
    format!("{:08x}", xxh3_64(bytes) >> 32)
}
