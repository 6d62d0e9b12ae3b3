//! Writes down what must be so if a value fits a junctor's branch, or if it does not.

use crdbook_core::model::{Keyword, Schema, Shared};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::validate;
use foldhash::HashSet;
use serde_json::Value;

use super::formula::Formula;
use super::place::Place;
use super::world::World;

/// The formula is true of every value at the place whose verdict is `fits`.
pub fn may_fit(branch: &Schema, place: &Place, fits: bool, world: &mut World<'_>) -> Formula {
    world.budget.spend(1);
    if world.budget.is_spent() {
        return Formula::TRUE;
    }

    let mut parts = vec![
        may_fit_junctors(branch, place, fits, world),
        may_fit_keywords(branch, place, fits, world),
    ];
    for name in &branch.required {
        let field = world.field(place, name);
        parts.push(match fits {
            // A null counts as set here, although a rule does not see it.
            true if field.may_be_null() => Formula::TRUE,
            true => field.present,
            false => field.absent,
        });
    }
    for (name, inner) in &branch.properties {
        let field = world.field(place, name);
        let of_value = may_fit(inner, &field, fits, world);
        parts.push(match fits {
            true => field.absent.or(of_value),
            false if field.may_be_null() => Formula::TRUE,
            false => field.present.and(of_value),
        });
    }
    Formula::joined(fits, parts)
}

/// Looks at the schema's junctors alone.
pub fn may_fit_junctors(
    schema: &Schema,
    place: &Place,
    fits: bool,
    world: &mut World<'_>,
) -> Formula {
    let mut parts = of_each(&schema.all_of, place, fits, world);
    parts.extend(of_each(schema.not.as_slice(), place, !fits, world));
    if !schema.any_of.is_empty() {
        let branches = of_each(&schema.any_of, place, fits, world);
        parts.push(Formula::joined(!fits, branches));
    }
    if !schema.one_of.is_empty() {
        parts.push(may_fit_one_of(&schema.one_of, place, fits, world));
    }
    Formula::joined(fits, parts)
}

fn of_each(branches: &[Shared], place: &Place, fits: bool, world: &mut World<'_>) -> Vec<Formula> {
    let branches = branches.iter();
    branches
        .map(|branch| may_fit(branch, place, fits, world))
        .collect()
}

fn may_fit_one_of(
    branches: &[Shared],
    place: &Place,
    fits: bool,
    world: &mut World<'_>,
) -> Formula {
    let mut ways = Vec::new();
    for (index, branch) in branches.iter().enumerate() {
        if world.budget.is_spent() {
            return Formula::TRUE;
        }
        let others = [&branches[..index], &branches[index + 1..]].concat();
        let of_others = Formula::joined(fits, of_each(&others, place, !fits, world));
        ways.push(may_fit(branch, place, true, world).and(of_others));
    }
    if !fits {
        ways.push(Formula::All(of_each(branches, place, false, world)));
    }
    Formula::Any(ways)
}

/// Looks at all that is neither a field nor a junctor.
fn may_fit_keywords(branch: &Schema, place: &Place, fits: bool, world: &World<'_>) -> Formula {
    let mut rest = Schema {
        declared_type: branch.declared_type,
        items: branch.items.clone(),
        values: branch.values.clone(),
        keywords: branch.keywords.clone(),
        ..Schema::default()
    };
    let identity = Fingerprint::of(&rest);
    if identity == Fingerprint::of(&Schema::default()) {
        return Formula::constant(fits);
    }
    let Some(values) = place.values() else {
        return Formula::equals(Fingerprint::of(&(place.id, identity)), fits.into());
    };

    // The validator would go through the whole enum for each value.
    let listed: HashSet<&Value> = branch.list(&Keyword::Enum).iter().collect();
    rest.keywords
        .retain(|(keyword, _)| *keyword != Keyword::Enum);

    let mut ways = Vec::new();
    for (has_value, value) in values {
        // The server finds no null in an enum.
        let fits_enum = listed.is_empty() || (listed.contains(&value) && !value.is_null());
        let violations = validate::value(&rest, &value, world.budget);
        let is_certain = !value.is_object()
            && !value.is_array()
            && violations.iter().all(|violation| violation.is_certain);
        if !is_certain || (fits_enum && violations.is_empty()) == fits {
            ways.push(has_value);
        }
    }
    Formula::Any(ways)
}
