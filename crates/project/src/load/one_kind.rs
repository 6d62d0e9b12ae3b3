//! Loads quickly for a command that is about a single kind.

use std::sync::Arc;

use crdbook_core::diagnostic::Result;
use crdbook_core::model::Catalog;
use regex::bytes::Regex;

use super::Loader;
use super::batch::{self, Batch, LoadedSources};
use super::file::Extent;
use super::go_code::GoCache;
use super::go_types::GoReader;
use super::merge::RivalCopies;
use crate::project::Project;
use crate::source::{self, Source};

/// Loads the kinds that go by `name`, and few others.
///
/// If the result is not what `is_enough` needs, this loads everything, so that an error can name
/// the kinds that there are.
pub fn load_for_one_kind(
    name: &str,
    project: &Project,
    is_enough: impl Fn(&Catalog) -> bool,
) -> Result<LoadedSources> {
    let is_plain_name = name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if is_plain_name
        && project.sources.iter().all(can_read_twice)
        && let Ok(mut loaded) = load_documents_naming(name, project)
        && is_enough(&loaded.catalog)
    {
        // A source that has only other kinds is not empty.
        loaded
            .warnings
            .retain(|warning| !batch::is_about_empty_source(warning));
        return Loader::default().add_from_config(loaded, &project.config);
    }
    Loader::default().load(&project.sources, &project.config)
}

fn can_read_twice(source: &Source) -> bool {
    let Source::Path(path) = source else {
        return false;
    };
    (path.is_dir() || path.is_file()) && !source::is_chart(path)
}

/// Passes over each document whose names do not have `name` as a value.
fn load_documents_naming(name: &str, project: &Project) -> Result<LoadedSources> {
    let config = &project.config;
    let pattern = format!(r#"(?im-u)[\s"'\[,]{name}["']?[ \t]*(?:[,\]}}#]|$)"#);
    let as_value = Regex::new(&pattern).expect("the name is plain");
    let extent = Extent {
        is_wanted: &|document| {
            as_value.is_match(names_block(document).unwrap_or(document).as_bytes())
        },
        ..Extent::ALL_DOCUMENTS
    };

    batch::combine(
        &project.sources,
        RivalCopies::Error,
        &GoReader::new(config, &GoCache::default()),
        |source| {
            let found = batch::open(source, config, &|_| false)?;
            Ok(Batch::read(found, |input| Arc::new(extent.read(input))))
        },
    )
}

/// Finds the lines of `spec.names` in a CRD that has the usual layout, and no alias there.
fn names_block(document: &str) -> Option<&str> {
    const OPENING: &str = "\n  names:\n";

    memchr::memmem::find(document.as_bytes(), b"\nkind: CustomResourceDefinition\n")?;
    let start = memchr::memmem::find(document.as_bytes(), OPENING.as_bytes())? + OPENING.len();

    let rest = &document[start..];
    let lines = rest
        .split_inclusive('\n')
        .take_while(|line| !is_next_key(line));
    let block = &rest[..lines.map(str::len).sum()];
    (!block.contains('*')).then_some(block)
}

fn is_next_key(line: &str) -> bool {
    !line.starts_with("   ") && line.trim().starts_with(char::is_alphabetic)
}
