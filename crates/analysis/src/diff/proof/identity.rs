//! Tells when two expressions are the same, so that they must have the same value.

use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::validate::cel::Expr;

use super::world::World;

/// A variable counts by the place for which it stands, so its name does not matter.
pub fn of(expression: &Expr, world: &World<'_>) -> Fingerprint {
    world.budget.spend(1);
    let own = match expression {
        Expr::Variable(name) => match world.variable(name) {
            Some(place) => return place.id,
            None => Fingerprint::of(name),
        },
        Expr::Literal(value) => Fingerprint::of(&format!("{value:?}")),
        Expr::Field(field) => Fingerprint::of(&(&field.name, field.access)),
        Expr::List(items) => {
            Fingerprint::of(&Vec::from_iter(items.iter().map(|item| item.is_optional)))
        }
        Expr::Map(entries) => Fingerprint::of(&Vec::from_iter(
            entries.iter().map(|(_, item)| item.is_optional),
        )),
        Expr::Call(call) => Fingerprint::of(&(&call.name, call.is_method)),
        Expr::Loop(each) => Fingerprint::of(&(each.kind, &each.first, &each.second)),
        Expr::And(_) | Expr::Or(_) | Expr::Choice(_) => Fingerprint::of(&()),
    };

    let parts = expression.parts().into_iter();
    let parts: Vec<Fingerprint> = parts.map(|part| of(part, world)).collect();
    Fingerprint::of(&(std::mem::discriminant(expression), own, parts))
}
