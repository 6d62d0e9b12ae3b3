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
const SCHEMAS: [&str; 10] = [
    "type: string\n",
    "type: boolean\n",
    "type: string\n",
    "format: int32\nminimum: 0\ntype: integer\n",
    "pattern: ^[a-z]+$\ntype: string\n",
    "type: string\n",
    "default: Always\nenum:\n- Always\n- Never\ntype: string\n",
    "items:\n  type: string\ntype: array\nx-kubernetes-list-type: set\n",
    "type: string\n",
    "additionalProperties:\n  type: string\ntype: object\n",
];

/// Descriptions take turns at these endings, which real ones have too.
const ENDINGS: [&str; 5] = [
    "",
    "\n\nMore info: https://example.com/docs/widgets#settings",
    "",
    "\nIt overrides `setting1`, and counts only if spec.part0 is set.",
    "\nThe choices are:\n- one that is quick\n- one that is safe",
];

const WORDS_IN_LINE: usize = 12;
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

    /// valgrind gets through this in seconds.
    pub const MEDIUM: Self = Self {
        kinds: 200,
        ..Self::LARGE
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
        let description = indent(&self.description(kind), 10);
        let description = description.trim_end();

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
        description: |-
{description}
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
        let schema = format!(
            "properties:\n{}required:\n- setting0\ntype: object\n",
            indent(&fields, 2)
        );
        self.entry(&format!("part{number}"), seed, &schema)
    }

    fn field(self, number: usize, seed: usize) -> String {
        let schema = SCHEMAS[number % SCHEMAS.len()];
        self.entry(&format!("setting{number}"), seed, schema)
    }

    /// Returns one entry of a `properties`, with a description before the rest of its schema.
    fn entry(self, name: &str, seed: usize, schema: &str) -> String {
        let description = indent(&self.description(seed), 4);
        format!(
            "{name}:\n  description: |-\n{description}{}",
            indent(schema, 2)
        )
    }

    /// Returns lines that differ for each seed.
    fn description(self, seed: usize) -> String {
        let words: Vec<&str> = (0..self.words)
            .map(|position| WORDS[(seed + position * 5) % WORDS.len()])
            .collect();
        let lines = Vec::from_iter(words.chunks(WORDS_IN_LINE).map(|line| line.join(" ")));
        let ending = ENDINGS[seed % ENDINGS.len()];
        format!("Number {seed} is {}{ending}\n", lines.join("\n"))
    }
}

fn indent(text: &str, spaces: usize) -> String {
    let margin = " ".repeat(spaces);
    let mut indented = String::new();
    for line in text.split_inclusive('\n') {
        if line != "\n" {
            indented += &margin;
        }
        indented += line;
    }
    indented
}
