//! Writes a reference as several files, none of which links to another, and an index of them.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::Catalog;
use crdbook_core::util::grouping::group_by;
use crdbook_project::config::Split;
use foldhash::HashMap;
use rayon::prelude::*;

use super::Reference;
use super::document::{Document, ExtrasOf, Nesting, index_links, subjects_of};
use super::opening::{IndexLink, Opening};
use super::plan::{KindVersion, Plan};

pub struct SplitFile {
    /// Its path in the output folder.
    pub path: String,
    pub document: Document,
}

/// A file, and the links with which the index leads into it.
struct LinkedFile<'a> {
    file: SplitFile,
    links: Vec<IndexLink<'a>>,
}

impl Reference<'_> {
    /// The index comes first.
    pub fn split_files(
        self,
        split: Split,
        title: &str,
        catalog: &Catalog,
        extras_of: ExtrasOf<'_>,
    ) -> Result<Vec<SplitFile>, Diagnostic> {
        let subjects = subjects_of(catalog);
        let written = group_by(subjects.iter().copied(), |subject| {
            file_stem(split, *subject)
        })
        .par_iter()
        .map(|subjects| self.split_file(split, subjects, extras_of))
        .collect::<Result<Vec<_>, _>>()?;

        // The files of versions cut across the kinds, by which the index goes.
        let mut links = HashMap::default();
        let mut files = Vec::new();
        for LinkedFile { file, links: own } in written {
            links.extend(
                own.into_iter()
                    .map(|link| (group_kind_version(link.subject), link)),
            );
            files.push(file);
        }
        let links: Vec<IndexLink<'_>> = subjects
            .iter()
            .filter_map(|subject| links.remove(&group_kind_version(*subject)))
            .collect();

        let index = SplitFile {
            path: self.index_name(),
            document: Document {
                text: self.opening(Opening::Main { title }, &links)?,
                ..Document::default()
            },
        };
        files.insert(0, index);
        Ok(files)
    }

    fn split_file<'a>(
        self,
        split: Split,
        subjects: &[KindVersion<'a>],
        extras_of: ExtrasOf<'_>,
    ) -> Result<LinkedFile<'a>, Diagnostic> {
        let first = subjects[0];
        let stem = file_stem(split, first);
        let path = format!("{stem}.{}", self.settings.flavor.extension());
        let title = match split {
            Split::Kind => &first.kind.name,
            Split::Group | Split::Version => &stem,
        };

        let plan = Plan::new(subjects, self.settings, &self.taken_by_title(title));
        let own_index = match split {
            Split::Kind => Vec::new(),
            Split::Group | Split::Version => index_links(&plan, ""),
        };
        let opening = self.opening(Opening::Secondary { title }, &own_index)?;
        let manifests = self.manifests_of(subjects, extras_of);
        let nesting = Nesting {
            depth: 1,
            has_groups: false,
        };
        let document = self.document(opening, &plan, &manifests, nesting)?;

        let mut links = index_links(&plan, &path);
        if let [only] = &mut links[..] {
            only.url.clone_from(&path);
        }
        Ok(LinkedFile {
            file: SplitFile { path, document },
            links,
        })
    }

    fn index_name(self) -> String {
        let usual = self.settings.flavor.index_name();
        self.settings.index.clone().unwrap_or(usual.to_owned())
    }
}

/// Returns the path of the file that holds a version, without its extension.
fn file_stem(split: Split, subject: KindVersion<'_>) -> String {
    let kind = subject.kind;
    match split {
        Split::Kind => format!("{}/{}", kind.group, kind.name),
        Split::Group => kind.group.clone(),
        Split::Version => subject.api_version(),
    }
}

fn group_kind_version(subject: KindVersion<'_>) -> [&str; 3] {
    [
        &subject.kind.group,
        &subject.kind.name,
        &subject.version.name,
    ]
}
