//! Changes the definitions in a file, and leaves all else as it was written.

pub mod fill;
pub mod losses;
pub mod strip;

use crdbook_core::definition::is_definition;
use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::yaml::{self, Chunk, Node};
use serde_json::Value;

const SEPARATOR: &str = "---\n";

/// YAML documents after a change, and a summary of it for each definition in them.
pub struct Rewritten<Summary> {
    pub documents: Vec<String>,
    pub summaries: Vec<Summary>,
}

impl<Summary> Rewritten<Summary> {
    pub fn joined(files: Vec<Self>) -> Self {
        let mut documents = Vec::new();
        let mut summaries = Vec::new();
        for file in files {
            documents.extend(file.documents);
            summaries.extend(file.summaries);
        }
        Self {
            documents,
            summaries,
        }
    }

    /// Joins the documents into the text that `strip` and `fill` write.
    pub fn bundle(&self) -> String {
        let documents = self.documents.iter();
        documents
            .flat_map(|document| [SEPARATOR, document])
            .collect()
    }
}

/// Makes one change twice: to a definition's JSON, which is sure, and to its text, which is kinder.
trait Editor {
    /// Returns the definition as it should be.
    fn edit_definition(&mut self, definition: &Node<'_>) -> Value;

    /// Returns the text of the chunk whose definitions were just edited, with the same changes.
    fn edit_text(&mut self, chunk: &Chunk<'_>) -> String;
}

/// Returns the edited documents of a file. The definitions at the positions `left_out` are dropped.
fn documents(
    text: &str,
    left_out: &[Position],
    editor: &mut dyn Editor,
) -> Result<Vec<String>, Diagnostic> {
    let mut documents = Vec::new();
    for chunk in yaml::split(text) {
        let mut values = Vec::new();
        for document in chunk.parse()? {
            values.extend(edited(&document.root, left_out, editor));
        }

        // Editing the text keeps comments, order and quoting, but anchors or braces can defeat it.
        let text = editor.edit_text(&chunk);
        if reads_as(&text, &values) {
            documents.push(if text.ends_with('\n') {
                text
            } else {
                text + "\n"
            });
        } else {
            documents.extend(values.iter().map(yaml::write::to_string));
        }
    }
    Ok(documents)
}

/// Converts an object, or a list of objects, to JSON. Returns `None` for one that is left out.
fn edited(node: &Node<'_>, left_out: &[Position], editor: &mut dyn Editor) -> Option<Value> {
    if is_definition(node) {
        return (!left_out.contains(&node.position)).then(|| editor.edit_definition(node));
    }

    let mut value = node.to_json();
    if let Some(items) = node.list_items() {
        let list = if value.is_array() {
            &mut value
        } else {
            &mut value["items"]
        };
        *list = items
            .iter()
            .filter_map(|item| edited(item, left_out, editor))
            .collect();
    }
    Some(value)
}

/// Whether the text is YAML, and not JSON, that holds exactly these documents.
fn reads_as(text: &str, values: &[Value]) -> bool {
    if text.trim_start().starts_with(['{', '[']) {
        return false;
    }
    let Ok(documents) = (Chunk {
        text,
        lines_before: 0,
    })
    .parse() else {
        return false;
    };

    let reread: Vec<Value> = documents
        .iter()
        .map(|document| document.root.to_json())
        .collect();
    reread == values
}
