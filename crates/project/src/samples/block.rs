//! A code block of a Markdown text, and the manifests in it.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Completeness, Samples};
use regex::regex;

use super::objects::{self, Passage, Whereabouts};
use crate::guides::commonmark::Line;

const MOST_SLIPS_IN_A_MARK: usize = 2;

pub struct CodeBlock {
    /// Each knows where it was typed, which may be in an included file.
    pub lines: Vec<Line>,
    pub is_yaml: bool,
    pub mark: Option<Mark>,
}

/// A mark stands after a block's language, or in a comment before the block.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Skip,
    Strict,
    /// It is neither, but has only a slip or two from one of them.
    Misspelt,
}

impl Mark {
    pub fn within(text: &str) -> Option<Self> {
        if text.contains("crdbook-skip") {
            Some(Self::Skip)
        } else if text.contains("crdbook-strict") {
            Some(Self::Strict)
        } else {
            let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
            words.any(resembles_a_mark).then_some(Self::Misspelt)
        }
    }
}

fn resembles_a_mark(word: &str) -> bool {
    let is_near = |mark| strsim::damerau_levenshtein(word, mark) <= MOST_SLIPS_IN_A_MARK;
    word.starts_with("crd") && (is_near("crdbook-skip") || is_near("crdbook-strict"))
}

impl CodeBlock {
    pub fn samples(&self) -> Samples {
        let Some(first) = self.lines.first() else {
            return Samples::default();
        };
        let text = String::from_iter(self.lines.iter().flat_map(|line| [&line.text, "\n"]));
        let as_passage = |completeness| Passage {
            text: &text,
            whereabouts: Whereabouts::Lines(&self.lines),
            completeness,
        };
        if self.mark == Some(Mark::Misspelt) {
            let error = Diagnostic::error("its mark is misspelt")
                .hint("write `crdbook-skip` or `crdbook-strict`");
            return Samples::of_unreadable(first.place(error), String::new()).demanded();
        }
        if self.mark != Some(Mark::Strict) {
            return objects::read(&as_passage(Completeness::Excerpt));
        }

        let mut samples = objects::read(&as_passage(Completeness::Whole));
        if samples.readable.is_empty() && samples.unreadable.is_empty() {
            let error = Diagnostic::error("it is marked `crdbook-strict`, but is no manifest")
                .hint("give it an `apiVersion` and a `kind`, or remove the mark");
            samples = Samples::of_unreadable(first.place(error), text.clone());
        }
        samples.demanded()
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
        let opener_pattern = regex!(r#"<<(?<dash>-)? *['"\\]?(?<end>\w+)"#);

        let mut documents = Vec::new();
        let mut lines = self.lines.iter();
        while let Some(Line { text: line, .. }) = lines.next() {
            // In a manifest, an indented command is part of some script in a string.
            let is_in_value = self.is_yaml && line.starts_with([' ', '#']);
            let Some(opener) = opener_pattern.captures(line).filter(|_| !is_in_value) else {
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
                .take_while(|line| line.text.trim() != &opener["end"])
                .map(|line| line.with_text(line.text.trim_start_matches(dropped)));
            documents.push(Self {
                lines: inside.collect(),
                ..*self
            });
        }
        documents
    }
}
