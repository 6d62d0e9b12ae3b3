//! Reads the maintainer's own example manifests.

use std::path::Path;

use crate::config::Config;
use crate::decode::decode;
use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::model::{Outline, Sample, Samples, Step, UnreadableSample};
use crate::source::{self, folder};
use crate::yaml::{self, Chunk, Data, Node};

/// Reads every object of a named API group in the config's `examples`.
pub fn read(config: &Config) -> Result<Samples> {
    let mut samples = Samples::default();
    let mut errors = Vec::new();
    for path in &config.examples {
        for file in folder::samples_at(path, config)?.files {
            let unreadable = read_file(&file, &mut samples.readable);
            if path.is_dir() {
                samples.unreadable.extend(unreadable);
            } else {
                errors.extend(unreadable.into_iter().map(|skipped| skipped.error));
            }
        }
    }
    Failure::unless_empty(errors)?;
    Ok(samples)
}

/// Adds the file's samples, and returns the parts of it that cannot be read.
fn read_file(file: &Path, samples: &mut Vec<Sample>) -> Vec<UnreadableSample> {
    let name = folder::display(file);
    let decoded = match source::read_file(file) {
        Ok(bytes) => decode(&bytes),
        Err(error) => {
            return vec![UnreadableSample {
                error: error.in_file(name),
                text: String::new(),
            }];
        }
    };
    if let Some(fault) = decoded.fault {
        return vec![UnreadableSample {
            error: fault.in_file(name),
            text: decoded.text,
        }];
    }

    let mut unreadable = Vec::new();
    for chunk in yaml::split(&decoded.text) {
        match samples_in(&chunk, &name) {
            Ok(found) => samples.extend(found),
            Err(error) => unreadable.push(UnreadableSample {
                error: error.in_file(&*name),
                text: chunk.text.to_owned(),
            }),
        }
    }
    unreadable
}

fn samples_in(chunk: &Chunk<'_>, file: &str) -> Result<Vec<Sample>, Diagnostic> {
    let documents = chunk.parse()?;

    // Only an object that has a YAML document to itself can be shown as it was written.
    let is_alone = matches!(&documents[..], [only] if only.root.list_items().is_none());
    let is_json = chunk.text.trim_start().starts_with('{');
    let written = (is_alone && !is_json).then_some(chunk.text);

    let objects = documents
        .iter()
        .flat_map(|document| document.root.objects());
    Ok(objects
        .filter_map(|object| sample(object, file, written))
        .collect())
}

fn sample(object: &Node<'_>, file: &str, written: Option<&str>) -> Option<Sample> {
    let (group, version) = object.text_at(&["apiVersion"])?.split_once('/')?;
    let kind = object.text_at(&["kind"])?;
    let value = object.to_json();
    let text = match written {
        Some(text) => format!("{}\n", text.trim_start_matches('\n').trim_end()),
        None => yaml::write::to_string(&value),
    };
    Some(Sample {
        file: file.to_owned(),
        group: group.to_owned(),
        version: version.to_owned(),
        kind: kind.to_owned(),
        value,
        text,
        outline: outline(object),
    })
}

fn outline(node: &Node<'_>) -> Outline {
    let mut whole = Outline {
        position: node.position,
        ..Outline::default()
    };
    match &node.data {
        Data::List(items) => {
            for (index, item) in items.iter().enumerate() {
                whole.parts.insert(Step::Index(index), outline(item));
            }
        }
        Data::Map(entries) => {
            for entry in entries.iter() {
                let part = Outline {
                    position: entry.position,
                    ..outline(&entry.value)
                };
                whole.parts.insert(Step::Key(entry.key.to_string()), part);
            }
        }
        Data::Text(_) | Data::Literal(..) => {}
    }
    whole
}
