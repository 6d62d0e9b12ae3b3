//! Lists the files of `site.pages` and `site.mounts`, and tells which of them readers get.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;

use crate::config::{self, Config};
use crate::diagnostic::Diagnostic;
use crate::dialect::FrontMatter;
use crate::paths;
use crate::source::{WorkTree, folder, read_text};

/// Each file on disk, by its name among the pages, such as `install/helm.md`.
pub type PageFiles = BTreeMap<String, PathBuf>;

pub struct Published {
    pub files: PageFiles,
    /// The drafts that were left out.
    pub drafts: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
}

/// Lists what the site gets.
pub fn to_publish(config: &Config, work_tree: &WorkTree) -> Result<Published, Diagnostic> {
    let all = all_files(&config.site)?;
    let mut warnings = idle_exclusions(config, &all)?;

    let mut files = Vec::from_iter(without_excluded(all, config)?);
    files.retain(|(name, _)| {
        !folder::is_backup(name.as_ref()) && !folder::is_template(name.as_ref())
    });
    warnings.extend(work_tree.public.sift(&mut files, |(_, file)| file));

    let mut files = PageFiles::from_iter(files);
    let drafts = if config.site.shows_drafts {
        Vec::new()
    } else {
        take_out_drafts(&mut files)
    };
    Ok(Published {
        files,
        drafts,
        warnings,
    })
}

/// Lists all files but those of `site.excludePages`. A check looks at drafts too.
pub fn not_excluded(config: &Config) -> Result<PageFiles, Diagnostic> {
    without_excluded(all_files(&config.site)?, config)
}

/// Lists the files that `site.excludePages` leaves out, as messages name them.
pub fn left_out(config: &Config) -> Result<Vec<String>, Diagnostic> {
    let excluded = matcher(&config.site.exclude_pages)?;
    let mut files = all_files(&config.site)?;
    files.retain(|name, _| is_excluded(name, &excluded));
    Ok(files.values().map(|file| folder::display(file)).collect())
}

pub fn is_draft(file: &Path) -> bool {
    folder::is_markdown(file) && read_text(file).is_ok_and(|text| FrontMatter::marks_draft(&text))
}

fn all_files(settings: &config::Site) -> Result<PageFiles, Diagnostic> {
    let mut files = PageFiles::new();
    if let Some(root) = &settings.pages {
        if !root.is_dir() {
            let cause = "there is no such folder";
            return Err(Diagnostic::io("read the pages in", root, cause));
        }
        add_folder(root, "", &mut files);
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

fn add_folder(root: &Path, prefix: &str, files: &mut PageFiles) {
    for file in folder::list(root).files {
        let name = format!("{prefix}{}", folder::display_below(root, &file));
        files.insert(name, file);
    }
}

fn without_excluded(mut files: PageFiles, config: &Config) -> Result<PageFiles, Diagnostic> {
    let excluded = matcher(&config.site.exclude_pages)?;
    files.retain(|name, _| !is_excluded(name, &excluded));
    Ok(files)
}

fn is_excluded(name: &str, excluded: &Gitignore) -> bool {
    excluded
        .matched_path_or_any_parents(name, false)
        .is_ignore()
}

fn matcher(patterns: &[String]) -> Result<Gitignore, Diagnostic> {
    let invalid =
        |error| Diagnostic::error(format!("invalid pattern in `site.excludePages`: {error}"));

    let mut builder = GitignoreBuilder::new("");
    for pattern in patterns {
        builder.add_line(None, pattern).map_err(invalid)?;
    }
    builder.build().map_err(invalid)
}

/// Warns of each pattern that names nothing. A typo would publish what it was meant to leave out.
fn idle_exclusions(config: &Config, all: &PageFiles) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    for pattern in &config.site.exclude_pages {
        let alone = matcher(std::slice::from_ref(pattern))?;
        let matches = |name: &String| !alone.matched_path_or_any_parents(name, false).is_none();
        // What git ignores and what crdbook wrote is not listed, but it is no typo to name it.
        let path = pattern.trim_start_matches('/');
        let exists = config
            .site
            .pages
            .iter()
            .any(|root| root.join(path).exists());

        if !exists && !all.keys().any(matches) {
            let message = format!("`{pattern}` under `site.excludePages` matches no file");
            let warning = Diagnostic::warning(message)
                .suggest(path, all.keys().map(String::as_str))
                .hint("a pattern starts at the folder of the pages");
            warnings.push(config.place(warning));
        }
    }
    Ok(warnings)
}

/// Returns the files of the drafts. The images of a draft that has a folder to itself go too.
fn take_out_drafts(files: &mut PageFiles) -> Vec<PathBuf> {
    let drafts: Vec<String> = files
        .par_iter()
        .filter(|(_, file)| is_draft(file))
        .map(|(name, _)| name.clone())
        .collect();
    let taken = drafts.iter().filter_map(|name| files.remove(name));
    let taken = Vec::from_iter(taken);

    // Hugo keeps the images of `a/index.md` beside it.
    for bundle in drafts
        .iter()
        .filter_map(|name| name.strip_suffix("/index.md"))
    {
        let prefix = format!("{bundle}/");
        let from_prefix = files.range(prefix.clone()..).map(|(name, _)| name.clone());
        let names = Vec::from_iter(from_prefix.take_while(|name| name.starts_with(&prefix)));
        if !names
            .iter()
            .any(|name| folder::is_markdown(Path::new(name)))
        {
            for name in names {
                files.remove(&name);
            }
        }
    }
    taken
}
