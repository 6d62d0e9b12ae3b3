//! Counts the work of a rule while it runs, and stops one that has done too much.
//!
//! The cel crate cannot interrupt an evaluation. So the rule is rewritten: whatever a loop ranges
//! over, and whatever an operator has to read, first passes through a function of ours. That
//! function charges for the value's real size, and fails once the allowance is gone.

use std::cell::Cell;
use std::cmp::Ordering;

use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, operators};
use cel::common::types::{self, CelInt, CelList, Kind};
use cel::common::value::{CowVal, Val};
use cel::{DeclarationError, Env, ExecutionError, IdedExpr};

/// Our own `matches`, which reads a pattern as Go does.
pub const MATCHES: &str = "matchesAsInGo";

/// No rule can name these, because `@` is no letter.
const READ: &str = "@read";
const SEARCH: &str = "@search";
const LOOP: &str = "@loop";

const BYTES_PER_STEP: usize = 16;
/// What it costs to compile a pattern that comes from the value, and so may differ each time.
const STEPS_PER_PATTERN: usize = 50_000;

/// These take the same time whatever their operands hold.
const CONSTANT_TIME: [&str; 13] = [
    operators::CONDITIONAL,
    operators::LOGICAL_AND,
    operators::LOGICAL_OR,
    operators::LOGICAL_NOT,
    operators::NOT_STRICTLY_FALSE,
    operators::INDEX,
    operators::OPT_INDEX,
    operators::OPT_SELECT,
    operators::LESS,
    operators::LESS_EQUALS,
    operators::GREATER,
    operators::GREATER_EQUALS,
    "size",
];

thread_local! {
    /// The steps left to the running rule, or `None` once it has overrun them.
    static ALLOWANCE: Cell<Option<usize>> = const { Cell::new(None) };
}

/// A rule that charges for its work.
pub struct Metered {
    expression: IdedExpr,
    /// The number of operators and operands, which is what the rule costs outside its loops.
    length: usize,
}

/// The result of a rule that ran to its end.
pub struct Finished {
    pub result: Result<cel::Value, ExecutionError>,
    pub steps: usize,
}

impl Metered {
    pub fn new(mut expression: IdedExpr) -> Self {
        let mut rewriter = Rewriter {
            variables: vec!["self".to_owned(), "oldSelf".to_owned()],
        };
        let length = rewriter.rewrite(&mut expression);
        Self { expression, length }
    }

    /// Returns `None` if the rule would take more steps than it is allowed.
    pub fn run(&self, context: &cel::Context<'_, '_>, allowance: usize) -> Option<Finished> {
        ALLOWANCE.set(Some(allowance.checked_sub(self.length)?));
        let result = context.resolve(&self.expression);
        Some(Finished {
            result,
            steps: allowance - ALLOWANCE.get()?,
        })
    }
}

pub fn declare_functions(env: &mut Env) -> Result<(), DeclarationError> {
    env.add_overload(READ, READ, vec![types::DYN_TYPE], read)?;
    env.add_overload(SEARCH, SEARCH, vec![types::DYN_TYPE], search)?;
    env.add_overload(
        LOOP,
        LOOP,
        vec![types::DYN_TYPE, types::INT_TYPE],
        start_loop,
    )
}

struct Rewriter {
    /// The names that stand for values, as opposed to namespaces such as `optional`.
    variables: Vec<String>,
}

impl Rewriter {
    /// Returns the length of the expression.
    fn rewrite(&mut self, expression: &mut IdedExpr) -> usize {
        let inside = match &mut expression.expr {
            Expr::Call(call) => self.rewrite_call(call),
            Expr::Comprehension(each) => self.rewrite_loop(each),
            Expr::Select(select) => self.rewrite(&mut select.operand),
            Expr::List(list) => list
                .elements
                .iter_mut()
                .map(|item| self.rewrite_operand(item, READ))
                .sum(),
            Expr::Map(map) => map
                .entries
                .iter_mut()
                .map(|entry| self.rewrite_entry(&mut entry.expr))
                .sum(),
            _ => 0,
        };
        1 + inside
    }

    fn rewrite_call(&mut self, call: &mut CallExpr) -> usize {
        let is_constant_time = CONSTANT_TIME.contains(&call.func_name.as_str());
        let charge = if call.func_name == operators::IN {
            SEARCH
        } else {
            READ
        };

        let mut length = if compiles_computed_pattern(call) {
            STEPS_PER_PATTERN
        } else {
            0
        };
        for operand in call.target.as_deref_mut().into_iter().chain(&mut call.args) {
            length += if is_constant_time {
                self.rewrite(operand)
            } else {
                self.rewrite_operand(operand, charge)
            };
        }
        length
    }

    fn rewrite_entry(&mut self, entry: &mut EntryExpr) -> usize {
        match entry {
            EntryExpr::MapEntry(entry) => {
                self.rewrite(&mut entry.key) + self.rewrite_operand(&mut entry.value, READ)
            }
            EntryExpr::StructField(_) => 0,
        }
    }

    fn rewrite_operand(&mut self, operand: &mut IdedExpr, charge: &str) -> usize {
        let length = self.rewrite(operand);
        if self.may_be_large(operand) {
            wrap(operand, charge, Vec::new());
            return length + 1;
        }
        length
    }

    fn rewrite_loop(&mut self, each: &mut ComprehensionExpr) -> usize {
        let mut length = self.rewrite(&mut each.iter_range) + self.rewrite(&mut each.accu_init);

        let outer_variables = self.variables.len();
        self.variables.push(each.iter_var.clone());
        self.variables.extend(each.iter_var2.clone());
        // The accumulator of `map` stays as it is, or the crate would copy it on every round.
        if !each.accu_var.starts_with('@') {
            self.variables.push(each.accu_var.clone());
        }
        let round = self.rewrite(&mut each.loop_cond) + self.rewrite(&mut each.loop_step);
        length += round + self.rewrite(&mut each.result);
        self.variables.truncate(outer_variables);

        let round = Expr::Literal(LiteralValue::Int((round as i64).into()));
        wrap(
            &mut each.iter_range,
            LOOP,
            vec![IdedExpr { id: 0, expr: round }],
        );
        length
    }

    /// What the rule spells out is counted in its length already.
    fn may_be_large(&self, operand: &IdedExpr) -> bool {
        match &operand.expr {
            Expr::Ident(name) => self.variables.contains(name),
            Expr::Select(select) => !select.test && self.may_be_large(&select.operand),
            Expr::Call(_) | Expr::Comprehension(_) => true,
            _ => false,
        }
    }
}

fn compiles_computed_pattern(call: &CallExpr) -> bool {
    let takes_pattern = call.func_name == MATCHES || call.func_name == "find";
    takes_pattern
        && call
            .args
            .last()
            .is_some_and(|pattern| !matches!(pattern.expr, Expr::Literal(_)))
}

/// Makes `expression` the first argument of a call.
fn wrap(expression: &mut IdedExpr, function: &str, mut further_arguments: Vec<IdedExpr>) {
    let mut args = vec![std::mem::take(expression)];
    args.append(&mut further_arguments);
    expression.expr = Expr::Call(CallExpr {
        func_name: function.to_owned(),
        target: None,
        args,
    });
}

type Outcome<'b, 'v> = Result<CowVal<'b, 'v>, ExecutionError>;

fn read<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Outcome<'b, 'v> {
    let value = arguments.swap_remove(0);
    charge(|| size_of(value.as_ref()))?;
    Ok(value)
}

/// `in` reads all of a list, but finds a map's key at once.
fn search<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Outcome<'b, 'v> {
    if arguments[0].get_type().kind() == Kind::Map {
        Ok(arguments.swap_remove(0))
    } else {
        read(arguments)
    }
}

/// Charges for all rounds of a loop before the first.
fn start_loop<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Outcome<'b, 'v> {
    let steps_per_round = arguments[1]
        .downcast_ref::<CelInt>()
        .map_or(1, |steps| *steps.inner() as usize);
    let range = arguments.swap_remove(0);
    charge(|| length_of(range.as_ref()) * steps_per_round + size_of(range.as_ref()))?;

    if range.get_type().kind() == Kind::Map {
        Ok(CowVal::owned(sorted_keys(range.as_ref())))
    } else {
        Ok(range)
    }
}

/// A map's own order differs from run to run, and so would the point at which `all` stops.
fn sorted_keys<'v>(map: &(dyn Val + 'v)) -> CelList<'v> {
    let mut keys = members_of(map);
    keys.sort_by(|a, b| {
        a.as_comparer()
            .and_then(|a| a.compare(*b).ok())
            .unwrap_or(Ordering::Equal)
    });
    keys.into_iter()
        .map(|key| key.clone_as_boxed())
        .collect::<Vec<_>>()
        .into()
}

/// `steps` is not even computed once the allowance is gone, so the remaining rounds end quickly.
fn charge(steps: impl FnOnce() -> usize) -> Result<(), ExecutionError> {
    ALLOWANCE.set(ALLOWANCE.get().and_then(|left| left.checked_sub(steps())));
    match ALLOWANCE.get() {
        Some(_) => Ok(()),
        None => Err(ExecutionError::function_error(
            READ,
            "the rule takes too many steps",
        )),
    }
}

fn size_of(value: &dyn Val) -> usize {
    match value.get_type().kind() {
        Kind::String | Kind::Bytes => 1 + length_of(value) / BYTES_PER_STEP,
        Kind::List => 1 + members_of(value).into_iter().map(size_of).sum::<usize>(),
        Kind::Map => {
            1 + members_of(value)
                .into_iter()
                .map(|key| size_of_entry(value, key))
                .sum::<usize>()
        }
        _ => 1,
    }
}

fn size_of_entry(map: &dyn Val, key: &dyn Val) -> usize {
    let entry = map.as_indexer().and_then(|map| map.get(key).ok());
    1 + entry.map_or(0, |entry| size_of(entry.as_ref()))
}

fn length_of(value: &dyn Val) -> usize {
    value
        .as_sizer()
        .map_or(0, |value| *value.size().inner() as usize)
}

/// The items of a list, or the keys of a map.
fn members_of<'b, 'v>(value: &'b (dyn Val + 'v)) -> Vec<&'b (dyn Val + 'v)> {
    let Some(iterable) = value.as_iterable() else {
        return Vec::new();
    };
    let mut members = iterable.iter();
    std::iter::from_fn(|| members.next()).collect()
}
