//! Parses each YAML document only once, though it stands in the files of many releases.
//!
//! Most CRDs are the same from one release to the next, also where the bundle around them is not.

use std::sync::Arc;

use crdbook_core::definition::{ChunkReading, FileReader, Reading};
use crdbook_core::diagnostic::Position;
use crdbook_core::model::Kind;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;
use crdbook_core::yaml::Chunk;

#[derive(Default)]
pub struct KnownDocuments(Memo<Arc<KnownDocument>>);

struct KnownDocument {
    kinds: Vec<Arc<Kind>>,
    lines_before: usize,
}

impl KnownDocuments {
    /// Gives the same as [`FileReader::read_chunk`].
    pub fn read(&self, chunk: &Chunk<'_>, reader: &FileReader<'_>) -> ChunkReading {
        let key = Fingerprint::of(chunk.text);
        if let Some(known) = self.0.get(key).filter(|known| known.fits(chunk)) {
            let kinds = known.kinds.iter();
            let moved =
                kinds.map(|kind| moved(kind, reader.file, known.lines_before, chunk.lines_before));
            return Ok(Reading {
                kinds: moved.collect(),
                ..Reading::default()
            });
        }

        let reading = reader.read_chunk(chunk)?;
        let are_plain = reading
            .kinds
            .iter()
            .all(|kind| kind.origin.defined_by.is_written_as_crd());
        if are_plain && reading.errors.is_empty() && reading.incomplete.is_empty() {
            let known = KnownDocument {
                kinds: reading.kinds.clone(),
                lines_before: chunk.lines_before,
            };
            self.0.insert(key, Arc::new(known));
        }
        Ok(reading)
    }

    pub fn forget_unused(&self) {
        self.0.forget_unused();
    }
}

impl KnownDocument {
    /// The words of a note may name a line.
    fn fits(&self, chunk: &Chunk<'_>) -> bool {
        let has_notes = self.kinds.iter().any(|kind| !kind.origin.notes.is_empty());
        !has_notes || self.lines_before == chunk.lines_before
    }
}

/// Returns a kind as it would be read from another file, after another number of lines.
fn moved(kind: &Kind, file: &Arc<str>, old_start: usize, new_start: usize) -> Arc<Kind> {
    let shifted = |position: Position| {
        let line = (position.line as usize + new_start).saturating_sub(old_start);
        Position::new(line, position.column as usize)
    };

    let mut kind = kind.clone();
    kind.origin.file = Arc::clone(file);
    if old_start != new_start {
        kind.origin.position = shifted(kind.origin.position);
        for version in &mut kind.versions {
            version.position = shifted(version.position);
            version.field_positions = version
                .field_positions
                .iter()
                .copied()
                .map(shifted)
                .collect();
        }
    }
    Arc::new(kind)
}

#[cfg(test)]
mod tests {
    use crdbook_testing::read;

    use super::*;
    use crate::load::file::Extent;
    use crate::source::{Input, InputBytes};

    fn kinds_in(name: &str, text: &str, known: Option<&KnownDocuments>) -> Vec<Arc<Kind>> {
        let input = Input {
            name: name.into(),
            named: true,
            stamp: None,
            content: InputBytes::Bytes(text.into()),
        };
        let extent = Extent {
            known,
            ..Extent::ALL_DOCUMENTS
        };
        extent.read(input).reading.kinds
    }

    #[test]
    fn a_known_document_gives_what_parsing_it_at_its_new_place_would() {
        let plain = read("sample-crds/backup.example.com_backupplans.yaml");
        let with_a_note = plain.replace("  scope:", "  scope: Cluster\n  scope:");
        for definition in [plain, with_a_note] {
            let known = KnownDocuments::default();
            let first = format!("a: 1\n---\n{definition}");
            let second = format!("a: 1\nb: 2\nc: 3\n---\n{definition}");
            kinds_in("first.yaml", &first, Some(&known));

            let recalled = kinds_in("second.yaml", &second, Some(&known));

            assert_eq!(recalled.len(), 1);
            assert_eq!(
                Fingerprint::of(&recalled),
                Fingerprint::of(&kinds_in("second.yaml", &second, None))
            );
        }
    }
}
