//! Writes what `explain --find` has found, one line for each kind or field.

use crdbook_analysis::find::Hit;
use crdbook_core::markdown::prose;
use crdbook_core::model::{Catalog, Kind};
use crdbook_core::util::text::{count, visible_line};
use foldhash::HashMap;

use super::explain::type_of;
use crate::view::page;

/// Each line starts with what `explain` takes for that hit, among the kinds of the catalog.
pub fn lines(hits: &[Hit<'_>], catalog: &Catalog) -> String {
    let kinds_by_alias = kinds_by_alias(catalog);
    let mut text = String::new();
    for hit in hits {
        let Kind { name, group, .. } = hit.kind;
        let line = match kinds_by_alias[&name.to_lowercase()] {
            1 => line(hit, name),
            _ => line(hit, &format!("{name}.{group}")),
        };
        text.extend([visible_line(&line).trim_end(), "\n"]);
    }
    text
}

fn line(hit: &Hit<'_>, kind: &str) -> String {
    if hit.path.is_root() {
        let api_version = hit.kind.api_version(hit.version);
        return format!("{kind} <{api_version}>  {}", page::summary(hit.version));
    }

    let mut head = format!("{kind}.{} <{}>", hit.path, type_of(hit.schema));
    if hit.repeats > 0 {
        head += &format!(" (and at {})", count(hit.repeats, "more path"));
    }
    format!("{head}  {}", prose::summary(hit.schema.own_words()))
}

/// Counts the kinds that go by each name, in lower case.
fn kinds_by_alias(catalog: &Catalog) -> HashMap<String, usize> {
    let mut counts = HashMap::default();
    for kind in catalog.kinds() {
        let aliases = foldhash::HashSet::from_iter(kind.aliases().map(str::to_lowercase));
        for alias in aliases {
            *counts.entry(alias).or_default() += 1;
        }
    }
    counts
}
