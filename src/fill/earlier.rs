//! Tells an earlier output of `fill` from any other file, by what it holds.

use serde_json::Value;

use super::definition::Outcome;
use crate::crd::{self, Turn, is_definition};
use crate::rewrite::SEPARATOR;
use crate::yaml::{self, Node};

#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    /// It is an earlier output, and holds nothing but copies of today's definitions.
    OnlyCopies,
    /// It is an earlier output, with other documents too.
    EarlierOutput,
    SomethingElse,
}

/// How the descriptions of an earlier text compare with those of today's output.
#[derive(Default)]
struct Tally {
    same: usize,
    reworded: usize,
    /// Today's output has the field, but no description for it.
    lost: usize,
    /// Whether a definition has more descriptions than its source does, as a filled one would.
    is_filled: bool,
}

pub fn likeness(text: &str, today: &[Outcome]) -> Likeness {
    let mut tally = Tally::default();
    let mut has_other_documents = false;
    for document in yaml::readable_documents(text) {
        for object in document.root.objects() {
            let name = object
                .text_at(&["metadata", "name"])
                .filter(|_| is_definition(object));
            match today
                .iter()
                .find(|outcome| Some(outcome.name.as_str()) == name)
            {
                Some(outcome) => tally.add(object, outcome),
                None => has_other_documents = true,
            }
        }
    }

    let is_earlier_output = text.starts_with(SEPARATOR)
        && tally.is_filled
        && tally.lost == 0
        && tally.same >= tally.reworded;
    match (is_earlier_output, has_other_documents) {
        (true, false) => Likeness::OnlyCopies,
        (true, true) => Likeness::EarlierOutput,
        (false, _) => Likeness::SomethingElse,
    }
}

impl Tally {
    fn add(&mut self, earlier: &Node<'_>, today: &Outcome) {
        let mut total = 0;
        crd::visit_descriptions(earlier, |description, way| {
            total += 1;
            // The description of a field that is gone today goes with it.
            let Some(schema) = schema_at(&today.filled, way) else {
                return;
            };
            match schema["description"].as_str() {
                None => self.lost += 1,
                Some(words) if description.entry.value.as_str() == Some(words) => self.same += 1,
                Some(_) => self.reworded += 1,
            }
        });
        self.is_filled |= total > today.had;
    }
}

fn schema_at<'a>(definition: &'a Value, way: &[Turn<'_>]) -> Option<&'a Value> {
    way.iter().try_fold(definition, |value, turn| match turn {
        Turn::Key(key) => value.get(key),
        Turn::Index(index) => value.get(index),
    })
}
