//! Brings the releases that another host has published into the cache, each only once.

use std::collections::BTreeMap;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::count;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::address::Address;
use super::fetched::Fetched;
use super::git::{Mirror, Tag};
use super::spec::web_address;
use super::{Source, cache, download};
use crate::{lanes, progress};

pub use super::helm::ChartVersions;

/// After each batch there is a line of progress, and an interrupted run loses no more than one.
const BATCH: usize = 20;
const DOWNLOADS_AT_ONCE: usize = 6;

/// With these, the name of a tag could change more of an address than its own place.
const UNSAFE_IN_ADDRESS: &AsciiSet = &CONTROLS
    .add(b'#')
    .add(b'?')
    .add(b'%')
    .add(b'&')
    .add(b'@')
    .add(b'\\');

/// Why each release that is not in the cache could not be fetched, by its name.
pub type Misses = BTreeMap<String, Diagnostic>;

/// Where the file of each release comes from.
pub enum Files<'a> {
    /// An address with `{release}` or `{version}` in it.
    Downloads(&'a str),
    Chart(&'a ChartVersions<'a>),
}

/// One `git fetch` takes a whole batch, which sends what its tags share only once.
pub fn fetch_tags(mirror: &Mirror, tags: &[Tag]) -> Misses {
    let fetched = mirror.fetched_ids();
    let missing = Vec::from_iter(tags.iter().filter(|tag| !fetched.contains(&tag.id)));
    in_batches(&mirror.name, &missing, |batch| {
        vec![mirror.fetch_tags(batch); batch.len()]
    })
}

impl Files<'_> {
    /// Returns the source that reads the release from the cache.
    pub fn source(&self, tag: &Tag) -> Result<Source, Diagnostic> {
        self.place_in_cache(tag).map(Source::Fetched)
    }

    pub fn fetch(&self, tags: &[Tag]) -> Result<Misses, Diagnostic> {
        let mut missing = Vec::new();
        for tag in tags {
            if !self.place_in_cache(tag)?.is_there() {
                missing.push(tag);
            }
        }
        Ok(in_batches(&self.name()?, &missing, |batch| {
            lanes::map(batch, DOWNLOADS_AT_ONCE, |tag| self.fetch_one(tag))
        }))
    }

    fn name(&self) -> Result<String, Diagnostic> {
        match self {
            Self::Downloads(template) => Ok(address_for(template, "*")?.to_string()),
            Self::Chart(versions) => Ok(versions.name()),
        }
    }

    fn place_in_cache(&self, tag: &Tag) -> Result<Fetched, Diagnostic> {
        match self {
            Self::Downloads(template) => {
                download::place_in_cache(&address_for(template, &tag.name)?, &tag.id)
            }
            Self::Chart(versions) => versions.place_in_cache(tag),
        }
    }

    fn fetch_one(&self, tag: &Tag) -> Result<(), Diagnostic> {
        let bytes = match self {
            Self::Downloads(template) => download::download(&address_for(template, &tag.name)?)?,
            Self::Chart(versions) => versions.pull(tag)?,
        };
        cache::save(&self.place_in_cache(tag)?.file, &bytes)
    }
}

fn address_for(template: &str, release: &str) -> Result<Address, Diagnostic> {
    let release = utf8_percent_encode(release, UNSAFE_IN_ADDRESS).to_string();
    let version = release.strip_prefix('v').unwrap_or(&release);
    web_address(
        &template
            .replace("{release}", &release)
            .replace("{version}", version),
    )
}

/// `fetch` gives a result for each tag of a batch. The newest come first, since they matter most.
fn in_batches(
    publisher: &str,
    missing: &[&Tag],
    fetch: impl Fn(&[&Tag]) -> Vec<Result<(), Diagnostic>>,
) -> Misses {
    let mut misses = Misses::new();
    let mut reason_to_stop =
        cache::is_offline().then(|| cache::not_cached(&format!("this release of {publisher}")));
    let mut started = 0;
    for batch in missing.rchunks(BATCH) {
        let results = match &reason_to_stop {
            Some(reason) => vec![Err(reason.clone()); batch.len()],
            None => {
                started += batch.len();
                announce(publisher, started, missing.len());
                fetch(batch)
            }
        };

        // A host that is down would keep each further batch waiting too.
        if results
            .iter()
            .all(|result| result.as_ref().is_err_and(Diagnostic::may_pass))
        {
            reason_to_stop = results[0].clone().err();
        }
        for (tag, result) in batch.iter().zip(results) {
            if let Err(error) = result {
                misses.insert(tag.name.clone(), error);
            }
        }
    }
    misses
}

fn announce(publisher: &str, started: usize, total: usize) {
    let mut releases = count(total, "release");
    if total > BATCH {
        releases = format!("{started} of {releases}");
    }
    progress::say(&format!("Fetching {releases} from {publisher}"));
}
