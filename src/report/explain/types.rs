//! Writes what named types add to an explanation.

use crdbook_core::model::{FieldPath, NamedType};
use crdbook_core::util::text::{count, visible_line};

use super::screen::Screen;
use super::words;
use crate::view::levels::Levels;
use crate::view::types::TypeEntry;

const MOST_LISTED_USES: usize = 10;

pub fn write_type_comments(levels: &Levels, screen: &mut Screen) {
    for comment in levels
        .iter()
        .filter_map(|level| level.type_comment.as_ref())
    {
        screen.line(&format!("\nTYPE: {}", comment.name));
        screen.description(&comment.text);
    }
}

pub fn write_values(levels: &Levels, screen: &mut Screen) {
    for values in levels.iter().filter_map(|level| level.values.as_ref()) {
        screen.line(&format!("\n{}:", values.label.to_uppercase()));
        for explained in &values.all {
            screen.line(&format!("  {}", words::enum_value(&explained.value)));
            screen.description(&explained.text);
        }
    }
}

/// Lists the other fields of the same version that have a type. `own_path` is the explained one's.
pub fn write_other_uses(entry: &TypeEntry, own_path: &FieldPath, screen: &mut Screen) {
    let NamedType { name, .. } = &entry.named_type;
    let others: Vec<&FieldPath> = entry
        .uses
        .iter()
        .map(|place| &place.path)
        .filter(|path| *path != own_path && !path.is_root())
        .collect();
    if others.is_empty() {
        return;
    }

    screen.line(&format!("\nALSO OF TYPE {name}:"));
    let (listed, rest) = others.split_at(others.len().min(MOST_LISTED_USES));
    for path in listed {
        screen.line(&format!("    {}", visible_line(path.as_str())));
    }
    if !rest.is_empty() {
        screen.line(&format!("    and {}", count(rest.len(), "more field")));
    }
}
