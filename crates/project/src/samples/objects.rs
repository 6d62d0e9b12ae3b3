//! Reads the objects in some YAML, each with its text and the places of its parts.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::model::{Completeness, Outline, Sample, Samples, Step, UnreadableSample};
use crdbook_core::yaml::{self, Chunk, Data, Document, Node, RemarkKind};
use serde_json::Value;

use super::elisions;
use super::olm::Examples;
use crate::guides::commonmark::Line;

/// YAML that is a whole file, or a part of one.
pub struct Passage<'a> {
    pub text: &'a str,
    pub whereabouts: Whereabouts<'a>,
    pub completeness: Completeness,
}

/// Where the lines of a passage were typed.
#[derive(Clone, Copy)]
pub enum Whereabouts<'a> {
    File(&'a str),
    /// There is at least one.
    Lines(&'a [Line]),
}

impl<'a> Whereabouts<'a> {
    /// Returns the file and the position that a position in the passage comes from.
    fn of(self, position: Position) -> (&'a str, Position) {
        let lines = match self {
            Self::File(file) => return (file, position),
            Self::Lines(lines) => lines,
        };

        let Line { text, origin } = &lines[(position.line as usize).clamp(1, lines.len()) - 1];
        // Notes, lists and includes change only the start of a line.
        let column = (position.column as usize + origin.width).saturating_sub(text.chars().count());
        (&origin.file, Position::new(origin.number, column.max(1)))
    }
}

pub fn read(passage: &Passage<'_>) -> Samples {
    let parsable = parsable(passage.text, passage.completeness);
    let lines: Vec<&str> = passage.text.split_inclusive('\n').collect();

    let mut samples = Samples::default();
    // A comment above the first `---` is about the first object.
    let mut opening_comment = None;
    for (number, chunk) in yaml::split(&parsable).into_iter().enumerate() {
        let end = chunk.lines_before + chunk.text.lines().count();
        let start = opening_comment.take().unwrap_or(chunk.lines_before);
        if number == 0 && is_comment(chunk.text) {
            opening_comment = Some(start);
        }

        let reader = ObjectReader {
            passage,
            lines: &lines,
            written: lines[start..end.min(lines.len())].concat(),
        };
        match reader.samples_in(&chunk) {
            Ok(found) => samples.append(found),
            Err(error) => samples
                .unreadable
                .push(reader.unreadable(error, &reader.written)),
        }
    }
    samples
}

pub fn parsable(text: &str, completeness: Completeness) -> Cow<'_, str> {
    match completeness {
        Completeness::Whole => Cow::Borrowed(text),
        Completeness::Excerpt => Cow::Owned(elisions::without_elisions(text)),
    }
}

fn is_comment(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    lines.all(|line| line.is_empty() || line.starts_with('#'))
}

/// Reads one chunk of a passage.
struct ObjectReader<'a> {
    passage: &'a Passage<'a>,
    /// The lines of the whole passage.
    lines: &'a [&'a str],
    /// The chunk as it stands in the file, with any elisions.
    written: String,
}

impl ObjectReader<'_> {
    fn samples_in(&self, chunk: &Chunk<'_>) -> Result<Samples, Diagnostic> {
        let documents = chunk.parse()?;
        documents.iter().try_for_each(ensure_one_object)?;

        // Only an object that has a YAML document to itself can be shown as it was written.
        let is_alone = matches!(&documents[..], [only] if only.root.list_items().is_none());
        let is_json = chunk.text.trim_start().starts_with('{');
        let written = (is_alone && !is_json).then_some(self.written.as_str());

        let is_sent_as_it_is = is_alone && self.passage.completeness == Completeness::Whole;

        let mut samples = Samples::default();
        for Document { root, .. } in &documents {
            for object in root.objects() {
                let names_a_group = object
                    .text_at(&["apiVersion"])
                    .is_some_and(|text| text.contains('/'));
                if is_manifest(object) || (is_sent_as_it_is && names_a_group) {
                    samples
                        .readable
                        .push(self.sample(object, object.to_json(), written));
                } else if let Some(value) = as_item_of(root, object) {
                    samples.readable.push(self.sample(object, value, None));
                }
                if let Some(examples) = Examples::of(object, self.lines) {
                    samples.append(self.samples_of_bundle(&examples));
                }
            }
        }
        Ok(samples)
    }

    fn samples_of_bundle(&self, examples: &Examples<'_>) -> Samples {
        let chunk = Chunk {
            text: examples.text,
            lines_before: 0,
        };
        let mut samples = Samples::default();
        match chunk.parse() {
            Ok(documents) => {
                for document in &documents {
                    let placed = document.root.moved(&|inner| examples.place(inner));
                    let objects = placed.objects().into_iter().filter(|own| is_manifest(own));
                    samples
                        .readable
                        .extend(objects.map(|own| self.sample(own, own.to_json(), None)));
                }
            }
            Err(error) => {
                let position = examples.place(error.position.unwrap_or_default());
                samples
                    .unreadable
                    .push(self.unreadable(error.at(position), examples.text));
            }
        }
        samples
    }

    fn sample(&self, object: &Node<'_>, value: Value, written: Option<&str>) -> Sample {
        let api_version = value["apiVersion"].as_str().unwrap_or_default();
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let text = match written {
            Some(text) => format!("{}\n", text.trim_start_matches('\n').trim_end()),
            None => yaml::write::to_string(&value),
        };
        let (file, start) = self.passage.whereabouts.of(object.position);
        Sample {
            file: file.to_owned(),
            group: group.to_owned(),
            version: version.to_owned(),
            kind: value["kind"].as_str().unwrap_or_default().to_owned(),
            value,
            text,
            outline: self.outline(object, start, file),
            completeness: self.passage.completeness,
            is_completed_later: false,
        }
    }

    /// `position` is that of the node's key in `file`, if it has a key.
    fn outline(&self, node: &Node<'_>, position: Position, file: &str) -> Outline {
        outline_of(node, position, &|inner| {
            let (other, inner) = self.passage.whereabouts.of(inner);
            (other == file).then_some(inner)
        })
    }

    fn unreadable(&self, error: Diagnostic, text: &str) -> UnreadableSample {
        let position = error.position.unwrap_or(Position::new(1, 1));
        let (file, position) = self.passage.whereabouts.of(position);
        UnreadableSample {
            error: error.in_file(file).at(position),
            text: text.to_owned(),
            is_demanded: false,
            is_in_chart: false,
            completeness: self.passage.completeness,
        }
    }
}

/// Two objects without a `---` between them parse as one, and the first is lost.
fn ensure_one_object(document: &Document<'_>) -> Result<(), Diagnostic> {
    let kind = document.root.entry("kind");
    for remark in &document.remarks {
        let is_at_root = kind.is_some_and(|kind| kind.position.column == remark.position.column);
        if let RemarkKind::Duplicate { .. } = remark.kind
            && remark.key == "kind"
            && is_at_root
        {
            let error = Diagnostic::error("it has a second `kind`").at(remark.position);
            return Err(error.hint("put a line `---` between the two objects"));
        }
    }
    Ok(())
}

/// kubectl gives the items of a `WidgetList` its `apiVersion`, and the kind `Widget`.
fn as_item_of(list: &Node<'_>, item: &Node<'_>) -> Option<Value> {
    let kind = list.text_at(&["kind"])?.strip_suffix("List")?;
    if kind.is_empty() || std::ptr::eq(list, item) || item.as_map().is_none() {
        return None;
    }

    let mut value = item.to_json();
    value["apiVersion"] = list.text_at(&["apiVersion"])?.into();
    value["kind"] = kind.into();
    Some(value)
}

/// A reference to an object has an `apiVersion` and a `kind` too, but its `name` beside them.
fn is_manifest(object: &Node<'_>) -> bool {
    let has_api_version = object.text_at(&["apiVersion"]).is_some();
    let has_kind = object.text_at(&["kind"]).is_some();
    let has_body = object.get("metadata").is_some() || object.get("spec").is_some();
    if has_body {
        has_api_version || has_kind
    } else {
        has_api_version && has_kind && object.get("name").is_none()
    }
}

/// `place` moves a position in the parsed text to the file. What is included from another file has
/// none there, and so stands at the key above it.
pub fn outline_of(
    node: &Node<'_>,
    position: Position,
    place: &dyn Fn(Position) -> Option<Position>,
) -> Outline {
    let outline_at = |node, inner| outline_of(node, place(inner).unwrap_or(position), place);

    let mut parts = BTreeMap::new();
    match &node.data {
        Data::List(items) => {
            for (index, item) in items.iter().enumerate() {
                parts.insert(Step::Index(index), outline_at(item, item.position));
            }
        }
        Data::Map(entries) => {
            for entry in entries.iter() {
                parts.insert(
                    Step::Key(entry.key.to_string()),
                    outline_at(&entry.value, entry.position),
                );
            }
        }
        Data::Text(_) | Data::Literal(..) => {}
    }
    Outline { position, parts }
}
