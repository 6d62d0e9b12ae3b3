//! What named types add to a page: the comments on types, and what each value means.

use crdbook_core::markdown::prose::{self, Block, Inline, Item, Prose};
use crdbook_core::model::{Keyword, KnownValue, NamedType, Schema, Shared};
use crdbook_core::util::text::single_spaced;
use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::channels;
use super::fact::Fact;
use super::phrase::{code, joined, literal};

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
    fn new(all: Vec<ExplainedValue>, is_enum: bool) -> Option<Self> {
        let label = if is_enum { "Values" } else { "Known values" };
        (!all.is_empty()).then_some(Self { label, all })
    }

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
    fn new(value: &Value, comment: &str) -> Self {
        Self {
            value: value.clone(),
            text: comment.to_owned(),
            prose: prose::parse(comment),
            only_in: Vec::new(),
        }
    }

    /// Explains a value of an enum that only these channels allow.
    fn in_channels(value: &Value, comment: &str, only_in: &[String]) -> Self {
        Self {
            only_in: only_in.to_vec(),
            ..Self::new(value, &format!("({}) {comment}", channels::only(only_in)))
        }
    }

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
    /// The channels that allow it, if the main set does not.
    pub only_in: Vec<String>,
}

/// `level` is the schema of the field itself, or that of its items or values.
pub fn type_comment(level: &Schema, field: &Shared) -> Option<TypeComment> {
    let NamedType { name, comment, .. } = level.named_type()?;
    let words = comparable(comment);
    // "WidgetSpec defines the state" adds nothing to "Spec defines the state."
    let statement = words.strip_prefix(name.as_str()).unwrap_or(&words);
    let statement = statement.trim_end_matches('.');
    if words.is_empty()
        || field
            .levels()
            .any(|shown| comparable(shown.words()).contains(statement))
    {
        return None;
    }
    Some(TypeComment {
        name: name.clone(),
        text: comment.clone(),
        prose: prose::parse(comment),
    })
}

/// Returns what the comment on a Go field adds to a description that was written by hand.
///
/// A generator copies the comment, and what it leaves out was not meant for the CRD's readers.
pub fn further_words(field: &Schema) -> Option<Prose> {
    let comment = &field.go.as_ref()?.field_comment;
    let described = comparable(field.words());
    let is_copied = comparable(comment).starts_with(described.trim_end_matches('.'));

    let opening = comparable(comment.split("\n\n").next()?);
    let says_more = !is_copied && !described.contains(opening.trim_end_matches('.'));
    says_more.then(|| prose::parse(comment))
}

/// Whether a schema's description only repeats the comment on its type.
pub fn repeats_type_comment(schema: &Schema) -> bool {
    let comment = schema
        .named_type()
        .map(|named_type| comparable(&named_type.comment));
    comment == Some(comparable(schema.words()))
}

/// Generators wrap lines and drop markers as they like, which makes a text no different.
fn comparable(text: &str) -> String {
    single_spaced(&prose::without_markers(text))
}

/// Of an enum, only the values with a comment are listed, since its "Allowed" fact has them all.
pub fn values(schema: &Schema) -> Option<Values> {
    let constants = &schema.go.as_ref()?.values;
    if constants.is_empty() {
        return None;
    }
    let allowed: HashSet<&Value> = schema.list(&Keyword::Enum).iter().collect();
    let in_channels = HashMap::from_iter(channels::further_values(schema));

    let mut all = Vec::new();
    for known in constants {
        if let Some(only_in) = in_channels.get(&known.value) {
            let explained = ExplainedValue::in_channels(&known.value, &known.comment, only_in);
            if prose::has_words(&known.comment) {
                all.push(explained);
            }
            continue;
        }

        let is_explained_choice =
            allowed.contains(&known.value) && prose::has_words(&known.comment);
        if allowed.is_empty() || is_explained_choice {
            all.push(ExplainedValue::new(&known.value, &known.comment));
        }
    }

    Values::new(all, !allowed.is_empty())
}

/// The values of a named type, gathered from all the fields that have it.
pub struct TypeValues {
    constants: Vec<KnownValue>,
    /// The values that any of their enums allows.
    allowed: Vec<Value>,
    /// Whether every one of them has an enum.
    is_closed: bool,
    /// The values that only some channels allow, each with those channels.
    in_channels: HashMap<Value, Vec<String>>,
}

impl TypeValues {
    pub fn of(first_use: &Schema) -> Self {
        let facts = first_use.go.as_ref();
        Self {
            constants: facts.map_or(Vec::new(), |facts| facts.values.clone()),
            allowed: first_use.list(&Keyword::Enum).to_vec(),
            is_closed: first_use.has(&Keyword::Enum),
            in_channels: HashMap::from_iter(channels::further_values(first_use)),
        }
    }

    pub fn add_use(&mut self, schema: &Schema) {
        self.is_closed &= schema.has(&Keyword::Enum);
        self.in_channels.extend(channels::further_values(schema));

        let allowed = schema.list(&Keyword::Enum);
        if allowed != self.allowed {
            let known: HashSet<Value> = self.allowed.iter().cloned().collect();
            let further = allowed.iter().filter(|value| !known.contains(value));
            self.allowed.extend(further.cloned());
        }
    }

    /// Lists the constants that can be used, and then the allowed values that have no constant.
    pub fn to_values(&self) -> Option<Values> {
        let allowed: HashSet<&Value> = self.allowed.iter().collect();
        let declared: HashSet<&Value> = self.constants.iter().map(|known| &known.value).collect();

        let mut all = Vec::new();
        for known in &self.constants {
            if !self.is_closed || allowed.contains(&known.value) {
                all.push(ExplainedValue::new(&known.value, &known.comment));
            } else if let Some(only_in) = self.in_channels.get(&known.value) {
                all.push(ExplainedValue::in_channels(
                    &known.value,
                    &known.comment,
                    only_in,
                ));
            }
        }
        for value in self
            .allowed
            .iter()
            .filter(|value| !declared.contains(value))
        {
            all.push(ExplainedValue::new(value, ""));
        }
        Values::new(all, self.is_closed)
    }
}

/// Names the package of a type from outside the project, which is all that is known of it.
pub fn package_fact(schema: &Schema) -> Option<Fact> {
    let named_type = schema
        .named_type()
        .filter(|named_type| named_type.is_external)?;
    Some(Fact::new("Go type", vec![code(&named_type.full_name())]))
}
