//! One of the maintainer's pages, once it is rendered.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use crdbook_core::markdown::FrontMatter;
use crdbook_project::guides::titles;
use crdbook_project::source::folder;
use regex::regex;

use super::files::PageFile;
use super::html::{ContentsEntry, Rendered, Section};

use crate::view::urls;

/// This stands in the text, so that it shows in any theme and on any sort of page.
const DRAFT_NOTICE: &str = "<p class=\"notice\"><strong>Draft.</strong> \
    Only this preview shows it, and <code>crdbook build</code> leaves it out.</p>\n";

pub struct Guide {
    /// Its path in the site.
    pub path: String,
    /// Its path among the pages.
    pub name: String,
    /// The Markdown file, as messages name it.
    pub file: String,
    pub in_repository: Option<String>,
    pub title: String,
    /// Whether it states its title. If not, that is made from its name.
    pub has_own_title: bool,
    pub title_id: Option<String>,
    /// Its title in the navigation.
    pub label: String,
    pub description: Option<String>,
    pub order: Option<f64>,
    pub is_listed: bool,
    pub html: String,
    pub markdown: String,
    pub contents: Vec<ContentsEntry>,
    pub sections: Vec<Section>,
    /// The folders of the kinds that it has a manifest of, or a link to.
    pub kinds: BTreeSet<String>,
}

impl Hash for Guide {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Naming every member makes the compiler point here when one is added.
        let Self {
            path,
            name,
            file,
            in_repository,
            title,
            has_own_title,
            title_id,
            label,
            description,
            order,
            is_listed,
            html,
            markdown,
            contents,
            sections,
            kinds,
        } = self;

        (path, name, file, in_repository).hash(state);
        (title, has_own_title, title_id, label, description).hash(state);
        (order.map(f64::to_bits), is_listed).hash(state);
        (html, markdown, contents, sections, kinds).hash(state);
    }
}

impl Guide {
    pub fn new(
        file: &PageFile<'_>,
        front_matter: &FrontMatter,
        rendered: Rendered,
        kinds: BTreeSet<String>,
    ) -> Self {
        let has_own_title = rendered.title.is_some();
        let title = rendered
            .title
            .unwrap_or_else(|| titles::of_file(&file.name));

        let mut label = front_matter.label().unwrap_or(&title).to_owned();
        let mut html = rendered.html;
        if front_matter.is_draft() {
            label += " (draft)";
            html.insert_str(0, DRAFT_NOTICE);
        }

        Self {
            path: file.path_in_site(),
            name: file.name.clone(),
            file: folder::display(&file.on_disk),
            in_repository: file.in_repository.clone(),
            label,
            title,
            has_own_title,
            title_id: rendered.title_id,
            description: front_matter.value("description").map(str::to_owned),
            order: front_matter.order(),
            is_listed: front_matter.is_listed(),
            html,
            markdown: rendered.markdown,
            contents: rendered.contents,
            sections: rendered.sections,
            kinds,
        }
    }

    /// Whether it sends its reader on at once, and has next to no words of its own.
    pub fn only_redirects(&self) -> bool {
        const MOST_LETTERS: usize = 300;
        let redirect_pattern = regex!(
            r#"(?is)<meta[^>]*http-equiv=["']?refresh|<script[^<]*\blocation(?:\.replace|(?:\.href)? *=)|<Redirect\s"#
        );

        let letters: usize = self.sections.iter().map(|section| section.text.len()).sum();
        letters < MOST_LETTERS && redirect_pattern.is_match(&self.html)
    }

    /// Returns its address from the site's root.
    pub fn url(&self) -> String {
        urls::encode(&self.path).into_owned()
    }
}
