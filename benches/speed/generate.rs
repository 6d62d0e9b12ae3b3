//! CRDs of a chosen size. As in real ones, `status` repeats much of `spec`, and some structures are in every kind.

use std::fmt::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Shape {
    pub kinds: usize,
    pub fields: usize,
    /// In each description.
    pub words: usize,
}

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
const FIELDS_IN_OBJECT: usize = 10;

impl Shape {
    pub const LARGE: Self = Self {
        kinds: 2000,
        fields: 150,
        words: 24,
    };

    pub fn write(self, folder: &Path) -> PathBuf {
        std::fs::create_dir_all(folder).expect("a folder for the CRDs");
        for kind in 0..self.kinds {
            std::fs::write(
                folder.join(format!("widget{kind}.yaml")),
                self.definition(kind),
            )
            .expect("room to write");
        }
        folder.to_owned()
    }

    fn definition(self, kind: usize) -> String {
        let group = format!("group{}.example.com", kind / 8);
        let objects: String = (0..self.fields / 2 / (FIELDS_IN_OBJECT + 1))
            .map(|index| self.object(kind, index))
            .collect();
        let section = |name| {
            format!(
                "          {name}:\n            description: The {name} of a widget.\n            type: object\n            properties:\n{objects}"
            )
        };
        format!(
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: widget{kind}s.{group}\n\
             spec:\n  group: {group}\n  names:\n    kind: Widget{kind}\n    plural: widget{kind}s\n  scope: Namespaced\n  versions:\n  \
             - name: v1\n    served: true\n    storage: true\n    schema:\n      openAPIV3Schema:\n        description: {}\n        \
             type: object\n        properties:\n{}            x-kubernetes-validations:\n            - rule: has(self.part0)\n{}",
            self.description(kind),
            section("spec"),
            section("status"),
        )
    }

    fn object(self, kind: usize, index: usize) -> String {
        let seed = if index % 3 == 2 {
            index
        } else {
            (kind + 1) * 100_000 + index
        } * FIELDS_IN_OBJECT;
        let lead = " ".repeat(14);
        let mut text = format!(
            "{lead}part{index}:\n{lead}  description: {}\n{lead}  type: object\n{lead}  properties:\n",
            self.description(seed)
        );
        for field in 0..FIELDS_IN_OBJECT {
            let rest = [
                "type: string",
                "type: boolean",
                "type: integer",
                "type: string\n                    pattern: ^[a-z]+$",
            ][field % 4];
            let description = self.description(seed + field);
            writeln!(text, "{lead}    setting{field}:\n{lead}      description: {description}\n{lead}      {rest}")
                .expect("a string takes any text");
        }
        text
    }

    fn description(self, seed: usize) -> String {
        let words = (0..self.words).map(|index| WORDS[(seed + index * 5) % WORDS.len()]);
        format!("Number {seed} is {}", words.collect::<Vec<_>>().join(" "))
    }
}
