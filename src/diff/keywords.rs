//! Compares the keywords that hold a plain value, such as `default` and `maximum`.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use foldhash::HashSet;
use serde_json::Value;

use super::class::Impact::{Breaking, Compatible, Docs, Risky};
use super::class::{Class, Impact};
use super::difference::Difference;
use crate::model::{Keyword, Schema};
use crate::validate::{self, formats};

pub fn compare(old: &Schema, new: &Schema) -> Vec<Difference> {
    let stated = old.keywords.iter().chain(&new.keywords);
    let keywords: BTreeSet<&Keyword> = stated.map(|(keyword, _)| keyword).collect();

    let mut differences = Vec::new();
    for keyword in keywords {
        match keyword {
            _ if old.get(keyword) == new.get(keyword) => {}
            Keyword::Enum => {
                differences.extend(compare_enums(old.list(keyword), new.list(keyword)))
            }
            // This is reported as a change of type.
            Keyword::IntOrString => {}
            _ => differences.push(KeywordChange { keyword, old, new }.to_difference()),
        }
    }
    differences
}

/// A keyword whose value differs between two schemas.
struct KeywordChange<'a> {
    keyword: &'a Keyword,
    old: &'a Schema,
    new: &'a Schema,
}

impl KeywordChange<'_> {
    fn to_difference(&self) -> Difference {
        match self.keyword {
            Keyword::Default if self.is_added() => self.is(Class::DefaultAdded, Risky),
            Keyword::Default if self.is_removed() => self.is(Class::DefaultRemoved, Risky),
            Keyword::Default => self.is(Class::DefaultChanged, Risky),

            Keyword::Pattern if self.is_added() => self.is(Class::PatternAdded, Breaking),
            Keyword::Pattern if self.is_removed() => self.is(Class::PatternRemoved, Compatible),
            Keyword::Pattern => self.is(Class::PatternChanged, Risky),
            Keyword::Format => self.is(Class::FormatChanged, self.format_impact()),

            Keyword::Minimum
            | Keyword::ExclusiveMinimum
            | Keyword::Maximum
            | Keyword::ExclusiveMaximum
            | Keyword::MultipleOf
            | Keyword::MinLength
            | Keyword::MaxLength
            | Keyword::MinItems
            | Keyword::MaxItems
            | Keyword::UniqueItems
            | Keyword::MinProperties
            | Keyword::MaxProperties => self.bound(),

            Keyword::Nullable if self.is_added() => self.is(Class::NullableChanged, Compatible),
            Keyword::Nullable => self.is(Class::NullableChanged, Breaking),

            Keyword::ListType => self.is(Class::ListTypeChanged, self.risky_unless_only("atomic")),
            Keyword::MapType => self.is(Class::MapTypeChanged, self.risky_unless_only("granular")),
            Keyword::ListMapKeys => self.is(Class::ListKeysChanged, Risky),

            Keyword::PreserveUnknownFields | Keyword::AdditionalProperties => self.openness(),
            Keyword::EmbeddedResource if self.is_added() => {
                self.is(Class::EmbeddedResourceChanged, Breaking)
            }
            Keyword::EmbeddedResource => self.is(Class::EmbeddedResourceChanged, Risky),

            Keyword::Title | Keyword::Example | Keyword::ExternalDocs => {
                self.is(Class::AnnotationChanged, Docs)
            }
            Keyword::Enum | Keyword::IntOrString | Keyword::Other(_) => {
                self.is(Class::KeywordChanged, Risky)
            }
        }
    }

    fn is(&self, class: Class, impact: Impact) -> Difference {
        Difference::of_values(
            class,
            impact,
            self.keyword.name(),
            self.before(),
            self.after(),
        )
    }

    fn before(&self) -> Option<&Value> {
        self.old.get(self.keyword)
    }

    fn after(&self) -> Option<&Value> {
        self.new.get(self.keyword)
    }

    fn is_added(&self) -> bool {
        self.before().is_none()
    }

    fn is_removed(&self) -> bool {
        self.after().is_none()
    }

    fn bound(&self) -> Difference {
        if self.is_tighter() {
            self.is(Class::BoundTightened, Breaking)
        } else {
            self.is(Class::BoundLoosened, Compatible)
        }
    }

    fn is_tighter(&self) -> bool {
        if self.is_removed() {
            return false;
        }

        let keyword = self.keyword;
        match keyword {
            // A size cannot be below zero, so a new least size of zero changes nothing.
            Keyword::MinLength | Keyword::MinItems | Keyword::MinProperties => {
                self.new.count(keyword).unwrap_or(0) > self.old.count(keyword).unwrap_or(0)
            }
            Keyword::Minimum => self.is_added() || self.rises(keyword),
            Keyword::Maximum | Keyword::MaxLength | Keyword::MaxItems | Keyword::MaxProperties => {
                self.is_added() || self.falls(keyword)
            }
            Keyword::ExclusiveMinimum => !self.falls(&Keyword::Minimum),
            Keyword::ExclusiveMaximum => !self.rises(&Keyword::Maximum),
            Keyword::MultipleOf => match (self.before(), self.after()) {
                (Some(Value::Number(before)), Some(Value::Number(after))) => {
                    !validate::is_multiple(before, after)
                }
                _ => true,
            },
            _ => true,
        }
    }

    fn rises(&self, keyword: &Keyword) -> bool {
        self.direction_of(keyword) == Some(Ordering::Greater)
    }

    fn falls(&self, keyword: &Keyword) -> bool {
        self.direction_of(keyword) == Some(Ordering::Less)
    }

    fn direction_of(&self, keyword: &Keyword) -> Option<Ordering> {
        let before = self.old.get(keyword)?.as_number()?;
        let after = self.new.get(keyword)?.as_number()?;
        Some(validate::compare(after, before))
    }

    fn format_impact(&self) -> Impact {
        let was_checked = self.old.text(self.keyword).is_some_and(formats::is_checked);
        let is_checked = self.new.text(self.keyword).is_some_and(formats::is_checked);
        match (was_checked, is_checked) {
            (_, false) => Compatible,
            (false, true) => Breaking,
            (true, true) => Risky,
        }
    }

    /// Stating the value that applies anyway, or leaving it out, changes nothing for a manifest.
    fn risky_unless_only(&self, usual: &str) -> Impact {
        let mut stated = self.before().into_iter().chain(self.after());
        if stated.all(|value| value == usual) {
            Compatible
        } else {
            Risky
        }
    }

    fn openness(&self) -> Difference {
        match (self.old.takes_any_key(), self.new.takes_any_key()) {
            (true, false) => self.is(Class::UnknownFieldsPruned, Breaking),
            (false, true) => self.is(Class::UnknownFieldsKept, Compatible),
            _ => self.is(Class::KeywordChanged, Risky),
        }
    }
}

fn compare_enums(old: &[Value], new: &[Value]) -> Vec<Difference> {
    if old.is_empty() {
        return vec![Difference::of_values(
            Class::EnumIntroduced,
            Breaking,
            "enum",
            None,
            Some(new),
        )];
    }
    if new.is_empty() {
        return vec![Difference::of_values(
            Class::EnumDropped,
            Compatible,
            "enum",
            Some(old),
            None,
        )];
    }

    let mut differences = Vec::new();
    if let Some(removed) = only_in(old, new) {
        let difference = Difference::new(Class::EnumValueRemoved, Breaking, "no longer allows");
        differences.push(difference.showing(&removed).was(removed));
    }
    if let Some(added) = only_in(new, old) {
        let difference = Difference::new(Class::EnumValueAdded, Compatible, "now also allows");
        differences.push(difference.showing(&added).now(added));
    }
    differences
}

/// Returns the one value that `those` lacks, or a list if it lacks several.
fn only_in(these: &[Value], those: &[Value]) -> Option<Value> {
    let those: HashSet<&Value> = those.iter().collect();
    let mut values: Vec<Value> = these
        .iter()
        .filter(|value| !those.contains(value))
        .cloned()
        .collect();
    if values.len() > 1 {
        Some(Value::Array(values))
    } else {
        values.pop()
    }
}
