//! Parses each distinct rule once.

use std::sync::{Arc, LazyLock};

use super::expr::Expr;
use super::mentions::Mentions;
use super::parse::{Unparsable, parse};
use crate::model::CelRule;
use crate::util::fingerprint::Fingerprint;
use crate::util::memo::Memo;

/// An expression that was parsed.
pub struct Program {
    pub expression: Expr,
    pub mentions: Mentions,
}

type Compiled = Result<Arc<Program>, Unparsable>;

/// Returns `None` for a rule that crdbook cannot run.
pub fn compile(rule: &CelRule) -> Option<Arc<Program>> {
    compile_source(&rule.rule).ok()
}

pub fn compile_source(source: &str) -> Compiled {
    static COMPILED: LazyLock<&Memo<Compiled>> = LazyLock::new(Memo::global);

    COMPILED.get_or(Fingerprint::of(source), || {
        let expression = parse(source)?;
        Ok(Arc::new(Program {
            mentions: Mentions::of(&expression),
            expression,
        }))
    })
}
