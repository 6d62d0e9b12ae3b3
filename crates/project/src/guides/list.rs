//! Lists the files of `site.pages` and `site.mounts`, and tells which of them readers get.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, first_for_all};
use crdbook_core::util::paths;

use super::drafts;
use super::exclusions::{Exclusions, idle_patterns, is_old_reference, is_working_file};
use crate::config::{self, Config};
use crate::source::{WorkTree, folder};

/// Each file on disk, by its name among the pages, such as `install/helm.md`.
pub type PageFiles = BTreeMap<String, PathBuf>;

pub struct Published {
    pub files: PageFiles,
    /// The files among the pages that readers do not get, by their names there.
    pub withheld: BTreeMap<String, Withheld>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Withheld {
    pub file: PathBuf,
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Excluded,
    /// It is a page of the old API reference, which the site replaces.
    OldReference,
    /// It is a backup, the source of a template, or a part that other pages include.
    WorkingFile,
    Asciidoc,
    Draft,
}

/// Lists what the site gets.
pub fn to_publish(config: &Config, work_tree: &WorkTree) -> Result<Published, Diagnostic> {
    let all = all_files(&config.site)?;
    let mut published = Published {
        warnings: idle_patterns(config, &Vec::from_iter(all.keys().map(String::as_str)))?,
        files: all,
        withheld: BTreeMap::new(),
    };

    let site = &config.site;
    let excluded = Exclusions::of(config)?;
    let is_named = |file: &Path| {
        site.also_publish
            .iter()
            .any(|named| file.starts_with(named))
    };
    published.withhold(Reason::OldReference, |name, _| {
        is_old_reference(name, config)
    });
    published.withhold(Reason::Excluded, |name, _| excluded.cover(name));
    published.withhold(Reason::WorkingFile, |name, file| {
        is_working_file(name, config) && !is_named(file)
    });
    published.withhold(Reason::Asciidoc, |_, file| {
        folder::is_asciidoc(file) && !is_named(file)
    });
    published.warnings.extend(published.warning_of_asciidoc());

    let mut files = Vec::from_iter(std::mem::take(&mut published.files));
    let warnings = work_tree.public.sift(&mut files, |(_, file)| file);
    published.warnings.extend(warnings);
    published.files = PageFiles::from_iter(files);

    if !config.site.shows_drafts {
        let drafts = drafts::among(&published.files);
        published.withhold(Reason::Draft, |name, _| drafts.contains(name));
    }
    Ok(published)
}

impl Published {
    fn withhold(&mut self, reason: Reason, is_affected: impl Fn(&str, &Path) -> bool) {
        for (name, file) in self
            .files
            .extract_if(.., |name, file| is_affected(name, file))
        {
            self.withheld.insert(name, Withheld { file, reason });
        }
    }

    fn warning_of_asciidoc(&self) -> Option<Diagnostic> {
        let all = self
            .withheld
            .values()
            .filter(|own| own.reason == Reason::Asciidoc);
        let warnings = all.map(|own| {
            Diagnostic::warning("crdbook makes no pages of AsciiDoc, so this is not published")
                .in_file(folder::display(&own.file))
        });
        let warning = first_for_all(warnings, "other file")?;
        Some(warning.hint("convert it to Markdown, or leave it out with `site.excludePages`"))
    }
}

/// Lists the files of `site.static`, by their paths in the site.
pub fn static_files(
    config: &Config,
    work_tree: &WorkTree,
    warnings: &mut Vec<Diagnostic>,
) -> Result<PageFiles, Diagnostic> {
    let mut all = PageFiles::new();
    let Some(root) = &config.site.static_folder else {
        return Ok(all);
    };
    if !root.is_dir() {
        return Err(Diagnostic::io(
            "copy the files in",
            root,
            "there is no such folder",
        ));
    }

    add_folder(root, "", &mut all);
    add_also_published(root, &config.site, &mut all);
    let mut files = Vec::from_iter(all);
    // The rules of a host would lead away from the pages that now have those addresses.
    files.retain(|(_, file)| {
        !folder::is_backup(file)
            && !drafts::is_draft(file)
            && !config.site.redirects.files.contains(file)
    });
    warnings.extend(work_tree.public.sift(&mut files, |(_, file)| file));
    Ok(PageFiles::from_iter(files))
}

/// Lists all files but those of `site.excludePages`. A check looks at drafts too.
pub fn not_excluded(config: &Config) -> Result<PageFiles, Diagnostic> {
    let mut files = all_files(&config.site)?;
    let excluded = Exclusions::of(config)?;
    files.retain(|name, _| !excluded.cover(name) && !is_old_reference(name, config));
    Ok(files)
}

/// Lists the files that `site.excludePages` leaves out, as messages name them.
pub fn left_out(config: &Config) -> Result<Vec<String>, Diagnostic> {
    let excluded = Exclusions::of(config)?;
    let mut files = all_files(&config.site)?;
    files.retain(|name, _| excluded.cover(name));
    Ok(files.values().map(|file| folder::display(file)).collect())
}

fn all_files(settings: &config::SiteSettings) -> Result<PageFiles, Diagnostic> {
    let mut files = PageFiles::new();
    if let Some(root) = &settings.pages {
        if !root.is_dir() {
            let cause = "there is no such folder";
            return Err(Diagnostic::io("read the pages in", root, cause));
        }
        add_folder(root, "", &mut files);
        add_also_published(root, settings, &mut files);
    }

    for (name, path) in &settings.mounts {
        let name = paths::normalized(name).unwrap_or_default();
        if path.is_dir() {
            add_folder(path, &format!("{name}/"), &mut files);
        } else if path.is_file() {
            files.insert(name, path.clone());
        } else {
            let cause = "there is no such file or folder";
            return Err(Diagnostic::io("mount", path, cause));
        }
    }
    Ok(files)
}

/// A folder is listed without what is hidden or ignored, unless the config names that.
fn add_also_published(root: &Path, settings: &config::SiteSettings, files: &mut PageFiles) {
    for path in settings
        .also_publish
        .iter()
        .filter(|path| path.starts_with(root) && *path != root)
    {
        let name = folder::display_below(root, path);
        if path.is_dir() {
            add_folder(path, &format!("{}/", name.trim_end_matches('/')), files);
        } else if path.is_file() {
            files.insert(name, path.clone());
        }
    }
}

fn add_folder(root: &Path, prefix: &str, files: &mut PageFiles) {
    for file in folder::list(root).files {
        // Such a file may name itself as one that git must not ignore, and is then listed.
        if !file.ends_with(".gitignore") {
            files.insert(
                format!("{prefix}{}", folder::display_below(root, &file)),
                file,
            );
        }
    }
}
