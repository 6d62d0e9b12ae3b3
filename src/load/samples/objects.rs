//! Reads the objects in some YAML, each with its text and the places of its parts.

use std::borrow::Cow;

use super::elisions;
use crate::diagnostic::{Diagnostic, Position};
use crate::model::{Completeness, Outline, Sample, Samples, Step, UnreadableSample};
use crate::yaml::{self, Chunk, Data, Document, Node, RemarkKind};

/// YAML that is a whole file, or a part of one.
pub struct Passage<'a> {
    pub text: &'a str,
    pub lines_before: usize,
    /// How many characters stand in the file before each of its lines.
    pub indent: usize,
    pub completeness: Completeness,
}

pub fn read(passage: &Passage<'_>, file: &str) -> Samples {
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

        let reader = Reader {
            passage,
            file,
            written: lines[start..end.min(lines.len())].concat(),
        };
        match reader.samples_in(&chunk) {
            Ok(found) => samples.readable.extend(found),
            Err(error) => samples.unreadable.push(reader.unreadable(error)),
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
struct Reader<'a> {
    passage: &'a Passage<'a>,
    file: &'a str,
    /// The chunk as it stands in the file, with any elisions.
    written: String,
}

impl Reader<'_> {
    fn samples_in(&self, chunk: &Chunk<'_>) -> Result<Vec<Sample>, Diagnostic> {
        let documents = chunk.parse()?;
        documents.iter().try_for_each(ensure_one_object)?;

        // Only an object that has a YAML document to itself can be shown as it was written.
        let is_alone = matches!(&documents[..], [only] if only.root.list_items().is_none());
        let is_json = chunk.text.trim_start().starts_with('{');
        let written = (is_alone && !is_json).then_some(self.written.as_str());

        let objects = documents
            .iter()
            .flat_map(|document| document.root.objects());
        let manifests = objects.filter(|object| is_manifest(object));
        Ok(manifests
            .map(|object| self.sample(object, written))
            .collect())
    }

    fn sample(&self, object: &Node<'_>, written: Option<&str>) -> Sample {
        let api_version = object.text_at(&["apiVersion"]).unwrap_or_default();
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let value = object.to_json();
        let text = match written {
            Some(text) => format!("{}\n", text.trim_start_matches('\n').trim_end()),
            None => yaml::write::to_string(&value),
        };
        Sample {
            file: self.file.to_owned(),
            group: group.to_owned(),
            version: version.to_owned(),
            kind: object.text_at(&["kind"]).unwrap_or_default().to_owned(),
            value,
            text,
            outline: self.outline(object, object.position),
            completeness: self.passage.completeness,
        }
    }

    /// `position` is that of the node's key, if it has one.
    fn outline(&self, node: &Node<'_>, position: Position) -> Outline {
        let mut whole = Outline {
            position: self.in_file(position),
            ..Outline::default()
        };
        match &node.data {
            Data::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    whole
                        .parts
                        .insert(Step::Index(index), self.outline(item, item.position));
                }
            }
            Data::Map(entries) => {
                for entry in entries.iter() {
                    let part = self.outline(&entry.value, entry.position);
                    whole.parts.insert(Step::Key(entry.key.to_string()), part);
                }
            }
            Data::Text(_) | Data::Literal(..) => {}
        }
        whole
    }

    fn unreadable(self, mut error: Diagnostic) -> UnreadableSample {
        error.position = error.position.map(|position| self.in_file(position));
        UnreadableSample {
            error: error.in_file(self.file),
            text: self.written,
            is_demanded: false,
            completeness: self.passage.completeness,
        }
    }

    fn in_file(&self, position: Position) -> Position {
        let line = position.line as usize + self.passage.lines_before;
        Position::new(line, position.column as usize + self.passage.indent)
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
