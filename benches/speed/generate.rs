//! CRDs of a chosen size.
//!
//! As in real ones, `status` repeats much of `spec`, and some structures are in every kind.

use std::path::{Path, PathBuf};

const WORDS: [&str; 12] = [
    "the",
    "bucket",
    "that",
    "holds",
    "each",
    "`snapshot`",
    "for",
    "a",
    "region",
    "unless",
    "<name>",
    "expires.",
];

/// The fields of an object take turns at these schemas.
const SCHEMAS: [&str; 4] = [
    "type: string\n",
    "type: boolean\n",
    "type: integer\n",
    "type: string\npattern: ^[a-z]+$\n",
];

const FIELDS_IN_OBJECT: usize = 10;
const KINDS_IN_GROUP: usize = 8;

#[derive(Clone, Copy)]
pub struct Shape {
    pub kinds: usize,
    /// Each kind has about this many fields.
    pub fields: usize,
    /// Each description has about this many words.
    pub words: usize,
}

impl Shape {
    pub const LARGE: Self = Self {
        kinds: 2000,
        fields: 150,
        words: 24,
    };

    pub const FEW_BIG_KINDS: Self = Self {
        kinds: 10,
        fields: 1200,
        ..Self::LARGE
    };

    /// Writes one file for each kind, and returns the folder.
    pub fn write(self, folder: &Path) -> PathBuf {
        std::fs::create_dir_all(folder).expect("a folder for the CRDs");
        for kind in 0..self.kinds {
            let file = folder.join(format!("widget{kind}.yaml"));
            std::fs::write(file, self.definition(kind)).expect("room to write");
        }
        folder.to_owned()
    }

    fn definition(self, kind: usize) -> String {
        let group = format!("group{}.example.com", kind / KINDS_IN_GROUP);
        let description = self.description(kind);

        // Half of the fields are in `spec` and half in `status`. An object is a field too.
        let object_count = self.fields / 2 / (FIELDS_IN_OBJECT + 1);
        let objects: String = (0..object_count)
            .map(|number| self.object(kind, number))
            .collect();
        let objects = indent(&objects, 14);
        let objects = objects.trim_end();

        format!(
            "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widget{kind}s.{group}
spec:
  group: {group}
  names:
    kind: Widget{kind}
    plural: widget{kind}s
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: {description}
        type: object
        properties:
          spec:
            description: The spec of a widget.
            type: object
            properties:
{objects}
            x-kubernetes-validations:
            - rule: has(self.part0)
          status:
            description: The status of a widget.
            type: object
            properties:
{objects}
"
        )
    }

    /// Returns the entry `part{number}` of a `properties`. Every third is the same in all kinds.
    fn object(self, kind: usize, number: usize) -> String {
        let is_shared = number % 3 == 2;
        let identity = if is_shared {
            number
        } else {
            (kind + 1) * 100_000 + number
        };
        let seed = identity * FIELDS_IN_OBJECT;

        let fields: String = (0..FIELDS_IN_OBJECT)
            .map(|field| self.field(field, seed + field))
            .collect();
        let schema = format!("type: object\nproperties:\n{}", indent(&fields, 2));
        self.entry(&format!("part{number}"), seed, &schema)
    }

    fn field(self, number: usize, seed: usize) -> String {
        let schema = SCHEMAS[number % SCHEMAS.len()];
        self.entry(&format!("setting{number}"), seed, schema)
    }

    /// Returns one entry of a `properties`, with a description before the rest of its schema.
    fn entry(self, name: &str, seed: usize, schema: &str) -> String {
        let description = self.description(seed);
        format!(
            "{name}:\n  description: {description}\n{}",
            indent(schema, 2)
        )
    }

    /// Returns a text that differs for each seed.
    fn description(self, seed: usize) -> String {
        let words: Vec<&str> = (0..self.words)
            .map(|position| WORDS[(seed + position * 5) % WORDS.len()])
            .collect();
        format!("Number {seed} is {}", words.join(" "))
    }
}

fn indent(text: &str, spaces: usize) -> String {
    let margin = " ".repeat(spaces);
    let mut indented = String::new();
    for line in text.split_inclusive('\n') {
        indented += &margin;
        indented += line;
    }
    indented
}
