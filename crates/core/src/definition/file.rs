//! Reads everything that one file defines, and what is wrong with it.

use std::sync::{Arc, LazyLock};

use regex::{Regex, regex};

use super::incomplete::{self, Incomplete, Intent};
use super::kinds::{self, Options};
use super::openapi::{self, OpenApiOf};
use super::recipes::{self, Recipe};
use super::template::{self, Untemplated};
use super::{layout, patches};
use crate::decode::Decoded;
use crate::diagnostic::{Diagnostic, Position};
use crate::model::Kind;
use crate::util::text::has_words;
use crate::yaml::{self, Chunk, Document, Node, Remark};

/// What one file holds.
#[derive(Debug, Default)]
pub struct Reading {
    pub kinds: Vec<Arc<Kind>>,
    pub errors: Vec<Diagnostic>,
    /// Whether these are faults depends on the other files.
    pub incomplete: Vec<Incomplete>,
    /// The files that this one, a kustomization, names as patches.
    pub patches: Vec<String>,
    /// The name of the file, if it holds no YAML at all.
    pub blank: Option<Arc<str>>,
}

impl Reading {
    pub fn failed(error: Diagnostic) -> Self {
        Self {
            errors: vec![error],
            ..Self::default()
        }
    }

    fn of(result: Result<Vec<Kind>, Diagnostic>) -> Self {
        match result {
            Ok(kinds) => Self {
                kinds: kinds.into_iter().map(Arc::new).collect(),
                ..Self::default()
            },
            Err(error) => Self::failed(error),
        }
    }

    fn append(&mut self, other: Self) {
        self.kinds.extend(other.kinds);
        self.errors.extend(other.errors);
        self.incomplete.extend(other.incomplete);
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty() && self.errors.is_empty() && self.incomplete.is_empty()
    }
}

/// Reads the definitions in one file.
pub struct FileReader<'a> {
    pub file: &'a Arc<str>,
    /// Whether the user named this very file. One that was only found in a folder may hold
    /// anything, so its faults count only if it was meant to hold a definition.
    pub named: bool,
    pub options: Options,
}

/// What one part of a file gives. Only a syntax error is an `Err`.
pub type ChunkReading = Result<Reading, Diagnostic>;

impl FileReader<'_> {
    /// `read_chunks` calls [`Self::read_chunk`] for each part of the file that it wants, perhaps in
    /// parallel, and returns the results in order.
    pub fn read(
        &self,
        decoded: &Decoded,
        read_chunks: impl FnOnce(&[Chunk<'_>]) -> Vec<ChunkReading>,
    ) -> Reading {
        let text = &decoded.text;

        let mut reading = match &decoded.fault {
            Some(fault) if self.named || holds_definition(text) => Reading::failed(fault.clone()),
            None if self.named || mentions_definition(text) => {
                self.combine(text, read_chunks(&yaml::split(text)))
            }
            _ => Reading::default(),
        };
        reading.patches = patches::named_in(self.file, text);
        // A file that was named gets the message that it has no CRD.
        if !self.named && yaml::is_blank(text) {
            reading.blank = Some(Arc::clone(self.file));
        }

        let incomplete_errors = reading
            .incomplete
            .iter_mut()
            .map(|incomplete| &mut incomplete.error);
        for error in reading.errors.iter_mut().chain(incomplete_errors) {
            error.file = Some(Arc::clone(self.file));
            error.hints.extend(
                error
                    .position
                    .and_then(|position| helm_source_hint(text, position)),
            );
        }
        reading
    }

    pub fn read_chunk(&self, chunk: &Chunk<'_>) -> ChunkReading {
        self.read_documents(chunk, None)
    }

    fn combine(&self, text: &str, results: Vec<ChunkReading>) -> Reading {
        if let Some(error) = results.iter().find_map(|result| result.as_ref().err()) {
            if !self.named && !holds_definition(text) {
                return Reading::default();
            }
            // The descriptions in an OpenAPI document quote templates.
            if template::is_template(text, error.position) && OpenApiOf::text(text).is_none() {
                return self.read_template(text);
            }
        }

        let mut reading = Reading::default();
        for result in results {
            reading.append(result.unwrap_or_else(Reading::failed));
        }
        reading
    }

    fn read_template(&self, text: &str) -> Reading {
        let untemplated = Untemplated::of(text);
        let mut reading = Reading::default();
        for chunk in yaml::split(&untemplated.text) {
            match self.read_documents(&chunk, Some(&untemplated)) {
                Ok(part) => reading.append(part),
                Err(error) if holds_definition(chunk.text) => {
                    reading.incomplete.push(unparsable_template(&chunk, &error));
                }
                Err(_) => {}
            }
        }

        if self.named && reading.is_empty() {
            let before_first_action = text.split("{{").next().unwrap_or_default();
            return Reading::failed(template::needs_helm(Position::after(before_first_action)));
        }
        reading
    }

    fn read_documents(&self, chunk: &Chunk<'_>, template: Option<&Untemplated>) -> ChunkReading {
        let mut reading = Reading::default();
        let documents = chunk.parse()?;
        for document in &documents {
            if openapi::is_document(&document.root) {
                reading.append(self.read_openapi(&document.root, &documents));
                continue;
            }

            let objects = document.root.objects();
            for (index, object) in objects.iter().enumerate() {
                let incomplete = match template {
                    Some(template) => judge_templated(object, chunk, template),
                    None => incomplete::judge(object).or_else(|| recipes::incomplete(object)),
                };
                if let Some(incomplete) = incomplete {
                    reading.incomplete.push(incomplete);
                } else if defines_kinds(object) {
                    // A template keeps both sides of an if-else, and so has duplicate keys.
                    let remarks = match template {
                        Some(_) => Vec::new(),
                        None => remarks_on(object, objects.get(index + 1).copied(), document),
                    };
                    reading.append(self.read_definition(object, &remarks, template));
                }
            }
        }
        Ok(reading)
    }

    fn read_definition(
        &self,
        object: &Node<'_>,
        remarks: &[&Remark],
        template: Option<&Untemplated>,
    ) -> Reading {
        let options = Options {
            is_template: template.is_some(),
            ..self.options
        };
        Reading::of(kinds::read(object, remarks, self.file, options))
    }

    /// For a cluster, what discovery says of an API stands right before its document.
    fn read_openapi(&self, document: &Node<'_>, all: &[Document<'_>]) -> Reading {
        let first = all.first().map(|first| &first.root);
        let discovery = first.filter(|root| openapi::is_discovery(root));
        Reading::of(openapi::read(document, discovery, self.file))
    }
}

fn defines_kinds(object: &Node<'_>) -> bool {
    layout::is_definition(object) || Recipe::of(object).is_some()
}

/// Helm opens each document that it renders with a comment that names the template.
fn helm_source_hint(text: &str, position: Position) -> Option<String> {
    let lines_so_far = text.lines().take(position.line as usize);
    let template = lines_so_far
        .filter_map(|line| line.strip_prefix("# Source: "))
        .last()?;
    Some(format!("Helm made this part from {template}"))
}

/// A quick test that rules out most other files. One typo cannot spoil both words of a CRD.
pub fn mentions_definition(text: &str) -> bool {
    has_words(text, "ResourceDefinition")
        || has_words(text, "apiextensions")
        || recipes::is_mentioned_in(text)
        || openapi::mentions_tags(text)
}

/// Lists the parser's remarks between the start of one object of a list and the start of the next.
fn remarks_on<'a>(
    object: &Node<'_>,
    next: Option<&Node<'_>>,
    document: &'a Document<'_>,
) -> Vec<&'a Remark> {
    document
        .remarks
        .iter()
        .filter(|remark| remark.position >= object.position)
        .filter(|remark| next.is_none_or(|next| remark.position < next.position))
        .collect()
}

/// In a template, whatever a definition lacks may be something that Helm would fill in.
fn judge_templated(
    object: &Node<'_>,
    chunk: &Chunk<'_>,
    template: &Untemplated,
) -> Option<Incomplete> {
    let is_incomplete = incomplete::judge(object).is_some();
    if !is_incomplete && !defines_kinds(object) {
        return None;
    }

    let last_line = Position::new(chunk.lines_before + chunk.text.lines().count(), 1).line;
    let position = match template.shaping_action(object, last_line) {
        Some(action) => action,
        None if is_incomplete => object.position,
        None => return None,
    };
    let name = object
        .text_at(&["metadata", "name"])
        .filter(|name| !name.contains(template::UNKNOWN));
    Some(Incomplete {
        name: name.map(str::to_owned),
        intent: Intent::Likely,
        error: template::needs_helm(position),
    })
}

fn unparsable_template(chunk: &Chunk<'_>, syntax_error: &Diagnostic) -> Incomplete {
    let name_pattern = regex!(r#"(?m)^ +name: *["']?([a-z0-9-]+\.[a-z0-9.-]+)["']? *$"#);
    let name = name_pattern
        .captures(chunk.text)
        .map(|found| found[1].to_owned());
    let error = template::needs_helm(syntax_error.position.unwrap_or_default()).hint(format!(
        "without its template actions: {}",
        syntax_error.message
    ));
    Incomplete {
        name,
        intent: Intent::Likely,
        error,
    }
}

/// Whether text that does not parse was meant as a definition, and not as a patch or a mention.
fn holds_definition(text: &str) -> bool {
    const API_VERSION: &str = r#"apiVersion["']?\s*:?\s*["']?(apiextensions\.|\{\{)"#;
    const KIND: &str = r#"kind["']?\s*:?\s*["']?(Custom|Composite)ResourceDefinition"#;
    const BODY: &str = concat!(
        r#"(?-u:\b)(names|openAPIV3Schema|plural|scope)["']?\s*:"#,
        r"|(?m:^\s+group:)[^\n]*\n\s*(names|versions?):",
    );
    static SIGNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [API_VERSION, KIND, BODY].map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let [api_version, kind, body] = SIGNS.each_ref().map(|sign| sign.is_match(text));

    // A whole body makes up for a typo in one line of the header.
    let has_whole_body = text.contains("openAPIV3Schema") && text.contains("plural");
    let holds_crd = (api_version && kind && body) || ((api_version || kind) && has_whole_body);
    holds_crd || recipes::is_meant_by(text) || OpenApiOf::text(text).is_some()
}
