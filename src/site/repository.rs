//! Makes the addresses of the project's files on the web pages of its repository.

use std::path::Path;

use url::Url;

use crdbook_core::diagnostic::Position;
use crdbook_project::config::Config;
use crdbook_project::source::WorkTree;
use crdbook_project::source::git::Repository;

use crate::view::urls;

pub struct RepositoryLinks {
    /// It has no slash at its end.
    pub url: String,
    host: Host,
    branch: String,
    work_tree: WorkTree,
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

impl RepositoryLinks {
    /// Returns `None` without `site.repository`.
    pub fn of(config: &Config) -> Option<Self> {
        let written = config.site.repository.as_deref()?;
        let url = written.trim_end_matches('/').trim_end_matches(".git");
        let branch = config.site.branch.clone();
        let branch = branch.or_else(|| Repository::around(&config.folder).main_branch());
        Some(Self {
            url: url.to_owned(),
            host: Host::of(url),
            branch: urls::encode(branch.as_deref().unwrap_or("main")).into_owned(),
            work_tree: WorkTree::of(config),
        })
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
            return self.url.clone();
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

    /// Leads to a line of a file on disk. What was read from elsewhere has no such address.
    pub fn line(&self, file: &str, position: Position) -> Option<String> {
        let path = self.work_tree.path_of(Path::new(file))?;
        let mark = match self.host {
            Host::Bitbucket => "lines-",
            _ => "L",
        };
        Some(format!("{}#{mark}{}", self.view(&path), position.line))
    }

    fn address(&self, action: &str, path: &str) -> String {
        let Self { url, branch, .. } = self;
        format!("{url}/{action}/{branch}/{}", urls::encode(path))
    }
}
