//! Catalogs for the tests, and the reading of a file that nobody has named.

use serde_json::Value;

use crdbook_core::decode::decode;
use crdbook_core::definition::{FileReader, Options, Reading};
use crdbook_core::model::Catalog;
use crdbook_testing::{catalog_of, files_in, messages, project, read, read_definitions};

/// Returns the kind that a CRD defines.
#[track_caller]
pub fn defined_by(crd: &Value) -> Catalog {
    catalog_of(&crd.to_string())
}

/// Returns the kinds of a file in `tests/cases/`.
#[track_caller]
pub fn case(name: &str) -> Catalog {
    catalog_of(&read(&format!("tests/cases/{name}")))
}

/// Returns the kinds in `sample-crds/`.
pub fn sample_crds() -> Catalog {
    let mut kinds = Vec::new();
    for (name, bytes) in files_in(&project("sample-crds")) {
        if name.ends_with(".yaml") {
            kinds.extend(read_definitions(&name, bytes, |_| Vec::new()).kinds);
        }
    }
    Catalog::new(kinds)
}

/// Reads `widget.yaml` as a file that was found in a folder. Such a file may hold anything, so
/// the reader must first see that it was meant as a definition.
pub fn read_found(bytes: impl AsRef<[u8]>) -> Reading {
    let reader = FileReader {
        file: &"widget.yaml".into(),
        named: false,
        options: Options {
            inspect: |_| Vec::new(),
            measures_size: false,
            is_template: false,
        },
    };
    reader.read(&decode(bytes.as_ref()), |chunks| {
        let readings = chunks.iter().map(|chunk| reader.read_chunk(chunk));
        readings.collect()
    })
}

/// Returns the errors of a file that was found in a folder.
pub fn errors_in(bytes: impl AsRef<[u8]>) -> String {
    messages(&read_found(bytes).errors)
}
