//! The page that lists what each release changed.

pub mod list;
mod ranges;
pub mod upgrade;
mod values;

use std::collections::BTreeSet;

use crdbook_analysis::diff::Change;
use crdbook_analysis::diff::fold::FoldedChange;
use crdbook_analysis::history::{self, History, LastingChange, ReleaseChanges, Span, UNRELEASED};
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{FieldPath, KindNames};
use serde::Serialize;

use crate::site::book::Book;
use crate::site::edition::Edition;
use crate::site::frame::Frame;
use crate::view::urls;

use list::ChangeSection;
use ranges::Showing;

/// The variables of `changes.html`.
#[derive(Serialize)]
struct ChangesVariables<'a> {
    /// The newest comes first.
    entries: Vec<EntryVariables<'a>>,
    /// The kinds that have a change, as `owner` names them.
    kinds: BTreeSet<String>,
    /// The channel that the page is about. The main set has none.
    channel: Option<&'a str>,
    /// The page of each channel.
    channel_pages: Vec<ChannelPage<'a>>,
}

#[derive(Serialize)]
struct ChannelPage<'a> {
    channel: &'a str,
    url: String,
}

#[derive(Serialize)]
struct EntryVariables<'a> {
    name: &'a str,
    id: &'a str,
    /// The home page of the release, if it keeps its pages.
    url: Option<String>,
    is_oldest: bool,
    /// The last release of the line before, which may be younger if it got backports.
    follows_line_of: Option<&'a str>,
    /// Only the unreleased changes of an old checkout have this: the release that they follow.
    branches_from: Option<&'a str>,
    /// Whether it is the first, or the last, of some releases in a row that changed nothing.
    opens_run: bool,
    closes_run: bool,
    sections: Vec<ChangeSection<'a>>,
}

pub fn render(book: &Book) -> Result<String, Diagnostic> {
    render_history(book, &book.history, None, urls::CHANGES)
}

pub fn render_channel(book: &Book, channel: &str) -> Result<String, Diagnostic> {
    let sets = book.config().arrange(&book.content().selected);
    let current = sets
        .channel(channel)
        .expect("only a channel that exists has a route");
    let history = book.history.of_channel(channel, current);
    render_history(
        book,
        &history,
        Some(channel),
        &urls::channel_changes(channel),
    )
}

fn render_history(
    book: &Book,
    history: &History,
    channel: Option<&str>,
    page_path: &str,
) -> Result<String, Diagnostic> {
    // The sources may differ from the last release in a channel alone.
    let has_something_to_say =
        |entry: &&ReleaseChanges| entry.is_released || !entry.changes.is_empty();
    let entries: Vec<&ReleaseChanges> = history
        .entries
        .iter()
        .filter(has_something_to_say)
        .collect();
    let changes = entries.iter().flat_map(|entry| &entry.changes);
    let changed_kinds: BTreeSet<_> = changes.map(Change::kind_key).collect();
    let current_kinds = book.current.shown.kinds().iter().map(|kind| kind.key());
    let names = KindNames::among(current_kinds.chain(changed_kinds.iter().copied()));

    let page = list::Page {
        link: &|line, path| Some(urls::root_from(page_path) + &newest_page_with(line, path, book)?),
        is_link_target: &|_| false,
        names: &names,
    };
    let lasting = history::lasting_changes(&choosable(&entries));
    let variables = ChangesVariables {
        entries: newest_first(&entries, &lasting, &page),
        kinds: changed_kinds.iter().map(|kind| names.of(*kind)).collect(),
        channel,
        channel_pages: channel_pages(book),
    };
    let title = channel.map_or("Changes".to_owned(), |name| format!("Changes in {name}"));
    Frame::new(book, page_path, &title).render("changes.html", variables)
}

fn channel_pages(book: &Book) -> Vec<ChannelPage<'_>> {
    let channels = book.content().everything.channels().iter();
    let pages = channels.map(|channel| ChannelPage {
        channel: &channel.name,
        url: urls::channel_changes(&channel.name),
    });
    pages.collect()
}

/// Leaves out the unreleased changes of an old checkout, which no upgrade passes.
fn choosable<'a>(entries: &[&'a ReleaseChanges]) -> Vec<&'a ReleaseChanges> {
    let Some((last, earlier)) = entries.split_last() else {
        return Vec::new();
    };
    let released = earlier.iter().filter(|entry| entry.is_released);
    released.chain([last]).copied().collect()
}

/// `entries` has the oldest first.
fn newest_first<'a>(
    entries: &[&'a ReleaseChanges],
    lasting: &'a [LastingChange],
    page: &list::Page<'_>,
) -> Vec<EntryVariables<'a>> {
    let is_unchanged = |entry: &EntryVariables<'_>| entry.sections.is_empty();
    let choosable = choosable(entries);
    let mut all = Vec::new();
    for entry in entries.iter().rev() {
        let lines = match choosable.iter().position(|own| std::ptr::eq(*own, *entry)) {
            Some(number) => {
                let brought = Vec::from_iter(lasting.iter().filter(|own| own.release == number));
                let usual = Span {
                    from: 0..number,
                    to: number..choosable.len(),
                };
                ranges::lines(&entry.changes, &brought, &usual)
            }
            None => ranges::folded(&entry.changes, &Showing::default()),
        };
        all.push(entry_variables(entry, list::sections_of(lines, page)));
    }
    for (variables, pair) in all.iter_mut().zip(entries.windows(2).rev()) {
        let (before, own) = (&pair[0].release, &pair[1].release);
        if pair[0].is_released && pair[1].is_released && !before.is_in_minor_line_of(own) {
            variables.follows_line_of = Some(&before.name);
        }
    }
    let Some((oldest, others)) = all.split_last_mut() else {
        return all;
    };

    oldest.is_oldest = true;
    for run in others.chunk_by_mut(|a, b| is_unchanged(a) && is_unchanged(b)) {
        let last = run.len() - 1;
        run[0].opens_run = is_unchanged(&run[0]);
        run[last].closes_run = is_unchanged(&run[last]);
    }

    // Unreleased changes with a release after them are those of an old checkout.
    if let Some([base, _, _]) = entries.windows(3).find(|three| !three[1].is_released)
        && let Some(unreleased) = all.iter_mut().find(|entry| entry.name == UNRELEASED)
    {
        unreleased.branches_from = Some(&base.release.name);
    }
    all
}

fn entry_variables<'a>(
    entry: &'a ReleaseChanges,
    sections: Vec<ChangeSection<'a>>,
) -> EntryVariables<'a> {
    let release = &entry.release;
    EntryVariables {
        name: &release.name,
        id: &release.folder,
        url: entry
            .has_pages
            .then(|| urls::encode(&(urls::release(release) + urls::HOME)).into_owned()),
        is_oldest: false,
        follows_line_of: None,
        branches_from: None,
        opens_run: false,
        closes_run: false,
        sections,
    }
}

/// For a field that was removed, this is a page of an old release.
fn newest_page_with(line: &FoldedChange<'_>, path: &FieldPath, book: &Book) -> Option<String> {
    book.editions()
        .find_map(|edition| page_with(line, path, edition))
}

fn page_with(line: &FoldedChange<'_>, path: &FieldPath, edition: &Edition) -> Option<String> {
    let kind = edition.shown.get(line.kind?)?;
    let candidates = match line.versions[..] {
        [] => vec![kind.default_version()],
        _ => line
            .versions
            .iter()
            .filter_map(|name| kind.version(name))
            .collect(),
    };

    let names = path.names();
    let version = candidates
        .into_iter()
        .find(|version| version.schema.field_at(&names).is_some())?;
    Some(edition.url(&urls::field(kind, version, path.as_str())))
}
