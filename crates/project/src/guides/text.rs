//! Reads a page as CommonMark, with the files that it includes.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::FrontMatter;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;

use super::commonmark::{self, Converted, Included, Surroundings};
use super::drafts::is_draft;
use crate::config::Config;
use crate::source::{WorkTree, folder, read_text, real_path};

pub struct PageText {
    pub front_matter: FrontMatter,
    pub body: Converted,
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

/// Reads any Markdown as a page is read. Its code counts even if its front matter is wrong.
pub fn read_for_code(text: &str, name: &str, config: &Config, work_tree: &WorkTree) -> Converted {
    let surroundings = PageSurroundings {
        front_matter: &FrontMatter::of(text).unwrap_or_default(),
        config,
        work_tree,
    };
    commonmark::convert(text, surroundings.front_matter.lines, name, &surroundings)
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
    let mut body = commonmark::convert(text, front_matter.lines, &name, &surroundings);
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
            let places = self.work_tree.places_for(name, Path::new(from));
            return Err(Diagnostic::warning(message).seeking(places));
        };

        let verdict = self.work_tree.public.check(&found);
        verdict.map_err(|reason| reason.warning(name))?;

        if !self.config.site.shows_drafts && is_draft(&found) {
            let message = format!("cannot include `{name}`: it is a draft");
            return Err(Diagnostic::warning(message));
        }

        let file = real_path::from_current_folder(&found);
        Ok(Included {
            text: read_text(&file)?,
            name: folder::display(&file),
            file,
        })
    }
}
