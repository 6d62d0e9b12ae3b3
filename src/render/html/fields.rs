//! The nested fields of a page.
//!
//! Most fields repeat, and differ only in their path. So `field.html` is rendered once for each distinct field,
//! with gaps for the path and for the fields below it. That also leaves the nesting to us, at any depth.

use std::sync::Arc;

use tera::Value;

use super::details;
use super::prose::push_escaped;
use crate::diagnostic::Diagnostic;
use crate::history::{Age, History, Timeline};
use crate::memo::{Fingerprint, Memo};
use crate::model::{FieldPath, Keyword};
use crate::render::theme::{Theme, context};
use crate::text::visible_line;
use crate::view::facts;
use crate::view::fields::{Field, Need, Node};
use crate::view::urls;

/// A longer default moves from the head of a row to its facts.
const LONGEST_DEFAULT: usize = 32;
/// A `spec` with at most this many fields starts open all the way down.
const SMALL_SPEC: usize = 60;

// Control characters mark the gaps, since none is left in the text of a CRD.
const PATH_GAP: u8 = 1;
const ANCHOR_GAP: u8 = 2;
const FIELDS_GAP: u8 = 3;

#[derive(Default)]
pub struct FieldCache(Memo<Result<Arc<str>, Diagnostic>>);

pub struct Fields<'a> {
    pub theme: &'a Theme,
    pub cache: &'a FieldCache,
    pub history: &'a History,
    pub timeline: &'a Timeline<'a>,
}

#[derive(Clone, Copy)]
struct Place {
    is_top: bool,
    age: Age,
    opens: Opening,
}

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    All,
    Required,
    Nothing,
}

impl Fields<'_> {
    pub fn of(&self, root: &Node) -> Result<Value, Diagnostic> {
        const USUAL_ROW_BYTES: usize = 512;
        let mut html = String::with_capacity(root.schema.field_count() * USUAL_ROW_BYTES);
        let place = Place {
            is_top: true,
            age: self.timeline.age("", Age::default()),
            opens: Opening::Nothing,
        };
        self.write_all(root, &mut FieldPath::default(), place, &mut html)?;
        Ok(Value::safe_string(&html))
    }

    fn write_all(
        &self,
        parent: &Node,
        path: &mut FieldPath,
        place: Place,
        html: &mut String,
    ) -> Result<(), Diagnostic> {
        parent.fields().iter().try_for_each(|field| {
            path.within(field.name, |path| self.write(field, path, place, html))
        })
    }

    fn write(
        &self,
        field: &Field<'_>,
        path: &mut FieldPath,
        place: Place,
        html: &mut String,
    ) -> Result<(), Diagnostic> {
        let opens = if field.node.schema.field_count() == 0 {
            None
        } else {
            opening(field, place)
        };
        let age = self.timeline.age(path.as_str(), place.age);
        let (row, mut done) = (
            self.row(field, opens.is_some(), age, age.since != place.age.since)?,
            0,
        );
        for gap in memchr::memchr3_iter(PATH_GAP, ANCHOR_GAP, FIELDS_GAP, row.as_bytes()) {
            html.push_str(&row[done..gap]);
            done = gap + 1;
            match row.as_bytes()[gap] {
                PATH_GAP => push_escaped(path.as_str(), html),
                ANCHOR_GAP => html.push_str(&urls::encode(path.as_str())),
                _ => self.write_all(
                    &field.node,
                    path,
                    Place {
                        is_top: false,
                        age,
                        opens: opens.unwrap_or(Opening::Nothing),
                    },
                    html,
                )?,
            }
        }
        html.push_str(&row[done..]);
        Ok(())
    }

    fn row(
        &self,
        field: &Field<'_>,
        open: bool,
        age: Age,
        is_newer: bool,
    ) -> Result<Arc<str>, Diagnostic> {
        let schema = &field.node.schema;
        self.cache.0.get_or(
            Fingerprint::of(&(
                schema,
                field.name,
                field.need,
                field.is_standard,
                open,
                age.since,
                age.changed,
                is_newer,
            )),
            || {
                let default = schema
                    .get(&Keyword::Default)
                    .map(crate::yaml::write::json)
                    .filter(|text| text.chars().count() <= LONGEST_DEFAULT);
                let mut levels = facts::describe(schema);
                levels[0]
                    .facts
                    .retain(|fact| default.is_none() || fact.label != facts::DEFAULT);
                let release = |index: Option<usize>| {
                    index.map(|index| self.history.entries[index].release.name.as_str())
                };
                let (outer, inner) = field.type_name();
                let context = context! {
                    path: char::from(PATH_GAP),
                    anchor: char::from(ANCHOR_GAP),
                    fields: char::from(FIELDS_GAP),
                    name: visible_line(field.name),
                    type: outer + inner,
                    kubernetes_url: field.kubernetes_type().map(|known| known.url.as_str()),
                    required: field.need == Need::Required,
                    required_by_rule: field.need == Need::ByRule,
                    default,
                    deprecated: field.is_deprecated(),
                    immutable: field.is_immutable(),
                    since: release(age.since),
                    changed: release(age.changed),
                newer_than_parent: is_newer,
                    levels: details::levels(&levels),
                    field_count: schema.fields().len(),
                    open,
                };
                self.theme.render("field.html", &context).map(Arc::from)
            },
        )
    }
}

/// Whether a field starts open and, if so, which of its own fields do.
fn opening(field: &Field<'_>, place: Place) -> Option<Opening> {
    fn own_fields(schema: &crate::model::Shared) -> usize {
        if crate::shapes::recognise(schema).is_some() {
            0
        } else {
            schema
                .fields()
                .iter()
                .map(|(_, field)| 1 + own_fields(field))
                .sum()
        }
    }
    let is_content = place.is_top && !field.is_standard && field.name != "status";
    match place.opens {
        _ if is_content && (field.name == "spec" || field.kubernetes_type().is_none()) => {
            Some(if own_fields(&field.node.schema) <= SMALL_SPEC {
                Opening::All
            } else {
                Opening::Required
            })
        }
        _ if field.kubernetes_type().is_some() => None,
        Opening::All => Some(Opening::All),
        Opening::Required if field.need != Need::Optional => Some(Opening::Nothing),
        _ => None,
    }
}
