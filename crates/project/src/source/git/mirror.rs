//! The cache's copy of another repository. It has only the commits that someone asked for.
//!
//! Runs take turns to fetch into it. They read by the ids of objects, which no fetch changes.
//!
//! The copy has no remote, so no address or login is stored.

use std::fs::File;

use crdbook_core::diagnostic::{Diagnostic, Outlook};
use crdbook_core::util::fingerprint::stable_digest;
use foldhash::HashSet;

use super::{Repository, Tag};
use crate::source::address::Address;
use crate::source::{cache, folder, program, read_text};

const SHORTEST_COMMIT_ID: usize = 7;
const ONE_COMMIT: &str = "--depth=1";
/// git takes this depth for all of the history.
const ALL_COMMITS: &str = "--depth=2147483647";
/// The tags as the host last listed them.
const TAGS_FILE: &str = "crdbook-tags";

/// A fetch runs no program that an address names, notes no address, and removes no object.
const FETCH_SETTINGS: [&str; 5] = [
    "protocol.ext.allow=never",
    "core.logAllRefUpdates=false",
    "gc.auto=0",
    "maintenance.auto=false",
    "fetch.unpackLimit=1",
];

#[derive(Clone)]
pub struct Mirror {
    /// What messages call the repository.
    pub name: String,
    /// What git is given, with any credentials.
    url: String,
    pub(super) repository: Repository,
}

impl Mirror {
    pub(super) fn new(name: String, url: String) -> Result<Self, Diagnostic> {
        // A login, which may change from run to run, does not choose the repository.
        let key = Address::parse(&url).map_or(url.clone(), |own| own.without_login().into());
        let repository = Repository {
            folder: cache::path("git", &key)?,
            is_mirror: true,
        };
        Ok(Self {
            name,
            url,
            repository,
        })
    }

    /// Fetches a tag, a branch or a commit, and returns its id. `task` follows the word "cannot".
    pub(super) fn fetch_reference(
        &self,
        reference: &str,
        task: &str,
    ) -> Result<String, Diagnostic> {
        // A commit cannot move.
        let is_this_commit =
            |id: &String| may_name_a_commit(reference) && id.starts_with(reference);
        if let Some(id) = self.recall_reference(reference).filter(is_this_commit) {
            return Ok(id);
        }

        let turn = self.take_turn()?;
        let kept_as = own_name_for(reference);
        match self.fetch(
            &turn,
            ONE_COMMIT,
            &[format!("+{reference}:{kept_as}")],
            task,
        ) {
            // No server takes a shortened commit id, so everything has to come.
            Err(_) if may_name_a_commit(reference) => {
                let everything =
                    ["heads", "tags"].map(|sort| format!("+refs/{sort}/*:refs/all/{sort}/*"));
                self.fetch(&turn, ALL_COMMITS, &everything, task)?;
                self.ask(&["update-ref", &kept_as, reference], task)?;
            }
            fetched => fetched?,
        }
        self.ask(&["rev-parse", "--verify", &kept_as], task)
    }

    /// Returns the id that the last fetch of this ref gave.
    pub(super) fn recall_reference(&self, reference: &str) -> Option<String> {
        let arguments = ["rev-parse", "--verify", &own_name_for(reference)];
        self.ask(&arguments, "find a commit").ok()
    }

    /// Asks the host for its tags, and fetches none.
    pub(super) fn list_tags(&self) -> Result<Vec<Tag>, Diagnostic> {
        let turn = self.take_turn()?;
        let listing = self.ask_host(
            &turn,
            &["ls-remote", "--tags", "--refs", "--", &self.url],
            &format!("list the tags of {}", self.name),
        )?;
        // git takes any page of text for a repository without tags.
        if listing.is_empty()
            && self
                .recall_tags()
                .is_some_and(|earlier| !earlier.is_empty())
        {
            let error =
                Diagnostic::error(format!("{} lists no tags, though it had some", self.name));
            return Err(error
                .hint("its answer may be a page for signing in")
                .with_outlook(Outlook::MayPass));
        }
        cache::save(&self.repository.folder.join(TAGS_FILE), listing.as_bytes())?;
        Ok(Tag::all_in(&listing))
    }

    pub(super) fn recall_tags(&self) -> Option<Vec<Tag>> {
        let listing = read_text(&self.repository.folder.join(TAGS_FILE)).ok()?;
        Some(Tag::all_in(&listing))
    }

    /// Lists the ids of the tags that were fetched whole. A tag that has moved has another id.
    pub fn fetched_ids(&self) -> HashSet<String> {
        let arguments = ["for-each-ref", "--format=%(objectname)", "refs/released"];
        let ids = self.ask(&arguments, "list the tags").unwrap_or_default();
        ids.lines().map(str::to_owned).collect()
    }

    pub fn fetch_tags(&self, tags: &[&Tag]) -> Result<(), Diagnostic> {
        let turn = self.take_turn()?;
        // Another run may have fetched some while this one waited, and two tags may be one.
        let mut known = self.fetched_ids();
        let mut refspecs = Vec::new();
        for Tag { name, id } in tags {
            if known.insert(id.clone()) {
                refspecs.push(format!("+refs/tags/{name}:refs/released/{id}"));
            }
        }

        if refspecs.is_empty() {
            return Ok(());
        }
        self.fetch(
            &turn,
            ONE_COMMIT,
            &refspecs,
            &format!("fetch the tags of {}", self.name),
        )
    }

    fn fetch(
        &self,
        turn: &File,
        depth: &str,
        refspecs: &[String],
        task: &str,
    ) -> Result<(), Diagnostic> {
        let fetch_with = |options: &[&str]| {
            let mut arguments = vec!["fetch", "--quiet", "--no-tags", "--no-write-fetch-head"];
            arguments.extend(options);
            arguments.extend(["--", &self.url]);
            arguments.extend(refspecs.iter().map(String::as_str));
            self.ask_host(turn, &arguments, task).map(drop)
        };
        match fetch_with(&[depth]) {
            // A plain web server cannot send a shallow copy.
            Err(error) if error.quotation.contains("shallow") => fetch_with(&[]),
            result => result,
        }
    }

    /// git gets the locked file as its input. So the turn lasts as long as git does, even if this run is killed.
    fn ask_host(&self, turn: &File, arguments: &[&str], task: &str) -> Result<String, Diagnostic> {
        let mut git = self.repository.git();
        git.args(FETCH_SETTINGS.iter().flat_map(|setting| ["-c", setting]));
        let lock = turn
            .try_clone()
            .map_err(|error| Diagnostic::io("write in", &self.repository.folder, error))?;

        let output = program::run_with(git.args(arguments), lock.into(), task)
            .map_err(|error| self.explain(error.into()))?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }

    fn explain(&self, mut error: Diagnostic) -> Diagnostic {
        if error.quotation.contains("couldn't find remote ref") {
            error.outlook = Outlook::Gone;
        }
        match Address::parse(&self.url) {
            Ok(address) => address.redact(error),
            Err(_) => error,
        }
    }

    fn ask(&self, arguments: &[&str], task: &str) -> Result<String, Diagnostic> {
        self.repository.ask(arguments, task)
    }

    /// Waits until no other run writes here, and makes the repository if it is not there.
    fn take_turn(&self) -> Result<File, Diagnostic> {
        let home = &self.repository.folder;
        let turn = std::fs::create_dir_all(home)
            .and_then(|()| File::create(home.join("crdbook-turn")))
            .map_err(|error| Diagnostic::io("write in", home, error))?;
        // Some network file systems have no locks. git's own then keep the runs apart.
        if turn.lock().is_ok() {
            self.remove_locks_of_interrupted_git();
        }

        let arguments = ["init", "--quiet", "--bare", "--template="];
        self.ask(&arguments, "create a repository in the cache")?;
        Ok(turn)
    }

    fn remove_locks_of_interrupted_git(&self) {
        for file in folder::every_file(&self.repository.folder) {
            if file
                .extension()
                .is_some_and(|extension| extension == "lock")
            {
                std::fs::remove_file(file).ok();
            }
        }
    }
}

fn own_name_for(reference: &str) -> String {
    format!("refs/asked/{}", stable_digest(reference.as_bytes()))
}

fn may_name_a_commit(reference: &str) -> bool {
    reference.len() >= SHORTEST_COMMIT_ID && reference.bytes().all(|byte| byte.is_ascii_hexdigit())
}
