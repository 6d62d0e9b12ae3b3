//! The page of one version of a kind, and its Markdown twin.

mod example;
pub mod fields;
mod manifests;
mod plans;
mod row;
mod sample;
mod stencil;

use std::borrow::Cow;

use crdbook_analysis::history::{Stay, Timeline};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{FieldPath, KindNames, Schema};
use serde::Serialize;

use super::changes::list::{self, ChangeSection};
use super::details::{self, FactVariables, LevelVariables};
use super::listings::{VersionLink, version_links};
use crate::guides::Guide;
use crate::markup::html::{self, Html};
use crate::site::book::Book;
use crate::site::edition::{Edition, Subject};
use crate::site::frame::{Frame, Topic, window};
use crate::theme;
use crate::view::mentions::Mentionable;
use crate::view::page::{self, KindPage, PrinterColumn};
use crate::view::place::Place;
use crate::view::urls;

use example::ExampleVariables;
use manifests::ManifestVariables;

/// A page links to this many versions around its own, and to the list of all.
const MOST_VERSIONS: usize = 20;
const MOST_GUIDES: usize = 100;

/// The variables of `kind.html`, and of the templates that it includes.
#[derive(Serialize)]
struct KindPageVariables<'a> {
    kind: KindVariables<'a>,
    versions: Vec<VersionLink<'a>>,
    /// How many versions are left out.
    more_versions: usize,
    /// The guides that have a manifest of the kind, or a link to it.
    related_guides: Vec<RelatedGuide<'a>>,
    more_related_guides: usize,
    /// The address of its definition in the repository.
    source_url: Option<String>,
    notices: Vec<FactVariables>,
    /// The description of the whole object, and the constraints on it.
    levels: Vec<LevelVariables>,
    notes: Option<Html>,
    /// How the resource is named and served.
    facts: Vec<FactVariables>,
    columns: Vec<ColumnVariables<'a>>,
    #[serde(flatten)]
    manifests: ManifestVariables<'a>,
    example: ExampleVariables<'a>,
    /// The JSON from which the script writes a field that no sample sets. A theme without it gets none.
    excerpt_plans: Option<Html>,
    /// The schema of the set that the example is for.
    schema_url: String,
    /// The schemas of the other channels, where they differ from that one.
    channel_schemas: Vec<ChannelSchema<'a>>,
    fields: Html,
    /// The releases that changed this version. The newest comes first.
    history: Vec<HistoryEntry<'a>>,
}

#[derive(Serialize)]
struct KindVariables<'a> {
    name: &'a str,
    group: &'a str,
    group_url: String,
    version: &'a str,
    summary: String,
    served: bool,
    deprecated: bool,
    /// Whether another group of the site has a kind of this name.
    has_namesake: bool,
    /// The release that added this version, unless the oldest one had it.
    since: Option<&'a str>,
    /// This API version, if the kind is older than it.
    since_in_version: Option<&'a str>,
    graduated_from: Option<Stay<'a>>,
}

#[derive(Serialize)]
struct RelatedGuide<'a> {
    title: &'a str,
    url: Cow<'a, str>,
}

#[derive(Serialize)]
struct ChannelSchema<'a> {
    channel: &'a str,
    url: String,
}

#[derive(Serialize)]
struct ColumnVariables<'a> {
    name: &'a str,
    shows: Html,
}

#[derive(Serialize)]
struct HistoryEntry<'a> {
    name: &'a str,
    /// The address of the same release on the changes page.
    url: String,
    sections: Vec<ChangeSection<'a>>,
}

pub fn html(book: &Book, path: &str, subject: &Subject) -> Result<String, Diagnostic> {
    let Subject { edition, kind, .. } = subject;
    let version = subject.version();
    let mut page = KindPage::new(kind, version);
    let extras = book.extras(subject);
    let timeline = book
        .history
        .timeline(kind, version, edition.release.as_deref());

    let mentionable = Mentionable {
        kind,
        root: &page.root.schema.clone(),
        kinds: &edition.kind_addresses,
    };
    mentionable.link_all(&mut page.about, &FieldPath::default());

    let (schema_url, channel_schemas) = schema_links(subject);
    let versions = window::around(&kind.versions, subject.place_of_version, MOST_VERSIONS);
    let guides = subject.guides_using();
    let has_script = book.theme.assets.contains_key(theme::FIELDS_SCRIPT);

    let variables = KindPageVariables {
        kind: kind_variables(&page, &timeline, edition),
        versions: version_links(kind, versions),
        more_versions: kind.versions.len() - versions.len(),
        related_guides: guides
            .iter()
            .take(MOST_GUIDES)
            .map(|guide| related_guide(guide))
            .collect(),
        more_related_guides: guides.len().saturating_sub(MOST_GUIDES),
        source_url: book.source_url(edition, |repository| repository.line_of_kind(kind)),
        notices: details::facts(&page.notices),
        levels: details::levels(&page.about),
        notes: subject.notes().map(|notes| Html::trusted(&notes.html)),
        facts: details::facts(&page.resource),
        columns: page.columns.iter().map(column_variables).collect(),
        manifests: manifests::variables(subject, &extras, &page.root.schema),
        example: example::variables(&extras.example, &page.root.schema),
        excerpt_plans: has_script.then(|| plans::json(book, subject)),
        schema_url,
        channel_schemas,
        fields: fields::render(book, edition, &page, &timeline, &mentionable)?,
        history: history(&timeline, &page.root.schema),
    };

    Frame::new(book, path, &page::title(kind, version))
        .in_edition(edition)
        .about(Topic::Version(kind, version))
        .render("kind.html", variables)
}

pub fn markdown(book: &Book, subject: &Subject) -> Result<String, Diagnostic> {
    let notes = subject.notes().map_or("", |notes| &notes.markdown);
    book.markdown().twin(
        &subject.kind,
        subject.version(),
        &book.extras(subject),
        notes,
    )
}

fn kind_variables<'a>(
    page: &KindPage<'a>,
    timeline: &'a Timeline<'a>,
    edition: &Edition,
) -> KindVariables<'a> {
    let KindPage { kind, version, .. } = page;
    let dates = Place::root(version, timeline).facts;
    KindVariables {
        name: &kind.name,
        group: &kind.group,
        group_url: urls::group(&kind.group),
        version: &version.name,
        summary: page::summary(version),
        served: version.served,
        deprecated: version.deprecated,
        has_namesake: edition.shared_names.contains(&kind.name),
        since: dates.since,
        since_in_version: dates.since_in_version,
        graduated_from: dates.graduated_from,
    }
}

fn related_guide(guide: &Guide) -> RelatedGuide<'_> {
    RelatedGuide {
        title: &guide.title,
        url: urls::encode(&guide.path),
    }
}

fn schema_links(subject: &Subject) -> (String, Vec<ChannelSchema<'_>>) {
    let files = subject.schemas();
    let own_channel = subject.version().only_in.first().map(String::as_str);
    let own = files
        .iter()
        .find(|file| file.channel == own_channel)
        .expect("a version that is shown comes from one of the sets");

    let differing = files
        .iter()
        .filter(|file| file.version.schema != own.version.schema);
    let others = differing.filter_map(|file| {
        Some(ChannelSchema {
            channel: file.channel?,
            url: subject.edition.url(&file.path),
        })
    });
    (subject.edition.url(&own.path), others.collect())
}

fn column_variables(column: &PrinterColumn) -> ColumnVariables<'_> {
    ColumnVariables {
        name: &column.name,
        shows: html::inlines(&column.shows),
    }
}

fn history<'a>(timeline: &Timeline<'a>, shown: &Schema) -> Vec<HistoryEntry<'a>> {
    let page = list::Page {
        link: &|_, path| link_on_this_page(path, shown),
        is_link_target: &|change| timeline.is_last_change_of_its_field(change),
        names: &KindNames::default(),
    };
    let entries = timeline.events.iter().rev().map(|event| HistoryEntry {
        name: &event.release.name,
        url: urls::release_changes(event.release),
        sections: list::sections(event.changes.iter().copied(), &page),
    });
    entries.collect()
}

fn link_on_this_page(path: &FieldPath, shown: &Schema) -> Option<String> {
    let is_shown = !path.is_root() && shown.field_at(&path.names()).is_some();
    is_shown.then(|| urls::anchor(path.as_str()))
}
