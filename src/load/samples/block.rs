//! A code block of a Markdown text, and the manifests in it.

use std::sync::LazyLock;

use regex::Regex;

use super::objects::{self, Passage};
use crate::diagnostic::{Diagnostic, Position};
use crate::model::{Completeness, Samples};

pub struct Block {
    pub text: String,
    pub lines_before: usize,
    pub indent: usize,
    pub is_fenced: bool,
    pub is_yaml: bool,
    pub mark: Option<Mark>,
}

/// A mark stands after a block's language, or in a comment before the block.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Skip,
    Strict,
}

impl Mark {
    pub fn within(text: &str) -> Option<Self> {
        if text.contains("crdbook-skip") {
            Some(Self::Skip)
        } else if text.contains("crdbook-strict") {
            Some(Self::Strict)
        } else {
            None
        }
    }
}

impl Block {
    pub fn samples(&self, file: &str) -> Samples {
        if self.mark != Some(Mark::Strict) {
            return objects::read(&self.as_passage(Completeness::Excerpt), file);
        }

        let mut samples = objects::read(&self.as_passage(Completeness::Whole), file);
        if samples.readable.is_empty() && samples.unreadable.is_empty() {
            let error = Diagnostic::error("it is marked `crdbook-strict`, but is no manifest")
                .in_file(file)
                .at(Position::new(self.lines_before + 1, self.indent + 1))
                .hint("give it an `apiVersion` and a `kind`, or remove the mark");
            samples = Samples::of_unreadable(error, self.text.clone());
        }
        samples.demanded()
    }

    fn as_passage(&self, completeness: Completeness) -> Passage<'_> {
        Passage {
            text: &self.text,
            lines_before: self.lines_before,
            indent: self.indent,
            completeness,
        }
    }

    /// Returns its here documents or, if it has none and is YAML, the block itself.
    pub fn into_yaml_parts(self) -> Vec<Self> {
        let documents = self.here_documents();
        if documents.is_empty() && (self.is_yaml || self.mark == Some(Mark::Strict)) {
            vec![self]
        } else {
            documents
        }
    }

    /// Lists what stands between a line such as `kubectl apply -f - <<EOF` and its `EOF`.
    fn here_documents(&self) -> Vec<Self> {
        static OPENER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"<<(?<dash>-)? *['"\\]?(?<end>\w+)"#).expect("a valid pattern")
        });

        let mut documents = Vec::new();
        let mut lines = self.text.split_inclusive('\n').enumerate();
        while let Some((number, line)) = lines.next() {
            // In a manifest, an indented command is part of some script in a string.
            let is_in_value = self.is_yaml && line.starts_with([' ', '#']);
            let Some(opener) = OPENER.captures(line).filter(|_| !is_in_value) else {
                continue;
            };

            // After `<<-`, the shell takes the tabs from the start of each line.
            let dropped: &[char] = if opener.name("dash").is_some() {
                &['\t']
            } else {
                &[]
            };
            let inside = lines
                .by_ref()
                .map(|(_, line)| line.trim_start_matches(dropped));
            documents.push(Self {
                text: inside
                    .take_while(|line| line.trim() != &opener["end"])
                    .collect(),
                lines_before: self.lines_before + number + 1,
                ..*self
            });
        }
        documents
    }
}
