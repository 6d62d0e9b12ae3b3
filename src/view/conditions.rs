//! Makes facts of `oneOf`, `anyOf`, `not`, and of what is left in `allOf` once it is combined.

use crdbook_core::model::{Keyword, Schema, Shared};
use thin_vec::ThinVec;

use super::choices::{self, HowMany, Presence, any_one_name};
use super::fact::Fact;
use super::phrase::{Phrase, codes, joined, led_by, listed, literals};
use super::{clauses, keywords};

pub fn facts(schema: &Schema) -> Vec<Fact> {
    let mut facts = Vec::new();
    for branch in simplified_all(&schema.all_of) {
        facts.extend(must_hold(&branch));
    }
    facts.extend(one_of(&simplified_all(&schema.one_of)));
    facts.extend(any_of(&simplified_all(&schema.any_of)));
    if let Some(branch) = &schema.not {
        facts.push(not(&simplified(branch)));
    }
    facts
}

fn simplified_all(branches: &[Shared]) -> ThinVec<Shared> {
    branches.iter().map(simplified).collect()
}

/// Drops the empty schemas under `properties`. Generators list them, but they demand nothing.
fn simplified(branch: &Shared) -> Shared {
    let mut schema = Schema::clone(branch);
    for (_, field) in &mut schema.properties {
        *field = simplified(field);
    }
    schema.properties.retain(|(_, field)| !is_anything(field));

    schema.all_of = simplified_all(&schema.all_of);
    schema.any_of = simplified_all(&schema.any_of);
    schema.one_of = simplified_all(&schema.one_of);
    schema.not = schema.not.as_ref().map(simplified);
    schema.share()
}

fn is_anything(branch: &Shared) -> bool {
    *branch == Schema::default().share()
}

/// Words a branch that always applies. Its junctors and its pattern read as the field's own do.
fn must_hold(branch: &Schema) -> Vec<Fact> {
    let mut facts = facts(branch);
    let mut rest = Schema {
        all_of: ThinVec::new(),
        any_of: ThinVec::new(),
        one_of: ThinVec::new(),
        not: None,
        ..branch.clone()
    };

    if let [(Keyword::Pattern, _)] = rest.keywords[..] {
        facts.extend(keywords::facts(&Schema {
            keywords: std::mem::take(&mut rest.keywords),
            ..Schema::default()
        }));
    }
    let rest = rest.share();
    if !is_anything(&rest) {
        facts.push(Fact::new("Must hold", clauses::condition(&rest)));
    }
    facts
}

fn one_of(branches: &[Shared]) -> Vec<Fact> {
    let mut demanding = branches.to_vec();
    demanding.retain(|branch| !is_anything(branch));

    let always_holding = branches.len() - demanding.len();
    match (branches, always_holding) {
        ([], _) => Vec::new(),
        ([only], _) => must_hold(only),
        (_, 0) => vec![exactly_one(branches)],
        // One branch holds already, so no other may.
        (_, 1) => demanding.iter().map(not).collect(),
        _ => vec![Fact::text("Choice", "no value is valid")],
    }
}

/// Generators write "at most one" as a further branch that is "none of the others".
fn exactly_one(branches: &[Shared]) -> Fact {
    for branch in branches {
        let negated = branch.not.as_ref().map_or(0, |not| not.any_of.len());
        if branch.not.is_none() || negated + 1 != branches.len() {
            continue;
        }

        let mut others = branches.to_vec();
        others.retain(|other| other != branch);
        if *branch == none_of(others.clone()) {
            return choice(HowMany::AtMost, &others);
        }
    }
    choice(HowMany::Exactly, branches)
}

fn none_of(branches: Vec<Shared>) -> Shared {
    let any_of = Schema {
        any_of: branches.into(),
        ..Schema::default()
    };
    Schema {
        not: Some(any_of.share()),
        ..Schema::default()
    }
    .share()
}

fn any_of(branches: &[Shared]) -> Vec<Fact> {
    match branches {
        [] => Vec::new(),
        [only] => must_hold(only),
        _ if branches.iter().any(is_anything) => Vec::new(),
        _ => vec![choice(HowMany::AtLeast, branches)],
    }
}

fn choice(how_many: HowMany, branches: &[Shared]) -> Fact {
    let words = choices::among_fields(how_many, branches).unwrap_or_else(|| {
        let alternatives = branches.iter().map(|branch| clauses::condition(branch));
        led_by(
            format!("{} must hold: ", how_many.as_str()),
            joined(alternatives, "; or "),
        )
    });
    Fact::new("Choice", words)
}

fn not(branch: &Shared) -> Fact {
    if is_anything(branch) {
        return Fact::text("Choice", "no value is valid");
    }
    if let Some(fields) = forbidden_fields(branch) {
        return Fact::new("Choice", led_by("do not set ", fields));
    }

    let only_keywords = Schema {
        keywords: branch.keywords.clone(),
        ..Schema::default()
    };
    if *branch == only_keywords.share() && matches!(branch.keywords[..], [(Keyword::Enum, _)]) {
        let values = listed(literals(branch.list(&Keyword::Enum)), " or ");
        return Fact::new("Value", led_by("not ", values));
    }
    Fact::new("Must not hold", clauses::condition(branch))
}

fn forbidden_fields(negated: &Shared) -> Option<Phrase> {
    if let Some(each) = any_one_name(negated) {
        return Some(listed(codes(&each), " or "));
    }
    let together = Presence::of(negated).filter(|presence| presence.unset.is_empty())?;
    Some(joined(codes(&together.set), " together with "))
}
