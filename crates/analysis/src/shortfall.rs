//! Tells whether a CRD's description is less than the comment for the same field.
//!
//! Projects cut their descriptions to keep a CRD small, at times down to the first word.

use crdbook_core::markdown::prose;
use crdbook_core::model::{Schema, Shortfall};
use crdbook_core::util::text::single_spaced;

/// `field_names` are those of the field in JSON and in Go. Items and values have none.
pub fn of(schema: &Schema, field_names: &[&str]) -> Option<Shortfall> {
    let description = &schema.description;
    let comment = schema.comment();
    if description == comment || description.is_empty() || !prose::has_words(comment) {
        return None;
    }

    let type_name = schema
        .named_type()
        .map(|named_type| named_type.name.as_str());
    let is_a_name = |text: &str| {
        let mut names = field_names.iter().copied().chain(type_name);
        names.any(|name| prose::only_repeats(name, text))
    };
    if is_a_name(comment) {
        None
    } else if is_a_name(description) {
        Some(Shortfall::OnlyAName)
    } else {
        is_start_of(comment, description).then_some(Shortfall::OnlyTheStart)
    }
}

fn is_start_of(comment: &str, description: &str) -> bool {
    // Tags such as `<gateway:experimental>` mark the words that were left out on purpose.
    if prose::has_gateway_tags(comment) {
        return false;
    }

    // A generator that cuts a sentence ends it with dots.
    let start = single_spaced(&prose::without_markers(description));
    single_spaced(comment)
        .strip_prefix(start.trim_end_matches(['.', '…']))
        .is_some_and(|rest| rest.contains(char::is_alphanumeric))
}
