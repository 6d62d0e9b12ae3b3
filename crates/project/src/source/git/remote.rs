//! `git+URL@REF#PATH`: one commit of another repository, fetched into a scratch folder.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;
use percent_encoding::percent_decode_str;

use super::{Repository, Tree, refuse_option};
use crate::config::Config;
use crate::source::address::Address;
use crate::source::{Found, scratch_folder};

const SHORTEST_COMMIT_ID: usize = 7;

#[derive(Clone, Debug, Hash)]
pub struct Remote {
    server: Server,
    /// The repository's path on the server, with any `@REF` after it.
    location: String,
    /// The path inside the repository.
    path: String,
}

/// What stands before the repository's path, in each of git's three notations.
#[derive(Clone, Debug, Hash)]
enum Server {
    Url(Address),
    /// Such as `git@example.com`, of `git@example.com:org/repository.git`.
    Ssh(String),
    ThisMachine,
}

/// One way to read the location as a repository and a ref.
struct Interpretation {
    /// What git is given, with any credentials.
    repository: String,
    reference: String,
}

impl Remote {
    pub(in crate::source) fn parse(text: &str) -> Result<Self, Diagnostic> {
        let (address, path) = text.rsplit_once('#').unwrap_or((text, ""));
        let (server, location) = if address.contains("://") {
            let address = Address::parse(address)?;
            let location = address.0.path().to_owned();
            (Server::Url(address), location)
        } else {
            refuse_option("address", address)?;
            match address.split_once(':') {
                Some((login, location)) if !login.contains('/') => {
                    (Server::Ssh(login.to_owned()), location.to_owned())
                }
                _ => (Server::ThisMachine, address.to_owned()),
            }
        };

        let remote = Self {
            server,
            location,
            path: path.to_owned(),
        };
        refuse_option("ref", &remote.interpretations()[0].reference)?;
        Ok(remote)
    }

    pub fn open(&self, config: &Config) -> Result<Found, Diagnostic> {
        let scratch = scratch_folder()?;
        let repository = Repository {
            folder: scratch.path().to_owned(),
            is_scratch: true,
        };
        repository.ask(
            &["init", "--quiet", "--bare"],
            "create a scratch repository",
        )?;

        let reference = self
            .fetch(&repository)
            .map_err(|error| match &self.server {
                Server::Url(address) => address.redact(error),
                Server::Ssh(_) | Server::ThisMachine => error,
            })?;
        let at_root = Self {
            path: String::new(),
            ..self.clone()
        };
        let tree = Tree {
            repository,
            reference,
            path: self.path.clone(),
            kustomized: false,
            label: format!("{at_root}#"),
        };

        let mut found = tree.open(config, &|_| false)?;
        if let Some(commit) = &mut found.commit {
            commit.scratch = Some(Arc::new(scratch));
        }
        Ok(found)
    }

    /// Returns the name by which the commit is then known, or why the likeliest attempt failed.
    fn fetch(&self, repository: &Repository) -> Result<String, Diagnostic> {
        let task = format!("fetch {self}");
        let mut errors = Vec::new();
        for interpretation in self.interpretations() {
            match interpretation.fetch(repository, &task) {
                Ok(name) => return Ok(name),
                Err(error) => errors.push(error),
            }
        }
        Err(errors.swap_remove(0))
    }

    /// Lists the places where the location may split, the likeliest first. There is always one.
    ///
    /// Both sides can hold an `@`, as in `/@team/operator.git@operator@1.0.0`.
    fn interpretations(&self) -> Vec<Interpretation> {
        let mut splits: Vec<(&str, &str)> = self
            .location
            .match_indices('@')
            .map(|(offset, _)| (&self.location[..offset], &self.location[offset + 1..]))
            .collect();
        splits.sort_by_key(|(path, _)| (!path.ends_with(".git"), path.ends_with('/')));
        splits.push((&self.location, "HEAD"));
        splits
            .into_iter()
            .map(|(path, reference)| self.interpretation(path, reference))
            .collect()
    }

    fn interpretation(&self, path: &str, reference: &str) -> Interpretation {
        let mut reference = reference.to_owned();
        let repository = match &self.server {
            Server::Url(address) => {
                reference = percent_decode_str(&reference)
                    .decode_utf8_lossy()
                    .into_owned();
                let mut url = address.0.clone();
                url.set_path(path);
                url.into()
            }
            Server::Ssh(login) => format!("{login}:{path}"),
            // git runs in the scratch folder, from which a relative path would lead elsewhere.
            Server::ThisMachine => std::path::absolute(path)
                .unwrap_or(Path::new(path).to_owned())
                .display()
                .to_string(),
        };
        Interpretation {
            repository,
            reference,
        }
    }
}

impl Interpretation {
    fn fetch(&self, into: &Repository, task: &str) -> Result<String, Diagnostic> {
        refuse_option("ref", &self.reference)?;
        let Err(error) = self.run_fetch(into, &["--depth=1", "--no-tags"], &self.reference, task)
        else {
            return Ok("FETCH_HEAD".to_owned());
        };

        if error.quotation.contains("shallow") {
            // A plain web server cannot send a shallow copy.
            self.run_fetch(into, &["--no-tags"], &self.reference, task)?;
            Ok("FETCH_HEAD".to_owned())
        } else if self.may_name_a_commit() {
            // No server takes a shortened commit id, so everything has to come.
            self.run_fetch(
                into,
                &["--tags"],
                "+refs/heads/*:refs/remotes/origin/*",
                task,
            )?;
            Ok(self.reference.clone())
        } else {
            Err(error)
        }
    }

    fn run_fetch(
        &self,
        into: &Repository,
        options: &[&str],
        refspec: &str,
        task: &str,
    ) -> Result<(), Diagnostic> {
        let mut arguments = vec!["-c", "protocol.ext.allow=never", "fetch", "--quiet"];
        arguments.extend(options);
        arguments.extend(["--", &self.repository, refspec]);
        into.ask(&arguments, task)?;
        Ok(())
    }

    fn may_name_a_commit(&self) -> bool {
        self.reference.len() >= SHORTEST_COMMIT_ID
            && self.reference.bytes().all(|byte| byte.is_ascii_hexdigit())
    }
}

impl fmt::Display for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.server {
            Server::Url(address) => write!(f, "git+{address}")?,
            Server::Ssh(login) => {
                let host = login.rsplit('@').next().unwrap_or(login);
                write!(f, "git+{host}:{}", self.location)?;
            }
            Server::ThisMachine => write!(f, "git+{}", self.location)?,
        }
        if !self.path.is_empty() {
            write!(f, "#{}", self.path)?;
        }
        Ok(())
    }
}
