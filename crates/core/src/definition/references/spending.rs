//! Counts what references add to a document, and ends the reading at a limit.

use crate::definition::access::Read;
use crate::diagnostic::Position;
use crate::limits;
use crate::yaml::{Data, Node};

/// Roughly what a schema or a value takes in memory, beside its text.
const BYTES_PER_VALUE: usize = 32;

#[derive(Default)]
pub struct Spending {
    /// What an error calls the schema that is being read, and where that stands.
    subject: String,
    position: Position,
    fields_in_schema: usize,
    fields_in_document: usize,
    bytes: usize,
}

impl Spending {
    pub fn start_schema(&mut self, subject: &str, position: Position) {
        subject.clone_into(&mut self.subject);
        self.position = position;
        self.fields_in_schema = 0;
    }

    /// The items of a list, the values of a map and the branch of a junctor count as fields too.
    pub fn add_field(&mut self) -> Read<()> {
        self.fields_in_schema += 1;
        self.fields_in_document += 1;

        if self.fields_in_schema > limits::FIELDS {
            let hint =
                "look for types that refer to other types twice: each level multiplies the size";
            return Err(limits::too_many_fields(&self.subject)
                .at(self.position)
                .hint(hint));
        }
        if self.fields_in_document > limits::FIELDS_IN_A_DOCUMENT {
            return Err(limits::too_many_fields_in_document().at(self.position));
        }
        Ok(())
    }

    /// Counts a value that is read once more.
    pub fn add_value(&mut self, node: &Node<'_>) -> Read<()> {
        self.bytes += size_of(node);
        if self.bytes > limits::INPUT_BYTES {
            return Err(limits::too_much_referenced_text().at(node.position));
        }
        Ok(())
    }
}

fn size_of(node: &Node<'_>) -> usize {
    let inside = match &node.data {
        Data::Text(text) => text.len(),
        Data::Literal(..) => 0,
        Data::List(items) => items.iter().map(size_of).sum(),
        Data::Map(entries) => {
            let sizes = entries
                .iter()
                .map(|own| own.key.len() + size_of(&own.value));
            sizes.sum()
        }
    };
    BYTES_PER_VALUE + inside
}
