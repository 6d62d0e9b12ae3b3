//! Hashes that stand for content.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde_json::Value;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

/// xxh3 has a quick way for up to this many bytes.
const ROOM: usize = 240;

/// A hash that is wide enough to stand for the content itself.
///
/// Another binary may give the same content another one. So only a cache may store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    pub fn of<T: Hash + ?Sized>(content: &T) -> Self {
        let mut collector = ByteCollector {
            room: [0; ROOM],
            length: 0,
        };
        content.hash(&mut collector);
        Self(xxh3_128(collector.bytes()))
    }

    /// Returns a number below `count`. Fingerprints spread evenly over those numbers.
    pub fn bucket(self, count: usize) -> usize {
        self.0 as usize % count
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

/// Gathers bytes to hash them in one pass, which for short inputs is faster than streaming.
struct ByteCollector {
    room: [u8; ROOM],
    length: usize,
}

impl ByteCollector {
    fn bytes(&self) -> &[u8] {
        &self.room[..self.length]
    }

    /// Lets two hashes stand for all that was gathered, and for the bytes that did not fit.
    fn condense_with(&mut self, further: &[u8]) {
        let gathered = xxh3_128(self.bytes());
        self.length = 0;
        self.write_u128(gathered);
        self.write_u128(xxh3_128(further));
    }
}

impl Hasher for ByteCollector {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let end = self.length + bytes.len();
        match self.room.get_mut(self.length..end) {
            Some(free) => {
                free.copy_from_slice(bytes);
                self.length = end;
            }
            None => self.condense_with(bytes),
        }
    }

    fn finish(&self) -> u64 {
        xxh3_64(self.bytes())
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_byte_counts_however_long_the_content_is() {
        for piece_length in [1, 7, ROOM - 1, ROOM, ROOM + 1] {
            let mut fingerprints = BTreeSet::new();
            for changed in 0..3 * ROOM {
                let mut content = [0_u8; 3 * ROOM];
                content[changed] = 1;
                let pieces = Vec::from_iter(content.chunks(piece_length));
                fingerprints.insert(Fingerprint::of(&pieces));
            }

            assert_eq!(fingerprints.len(), 3 * ROOM, "pieces of {piece_length}");
        }
    }
}
