//! The parts of a JSON Schema that are written once, and referred to wherever they stand.

use std::cell::RefCell;
use std::rc::Rc;

use crdbook_core::model::{Schema, Shared};
use crdbook_core::util::fingerprint::Fingerprint;
use foldhash::{HashMap, HashSet};
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

/// A schema with a shorter description, and one field at most, is hardly longer than a reference.
const SHORTEST_SHARED_DESCRIPTION: usize = 48;

/// It serializes as the value of the keyword `definitions`.
pub struct Definitions {
    repeated: HashSet<Fingerprint>,
    written: RefCell<Written>,
}

#[derive(Default)]
struct Written {
    named: Vec<(String, Box<RawValue>)>,
    references_by_identity: HashMap<Fingerprint, Reference>,
    /// Two identities often give the same text, such as a field in `spec` and in `status`.
    references_by_text: HashMap<Fingerprint, Reference>,
}

#[derive(Clone, Serialize)]
pub struct Reference {
    #[serde(rename = "$ref")]
    pointer: Rc<str>,
}

impl Definitions {
    pub fn for_root(root: &Schema) -> Self {
        let mut repeated = HashSet::default();
        find_repeated(root, &mut HashSet::default(), &mut repeated);
        Self {
            repeated,
            written: RefCell::default(),
        }
    }

    pub fn is_repeated(&self, schema: &Shared) -> bool {
        self.repeated.contains(&schema.id())
    }

    pub fn is_empty(&self) -> bool {
        self.written.borrow().named.is_empty()
    }

    /// Refers to `content`, and defines it if it is new. Contents of one `identity` must be equal.
    pub fn reference_to(
        &self,
        content: &impl Serialize,
        identity: Fingerprint,
        type_name: &str,
    ) -> Reference {
        if let Some(known) = self.written.borrow().references_by_identity.get(&identity) {
            return known.clone();
        }

        // This may add the definitions of inner parts, so nothing is borrowed meanwhile.
        let json = to_raw_value(content).expect("a schema has only string keys");

        let mut written = self.written.borrow_mut();
        let reference = written.define(json, type_name);
        written
            .references_by_identity
            .insert(identity, reference.clone());
        reference
    }
}

impl Serialize for Definitions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = self.written.borrow();
        serializer.collect_map(written.named.iter().map(|(name, json)| (name, json)))
    }
}

impl Written {
    fn define(&mut self, json: Box<RawValue>, type_name: &str) -> Reference {
        let text = Fingerprint::of(json.get());
        if let Some(known) = self.references_by_text.get(&text) {
            return known.clone();
        }

        // Editors show this name in the place of the type, so that of a field would mislead.
        let name = format!("{type_name}-{}", self.named.len() + 1);
        let reference = Reference {
            pointer: ["#/definitions/", &name].concat().into(),
        };
        self.named.push((name, json));
        self.references_by_text.insert(text, reference.clone());
        reference
    }
}

/// What lies inside a repeated schema is counted only once, since it is written only once.
fn find_repeated(
    parent: &Schema,
    seen: &mut HashSet<Fingerprint>,
    repeated: &mut HashSet<Fingerprint>,
) {
    for schema in parent.inner_schemas() {
        if !is_worth_sharing(schema) || seen.insert(schema.id()) {
            find_repeated(schema, seen, repeated);
        } else {
            repeated.insert(schema.id());
        }
    }
}

fn is_worth_sharing(schema: &Shared) -> bool {
    schema.field_count() > 1 || schema.words().len() >= SHORTEST_SHARED_DESCRIPTION
}
