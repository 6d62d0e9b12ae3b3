//! Checks and evaluates CEL rules as Kubernetes does.
//!
//! The cel crate only parses them. Its evaluator cannot count steps or check types, and it lacks
//! some of Kubernetes' macros and its lists without an order.

mod accessors;
mod calls;
mod check;
mod choices;
mod convert;
pub mod cost;
mod demands;
mod depth;
mod evaluate;
mod expr;
mod fault;
mod function;
mod judge;
mod library;
mod loops;
mod mentions;
mod names;
mod parse;
mod program;
mod scope;
mod server;
mod stop;
mod typed;
mod types;
mod value;

pub use convert::convert;
pub use demands::{Demand, demanded_fields};
pub use evaluate::evaluate_with;
pub use expr::{Access, Call, Choice, Expr, Loop, LoopKind, OLD_SELF, SELF, Selection};
pub use fault::RuleFault;
pub use judge::{Judgement, Verdict, judge};
pub use mentions::MentionedField;
pub(crate) use mentions::Mentions;
pub use program::compile;
pub use scope::{RuleChecker, RuleScope};
pub use server::{Novelty, ServerVersion};
pub use stop::Stop;
pub use typed::Typed;
pub use value::{Map, Value};
