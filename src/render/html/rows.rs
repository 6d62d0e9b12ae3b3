//! The fields of a page as flat rows, which tera renders faster than a tree, and at any depth.

use tera::Value;

use super::prose::{inlines, push_blocks};
use crate::diagnostic::Diagnostic;
use crate::history::{Age, History, Timeline};
use crate::memo::{Fingerprint, Memo};
use crate::model::{FieldPath, Keyword};
use crate::prose::{self, Inline};
use crate::render::theme::{Theme, context, record};
use crate::text::visible_line;
use crate::view::facts::{self, Fact, Level};
use crate::view::fields::{Field, Need, Node};
use crate::view::urls;

/// A longer default moves from the head of a row to its facts.
const LONGEST_DEFAULT: usize = 32;
/// A longer fact gets a line of its own.
const LONGEST_SHORT_FACT: usize = 48;
/// A `spec` with at most this many fields starts open all the way down.
const SMALL_SPEC: usize = 60;

/// The parts of a row that depend only on the field's schema, made once for each distinct field.
#[derive(Default)]
pub struct FieldCache(Memo<Result<Value, Diagnostic>>);

pub struct Rows<'a> {
    pub theme: &'a Theme,
    pub cache: &'a FieldCache,
    pub history: &'a History,
    pub timeline: &'a Timeline<'a>,
}

#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    age: Age,
    opens: Opening,
    /// How many rows around the last of these fields end with it.
    closes: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    All,
    Required,
    Nothing,
}

impl Rows<'_> {
    pub fn of(&self, root: &Node) -> Result<Vec<Value>, Diagnostic> {
        let mut rows = Vec::with_capacity(root.schema.field_count());
        let place = Place { depth: 0, age: self.timeline.age("", Age::default()), opens: Opening::Nothing, closes: 0 };
        self.add(root, &mut FieldPath::default(), place, &mut rows)?;
        Ok(rows)
    }

    fn add(&self, parent: &Node, path: &mut FieldPath, place: Place, rows: &mut Vec<Value>) -> Result<(), Diagnostic> {
        let fields = parent.fields();
        for (index, field) in fields.iter().enumerate() {
            let children = field.node.schema.fields().len();
            let closes = if index + 1 == fields.len() { place.closes } else { 0 };
            let opens = if children == 0 { None } else { opening(field, place) };
            path.within(field.name, |path| {
                let age = self.timeline.age(path.as_str(), place.age);
                let release =
                    |index: Option<usize>| index.map(|index| self.history.entries[index].release.name.as_str());
                rows.push(record! {
                    name: visible_line(field.name),
                    path: path.as_str(),
                    anchor: Value::safe_string(&urls::encode(path.as_str())),
                    depth: place.depth,
                    required: field.need == Need::Required,
                    required_by_rule: field.need == Need::ByRule,
                    since: release(age.since),
                    changed: release(age.changed),
                    children: children,
                    open: opens.is_some(),
                    closes: if children == 0 { closes } else { 0 },
                    field: self.field(field)?,
                });
                let inside =
                    Place { depth: place.depth + 1, age, opens: opens.unwrap_or(Opening::Nothing), closes: closes + 1 };
                if children == 0 { Ok(()) } else { self.add(&field.node, path, inside, rows) }
            })?;
        }
        Ok(())
    }

    fn field(&self, field: &Field<'_>) -> Result<Value, Diagnostic> {
        let schema = &field.node.schema;
        self.cache.0.get_or(Fingerprint::of(&(schema, field.name, field.is_standard)), || {
            let default = schema
                .get(&Keyword::Default)
                .map(crate::yaml::write::json)
                .filter(|text| text.chars().count() <= LONGEST_DEFAULT);
            let mut levels = facts::describe(schema);
            levels[0].facts.retain(|fact| default.is_none() || fact.label != facts::DEFAULT);
            let (outer, inner) = field.type_name();
            Ok(record! {
                type: outer + inner,
                kubernetes_url: field.kubernetes_type().map(|known| known.url.as_str()),
                default: default,
                deprecated: field.is_deprecated(),
                immutable: field.is_immutable(),
                details: details(self.theme, &levels)?,
            })
        })
    }
}

/// Whether a field starts open and, if so, which of its own fields do.
fn opening(field: &Field<'_>, place: Place) -> Option<Opening> {
    fn own_fields(schema: &crate::model::Shared) -> usize {
        if crate::shapes::recognise(schema).is_some() {
            0
        } else {
            schema.fields().iter().map(|(_, field)| 1 + own_fields(field)).sum()
        }
    }
    let is_content = place.depth == 0 && !field.is_standard && field.name != "status";
    match place.opens {
        _ if is_content && (field.name == "spec" || field.kubernetes_type().is_none()) => {
            Some(if own_fields(&field.node.schema) <= SMALL_SPEC { Opening::All } else { Opening::Required })
        }
        _ if field.kubernetes_type().is_some() => None,
        Opening::All => Some(Opening::All),
        Opening::Required if field.need != Need::Optional => Some(Opening::Nothing),
        _ => None,
    }
}

/// Descriptions and facts, through `details.html`.
pub fn details(theme: &Theme, levels: &[Level]) -> Result<Value, Diagnostic> {
    let level = |level: &Level| {
        let mut description = String::new();
        level.description.iter().for_each(|blocks| push_blocks(blocks, &mut description));
        let (rules, facts): (Vec<_>, Vec<_>) = level.facts.iter().cloned().partition(|fact| fact.label == facts::RULE);
        record! {
            label: level.label,
            description: Value::safe_string(&description),
            facts: fact_values(&facts),
            rules: rules.iter().map(|rule| inlines(&rule.value)).collect::<Vec<_>>(),
        }
    };
    let levels = Value::from(levels.iter().map(level).collect::<Vec<_>>());
    Ok(Value::safe_string(theme.render("details.html", &context! { levels })?.trim()))
}

pub fn fact_values(facts: &[Fact]) -> Value {
    let is_long = |value: &[Inline]| prose::plain(value).chars().count() > LONGEST_SHORT_FACT;
    let fact = |fact: &Fact| record! { label: fact.label, value: inlines(&fact.value), long: is_long(&fact.value) };
    facts.iter().map(fact).collect::<Vec<_>>().into()
}
