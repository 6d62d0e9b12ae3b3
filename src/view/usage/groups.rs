//! Sorts many samples of one kind into groups, and says what sets each apart.

use std::collections::BTreeSet;

use crdbook_core::model::{FieldPath, STANDARD_FIELDS, Sample, Schema};
use crdbook_core::util::paths::folder_and_file;
use foldhash::HashMap;
use serde_json::Value;

/// A field sets a sample apart only if at most one in so many samples has it.
const RARE_ONCE_IN: usize = 3;

/// Gives each file the folder under which to list it, without what all those folders start with.
///
/// A file that is alone in its folder goes with the folder above. If one group is left, none is named.
pub fn folders(sources: &[String]) -> Vec<Option<String>> {
    let own = Vec::from_iter(sources.iter().map(|source| parent_of(source)));
    let mut counts = HashMap::<&str, usize>::default();
    for folder in &own {
        *counts.entry(folder).or_default() += 1;
    }
    let shared = own.iter().map(|folder| match counts[folder] {
        1 => parent_of(folder),
        _ => folder,
    });
    let shared = Vec::from_iter(shared);
    if shared.iter().all(|folder| *folder == shared[0]) {
        return vec![None; sources.len()];
    }

    // Each name keeps its last part at least.
    let mut start = parent_of(shared[0]);
    while !start.is_empty() && !shared.iter().all(|folder| is_below(folder, start)) {
        start = parent_of(start);
    }
    let names = shared.iter().map(
        |folder| match folder[start.len()..].trim_start_matches('/') {
            "" => "./".to_owned(),
            name => name.to_owned(),
        },
    );
    names.map(Some).collect()
}

fn parent_of(path: &str) -> &str {
    let (folder, _) = folder_and_file(path);
    folder
}

fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder)
        .is_some_and(|rest| rest.starts_with('/'))
}

/// Gives for each sample the end of the path of its rarest field, such as `requestRedirect.port`.
pub fn rarest_fields(samples: &[&Sample], schema: &Schema) -> Vec<Option<String>> {
    let mut fields_by_sample = Vec::new();
    let mut counts = HashMap::<FieldPath, usize>::default();
    for sample in samples {
        let mut paths = BTreeSet::new();
        add_paths(&sample.value, schema, &FieldPath::default(), &mut paths);
        for path in &paths {
            *counts.entry(path.clone()).or_default() += 1;
        }
        fields_by_sample.push(paths);
    }

    let rarest = fields_by_sample.iter().map(|paths| {
        let path = paths
            .iter()
            .min_by_key(|path| (counts[*path], path.depth()))?;
        let is_rare = counts[path] * RARE_ONCE_IN <= samples.len();
        is_rare.then(|| end_of(path))
    });
    rarest.collect()
}

fn add_paths(value: &Value, schema: &Schema, path: &FieldPath, paths: &mut BTreeSet<FieldPath>) {
    match (value, schema.element()) {
        (Value::Array(items), Some(element)) => {
            for item in items {
                add_paths(item, element, path, paths);
            }
        }
        (Value::Object(entries), Some(element)) => {
            for entry in entries.values() {
                add_paths(entry, element, path, paths);
            }
        }
        (Value::Object(fields), None) => {
            for (name, inner) in fields {
                let is_standard = path.is_root() && STANDARD_FIELDS.contains(&name.as_str());
                if let Some(field) = schema.property(name).filter(|_| !is_standard) {
                    let path = path.child(name);
                    add_paths(inner, field, &path, paths);
                    paths.insert(path);
                }
            }
        }
        _ => {}
    }
}

/// Keeps the last two names, unless the first of them is `spec` or its like.
fn end_of(path: &FieldPath) -> String {
    let names = path.names();
    let first = names.len().saturating_sub(2).max(1).min(names.len() - 1);
    names[first..].join(".")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folders_of(sources: &[&str]) -> Vec<Option<String>> {
        folders(&Vec::from_iter(
            sources.iter().map(|source| source.to_string()),
        ))
    }

    #[test]
    fn a_file_that_is_alone_in_its_folder_goes_with_the_folder_above() {
        let found = folders_of(&[
            "ex/std/tls/a.yaml",
            "ex/std/tls/b.yaml",
            "ex/std/one/c.yaml",
        ]);

        let names = Vec::from_iter(found.iter().flatten());
        assert_eq!(names, ["std/tls", "std/tls", "std"]);
    }

    #[test]
    fn a_single_group_has_no_name() {
        assert_eq!(folders_of(&["ex/a/x.yaml", "ex/b/x.yaml"]), [None, None]);
    }
}
