//! Reads definitions into the model, without a config or a source.

use crdbook_core::decode::decode;
use crdbook_core::definition::{FileReader, Inspect, Options, Reading};
use crdbook_core::model::Catalog;

/// Reads the bytes as those of a file of this name. `inspect` is shown each part.
pub fn read_definitions(name: &str, bytes: impl AsRef<[u8]>, inspect: Inspect) -> Reading {
    let reader = FileReader {
        file: &name.into(),
        named: true,
        options: Options {
            inspect,
            measures_size: true,
            is_template: false,
        },
    };
    reader.read(&decode(bytes.as_ref()), |chunks| {
        let readings = chunks.iter().map(|chunk| reader.read_chunk(chunk));
        readings.collect()
    })
}

/// Returns the kinds that a text defines. It must have no faults.
#[track_caller]
pub fn catalog_of(text: &str) -> Catalog {
    let reading = read_definitions("crds/widget.yaml", text, |_| Vec::new());
    assert!(reading.errors.is_empty(), "{:?}", reading.errors);
    assert!(reading.incomplete.is_empty(), "a definition is incomplete");
    Catalog::new(reading.kinds)
}
