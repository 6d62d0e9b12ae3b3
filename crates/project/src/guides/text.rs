//! Reads a page as CommonMark, with the files that it includes.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::FrontMatter;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;

use super::commonmark::{self, Converted, Included, Surroundings, asciidoc};
use super::drafts::is_draft;
use super::shortcodes::{Invocation, Output, Shortcodes};
use crate::config::{Config, Generator};
use crate::source::{WorkTree, folder, read_text, real_path};

/// To Docusaurus, a path that starts so starts at the folder of its config.
pub const SITE_ALIAS: &str = "@site/";

pub struct PageText {
    pub front_matter: FrontMatter,
    pub body: Converted,
}

/// All that reading a page needs beside its file.
#[derive(Clone, Copy)]
pub struct PageReader<'a> {
    pub config: &'a Config,
    pub work_tree: &'a WorkTree,
    pub shortcodes: &'a Shortcodes,
}

impl PageReader<'_> {
    pub fn read(self, file: &Path) -> Result<Arc<PageText>, Diagnostic> {
        static CONVERTED: LazyLock<&Memo<Arc<PageText>>> = LazyLock::new(Memo::global);

        let name = folder::display(file);
        let text = read_text(file)?;
        let site = &self.config.site;
        let key = Fingerprint::of(&(
            &name,
            &text,
            &site.params,
            site.moved_from.generator,
            self.shortcodes.fingerprint,
        ));
        if let Some(known) = CONVERTED.get(key) {
            return Ok(known);
        }

        let page = Arc::new(self.convert(&text, name)?);
        // An include, or a warning that its file is missing, depends on more than this text.
        let notes = &page.body.notes;
        if notes.included.is_empty() && notes.warnings.is_empty() {
            CONVERTED.insert(key, Arc::clone(&page));
        }
        Ok(page)
    }

    /// Reads any Markdown or AsciiDoc as a page is read. Its code counts even if its front matter is wrong.
    pub fn read_for_code(self, text: &str, name: &str) -> Converted {
        let surroundings = PageSurroundings {
            front_matter: &FrontMatter::of(text).unwrap_or_default(),
            reader: self,
        };
        if folder::is_asciidoc(Path::new(name)) {
            return commonmark::convert(
                &asciidoc::listings_as_markdown(text),
                0,
                name,
                &surroundings,
            );
        }
        commonmark::convert(text, surroundings.front_matter.lines, name, &surroundings)
    }

    fn convert(self, text: &str, name: String) -> Result<PageText, Diagnostic> {
        let mut front_matter = FrontMatter::of(text).map_err(|error| error.in_file(&*name))?;

        let surroundings = PageSurroundings {
            front_matter: &front_matter,
            reader: self,
        };
        let mut body = commonmark::convert(text, front_matter.lines, &name, &surroundings);
        let warning = front_matter.warning.take();
        body.notes
            .warnings
            .extend(warning.map(|warning| warning.in_file(name)));
        Ok(PageText { front_matter, body })
    }
}

struct PageSurroundings<'a> {
    front_matter: &'a FrontMatter,
    reader: PageReader<'a>,
}

impl Surroundings for PageSurroundings<'_> {
    fn generator(&self) -> Option<Generator> {
        self.reader.config.site.moved_from.generator
    }

    fn parameter(&self, name: &str) -> Option<&str> {
        let of_site = self.reader.config.site.params.get(name).map(String::as_str);
        self.front_matter.value(name).or(of_site)
    }

    fn has_shortcode(&self, name: &str) -> bool {
        self.reader.shortcodes.has(name)
    }

    fn run_shortcode(&self, invocation: &Invocation) -> Result<Output, Diagnostic> {
        self.reader.shortcodes.run(invocation, self.front_matter)
    }

    fn include(&self, name: &str, from: &str) -> Result<Included, Diagnostic> {
        let PageReader {
            config, work_tree, ..
        } = self.reader;
        let path = name.strip_prefix(SITE_ALIAS).unwrap_or(name);
        let folders = config
            .site
            .all_include_paths()
            .filter(|_| !path.starts_with('.'));
        let mut places =
            Vec::from_iter(folders.map(|folder| folder.join(path.trim_start_matches('/'))));

        let in_include_paths = places.iter().find(|place| place.is_file()).cloned();
        let Some(found) = in_include_paths.or_else(|| work_tree.find(path, Path::new(from))) else {
            let message =
                format!("cannot include `{name}`: found no such file beside the page or above it");
            places.extend(work_tree.places_for(path, Path::new(from)));
            let warning = Diagnostic::warning(message).seeking(places);
            return Err(
                warning.hint("if it is in another folder, name that under `site.includePaths`")
            );
        };

        let verdict = work_tree.public.check(&found);
        verdict.map_err(|reason| reason.warning(name))?;

        if !config.site.shows_drafts && is_draft(&found) {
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
