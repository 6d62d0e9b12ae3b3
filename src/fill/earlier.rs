//! Tells an earlier output of `fill` from any other file, by its descriptions.

use serde_json::Value;

use super::definition::Outcome;
use crate::crd::{self, Turn, is_definition};
use crate::rewrite::SEPARATOR;
use crate::yaml::{self, Node};

/// How the descriptions of an earlier text compare with those of today's output.
#[derive(Default)]
struct Tally {
    same: usize,
    reworded: usize,
    /// Today's output has the field, but no description for it.
    lost: usize,
    /// Those that the sources lack, so that they came from Go or from someone's hand.
    beyond_sources: usize,
    same_as_go: usize,
}

pub fn is_earlier_output(text: &str, today: &[Outcome]) -> bool {
    let mut tally = Tally::default();
    for document in yaml::readable_documents(text) {
        for object in document
            .root
            .objects()
            .into_iter()
            .filter(|object| is_definition(object))
        {
            let name = object.text_at(&["metadata", "name"]).unwrap_or_default();
            if let Some(outcome) = today.iter().find(|outcome| outcome.name == name) {
                tally.add(object, outcome);
            }
        }
    }

    // Comments change between two runs, but few at a time. Words by hand match none of them.
    let is_mostly_the_same = tally.same >= tally.reworded + tally.lost;
    let is_from_go = tally.beyond_sources > 0 && tally.same_as_go >= tally.lost;
    text.starts_with(SEPARATOR) && is_mostly_the_same && is_from_go
}

impl Tally {
    fn add(&mut self, earlier: &Node<'_>, today: &Outcome) {
        crd::visit_descriptions(earlier, |description, way| {
            // The description of a field that is gone today goes with it.
            let (Some(written), Some(filled)) = (
                schema_at(&today.written, way),
                schema_at(&today.filled, way),
            ) else {
                return;
            };
            let words = description.entry.value.as_str();
            let is_same = filled["description"].as_str() == words;

            if is_same {
                self.same += 1;
            } else if filled["description"].is_string() {
                self.reworded += 1;
            } else {
                self.lost += 1;
            }

            if written["description"].as_str().is_none_or(str::is_empty) {
                self.beyond_sources += 1;
                self.same_as_go += usize::from(is_same);
            }
        });
    }
}

fn schema_at<'a>(definition: &'a Value, way: &[Turn<'_>]) -> Option<&'a Value> {
    way.iter().try_fold(definition, |value, turn| match turn {
        Turn::Key(key) => value.get(key),
        Turn::Index(index) => value.get(index),
    })
}
