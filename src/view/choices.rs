//! Puts into words the junctors that only say which fields are set, such as "set exactly one of".

use crdbook_core::markdown::prose::Inline;
use crdbook_core::model::{Schema, Shared};
use crdbook_core::validate::cel::Demand;

use super::combined::combined;
use super::phrase::{Phrase, codes, joined, led_by, listed};

/// A branch that says nothing but that some fields are set, and that others are not.
pub struct Presence<'a> {
    pub set: Vec<&'a str>,
    pub unset: Vec<&'a str>,
}

impl<'a> Presence<'a> {
    pub fn of(branch: &'a Shared) -> Option<Self> {
        let only_presence = Schema {
            required: branch.required.clone(),
            not: branch.not.clone(),
            ..Schema::default()
        };
        if *branch != only_presence.share() {
            return None;
        }

        let unset = match &branch.not {
            Some(negated) => any_one_name(negated)?,
            None => Vec::new(),
        };
        Some(Self {
            set: branch.required.iter().map(String::as_str).collect(),
            unset,
        })
    }

    /// Whether it forbids a field that the other branch needs.
    fn rules_out(&self, other: &Self) -> bool {
        self.unset.iter().any(|name| other.set.contains(name))
    }

    /// Names what must be set, as in "`name` with `kind`".
    fn to_phrase(&self) -> Phrase {
        joined(codes(&self.set), " with ")
    }
}

/// Returns the names, if the schema holds as soon as any one of them is set.
pub fn any_one_name(schema: &Shared) -> Option<Vec<&str>> {
    let only_any_of = Schema {
        any_of: schema.any_of.clone(),
        ..Schema::default()
    };
    let branches = if !schema.any_of.is_empty() && *schema == only_any_of.share() {
        &schema.any_of[..]
    } else {
        std::slice::from_ref(schema)
    };

    let mut all = Vec::new();
    for branch in branches {
        let presence = Presence::of(branch)?;
        let ([name], []) = (&presence.set[..], &presence.unset[..]) else {
            return None;
        };
        all.push(*name);
    }
    Some(all)
}

/// Whether exactly one, at least one or at most one of the branches of a choice must hold.
#[derive(Clone, Copy, PartialEq)]
pub enum HowMany {
    Exactly,
    AtLeast,
    AtMost,
}

impl HowMany {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Exactly => "exactly one",
            Self::AtLeast => "at least one",
            Self::AtMost => "at most one",
        }
    }
}

/// Words a choice among the branches, unless they say more than which fields are set.
pub fn among_fields(how_many: HowMany, branches: &[Shared]) -> Option<Phrase> {
    let options: Vec<Presence<'_>> = branches.iter().map(Presence::of).collect::<Option<_>>()?;
    if options.iter().any(|option| option.set.is_empty()) {
        return None;
    }
    if options.iter().all(|option| option.unset.is_empty()) {
        return Some(set_how_many(how_many, &options));
    }

    if how_many == HowMany::AtMost || !all_rule_out_each_other(&options) {
        return None;
    }

    // Where no two can hold at once, "at least one" is "exactly one" too.
    let mut parts = vec![set_how_many(HowMany::Exactly, &options)];
    parts.extend(further_limits(&options));
    Some(joined(parts, "; "))
}

/// Lists the fields that a `oneOf` or an `anyOf` demands, or of which it demands one.
pub fn demands(object: &Schema) -> Vec<Demand> {
    let object = combined(object);
    let always = std::iter::once(&*object).chain(object.all_of.iter().map(|rest| &**rest));

    let mut demands = Vec::new();
    for branches in always.flat_map(|part| [&part.one_of, &part.any_of]) {
        // A branch that is met by what must be set anyway leaves nothing to choose.
        let asks_for_more = |branch: &Shared| {
            let mut required = branch.required.iter();
            required.any(|name| !object.requires(name) && !object.has_default_for(name))
        };
        if branches.len() < 2 || !branches.iter().all(asks_for_more) {
            continue;
        }

        for name in branches.iter().flat_map(|branch| &branch.required) {
            demands.push(Demand {
                path: vec![name.clone()],
                is_choice: !branches.iter().all(|branch| branch.requires(name)),
            });
        }
    }
    demands
}

fn set_how_many(how_many: HowMany, options: &[Presence<'_>]) -> Phrase {
    let lead = format!("set {} of ", how_many.as_str());
    let phrases = options.iter().map(Presence::to_phrase);

    // After "`a` with `b`", a comma would seem to go on with that option.
    let are_single = options.iter().all(|option| option.set.len() == 1);
    let separator = if are_single { ", " } else { ", or " };
    led_by(lead, joined(phrases, separator))
}

fn all_rule_out_each_other(options: &[Presence<'_>]) -> bool {
    options.iter().enumerate().all(|(position, option)| {
        let later = &options[position + 1..];
        later
            .iter()
            .all(|other| option.rules_out(other) && other.rules_out(option))
    })
}

/// Words what the options forbid beyond each other, as in "`namespace` only with `name`".
fn further_limits(options: &[Presence<'_>]) -> Vec<Phrase> {
    let is_option = |name: &str| options.iter().any(|option| option.set == [name]);

    let mut limits = Vec::new();
    for option in options {
        let mut forbidden = option.unset.clone();
        forbidden.retain(|name| !is_option(name));
        if forbidden.is_empty() {
            continue;
        }

        limits.push(match options {
            [own, other] | [other, own] if own.set == option.set => {
                only_with(&forbidden, other, option)
            }
            _ => not_with(&forbidden, option),
        });
    }
    limits
}

/// Of two options, what one forbids goes only with the other.
fn only_with(forbidden: &[&str], other: &Presence<'_>, forbidding: &Presence<'_>) -> Phrase {
    let is_plain = forbidden
        .iter()
        .all(|name| !other.set.contains(name) && !other.unset.contains(name));
    if !is_plain {
        return not_with(forbidden, forbidding);
    }

    let mut phrase = listed(codes(forbidden), " and ");
    phrase.push(Inline::text(" only with "));
    phrase.extend(listed(codes(&other.set), " and "));
    phrase
}

fn not_with(forbidden: &[&str], option: &Presence<'_>) -> Phrase {
    let mut phrase = led_by("no ", listed(codes(forbidden), " or "));
    phrase.push(Inline::text(" beside "));
    phrase.extend(listed(codes(&option.set), " and "));
    phrase
}
