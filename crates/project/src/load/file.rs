//! Reads the definitions in one input.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crdbook_analysis::lint;
use crdbook_core::decode::decode;
use crdbook_core::definition::{self, FileReader, OpenApiOf, Reading};
use crdbook_core::model::Kind;
use rayon::prelude::*;

use super::known_documents::KnownDocuments;
use crate::source::{Input, InputBytes};

/// This much of a file that is too large to read tells whether it was meant to hold a definition.
const OPENING_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub struct ReadFile {
    pub reading: Reading,
    pub text: Option<Arc<FileText>>,
    pub is_openapi: bool,
    /// A copy of Kubernetes' own document in a folder is read only if it turns out to be wanted.
    pub put_aside: Option<Input>,
}

/// A file's text, and the kinds that it defines.
pub struct FileText {
    pub name: Arc<str>,
    /// Whether the user named this very file.
    pub named: bool,
    pub text: String,
    pub kinds: Vec<Arc<Kind>>,
}

/// Says how much of a file to read, and what to keep of it.
#[derive(Clone, Copy)]
pub struct Extent<'a> {
    pub measures_size: bool,
    /// Tells from the text of a document whether to parse it.
    pub is_wanted: &'a (dyn Fn(&str) -> bool + Sync),
    pub keeps_text: fn(&Input, &Reading) -> bool,
    pub known: Option<&'a KnownDocuments>,
}

impl Extent<'_> {
    pub const ALL_DOCUMENTS: Self = Self {
        measures_size: false,
        is_wanted: &|_| true,
        keeps_text: |_, _| false,
        known: None,
    };

    pub fn read(self, input: Input) -> ReadFile {
        let decoded = match input.decoded() {
            Ok(decoded) => decoded,
            // A huge data file that happens to lie in the repository is none of our business.
            Err(_) if is_other_data(&input) => return ReadFile::default(),
            Err(error) => {
                return ReadFile {
                    reading: Reading::failed(error),
                    ..ReadFile::default()
                };
            }
        };

        let openapi_of = OpenApiOf::text(&decoded.text);
        if !input.named && openapi_of == Some(OpenApiOf::Kubernetes) {
            return ReadFile {
                is_openapi: true,
                put_aside: Some(input),
                ..ReadFile::default()
            };
        }

        let reader = FileReader {
            file: &input.name,
            named: input.named,
            options: definition::Options {
                inspect: lint::inspect,
                measures_size: self.measures_size,
                is_template: false,
            },
        };
        let reading = reader.read(&decoded, |chunks| {
            let wanted = chunks
                .par_iter()
                .filter(|chunk| (self.is_wanted)(chunk.text));
            let readings = wanted.map(|chunk| match self.known {
                Some(known) => known.read(chunk, &reader),
                None => reader.read_chunk(chunk),
            });
            readings.collect()
        });

        let text = (self.keeps_text)(&input, &reading).then(|| FileText {
            name: input.name,
            named: input.named,
            text: decoded.text,
            kinds: reading.kinds.clone(),
        });
        ReadFile {
            reading,
            text: text.map(Arc::new),
            is_openapi: openapi_of.is_some(),
            put_aside: None,
        }
    }
}

fn is_other_data(input: &Input) -> bool {
    let InputBytes::File(path) = &input.content else {
        return false;
    };
    !input.named
        && opening_of(path)
            .is_ok_and(|bytes| !definition::mentions_definition(&decode(&bytes).text))
}

fn opening_of(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut opening = Vec::new();
    std::fs::File::open(path)?
        .take(OPENING_BYTES)
        .read_to_end(&mut opening)?;
    Ok(opening)
}
