//! Answers the tools `find`, `explain` and `example`.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{FieldPath, Kind, lookup};

use super::library::Library;
use crate::cli::apis::{KindOrField, USUAL_WIDTH};
use crate::cli::summary;
use crate::mcp::{self, PAGE_LENGTH};
use crate::report::explain::FieldListing;
use crate::view::urls;

/// These fill about five pages. Past them, another word helps more than another page.
const MOST_FOUND: usize = 300;

pub fn find(call: &mcp::Find, library: &Library) -> Result<String, Diagnostic> {
    let lists_all_kinds = call.query.trim().is_empty();
    let most = if lists_all_kinds {
        usize::MAX
    } else {
        MOST_FOUND
    };
    let found = library
        .apis
        .find(&call.query, call.api_version.as_deref(), most)?;

    // The remarks come first, where no end of a page hides them.
    let remarks = found.remarks.iter().map(|remark| format!("{remark}\n"));
    Ok(String::from_iter(remarks) + &found.lines)
}

pub fn explain(call: &mcp::Explain, library: &Library) -> Result<String, Diagnostic> {
    let subject = library
        .apis
        .subject(&call.field, call.api_version.as_deref());
    let subject = subject.map_err(|error| with_pins(error, &call.field, library))?;
    let mut preface = format!("Documented at {}\n", address_of(&subject, library));
    preface.extend(origin_of(subject.kind, library));

    let text = |listing| format!("{preface}\n{}", subject.explanation(listing, USUAL_WIDTH));
    if call.recursive {
        return Ok(text(FieldListing::Recursive));
    }
    let full = text(FieldListing::Full);
    if full.chars().count() <= PAGE_LENGTH || !subject.has_fields() {
        return Ok(full);
    }

    // To see every field at once helps more than to read all about the first few.
    let remark =
        "The fields below have only their first sentence here. Explain one to learn the rest.";
    let brief = subject.explanation(FieldListing::Brief, USUAL_WIDTH);
    Ok(format!("{preface}{remark}\n\n{brief}"))
}

pub fn example(call: &mcp::Example, library: &Library) -> Result<String, Diagnostic> {
    let hide_of = |kind: &Kind| library.hidden_fields_of(kind.key());
    let made = library.apis.example(
        &call.kind,
        call.api_version.as_deref(),
        &call.fields,
        hide_of,
    );
    let made = made.map_err(|error| with_pins(error, &call.kind, library))?;
    Ok(made.example.to_yaml())
}

/// A model often remembers a kind or a field of a later release than the one that the team runs.
fn with_pins(mut error: Diagnostic, typed: &str, library: &Library) -> Diagnostic {
    let pins = match lookup::kind(&library.apis.shown, &lookup::names_in(typed), None) {
        Ok(found) => library.pins_of([found.kind.key()]),
        Err(_) => summary::pins(&library.selection.projects),
    };
    error.hints.extend(pins);
    error
}

fn address_of(subject: &KindOrField<'_>, library: &Library) -> String {
    let project = library.apis.owners.of(subject.kind.key());
    let path = FieldPath::from_names(&subject.names);
    let in_site = project.map(urls::project).unwrap_or_default()
        + &urls::field(subject.kind, subject.version, path.as_str());

    match &library.selection.top().site.base_url {
        Some(base_url) => format!("{base_url}{in_site}"),
        None => format!("{in_site} in the site that `crdbook build` writes"),
    }
}

/// Names the project of a kind, and the release that the answer goes by.
fn origin_of(kind: &Kind, library: &Library) -> Option<String> {
    let config = &library.project_of(kind.key())?.config;
    match (&config.name, &config.pinned) {
        (Some(name), Some(release)) => Some(format!("Project {name}, pinned at {release}\n")),
        (Some(name), None) => Some(format!("Project {name}\n")),
        (None, Some(release)) => Some(format!("Pinned at {release}\n")),
        (None, None) => None,
    }
}
