//! Reads the manifests in one file, be it YAML, JSON, Markdown or AsciiDoc.

use std::path::Path;
use std::sync::OnceLock;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Completeness, Sample, Samples};

use super::block::CodeBlock;
use super::code_blocks;
use super::objects::{self, Passage, Whereabouts};
use crate::authorship::checksum::{self, ANY_DOCUMENT, Integrity};
use crate::config::Config;
use crate::guides::PageReader;
use crate::guides::commonmark::{Line, is_raw_tag};
use crate::guides::shortcodes::Shortcodes;
use crate::source::{self, Input, InputBytes, WorkTree, folder};

pub struct SampleReader<'a> {
    config: &'a Config,
    pub work_tree: WorkTree,
    shortcodes: OnceLock<Result<Shortcodes, Diagnostic>>,
}

impl<'a> SampleReader<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self {
            config,
            work_tree: WorkTree::of(config),
            shortcodes: OnceLock::new(),
        }
    }

    /// Reads a file that was found in a folder.
    pub fn of_file(&self, file: &Path) -> Samples {
        let input = folder::input_for(file.to_owned(), false);
        self.of_input(&input, Completeness::Whole)
            .unwrap_or_else(|error| {
                Samples::of_unreadable(error.in_file(&*input.name), String::new())
            })
    }

    /// Fails only if the input cannot be opened. `completeness` does not apply to Markdown.
    pub fn of_input(
        &self,
        input: &Input,
        completeness: Completeness,
    ) -> Result<Samples, Diagnostic> {
        let is_prose = folder::is_prose(Path::new(&*input.name));
        let decoded = input.decoded()?;

        let mut samples = match decoded.fault {
            Some(fault) => Samples::of_unreadable(fault.in_file(&*input.name), decoded.text),
            // Its manifests are copies of the samples, or were made from the schemas.
            None if is_prose && !input.named && is_own_reference(&decoded.text) => {
                Samples::default()
            }
            None if is_prose => self.in_prose(&decoded.text, &input.name),
            None => objects::read(&Passage {
                text: &decoded.text,
                whereabouts: Whereabouts::File(&input.name),
                completeness: completeness_of(&decoded.text, completeness),
            }),
        };
        if is_prose {
            return Ok(samples);
        }

        for sample in &mut samples.unreadable {
            sample.is_demanded = input.named;
            if let InputBytes::File(file) = &input.content {
                sample.is_in_chart = source::is_template_of_chart(file);
            }
        }
        Ok(samples)
    }

    fn in_prose(&self, text: &str, file: &str) -> Samples {
        let shortcodes = self
            .shortcodes
            .get_or_init(|| Shortcodes::read(self.config, &self.work_tree));
        let none = Shortcodes::default();
        let reader = PageReader {
            config: self.config,
            work_tree: &self.work_tree,
            shortcodes: shortcodes.as_ref().unwrap_or(&none),
        };
        let page = reader.read_for_code(text, file);

        let mut samples = Samples::default();
        for block in code_blocks::yaml_blocks(&page) {
            samples.append(block.samples());
        }
        // A shortcode that fails may have hidden a manifest, as an include may.
        let failed = page
            .notes
            .failed_shortcodes
            .into_iter()
            .chain(shortcodes.as_ref().err().cloned());
        samples.failed_includes = page.notes.failed_includes;
        samples
            .failed_includes
            .extend(failed.map(Diagnostic::into_warning));
        samples
    }
}

fn is_own_reference(markdown: &str) -> bool {
    checksum::verify(markdown, ANY_DOCUMENT) == Integrity::Untouched
}

/// A file with the tags of a site generator is a piece of a page.
fn completeness_of(text: &str, otherwise: Completeness) -> Completeness {
    if text.contains("{%") && text.lines().any(is_raw_tag) {
        Completeness::Excerpt
    } else {
        otherwise
    }
}

/// Reads the objects in one code block. Their positions start at its first line.
pub fn in_code_block(code: &str, info: &str) -> Vec<Sample> {
    let block = CodeBlock {
        lines: Line::all_of(code, ""),
        is_yaml: code_blocks::names_yaml(info),
        mark: None,
    };
    let parts = block.into_yaml_parts().into_iter();
    parts.flat_map(|part| part.samples().readable).collect()
}
