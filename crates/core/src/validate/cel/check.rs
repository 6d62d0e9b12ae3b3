//! Checks the types of an expression, as the server does when a CRD is installed.
//!
//! Where crdbook cannot tell a type, it takes `dyn`, which goes with any other. So it misses some
//! faults, and reports none that the server does not have.

use foldhash::HashMap;

use super::calls::{check_literal_arguments, unknown_function, wrong_types};
use super::expr::{Access, Call, Choice, Expr, Item, Loop, LoopKind, Selection, type_named};
use super::fault::RuleFault;
use super::types::{self, Object, Type};
use super::value::Value;
use crate::diagnostic::did_you_mean;

/// A type with more parts than this counts as unknown.
const LARGEST_TYPE: usize = 50;

type Checking = Result<Type, RuleFault>;

pub struct Checker<'e> {
    /// The innermost variable is the last.
    variables: Vec<(&'e str, Type)>,
    /// Only inside a call of `format` may a list hold several types.
    is_in_format: bool,
    /// Whether any part had the type `dyn`, so that wrong types may show only at run time.
    pub has_met_dyn: bool,
    /// The types are kept only if this is set.
    pub types: Option<TypesOfParts>,
}

/// The type of each part of one expression, by its address.
#[derive(Default)]
pub struct TypesOfParts(HashMap<usize, Type>);

impl TypesOfParts {
    pub fn of(&self, part: &Expr) -> &Type {
        self.0.get(&address_of(part)).unwrap_or(&Type::Dyn)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

fn address_of(part: &Expr) -> usize {
    std::ptr::from_ref(part).addr()
}

impl<'e> Checker<'e> {
    pub fn new(variables: Vec<(&'e str, Type)>) -> Self {
        Self {
            variables,
            is_in_format: false,
            has_met_dyn: false,
            types: None,
        }
    }

    pub fn type_of(&mut self, expression: &'e Expr) -> Checking {
        let found = match expression {
            Expr::Literal(value) => type_of_literal(value),
            Expr::Variable(name) => self.variable(name)?,
            Expr::Field(field) => self.field(field)?,
            Expr::List(items) => types::list(self.common_type_of(items)?),
            Expr::Map(entries) => self.map(entries)?,
            Expr::And(operands) | Expr::Or(operands) => {
                for operand in operands {
                    self.condition(operand)?;
                }
                Type::Bool
            }
            Expr::Choice(choice) => self.choice(choice)?,
            Expr::Call(call) => self.call(call)?,
            Expr::Loop(each) => self.check_loop(each)?,
        };
        // Each `.map(a, {a: a})` doubles a type.
        let found = if found.size() > LARGEST_TYPE || found == Type::Open {
            Type::Dyn
        } else {
            found
        };
        self.has_met_dyn |= found == Type::Dyn;
        if let Some(TypesOfParts(types)) = &mut self.types {
            types.insert(address_of(expression), found.clone());
        }
        Ok(found)
    }

    fn condition(&mut self, expression: &'e Expr) -> Checking {
        match self.type_of(expression)? {
            Type::Bool | Type::Dyn => Ok(Type::Bool),
            other => Err(RuleFault::new(
                format!("uses a value of type {other} as a condition"),
                "compare it with something, or test for a field with `has()`",
            )),
        }
    }

    fn variable(&self, wanted: &str) -> Checking {
        if let Some((_, found)) = self.variables.iter().rfind(|(name, _)| *name == wanted) {
            return Ok(found.clone());
        }
        if type_named(wanted).is_some() {
            return Ok(Type::Meta);
        }
        // The server knows more of protobuf's types than crdbook does.
        if wanted == "google" || wanted == "kubernetes" {
            return Ok(Type::Dyn);
        }

        let hint = did_you_mean(wanted, self.variables.iter().map(|(name, _)| *name))
            .unwrap_or_else(|| format!("write `self.{wanted}` for a field, or quote a string"));
        Err(RuleFault::new(
            format!("names `{wanted}`, which is not declared"),
            hint,
        ))
    }

    fn field(&mut self, field: &'e Selection) -> Checking {
        let (holder, is_optional) = match self.type_of(&field.object)? {
            Type::Optional(inner) => (*inner, true),
            other => (other, field.access == Access::Optional),
        };
        let found = match holder {
            Type::Dyn | Type::Open => Type::Dyn,
            Type::Map(_, value) => *value,
            Type::Object(object) => field_of(&object, field)?,
            other => {
                let hint = match field.identifier.as_str() {
                    "length" | "len" | "size" => "call `size()`",
                    _ => "only objects have fields, and `self` is the value that has the rule",
                };
                return Err(RuleFault::new(
                    format!(
                        "reads the field `{}` of a value of type {other}",
                        field.identifier
                    ),
                    hint,
                ));
            }
        };

        Ok(match field.access {
            Access::Test => Type::Bool,
            _ if is_optional => types::optional(found),
            _ => found,
        })
    }

    fn common_type_of(&mut self, items: impl IntoIterator<Item = &'e Item>) -> Checking {
        let mut all = Vec::new();
        for item in items {
            let found = self.type_of(&item.value)?;
            all.push(if item.is_optional {
                content_of(found)?
            } else {
                found
            });
        }
        self.common_type(&all)
    }

    fn common_type(&self, all: &[Type]) -> Checking {
        let mut common = Type::Open;
        for next in all {
            common = match common.joined_with(next) {
                Some(joined) => joined,
                None if self.is_in_format => Type::Dyn,
                None => {
                    return Err(RuleFault::new(
                        format!("mixes the types {common} and {next} in a list or a map"),
                        "give all items one type, or wrap each in `dyn()`",
                    ));
                }
            };
        }
        Ok(common)
    }

    fn map(&mut self, entries: &'e [(Expr, Item)]) -> Checking {
        let mut keys = Vec::new();
        for (key, _) in entries {
            keys.push(self.type_of(key)?);
        }
        let values = self.common_type_of(entries.iter().map(|(_, item)| item))?;
        Ok(types::map(self.common_type(&keys)?, values))
    }

    fn choice(&mut self, choice: &'e Choice) -> Checking {
        self.condition(&choice.condition)?;
        let if_true = self.type_of(&choice.if_true)?;
        let if_false = self.type_of(&choice.if_false)?;
        if_true.joined_with(&if_false).ok_or_else(|| {
            RuleFault::new(
                format!("chooses between the types {if_true} and {if_false}"),
                "give both sides of `:` one type",
            )
        })
    }

    fn call(&mut self, call: &'e Call) -> Checking {
        if call.overloads.is_empty() {
            return Err(unknown_function(call));
        }

        let was_in_format = self.is_in_format;
        self.is_in_format |= call.name == "format";
        let arguments = call.arguments.iter().map(|argument| self.type_of(argument));
        let arguments: Vec<Type> = arguments.collect::<Result<_, _>>()?;
        self.is_in_format = was_in_format;

        let mut results = call
            .candidates()
            .filter_map(|function| function.result_for(&arguments));
        let result = results
            .next()
            .ok_or_else(|| wrong_types(call, &arguments))?;
        check_literal_arguments(call)?;
        Ok(if results.all(|other| other == result) {
            result
        } else {
            Type::Dyn
        })
    }

    fn check_loop(&mut self, each: &'e Loop) -> Checking {
        let range = self.type_of(&each.range)?;
        let (first, second) = types_of_variables(each, range)?;

        let outer_variables = self.variables.len();
        self.variables.push((&each.first, first.clone()));
        self.variables
            .extend(each.second.as_deref().map(|name| (name, second)));
        if let Some(filter) = &each.filter {
            self.condition(filter)?;
        }
        let result = match each.kind {
            LoopKind::All | LoopKind::Exists | LoopKind::ExistsOne => self.condition(&each.body)?,
            LoopKind::ToList => types::list(self.type_of(&each.body)?),
            LoopKind::ToMap => types::map(first, self.type_of(&each.body)?),
            LoopKind::OptionalMap => types::optional(self.type_of(&each.body)?),
            LoopKind::ToEntries | LoopKind::OptionalFlatMap => self.type_of(&each.body)?,
            LoopKind::SortBy => self.type_of(&each.body).map(|_| types::list(first))?,
        };
        self.variables.truncate(outer_variables);
        Ok(result)
    }
}

fn type_of_literal(value: &Value) -> Type {
    let plain = [
        Type::Bool,
        Type::Int,
        Type::Uint,
        Type::Double,
        Type::Text,
        Type::Bytes,
    ];
    match value {
        Value::Null => Type::Null,
        _ => plain
            .into_iter()
            .find(|known| known.admits(value))
            .unwrap_or(Type::Meta),
    }
}

fn field_of(object: &Object, field: &Selection) -> Checking {
    let identifier = &field.identifier;
    let Some(schema) = object.field(identifier) else {
        let known = object.identifiers();
        let hint = match did_you_mean(identifier, known.iter().map(String::as_str)) {
            _ if object.is_standard_metadata() => {
                "of `metadata`, a rule sees only `name` and `generateName`".to_owned()
            }
            Some(suggestion) => suggestion,
            None => "declare the field, or move the rule to the object that has it".to_owned(),
        };
        return Err(RuleFault::new(
            format!("names the unknown field `{identifier}`"),
            hint,
        ));
    };

    Type::of(schema, &object.path.child(&field.name)).ok_or_else(|| {
        RuleFault::new(
            format!("names `{identifier}`, which rules cannot see since it has no type"),
            "give the field, and its items or values, a `type`",
        )
    })
}

fn content_of(optional: Type) -> Checking {
    match optional {
        Type::Optional(inner) => Ok(*inner),
        Type::Dyn => Ok(Type::Dyn),
        other => Err(RuleFault::new(
            format!("uses a value of type {other} where an optional one must stand"),
            "read the field as in `self.?name`",
        )),
    }
}

/// Returns the types of the loop's first and second variable.
fn types_of_variables(each: &Loop, range: Type) -> Result<(Type, Type), RuleFault> {
    match (each.kind, range) {
        (LoopKind::OptionalMap | LoopKind::OptionalFlatMap, range) => {
            Ok((content_of(range)?, Type::Dyn))
        }
        (_, Type::List(item)) if each.second.is_some() => Ok((Type::Int, *item)),
        (_, Type::List(item)) => Ok((*item, Type::Dyn)),
        (_, Type::Map(key, value)) => Ok((*key, *value)),
        (_, Type::Dyn) => Ok((Type::Dyn, Type::Dyn)),
        (_, other) => Err(RuleFault::new(
            format!("loops over a value of type {other}"),
            "only a list or a map can be looped over",
        )),
    }
}
