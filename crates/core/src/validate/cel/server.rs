//! Which version of Kubernetes first takes a rule.
//!
//! A server knows a new library one version before it lets a new rule use it, so that a cluster can
//! be rolled back. The versions here are those that let it.

use std::fmt;

use super::check::TypesOfParts;
use super::expr::{Access, Expr, LoopKind};
use super::names;
use super::types::Type;

/// A minor version of Kubernetes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ServerVersion {
    minor: u16,
}

impl ServerVersion {
    /// crdbook's verdicts are compared with those of this version.
    pub const USUAL: Self = Self::new(34);

    pub const fn new(minor: u16) -> Self {
        Self { minor }
    }

    pub fn next(self) -> Self {
        Self::new(self.minor.saturating_add(1))
    }
}

impl fmt::Display for ServerVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

/// Something that a rule uses, and that not every server has.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Novelty {
    pub since: ServerVersion,
    /// Words such as "`includes()`".
    pub name: String,
}

pub fn newest_in(expression: &Expr, types: &TypesOfParts) -> Option<Novelty> {
    let parts = expression.parts().into_iter();
    let inside = parts.filter_map(|part| newest_in(part, types));
    inside.chain(novelty_of(expression, types)).max()
}

fn novelty_of(expression: &Expr, types: &TypesOfParts) -> Option<Novelty> {
    let (minor, name) = match expression {
        Expr::Call(call) => {
            let since = call.candidates().map(|function| function.since).min()??;
            let name = format!("`{}()`", call.name);
            return Some(Novelty { since, name });
        }
        Expr::Loop(each) if each.kind == LoopKind::SortBy => (35, "`sortBy()`".to_owned()),
        Expr::Loop(each) if each.second.is_some() => (33, "a macro with two variables".to_owned()),
        Expr::Field(field)
            if names::is_reserved(&field.identifier)
                && matches!(types.of(&field.object), Type::Object(_)) =>
        {
            let word = &field.identifier;
            (32, format!("`{word}` in place of `__{word}__`"))
        }
        Expr::Field(field) if field.access == Access::Optional => (29, "`.?`".to_owned()),
        _ => return None,
    };
    let since = ServerVersion::new(minor);
    Some(Novelty { since, name })
}
