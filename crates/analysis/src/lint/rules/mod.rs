//! The lint rules. Each module has a rule's id, level, summary and check.

mod ambiguous_scalar;
pub mod cel;
mod duplicate_key;
pub mod examples;
mod ignored_key;
mod invalid_default;
mod invalid_definition;
mod invalid_list_type;
mod invalid_pattern;
mod invalid_rule;
mod legacy_api_version;
mod not_structural;
mod placeholder_description;
mod too_large;
mod undescribed_field;
mod undescribed_kind;
mod undescribed_section;
mod unknown_required;

use super::rule::Rule;

/// Every rule, in the order in which reports list them.
pub static RULES: &[&Rule] = &[
    &undescribed_kind::RULE,
    &undescribed_section::RULE,
    &undescribed_field::RULE,
    &placeholder_description::RULE,
    &too_large::FOR_APPLY,
    &too_large::TO_STORE,
    &not_structural::RULE,
    &invalid_definition::RULE,
    &invalid_default::RULE,
    &invalid_list_type::RULE,
    &invalid_pattern::RULE,
    &invalid_rule::RULE,
    &cel::TOO_COSTLY,
    &cel::TOO_NEW,
    &cel::DOUBTFUL,
    &ignored_key::RULE,
    &unknown_required::RULE,
    &duplicate_key::RULE,
    &ambiguous_scalar::RULE,
    &legacy_api_version::RULE,
    &examples::INVALID,
    &examples::UNCHECKED,
    &examples::DOUBTFUL,
    &examples::DEPRECATED,
];

pub fn named(id: &str) -> Option<&'static Rule> {
    RULES.iter().copied().find(|rule| rule.id == id)
}
