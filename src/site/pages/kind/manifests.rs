//! The project's own manifests on the page of a kind: whole samples, and the use of each field.

use std::path::Path;

use crdbook_core::model::{Sample, Schema};
use crdbook_project::loaded::Extras;
use crdbook_project::source::folder;
use foldhash::HashSet;
use serde::Serialize;

use super::example::{self, LineVariables};
use super::sample;
use crate::guides::Guide;
use crate::markup::html::Html;
use crate::site::book::Book;
use crate::site::edition::Subject;
use crate::view::usage::names::{Nameless, titles};
use crate::view::usage::{self, Usage};

/// A longer manifest from `site.usage` shows how fields are used, but is not offered whole.
const MOST_LINES_TO_OFFER: usize = 200;

#[derive(Default, Serialize)]
pub struct ManifestVariables<'a> {
    samples: Vec<SampleVariables<'a>>,
    usages: Vec<UsageVariables>,
}

#[derive(Serialize)]
struct SampleVariables<'a> {
    /// The name of its file.
    name: &'a str,
    /// No other sample of the page has the same.
    title: String,
    source: String,
    html: Html,
}

#[derive(Serialize)]
struct UsageVariables {
    /// The field whose use it shows.
    path: String,
    source: String,
    /// The address of the guide that it is from.
    url: Option<String>,
    lines: Vec<LineVariables>,
}

/// `shown` is the schema of the page.
pub fn variables<'a>(
    book: &'a Book,
    subject: &Subject,
    extras: &Extras<'a>,
    shown: &Schema,
) -> ManifestVariables<'a> {
    // Today's samples may be wrong for an old release.
    if !subject.edition.is_current() {
        return ManifestVariables::default();
    }

    let named = &extras.samples;
    let mut found: Vec<&Sample> = book.found_samples(subject).collect();
    // A reference in Markdown among the guides holds the generated example.
    found.retain(|sample| sample.value != extras.example.value);
    found.sort_by_key(|sample| Path::new(&sample.file).file_name());

    let mut offered = named.to_vec();
    offered.extend(found.iter().filter(|sample| is_worth_offering(sample)));
    let mut seen = HashSet::default();
    offered.retain(|sample| seen.insert(&sample.text));

    let mut all = named.to_vec();
    all.extend(found);
    // A template would teach the reader something wrong.
    all.retain(|sample| sample.is_whole() || !sample.text.contains("{{"));
    let usages = usage::usages(&all, shown).into_iter();
    ManifestVariables {
        samples: sample_variables(&offered, book, shown),
        usages: Vec::from_iter(usages.map(|usage| usage_variables(usage, book, shown))),
    }
}

fn is_worth_offering(sample: &Sample) -> bool {
    sample.is_whole()
        && !folder::is_markdown(Path::new(&sample.file))
        && sample.text.lines().count() <= MOST_LINES_TO_OFFER
}

fn sample_variables<'a>(
    samples: &[&'a Sample],
    book: &Book,
    shown: &Schema,
) -> Vec<SampleVariables<'a>> {
    let sources = Vec::from_iter(samples.iter().map(|sample| source_of(sample, book)));
    let nameless = samples
        .iter()
        .zip(&sources)
        .map(|(sample, source)| Nameless {
            sample,
            source,
            folder_title: book.project().usage.folder_title(sample).map(str::to_owned),
        });
    let titles = titles(&Vec::from_iter(nameless));

    let mut all = Vec::new();
    for ((sample, source), title) in samples.iter().zip(sources).zip(titles) {
        all.push(SampleVariables {
            name: sample.file.rsplit('/').next().unwrap_or_default(),
            title,
            source,
            html: sample::with_links(sample, shown),
        });
    }
    all
}

fn usage_variables(usage: Usage<'_>, book: &Book, shown: &Schema) -> UsageVariables {
    let guide = book.guides().made_from(&usage.sample.file);
    UsageVariables {
        path: usage.path.to_string(),
        source: match guide {
            Some(guide) => guide.title.clone(),
            None => source_of(usage.sample, book),
        },
        url: guide.map(Guide::url),
        lines: example::usage_lines(usage, shown),
    }
}

/// Returns the path of the sample's file from the config. No path of the machine may be published.
fn source_of(sample: &Sample, book: &Book) -> String {
    let file = Path::new(&sample.file);
    let project = folder::display(&book.config().folder);
    let from_project = file.strip_prefix(project).unwrap_or(file);

    if from_project.has_root() {
        let grandparent = file.ancestors().nth(2).unwrap_or(file);
        folder::display_below(grandparent, file)
    } else {
        folder::display(from_project).replace("../", "")
    }
}
