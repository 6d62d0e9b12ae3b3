//! What the Go types add to a page: the comments on types, and what each value means.

use serde_json::Value;

use super::fact::Fact;
use super::phrase::{code, joined, literal};
use crate::model::{GoType, Keyword, Schema, Shared};
use crate::prose::{self, Block, Inline, Item, Prose};
use crate::text::single_spaced;

/// The comment on a field's type, where it says more than the field's own description.
pub struct TypeComment {
    pub name: String,
    /// The comment as it was written, for a terminal.
    pub text: String,
    pub prose: Prose,
}

/// The values that Go declares for a field.
pub struct Values {
    /// The label is "Values" for those of an enum, and "Known values" where others are allowed.
    pub label: &'static str,
    pub all: Vec<ExplainedValue>,
}

impl Values {
    /// Whether any of the values has a comment.
    pub fn is_explained(&self) -> bool {
        self.all.iter().any(|explained| !explained.prose.is_empty())
    }

    /// Lists the values with their comments, or in one sentence if none has any.
    pub fn to_block(&self) -> Block {
        if self.is_explained() {
            return Block::List(self.all.iter().map(ExplainedValue::to_item).collect());
        }
        Block::Paragraph(joined(
            self.all
                .iter()
                .map(|explained| vec![literal(&explained.value)]),
            ", ",
        ))
    }
}

impl ExplainedValue {
    /// The value leads the first paragraph of its comment.
    fn to_item(&self) -> Item {
        let mut blocks = self.prose.to_vec();
        match blocks.first_mut() {
            Some(Block::Paragraph(words)) => {
                words.splice(0..0, [literal(&self.value), Inline::text(": ")]);
            }
            _ => blocks.insert(0, Block::Paragraph(vec![literal(&self.value)])),
        }
        Item {
            number: None,
            blocks,
        }
    }
}

pub struct ExplainedValue {
    pub value: Value,
    /// The comment on its constant, as it was written. It may be empty.
    pub text: String,
    pub prose: Prose,
}

/// `level` is the schema of the field itself, or that of its items or values.
pub fn type_comment(level: &Schema, field: &Shared) -> Option<TypeComment> {
    let GoType { name, comment, .. } = level.go_type()?;
    let words = comparable(comment);
    if words.is_empty()
        || field
            .levels()
            .any(|shown| comparable(shown.words()).contains(&words))
    {
        return None;
    }
    Some(TypeComment {
        name: name.clone(),
        text: comment.clone(),
        prose: prose::parse(comment),
    })
}

/// Generators wrap lines and drop markers as they like, which makes a text no different.
fn comparable(text: &str) -> String {
    single_spaced(&prose::without_markers(text))
}

/// Of an enum, only the values with a comment are listed, since its "Allowed" fact has them all.
pub fn values(schema: &Schema) -> Option<Values> {
    let allowed = schema.list(&Keyword::Enum);
    let mut all = Vec::new();
    for known in &schema.go.as_ref()?.values {
        let is_explained_choice =
            allowed.contains(&known.value) && prose::has_words(&known.comment);
        if allowed.is_empty() || is_explained_choice {
            all.push(ExplainedValue {
                value: known.value.clone(),
                text: known.comment.clone(),
                prose: prose::parse(&known.comment),
            });
        }
    }

    let label = if allowed.is_empty() {
        "Known values"
    } else {
        "Values"
    };
    (!all.is_empty()).then_some(Values { label, all })
}

/// Names the package of a type from outside the project, which is all that is known of it.
pub fn package_fact(schema: &Schema) -> Option<Fact> {
    let go_type = schema.go_type().filter(|go_type| go_type.is_external)?;
    Some(Fact::new(
        "Go type",
        vec![code(&format!("{}.{}", go_type.package, go_type.name))],
    ))
}
