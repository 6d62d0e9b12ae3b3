//! Builds a site of many projects.
//!
//! The root pages of every project are loaded first, which is quick and tells what has changed. Only
//! a project that has changed gets its releases read and its pages rendered, and is then dropped.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::util::fingerprint::stable_digest;
use crdbook_core::util::memo::{self, locked};
use crdbook_core::util::text::{count, thousands};
use crdbook_project::config::Config;
use crdbook_project::load::releases::{ReleaseList, Wanted};
use crdbook_project::load::{self, Loader};
use crdbook_project::project::Project;
use crdbook_project::{lanes, progress};

use super::destination::Destination;
use super::record::{Record, Slot};
use crate::cli::console::Console;
use crate::cli::load_site::{Hub, load_parts};
use crate::cli::old_guides::OldGuides;
use crate::cli::{review, summary};
use crate::output::Folder;
use crate::site::{Member, Parts};
use crate::view::urls;

/// Each project uses all cores, but not at every step. A third would mostly cost memory.
const PROJECTS_AT_ONCE: usize = 2;

/// A project whose root pages are loaded.
struct Candidate<'a> {
    project: &'a Project,
    releases: ReleaseList,
    parts: Arc<Parts>,
}

struct Builder<'a> {
    hub: &'a Hub,
    destination: &'a Destination,
    folder: &'a Folder,
}

/// What became of one project.
enum Outcome {
    Built(Record),
    Unchanged(Record),
}

/// `projects` are all that `config` has, or those that `--project` names.
pub fn build(
    config: &Config,
    projects: &[Project],
    destination: &Destination,
    console: &Console,
) -> Result<()> {
    let hub = Hub::load(config)?;
    let candidates = load_all(projects)?;
    let mut members = Vec::from_iter(candidates.iter().map(Candidate::as_member));
    for Candidate {
        project,
        releases,
        parts,
    } in &candidates
    {
        console.diagnostics(&project.config.all_naming_project(releases.warnings.clone()));
        console.diagnostics(&review::of_parts(parts, project));
    }
    console.diagnostics(&hub.warnings(&members));

    let of_projects = candidates.iter().map(|candidate| &*candidate.parts);
    let folder = destination.open(&hub.theme, of_projects.chain([&*hub.parts]))?;
    let builder = Builder {
        hub: &hub,
        destination,
        folder: &folder,
    };
    let outcomes = builder.build_all(&candidates)?;
    for (member, outcome) in members.iter_mut().zip(&outcomes) {
        console.diagnostics(&outcome.record().warnings);
        member.page_sizes = Some(outcome.record().page_sizes.clone());
    }

    if has_other_projects(&folder, config, &members) {
        builder.keep_the_rest(&members)?;
        console.say("The home page, the search and the schemas at the root stay as they are until all projects are built.");
    } else {
        let site = hub.own_site(members)?;
        site.each_file(&|path, bytes| folder.offer(path, bytes))?;
    }
    destination.commit(folder, &extent(&candidates, &outcomes), console)
}

fn load_all(projects: &[Project]) -> Result<Vec<Candidate<'_>>> {
    let loader = Loader::default();
    load::each(projects, |project| {
        let releases = ReleaseList::of(project, Wanted::All)?;
        let parts = load_parts(project, &loader, &releases)?;
        Ok(Candidate {
            project,
            releases,
            parts,
        })
    })
}

/// Whether the folder holds a project of the config that this run leaves out.
fn has_other_projects(folder: &Folder, config: &Config, members: &[Member]) -> bool {
    let mut others = config.project_names();
    others.retain(|name| members.iter().all(|member| member.name != *name));
    others
        .iter()
        .any(|name| folder.had(&(urls::project(name) + urls::HOME)))
}

/// Returns words such as "310 kinds in 25 projects, with 1,900 releases; 24 unchanged".
fn extent(candidates: &[Candidate<'_>], outcomes: &[Outcome]) -> String {
    let contents = Vec::from_iter(candidates.iter().map(|own| &own.parts.project.content));
    let mut words = summary::extent_of_all(&contents);

    let releases = outcomes
        .iter()
        .map(|outcome| outcome.record().releases)
        .sum();
    if releases > 0 {
        words += &format!(", with {}", count(releases, "release"));
    }
    let unchanged = outcomes
        .iter()
        .filter(|outcome| matches!(outcome, Outcome::Unchanged(_)))
        .count();
    if unchanged > 0 {
        words += &format!("; {} unchanged", thousands(unchanged));
    }
    words
}

impl Candidate<'_> {
    fn as_member(&self) -> Member {
        Member::new(&self.project.config, Some(Arc::clone(&self.parts)))
    }
}

impl Outcome {
    fn record(&self) -> &Record {
        let (Self::Built(record) | Self::Unchanged(record)) = self;
        record
    }
}

impl Builder<'_> {
    fn build_all(&self, candidates: &[Candidate<'_>]) -> Result<Vec<Outcome>> {
        let results = progress::track("Building projects", Some(candidates.len()), |bar| {
            lanes::map(candidates, PROJECTS_AT_ONCE, |candidate| {
                let result = self.build_or_keep(candidate);
                bar.inc(1);
                result.map_err(|failure| candidate.project.blamed_for(failure))
            })
        });
        Failure::of_all(results)
    }

    fn build_or_keep(&self, candidate: &Candidate<'_>) -> Result<Outcome> {
        let slot = self.slot_of(candidate);
        if let Some(record) = slot.as_ref().and_then(Slot::read)
            && self.folder.keep_if_intact(&record.checksums)
        {
            return Ok(Outcome::Unchanged(record));
        }

        let record = self.build(candidate, slot)?;
        memo::forget_unused_globally();
        Ok(Outcome::Built(record))
    }

    fn slot_of(&self, candidate: &Candidate<'_>) -> Option<Slot> {
        let Candidate {
            project,
            releases,
            parts,
        } = candidate;
        let inputs = self.hub.inputs_of(project, parts, releases)?;
        Slot::new(
            &self.destination.path,
            project.config.name.as_ref()?,
            inputs,
        )
    }

    fn build(&self, candidate: &Candidate<'_>, slot: Option<Slot>) -> Result<Record> {
        let Candidate {
            project,
            releases: list,
            parts,
        } = candidate;
        let releases = list.read_all(project, &Loader::for_history())?;
        let past = parts.project.past(project, list, releases.all);
        let old_guides = OldGuides::load(&parts.project, &past, list);

        let checksums = Mutex::new(BTreeMap::new());
        let page_sizes = self
            .hub
            .site_of(parts, &past, &old_guides.parts)?
            .each_file(&|path, bytes| {
                let checksum = stable_digest(bytes);
                locked(&checksums).insert(path.to_owned(), checksum);
                self.folder.offer(path, bytes)
            })?;

        let mut record = Record {
            checksums: std::mem::take(&mut *locked(&checksums)),
            page_sizes,
            releases: past.releases.len(),
            warnings: project
                .config
                .all_naming_project([releases.warnings, old_guides.warnings].concat()),
        };
        if let Some(slot) = slot.filter(|_| !releases.is_provisional)
            && let Err(error) = slot.write(&record)
        {
            record.warnings.push(
                error
                    .into_warning()
                    .hint("so the project will be built again"),
            );
        }
        Ok(record)
    }

    /// Leaves all but the members' folders as it is. The new pages may need new assets, though.
    fn keep_the_rest(&self, members: &[Member]) -> Result<(), Diagnostic> {
        for asset in self.hub.theme.assets.values() {
            self.folder.offer(&asset.url, &asset.bytes)?;
        }
        let roots = Vec::from_iter(members.iter().map(|member| member.url("")));
        self.folder
            .keep_others(|path| roots.iter().any(|root| path.starts_with(root)));
        Ok(())
    }
}
