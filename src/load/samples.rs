//! The maintainer's own example manifests.

use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::model::Sample;
use crate::source::{self, folder};
use crate::yaml;

/// Every object of a named API group in the given files and folders.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Sample>> {
    let (mut samples, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        let files = if path.is_dir() {
            folder::list(path).files.into_iter().filter(|file| folder::has_manifest_extension(file)).collect()
        } else {
            vec![path.clone()]
        };
        for file in files {
            let name = folder::display(&file);
            let read = source::read_file(&file)
                .and_then(|bytes| read_file(&name, bytes, &mut samples).map_err(|error| error.in_file(&*name)));
            errors.extend(read.err());
        }
    }
    Failure::unless_empty(errors).map(|()| samples)
}

fn read_file(name: &str, bytes: Vec<u8>, samples: &mut Vec<Sample>) -> Result<(), Diagnostic> {
    for chunk in yaml::split(&yaml::decode(bytes)?) {
        let documents = chunk.parse()?;
        let objects: Vec<_> = documents.iter().flat_map(|document| document.root.objects()).collect();
        let is_alone = matches!(&documents[..], [only] if only.root.list_items().is_none())
            && !chunk.text.trim_start().starts_with('{');
        samples.extend(objects.iter().enumerate().filter_map(|(index, object)| {
            let (group, version) = object.text_at(&["apiVersion"])?.split_once('/')?;
            Some(Sample {
                file: name.to_owned(),
                group: group.to_owned(),
                version: version.to_owned(),
                kind: object.text_at(&["kind"])?.to_owned(),
                value: object.to_json(),
                text: if is_alone {
                    format!("{}\n", chunk.text.trim_start_matches('\n').trim_end())
                } else {
                    yaml::write::to_string(&object.to_json())
                },
                document: chunk.text.to_owned(),
                lines_before: chunk.lines_before,
                index,
            })
        }));
    }
    Ok(())
}
