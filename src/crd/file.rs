//! Everything that one file defines, and what is wrong with it.

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use regex::Regex;

use super::definition;
use super::template::{self, Stripped};
use crate::diagnostic::{Diagnostic, Position};
use crate::model::Kind;
use crate::yaml::{self, Chunk, Document, Node};

#[derive(Debug, Default)]
pub struct Reading {
    pub kinds: Vec<Arc<Kind>>,
    pub errors: Vec<Diagnostic>,
    pub doubtful: Vec<Doubtful>,
}

/// A definition that cannot be read here. That is no error if another file has it whole.
#[derive(Debug)]
pub struct Doubtful {
    /// `plural.group`, where known.
    pub name: Option<String>,
    pub error: Diagnostic,
}

impl Reading {
    pub fn failed(error: Diagnostic) -> Self {
        Self { errors: vec![error], ..Self::default() }
    }

    fn join(mut self, other: Self) -> Self {
        self.kinds.extend(other.kinds);
        self.errors.extend(other.errors);
        self.doubtful.extend(other.doubtful);
        self
    }
}

/// What a command can do without, to save time.
#[derive(Clone, Copy)]
pub struct Extent<'a> {
    /// Can pass over documents by their text.
    pub wanted: &'a (dyn Fn(&str) -> bool + Sync),
    pub measures_size: bool,
}

impl Extent<'_> {
    pub const ALL_DOCUMENTS: Self = Self { wanted: &|_| true, measures_size: false };
}

/// A file that was only found in a folder, not `named` outright, may be anything unless it holds a definition.
pub fn read(file: &Arc<str>, bytes: Vec<u8>, named: bool, extent: Extent<'_>) -> Reading {
    let is_wide = bytes.iter().take(4).any(|byte| *byte == 0 || *byte >= 0xfe);
    if !named && !is_wide && memchr::memmem::find(&bytes, b"ResourceDefinition").is_none() {
        return Reading::default();
    }
    // Decoding consumes the bytes, so look at an undecodable file first.
    let damaged =
        (is_wide || str::from_utf8(&bytes).is_err()).then(|| String::from_utf8_lossy(&bytes).replace('\0', ""));
    let mut reading = match yaml::decode(bytes) {
        Ok(text) => read_text(file, &text, named, extent),
        Err(error) if named || damaged.is_none_or(|text| holds_definition(&text)) => Reading::failed(error),
        Err(_) => Reading::default(),
    };
    for error in reading.errors.iter_mut().chain(reading.doubtful.iter_mut().map(|doubtful| &mut doubtful.error)) {
        error.file = Some(file.clone());
    }
    reading
}

fn read_text(file: &Arc<str>, text: &str, named: bool, extent: Extent<'_>) -> Reading {
    let read_chunk =
        |chunk: &Chunk<'_>| chunk.parse().map(|documents| read_documents(file, chunk, &documents, None, extent));
    let results: Vec<_> =
        yaml::split(text).par_iter().filter(|chunk| (extent.wanted)(chunk.text)).map(read_chunk).collect();
    if let Some(error) = results.iter().find_map(|result| result.as_ref().err()) {
        if !named && !holds_definition(text) {
            return Reading::default();
        }
        if template::is_template(text, error.position.map(|position| position.line)) {
            return read_template(file, text, named, extent);
        }
    }
    results.into_iter().map(|result| result.unwrap_or_else(Reading::failed)).fold(Reading::default(), Reading::join)
}

fn read_template(file: &Arc<str>, text: &str, named: bool, extent: Extent<'_>) -> Reading {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^ +name: *["']?([a-z0-9-]+\.[a-z0-9.-]+)["']? *$"#).expect("a valid pattern")
    });
    let stripped = template::strip(text);
    let read_chunk = |chunk: &Chunk<'_>| match chunk.parse() {
        Ok(documents) => read_documents(file, chunk, &documents, Some(&stripped), extent),
        Err(error) if holds_definition(chunk.text) => {
            let name = NAME.captures(chunk.text).map(|found| found[1].to_owned());
            let error = template::needs_helm(error.position.unwrap_or_default())
                .hint(format!("without its template actions: {}", error.message));
            Reading { doubtful: vec![Doubtful { name, error }], ..Reading::default() }
        }
        Err(_) => Reading::default(),
    };
    let reading = yaml::split(&stripped.text).iter().map(read_chunk).fold(Reading::default(), Reading::join);
    if named && reading.kinds.is_empty() && reading.doubtful.is_empty() && reading.errors.is_empty() {
        return Reading::failed(template::needs_helm(Position::after(text.split("{{").next().unwrap_or_default())));
    }
    reading
}

fn read_documents(
    file: &Arc<str>,
    chunk: &Chunk<'_>,
    documents: &[Document<'_>],
    template: Option<&Stripped>,
    extent: Extent<'_>,
) -> Reading {
    let mut reading = Reading::default();
    for document in documents {
        let objects = document.root.objects();
        for (index, object) in objects.iter().enumerate().filter(|(_, object)| definition::is_definition(object)) {
            if let Some(error) = doubt(object, chunk, template) {
                let name = object.text_at(&["metadata", "name"]).filter(|name| !name.contains(template::UNKNOWN));
                reading.doubtful.push(Doubtful { name: name.map(str::to_owned), error });
                continue;
            }
            if !definition::missing_parts(object).is_empty() {
                continue;
            }
            let end = objects.get(index + 1).map(|next| next.position);
            let is_inside = |position| position >= object.position && end.is_none_or(|end| position < end);
            // Both sides of an if-else stay in a template, so its duplicate keys mean nothing.
            let remarks: Vec<_> =
                document.remarks.iter().filter(|remark| template.is_none() && is_inside(remark.position)).collect();
            match definition::read(object, &remarks, file, extent.measures_size) {
                Ok(kinds) => reading.kinds.extend(kinds.into_iter().map(|mut kind| {
                    kind.origin.from_template = template.is_some();
                    Arc::new(kind)
                })),
                Err(error) => reading.errors.push(error),
            }
        }
    }
    reading
}

fn doubt(object: &Node<'_>, chunk: &Chunk<'_>, template: Option<&Stripped>) -> Option<Diagnostic> {
    let missing = definition::missing_parts(object);
    if let Some(template) = template {
        let last_line = Position::new(chunk.lines_before + chunk.text.lines().count(), 1).line;
        return template
            .shaping_action(object, last_line)
            .or((!missing.is_empty()).then_some(object.position))
            .map(template::needs_helm);
    }
    let has_whole_schema =
        definition::schema_entries(object).iter().any(|schema| schema.value.get("description").is_some());
    (missing.len() == 1 || missing.len() == 2 && (has_whole_schema || !missing.contains(&"spec.group"))).then(|| {
        Diagnostic::error(format!("this definition has no `{}`", missing.join("` and no `")))
            .at(object.position)
            .hint("the file may be cut short or wrongly indented; if it is a patch, read it with its base, as in kustomize:DIR")
    })
}

/// Whether text that does not parse was meant as a definition, as opposed to a patch or a mention of one.
fn holds_definition(text: &str) -> bool {
    static SIGNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r#"apiVersion["']?\s*:?\s*["']?(apiextensions\.|\{\{)"#,
            r#"kind["']?\s*:?\s*["']?(Custom|Composite)ResourceDefinition"#,
            r#"(?-u:\b)(names|openAPIV3Schema|plural|scope)["']?\s*:|(?m:^\s+group:)[^\n]*\n\s*(names|versions?):"#,
        ]
        .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    SIGNS.iter().all(|sign| sign.is_match(text))
}
