//! Works out what really holds where a schema adds to itself with `allOf`.
//!
//! Generators write `allOf` when a Go field and its type both have limits.

use std::borrow::Cow;

use crdbook_core::model::{Keyword, Schema};
use foldhash::HashSet;
use serde_json::Value;

const LOWER_LIMITS: [Keyword; 3] = [
    Keyword::MinLength,
    Keyword::MinItems,
    Keyword::MinProperties,
];
const UPPER_LIMITS: [Keyword; 3] = [
    Keyword::MaxLength,
    Keyword::MaxItems,
    Keyword::MaxProperties,
];

/// Moves the keywords, rules and required names of the `allOf` branches into the schema itself.
///
/// Of two limits the tighter one is kept, and of two enums what they share. Whatever cannot be
/// merged, such as a second pattern, stays behind in `allOf`.
pub fn combined(schema: &Schema) -> Cow<'_, Schema> {
    if schema.all_of.is_empty() {
        return Cow::Borrowed(schema);
    }

    let mut whole = schema.clone();
    for branch in std::mem::take(&mut whole.all_of) {
        let mut rest = combined(&branch).into_owned();
        take_from(&mut rest, &mut whole);

        whole.all_of.append(&mut rest.all_of);
        whole.all_of.push(rest.share());
    }

    whole.required.sort();
    whole.required.dedup();

    let nothing = Schema::default().share();
    whole.all_of.retain(|rest| *rest != nothing);
    Cow::Owned(whole)
}

/// Whether the object, or one of its `allOf` branches, requires the field.
pub fn requires(object: &Schema, name: &str) -> bool {
    object.requires(name) || object.all_of.iter().any(|branch| requires(branch, name))
}

fn take_from(branch: &mut Schema, whole: &mut Schema) {
    drop_looser_bound(branch, whole, Bound::Lower);
    drop_looser_bound(branch, whole, Bound::Upper);

    for (keyword, value) in std::mem::take(&mut branch.keywords) {
        match merged_value(&keyword, &value, whole) {
            Some(merged) => whole.set(keyword, merged),
            None => branch.set(keyword, value),
        }
    }

    whole.required.append(&mut branch.required);
    whole.rules.append(&mut branch.rules);
    if branch.declared_type == whole.declared_type {
        branch.declared_type = None;
    }
}

/// Returns the one value that says what both do, if there is one.
fn merged_value(keyword: &Keyword, value: &Value, whole: &Schema) -> Option<Value> {
    if !has_own_fact(keyword) {
        return None;
    }
    let Some(earlier) = whole.get(keyword).filter(|earlier| *earlier != value) else {
        return Some(value.clone());
    };

    if LOWER_LIMITS.contains(keyword) {
        Some(earlier.as_u64()?.max(value.as_u64()?).into())
    } else if UPPER_LIMITS.contains(keyword) {
        Some(earlier.as_u64()?.min(value.as_u64()?).into())
    } else if *keyword == Keyword::Enum {
        let allowed: HashSet<&Value> = value.as_array()?.iter().collect();
        let mut shared = earlier.as_array()?.clone();
        shared.retain(|one| allowed.contains(one));
        (!shared.is_empty()).then(|| shared.into())
    } else {
        None
    }
}

/// The other keywords show in a field's description or type, and a branch has neither.
pub fn has_own_fact(keyword: &Keyword) -> bool {
    !matches!(
        keyword,
        Keyword::Title
            | Keyword::IntOrString
            | Keyword::PreserveUnknownFields
            | Keyword::AdditionalProperties
    )
}

/// One end of a number's range. It takes two keywords: the number, and whether that is excluded.
#[derive(Clone, Copy)]
enum Bound {
    Lower,
    Upper,
}

impl Bound {
    fn keywords(self) -> [Keyword; 2] {
        match self {
            Self::Lower => [Keyword::Minimum, Keyword::ExclusiveMinimum],
            Self::Upper => [Keyword::Maximum, Keyword::ExclusiveMaximum],
        }
    }

    /// Returns a key that is greater for a tighter bound, and least for none.
    fn tightness(self, schema: &Schema) -> Option<(f64, bool)> {
        let [number, is_excluded] = self.keywords();
        let number = schema.get(&number)?.as_f64()?;
        let inwards = match self {
            Self::Lower => number,
            Self::Upper => -number,
        };
        Some((inwards, schema.flag(&is_excluded)))
    }
}

/// Removes the bound from whichever of the two has the looser one.
fn drop_looser_bound(branch: &mut Schema, whole: &mut Schema, bound: Bound) {
    let is_tighter = bound.tightness(branch) > bound.tightness(whole);
    let looser = if is_tighter { whole } else { branch };
    looser
        .keywords
        .retain(|(keyword, _)| !bound.keywords().contains(keyword));
}
