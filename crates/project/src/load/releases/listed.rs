//! A release that is known but not read, and the list while it is being made.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Release;
use crdbook_core::util::fingerprint::Fingerprint;

use crate::load::revision::GitHome;
use crate::project::Project;
use crate::source::Source;
use crate::source::git::Tag;

/// Which releases a command needs. No other is fetched.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    All,
    Only(&'a [&'a str]),
    /// These two, and those whose versions lie between theirs.
    Between(&'a str, &'a str),
}

pub struct ListedRelease {
    pub name: String,
    pub place: Place,
}

pub enum Place {
    /// The user has named this very source.
    Named(Source),
    /// A pattern has led to this folder, download or chart.
    Found(Source),
    Tag(GitHome, Tag),
}

pub struct Listing<'a> {
    pub project: &'a Project,
    pub wanted: Wanted<'a>,
    pub releases: Vec<ListedRelease>,
    /// The names of all releases, wanted or not.
    pub offered: Vec<String>,
    /// Whether `offered` can be trusted to hold the newest. A pin alone, or a pattern that matches nothing, tells of no other.
    pub knows_others: bool,
    pub warnings: Vec<Diagnostic>,
}

impl ListedRelease {
    pub fn version(&self) -> Option<impl Ord + use<>> {
        Release::version_in(&self.name)
    }

    pub fn can_be_skipped(&self) -> bool {
        !matches!(self.place, Place::Named(_))
    }

    pub fn is_in_git(&self) -> bool {
        matches!(self.place, Place::Tag(..) | Place::Named(Source::Git(_)))
    }

    pub fn is_own_tag(&self) -> bool {
        matches!(self.place, Place::Tag(GitHome::Own(_), _))
    }

    pub fn stamp(&self, project: &Project) -> Option<Fingerprint> {
        let content = match &self.place {
            Place::Named(source) | Place::Found(source) => source.stamp(&project.config)?,
            // A kustomization may draw on other hosts, whatever its commit.
            Place::Tag(..) if project.uses_kustomize() => return None,
            Place::Tag(_, tag) => Fingerprint::of(tag),
        };
        Some(Fingerprint::of(&(&self.name, content)))
    }
}

impl<'a> Listing<'a> {
    pub fn new(project: &'a Project, wanted: Wanted<'a>) -> Self {
        Self {
            project,
            wanted,
            releases: Vec::new(),
            offered: Vec::new(),
            knows_others: project.has_history(),
            warnings: Vec::new(),
        }
    }

    /// Lists the releases without which the command cannot go on.
    pub fn demanded(&self) -> Vec<&'a str> {
        match self.wanted {
            Wanted::All => Vec::from_iter(self.project.config.pinned.as_deref()),
            Wanted::Only(names) => names.to_vec(),
            Wanted::Between(first, last) => vec![first, last],
        }
    }

    /// Notes that there is such a release, be it wanted or not.
    pub fn note_offered(&mut self, name: &str) {
        self.offered.push(name.to_owned());
    }

    pub fn wants(&self, name: &str) -> bool {
        match self.wanted {
            Wanted::All => true,
            Wanted::Only(names) => names.contains(&name),
            Wanted::Between(first, last) => match [first, name, last].map(Release::version_in) {
                [Some(first), Some(own), Some(last)] => (first..=last).contains(&own),
                _ => true,
            },
        }
    }

    /// Names the newest release that there is, even if it could not be fetched.
    pub fn newest(&self) -> Option<String> {
        let numbered: Option<Vec<_>> = self
            .offered
            .iter()
            .map(|name| Some((Release::version_in(name)?, name)))
            .collect();
        let newest = match numbered {
            Some(all) => all
                .into_iter()
                .max_by(|(a, _), (b, _)| a.cmp(b))
                .map(|(_, name)| name),
            None => self.offered.last(),
        };
        newest.filter(|_| self.knows_others).cloned()
    }

    pub fn has(&self, name: &str) -> bool {
        self.releases.iter().any(|release| release.name == name)
    }

    pub fn add(&mut self, name: &str, place: Place) {
        self.releases.push(ListedRelease {
            name: name.to_owned(),
            place,
        });
    }
}
