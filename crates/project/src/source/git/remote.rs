//! `git+URL@REF#PATH`: one commit of another repository, which is fetched into the cache.

use std::fmt;
use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use percent_encoding::percent_decode_str;

use super::{Mirror, Tag, Tree, refuse_option};
use crate::config::IfDown;
use crate::source::address::Address;
use crate::source::cache;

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
    url: String,
    /// What messages call that repository.
    name: String,
    reference: String,
}

impl Remote {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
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

    pub fn path(&self) -> &str {
        &self.path
    }

    /// Returns the ref that was most likely meant.
    pub fn reference(&self) -> String {
        self.interpretations().swap_remove(0).reference
    }

    pub fn is_in(&self, mirror: &Mirror) -> bool {
        let mut all = self.interpretations().into_iter();
        all.any(|interpretation| interpretation.name == mirror.name)
    }

    /// Returns the path as the cache has it.
    pub(in crate::source) fn fetch(
        &self,
        if_down: IfDown,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Tree, Diagnostic> {
        let task = format!("fetch {self}");
        let (mirror, id) = self.ask_or_recall(
            if_down,
            warnings,
            |mirror, reference| mirror.fetch_reference(reference, &task),
            Mirror::recall_reference,
        )?;

        let at_root = Self {
            path: String::new(),
            ..self.clone()
        };
        Ok(Tree {
            repository: mirror.repository,
            reference: id,
            path: self.path.clone(),
            kustomized: false,
            label: format!("{at_root}#"),
        })
    }

    /// Lists the tags of its repository, which are not fetched yet.
    pub fn tags(&self, warnings: &mut Vec<Diagnostic>) -> Result<(Mirror, Vec<Tag>), Diagnostic> {
        self.ask_or_recall(
            IfDown::UseCache,
            warnings,
            |mirror, _| mirror.list_tags(),
            |mirror, _| mirror.recall_tags(),
        )
    }

    /// Both functions get a repository and a ref, for one interpretation after another.
    fn ask_or_recall<T>(
        &self,
        if_down: IfDown,
        warnings: &mut Vec<Diagnostic>,
        ask: impl Fn(&Mirror, &str) -> Result<T, Diagnostic>,
        recall: impl Fn(&Mirror, &str) -> Option<T>,
    ) -> Result<(Mirror, T), Diagnostic> {
        let mut candidates = Vec::new();
        for Interpretation {
            url,
            name,
            reference,
        } in self.interpretations()
        {
            if refuse_option("ref", &reference).is_ok() {
                candidates.push((Mirror::new(name, url)?, reference));
            }
        }

        let ask_each = || {
            let mut errors = Vec::new();
            for (mirror, reference) in &candidates {
                match ask(mirror, reference) {
                    Ok(answer) => return Ok((mirror.clone(), answer)),
                    Err(error) => errors.push(error),
                }
            }
            // The likeliest interpretation says best what went wrong.
            Err(errors.swap_remove(0))
        };
        let recall_any = || {
            let mut all = candidates.iter();
            all.find_map(|(mirror, reference)| Some((mirror.clone(), recall(mirror, reference)?)))
        };
        cache::ask_or_recall(self, if_down, warnings, ask_each, recall_any)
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

    fn interpretation(&self, location: &str, reference: &str) -> Interpretation {
        let mut reference = reference.to_owned();
        let mut server = self.server.clone();
        let url = match &mut server {
            Server::Url(address) => {
                reference = percent_decode_str(&reference)
                    .decode_utf8_lossy()
                    .into_owned();
                address.0.set_path(location);
                address.0.to_string()
            }
            Server::Ssh(login) => format!("{login}:{location}"),
            // git runs in the cache, from which a relative path would lead elsewhere.
            Server::ThisMachine => std::path::absolute(location)
                .unwrap_or(Path::new(location).to_owned())
                .display()
                .to_string(),
        };

        let repository = Self {
            server,
            location: location.to_owned(),
            path: String::new(),
        };
        Interpretation {
            url,
            name: repository.to_string(),
            reference,
        }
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
