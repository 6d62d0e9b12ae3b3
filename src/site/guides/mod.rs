//! Reads the maintainer's folder of Markdown: a home page, guides, and notes on kinds.

mod files;
mod front_matter;
mod links;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Failure, Result};
use crate::model::{Catalog, Kind};
use crate::render::html::guide::{self, Placement, Section};
use crate::render::search::Passage;
use crate::source::{folder, read_text};
use crate::view::urls;

use files::{PageFile, Role};
use front_matter::FrontMatter;
use links::LinkTargets;

#[derive(Default)]
pub struct Guides {
    pub home: Option<Guide>,
    /// The pages are in the order of the navigation.
    pub pages: Vec<Arc<Guide>>,
    /// The key is the folder of the kind's pages.
    notes: BTreeMap<String, Guide>,
    pub attachments: Vec<Attachment>,
}

pub struct Guide {
    /// Its path in the site.
    pub path: String,
    /// The Markdown file, as messages name it.
    file: String,
    pub title: String,
    pub html: String,
    pub markdown: String,
    sections: Vec<Section>,
    order: Option<i64>,
}

/// An image, or any other file that is copied as it is.
pub struct Attachment {
    /// Its path in the site.
    pub path: String,
    pub file: PathBuf,
}

impl Guides {
    pub fn read(
        root: Option<&Path>,
        catalog: &Catalog,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let Some(root) = root else {
            return Ok(Self::default());
        };
        if !root.is_dir() {
            return Err(
                Diagnostic::io("read the pages in", root, "there is no such folder").into(),
            );
        }

        let mut problems = Vec::new();
        let files = files::list(root, catalog, &mut problems);
        let targets = LinkTargets::new(&files, catalog);

        let mut guides = Self::default();
        for file in &files {
            guides.add(file, &targets, &mut problems)?;
        }
        guides
            .pages
            .sort_by_key(|guide| guide.order.unwrap_or(i64::MAX));

        warnings.extend(problems.extract_if(.., |problem| !problem.is_error()));
        Failure::unless_empty(problems)?;
        Ok(guides)
    }

    /// Lists the sections of the home page and the guides, for search.
    pub fn passages(&self) -> Vec<Passage<'_>> {
        let mut passages = Vec::new();
        for guide in self.home.iter().chain(self.pages.iter().map(Arc::as_ref)) {
            for section in &guide.sections {
                passages.push(Passage {
                    title: &guide.title,
                    path: &guide.path,
                    section,
                });
            }
        }
        passages
    }

    /// Returns the home page or the guide that a Markdown file became.
    pub fn made_from(&self, file: &str) -> Option<&Guide> {
        let mut all = self.home.iter().chain(self.pages.iter().map(Arc::as_ref));
        all.find(|guide| guide.file == file)
    }

    pub fn notes(&self, kind: &Kind) -> Option<&Guide> {
        self.notes.get(&urls::kind_folder(kind))
    }

    fn add(
        &mut self,
        file: &PageFile<'_>,
        targets: &LinkTargets<'_>,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        match file.role {
            Role::Home => self.home = Some(read_guide(file, targets, problems)?),
            Role::Page => self
                .pages
                .push(Arc::new(read_guide(file, targets, problems)?)),
            Role::Notes(kind) => {
                self.notes.insert(
                    urls::kind_folder(kind),
                    read_guide(file, targets, problems)?,
                );
            }
            Role::Attachment => self.attachments.push(Attachment {
                path: file.path_in_site(),
                file: file.on_disk.clone(),
            }),
        }
        Ok(())
    }
}

/// Returns the title of the README in a folder of samples.
pub fn title_of_folder(folder: &Path) -> Option<String> {
    let mut names = ["README.md", "index.md", "_index.md"].into_iter();
    let text = names.find_map(|name| read_text(&folder.join(name)).ok())?;
    let front_matter = FrontMatter::of(&text).ok()?;

    let first_line = text[front_matter.end..].trim_start().lines().next();
    let heading = first_line.and_then(|line| line.strip_prefix("# "));
    front_matter.title.or(heading.map(str::to_owned))
}

/// Fails only if the file cannot be read. Faults in its links are added to `problems`.
fn read_guide(
    file: &PageFile<'_>,
    targets: &LinkTargets<'_>,
    problems: &mut Vec<Diagnostic>,
) -> Result<Guide, Diagnostic> {
    let shown_name = folder::display(&file.on_disk);
    let text = read_text(&file.on_disk)?;
    let front_matter = FrontMatter::of(&text).map_err(|error| error.in_file(&*shown_name))?;

    let placement = if matches!(file.role, Role::Notes(_)) {
        Placement::KindPage
    } else {
        Placement::OwnPage
    };
    let source = guide::Source {
        text: &text,
        start: front_matter.end,
        placement,
    };
    let rendered = guide::render(source, &|link| targets.resolve(link, file));
    problems.extend(
        rendered
            .problems
            .into_iter()
            .map(|problem| problem.in_file(&*shown_name)),
    );

    let file_stem = file
        .on_disk
        .file_stem()
        .unwrap_or_default()
        .display()
        .to_string();
    Ok(Guide {
        path: file.path_in_site(),
        file: shown_name,
        title: front_matter.title.or(rendered.title).unwrap_or(file_stem),
        html: rendered.html,
        markdown: rendered.markdown,
        sections: rendered.sections,
        order: front_matter.order,
    })
}
