//! Lists the versions of a chart. Only Helm talks to the host, so the logins stay with it.

use std::collections::BTreeMap;
use std::process::Command;

use crdbook_core::diagnostic::Diagnostic;
use serde::Deserialize;

use super::remote::{Archive, Home, RemoteChart};
use super::repositories::Repositories;
use crate::config::{Helm, IfDown};
use crate::progress;
use crate::source::cache;
use crate::source::fetched::Fetched;
use crate::source::git::Tag;
use crate::source::{program, read_text};

/// What Helm says of a registry that has no version in a range.
const NO_SUCH_VERSION: &str = "could not locate a version matching";

pub struct ChartVersions<'a> {
    chart: RemoteChart,
    settings: &'a Helm,
    /// The index that was just fetched lies here, so that no pull has to fetch it again.
    repositories: Option<Repositories>,
}

#[derive(Deserialize)]
struct Index {
    entries: BTreeMap<String, Vec<IndexEntry>>,
}

#[derive(Deserialize)]
struct IndexEntry {
    #[serde(default)]
    version: String,
    #[serde(default)]
    digest: String,
}

impl<'a> ChartVersions<'a> {
    pub fn of(chart: &RemoteChart, settings: &'a Helm) -> Self {
        Self {
            chart: chart.at(None),
            settings,
            repositories: None,
        }
    }

    pub fn name(&self) -> String {
        self.chart.to_string()
    }

    /// Whether listing its versions means fetching them all.
    pub fn is_in_registry(&self) -> bool {
        matches!(self.chart.home, Home::Registry(_))
    }

    /// The id of a version is the digest of its archive, where the host lists one.
    pub fn list(
        &mut self,
        prereleases: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Tag>, Diagnostic> {
        let name = self.name();
        let file = cache::path("versions", &name)?;
        let known: Option<Vec<Tag>> = read_text(&file)
            .ok()
            .and_then(|text| serde_json::from_str(&text).ok());

        let ask = || {
            let versions = match self.chart.home.clone() {
                Home::Registry(_) => {
                    self.in_registry(known.clone().unwrap_or_default(), prereleases)?
                }
                Home::Repository(address) => self.in_index(address.0.to_string())?,
                Home::Alias(alias) => self.in_index(format!("@{alias}"))?,
            };
            cache::save(&file, serde_json::json!(versions).to_string().as_bytes())?;
            Ok(versions)
        };
        cache::ask_or_recall(&name, IfDown::UseCache, warnings, ask, || known.clone())
    }

    pub fn place_in_cache(&self, version: &Tag) -> Result<Fetched, Diagnostic> {
        self.chart
            .at(Some(&version.name))
            .place_in_cache(&version.id)
    }

    pub fn pull(&self, version: &Tag) -> Result<Vec<u8>, Diagnostic> {
        let chart = self.chart.at(Some(&version.name));
        let Some(repositories) = &self.repositories else {
            return chart.pull(self.settings);
        };

        let by_alias = RemoteChart {
            home: Home::Alias(repositories.names[0].clone()),
            ..chart.clone()
        };
        match by_alias.pull_with(repositories.helm(), self.settings) {
            Ok(archive) => Ok(archive.bytes),
            Err(mut error) => {
                error.message = error
                    .message
                    .replace(&by_alias.to_string(), &chart.to_string());
                Err(chart.explain(error))
            }
        }
    }

    /// `repository` is an address, or `@` and an alias.
    fn in_index(&mut self, repository: String) -> Result<Vec<Tag>, Diagnostic> {
        let task = format!("list the versions of {}", self.chart);
        let cannot = |cause: &str| Diagnostic::error(format!("cannot {task}: {cause}"));
        let repositories = Repositories::new(&[repository], &task)?;
        let Some(alias) = repositories.names.first() else {
            return Err(cannot("Helm knows no such repository").hint("add it with `helm repo add`"));
        };

        // Helm 3 tells of a host that is down on standard output, and does not fail.
        let said = program::run(repositories.helm().args(["repo", "update"]), &task)
            .map_err(|error| self.chart.explain(error.into()))?;
        let text = read_text(&repositories.index_file(alias)).map_err(|_| {
            let error = cannot("Helm got no index").quoting(String::from_utf8_lossy(&said).trim());
            self.chart.explain(error)
        })?;

        let mut index: Index = serde_yaml::from_str(&text)
            .map_err(|error| cannot("its index is not valid").quoting(error.to_string()))?;
        let Some(entries) = index.entries.remove(&self.chart.name) else {
            let others = index.entries.keys().map(String::as_str);
            return Err(
                cannot("the repository has no such chart").suggest(&self.chart.name, others)
            );
        };

        self.repositories = Some(repositories);
        let versions = entries.into_iter().map(|entry| Tag {
            name: entry.version,
            id: entry.digest,
        });
        Ok(versions.collect())
    }

    /// Helm cannot list a registry's tags, but it pulls the highest in a range. So each pull asks for
    /// a version that is not known yet.
    fn in_registry(&self, mut known: Vec<Tag>, prereleases: bool) -> Result<Vec<Tag>, Diagnostic> {
        let lowest = if prereleases { ">=0.0.0-0" } else { ">=0.0.0" };
        loop {
            let others = known.iter().map(|version| format!(",!={}", version.name));
            let range = lowest.to_owned() + &String::from_iter(others);
            let chart = self.chart.at(Some(&range));
            let archive = match chart.pull_with(Command::new("helm"), self.settings) {
                Err(error) if error.quotation.to_lowercase().contains(NO_SUCH_VERSION) => {
                    return Ok(known);
                }
                Err(mut error) => {
                    error.message = error.message.replace(&format!("@{range}"), "");
                    return Err(error);
                }
                Ok(archive) => archive,
            };

            let version = self.version_of(&archive, &known)?;
            progress::say(&format!("Fetched {}@{}", self.chart, version.name));
            cache::save(&self.place_in_cache(&version)?.file, &archive.bytes)?;
            known.push(version);
        }
    }

    /// A version that comes twice would come for ever.
    fn version_of(&self, archive: &Archive, known: &[Tag]) -> Result<Tag, Diagnostic> {
        let stem = archive.file_name.trim_end_matches(".tgz");
        let name = stem.strip_prefix(&format!("{}-", self.chart.name));
        let is_new = |name: &&str| known.iter().all(|version| version.name != *name);
        match name.filter(is_new) {
            Some(name) => Ok(Tag {
                name: name.to_owned(),
                id: String::new(),
            }),
            None => Err(Diagnostic::error(format!(
                "cannot list the versions of {}: Helm fetched {}, which is no new one",
                self.chart, archive.file_name
            ))),
        }
    }
}
