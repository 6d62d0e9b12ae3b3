//! Tells by its name which file among the pages is not for readers.

use std::path::Path;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::paths;
use globset::{Glob, GlobMatcher};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use regex::Regex;

use crate::config::{Config, Generator};
use crate::source::folder;

/// Those of `site.excludePages`, and those of a `mkdocs.yml`.
pub struct Exclusions {
    as_in_git: Gitignore,
    globs: Vec<GlobMatcher>,
    expressions: Vec<Regex>,
}

impl Exclusions {
    pub fn of(config: &Config) -> Result<Self, Diagnostic> {
        let of_mkdocs = &config.site.of_mkdocs.exclusions;
        let invalid = |pattern: &str| {
            Diagnostic::error(format!(
                "crdbook cannot read the pattern `{pattern}` of MkDocs' plugin `exclude`"
            ))
        };

        let mut exclusions = Self {
            // The config's come last, so that it can take one back.
            as_in_git: matcher(&[&of_mkdocs.as_in_git[..], &config.site.exclude_pages].concat())?,
            globs: Vec::new(),
            expressions: Vec::new(),
        };
        for pattern in &of_mkdocs.globs {
            exclusions.globs.push(
                Glob::new(pattern)
                    .map_err(|_| invalid(pattern))?
                    .compile_matcher(),
            );
        }
        for pattern in &of_mkdocs.expressions {
            exclusions
                .expressions
                .push(Regex::new(&format!("^(?:{pattern})")).map_err(|_| invalid(pattern))?);
        }
        Ok(exclusions)
    }

    pub fn cover(&self, name: &str) -> bool {
        self.as_in_git
            .matched_path_or_any_parents(name, false)
            .is_ignore()
            || self.globs.iter().any(|glob| glob.is_match(name))
            || self
                .expressions
                .iter()
                .any(|expression| expression.is_match(name))
    }
}

pub fn is_working_file(name: &str, config: &Config) -> bool {
    let path = Path::new(name);
    let (folders, file) = paths::folder_and_file(name);
    // Docusaurus and Jekyll make no page of such a file, and Docusaurus none in such a folder.
    let is_in_parts = config.site.moved_from.generator == Some(Generator::Docusaurus)
        && folders.split('/').any(|own| own.starts_with('_'));
    let is_part = is_in_parts || (file.starts_with('_') && !file.starts_with("_index."));
    (is_part && folder::is_markdown(path)) || folder::is_backup(path) || folder::is_template(path)
}

pub fn is_old_reference(name: &str, config: &Config) -> bool {
    let mut named = config.site.moved_from.reference.iter();
    named.any(|own| own.trim_start_matches('/') == name)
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
pub fn idle_patterns(config: &Config, all: &[&str]) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut warnings = Vec::new();
    for pattern in &config.site.exclude_pages {
        let alone = matcher(std::slice::from_ref(pattern))?;
        let matches = |name: &&str| !alone.matched_path_or_any_parents(name, false).is_none();
        // What git ignores and what crdbook wrote is not listed, but it is no typo to name it.
        let path = pattern.trim_start_matches('/');
        let exists = config
            .site
            .pages
            .iter()
            .any(|root| root.join(path).exists());

        if !exists && !all.iter().any(matches) {
            let message = format!("`{pattern}` under `site.excludePages` matches no file");
            let warning = Diagnostic::warning(message)
                .suggest(path, all.iter().copied())
                .hint("a pattern starts at the folder of the pages");
            warnings.push(config.place(warning));
        }
    }
    Ok(warnings)
}
