//! Makes the addresses of the project's files on the web pages of its repository.

use std::borrow::Cow;

use crdbook_project::loaded::{HostedRepository, SourceLine};
use url::Url;

use super::urls;

pub struct RepositoryLinks<'a> {
    pub url: &'a str,
    host: Host,
    branch: Cow<'a, str>,
}

#[derive(Clone, Copy)]
enum Host {
    GitHub,
    GitLab,
    Bitbucket,
    /// Forgejo and Gitea have the same addresses.
    Codeberg,
    /// A host that does not say what it runs is most often a GitHub Enterprise Server.
    Unknown,
}

impl Host {
    fn of(address: &str) -> Self {
        let url = Url::parse(address).ok();
        let name = url.as_ref().and_then(Url::host_str).unwrap_or_default();
        let known = [
            ("github", Self::GitHub),
            ("gitlab", Self::GitLab),
            ("bitbucket", Self::Bitbucket),
            ("codeberg", Self::Codeberg),
            ("forgejo", Self::Codeberg),
            ("gitea", Self::Codeberg),
        ];
        let found = known.into_iter().find(|(word, _)| name.contains(word));
        found.map_or(Self::Unknown, |(_, host)| host)
    }
}

impl<'a> RepositoryLinks<'a> {
    pub fn new(repository: &'a HostedRepository) -> Self {
        Self {
            url: &repository.url,
            host: Host::of(&repository.url),
            branch: urls::encode(&repository.branch),
        }
    }

    /// Returns the words for a link to the repository.
    pub fn label(&self) -> &'static str {
        match self.host {
            Host::GitHub => "GitHub",
            Host::GitLab => "GitLab",
            Host::Bitbucket => "Bitbucket",
            Host::Codeberg | Host::Unknown => "Repository",
        }
    }

    /// `path` starts at the repository's root, and may name a folder.
    pub fn view(&self, path: &str) -> String {
        if path.is_empty() {
            return self.url.to_owned();
        }
        match self.host {
            Host::GitHub | Host::Unknown => self.address("blob", path),
            Host::GitLab => self.address("-/blob", path),
            Host::Bitbucket => self.address("src", path),
            Host::Codeberg => self.address("src/branch", path),
        }
    }

    pub fn edit(&self, path: &str) -> String {
        match self.host {
            Host::GitHub | Host::Unknown => self.address("edit", path),
            Host::GitLab => self.address("-/edit", path),
            Host::Bitbucket => self.address("src", path) + "?mode=edit",
            Host::Codeberg => self.address("_edit", path),
        }
    }

    pub fn line(&self, line: &SourceLine) -> String {
        let mark = match self.host {
            Host::Bitbucket => "lines-",
            _ => "L",
        };
        format!("{}#{mark}{}", self.view(&line.path), line.position.line)
    }

    fn address(&self, action: &str, path: &str) -> String {
        let Self { url, branch, .. } = self;
        format!("{url}/{action}/{branch}/{}", urls::encode(path))
    }
}
