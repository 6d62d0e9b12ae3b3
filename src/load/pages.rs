//! Lists the maintainer's pages, and reads each as CommonMark.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::config::{self, Config};
use crate::diagnostic::Diagnostic;
use crate::dialect::{self, Converted, FrontMatter, Included, Surroundings};
use crate::fingerprint::Fingerprint;
use crate::memo::Memo;
use crate::paths;
use crate::source::{WorkTree, folder, read_text};

/// Each file on disk, by its name among the pages, such as `install/helm.md`.
pub type PageFiles = BTreeMap<String, PathBuf>;

pub struct PageText {
    pub front_matter: FrontMatter,
    pub body: Converted,
}

/// Lists the files of `site.pages` and `site.mounts`, apart from those of `site.excludePages`.
pub fn list(config: &Config) -> Result<PageFiles, Diagnostic> {
    let mut files = all_files(&config.site)?;
    let excluded = excluded(&config.site.exclude_pages).map_err(|error| {
        Diagnostic::error(format!("invalid pattern in `site.excludePages`: {error}"))
    })?;
    files.retain(|name, _| {
        !excluded
            .matched_path_or_any_parents(name, false)
            .is_ignore()
    });
    Ok(files)
}

/// Lists the files that `site.excludePages` leaves out, as messages name them.
pub fn left_out(config: &Config) -> Result<Vec<String>, Diagnostic> {
    let kept = list(config)?;
    let mut files = all_files(&config.site)?;
    files.retain(|name, _| !kept.contains_key(name));
    Ok(files.values().map(|file| folder::display(file)).collect())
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

fn excluded(patterns: &[String]) -> Result<Gitignore, ignore::Error> {
    let mut builder = GitignoreBuilder::new("");
    for pattern in patterns {
        builder.add_line(None, pattern)?;
    }
    builder.build()
}

pub fn read(
    file: &Path,
    config: &Config,
    work_tree: &WorkTree,
) -> Result<Arc<PageText>, Diagnostic> {
    static CONVERTED: LazyLock<&Memo<Arc<PageText>>> = LazyLock::new(Memo::global);

    let name = folder::display(file);
    let text = read_text(file)?;
    let key = Fingerprint::of(&(&name, &text, &config.site.params));
    if let Some(known) = CONVERTED.get(key) {
        return Ok(known);
    }

    let page = Arc::new(convert(&text, name, config, work_tree)?);
    // An include, or a warning that its file is missing, depends on more than this text.
    if page.body.included.is_empty() && page.body.warnings.is_empty() {
        CONVERTED.insert(key, Arc::clone(&page));
    }
    Ok(page)
}

fn convert(
    text: &str,
    name: String,
    config: &Config,
    work_tree: &WorkTree,
) -> Result<PageText, Diagnostic> {
    let mut front_matter = FrontMatter::of(text).map_err(|error| error.in_file(&*name))?;

    let surroundings = PageSurroundings {
        front_matter: &front_matter,
        config,
        work_tree,
    };
    let mut body = dialect::convert(text, front_matter.lines, &name, &surroundings);
    let warning = front_matter.warning.take();
    body.warnings
        .extend(warning.map(|warning| warning.in_file(name)));
    Ok(PageText { front_matter, body })
}

struct PageSurroundings<'a> {
    front_matter: &'a FrontMatter,
    config: &'a Config,
    work_tree: &'a WorkTree,
}

impl Surroundings for PageSurroundings<'_> {
    fn parameter(&self, name: &str) -> Option<&str> {
        let of_site = self.config.site.params.get(name).map(String::as_str);
        self.front_matter.value(name).or(of_site)
    }

    fn include(&self, name: &str, from: &str) -> Result<Included, Diagnostic> {
        let Some(found) = self.work_tree.find(name, Path::new(from)) else {
            let message = format!("cannot include `{name}`: the repository has no such file");
            return Err(Diagnostic::warning(message));
        };

        let file = from_current_folder(&found);
        Ok(Included {
            text: read_text(&file)?,
            name: folder::display(&file),
            file,
        })
    }
}

/// Other files are named from the current folder, in messages and where lists of them are compared.
fn from_current_folder(file: &Path) -> PathBuf {
    let real = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let current = Path::new(".").canonicalize().unwrap_or_default();
    real.strip_prefix(current).unwrap_or(&real).to_owned()
}
