//! Which files the site has, and what renders each.

use std::path::PathBuf;

use super::{Edition, Site};
use crate::diagnostic::Diagnostic;
use crate::model::{Kind, Version};
use crate::render::json_schema;
use crate::view::urls;

/// Indices of an edition, one of its kinds, and one of that kind's versions.
#[derive(Clone, Copy)]
pub struct Place {
    edition: usize,
    kind: usize,
    version: usize,
}

pub enum Route {
    Index {
        edition: usize,
    },
    /// By the group's first kind.
    Group(Place),
    DefaultVersion(Place),
    Page(Place),
    Markdown(Place),
    Example(Place),
    Schema(Place),
    Guide(usize),
    Attachment(PathBuf),
    Asset(String),
    Changes,
    Coverage,
    Badge,
    NotFound,
    LlmsText,
    Sitemap,
    Empty,
}

impl Route {
    /// Whether a search engine should list it.
    pub fn is_current_page(&self) -> bool {
        match self {
            Self::Index { edition }
            | Self::Group(Place { edition, .. })
            | Self::Page(Place { edition, .. }) => *edition == 0,
            Self::Guide(_) | Self::Changes | Self::Coverage => true,
            _ => false,
        }
    }
}

/// What the page of one version is about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub edition: &'a Edition,
    pub kind: &'a Kind,
    pub version: &'a Version,
}

impl Site {
    pub(super) fn list_routes(&self) -> Result<Vec<(String, Route)>, Diagnostic> {
        let fixed = [
            (true, urls::NOT_FOUND, Route::NotFound),
            (true, "llms.txt", Route::LlmsText),
            (true, ".nojekyll", Route::Empty),
            (self.base_url().is_some(), "sitemap.xml", Route::Sitemap),
            (
                !self.history.entries.is_empty(),
                urls::CHANGES,
                Route::Changes,
            ),
            (self.config.site.coverage, urls::COVERAGE, Route::Coverage),
            (self.config.site.coverage, urls::BADGE, Route::Badge),
        ];
        let mut routes: Vec<_> = fixed
            .into_iter()
            .filter(|(is_wanted, ..)| *is_wanted)
            .map(|(_, path, route)| (path.to_owned(), route))
            .collect();
        routes.extend(
            self.theme
                .assets
                .iter()
                .map(|(name, asset)| (asset.url.clone(), Route::Asset(name.clone()))),
        );
        routes.extend(
            self.guides
                .pages
                .iter()
                .enumerate()
                .map(|(index, guide)| (guide.path.clone(), Route::Guide(index))),
        );
        routes.extend(
            self.guides
                .attachments
                .iter()
                .map(|(path, file)| (path.clone(), Route::Attachment(file.clone()))),
        );
        self.editions
            .iter()
            .enumerate()
            .for_each(|(index, edition)| edition_routes(index, edition, &mut routes));
        routes.sort_by(|a, b| a.0.cmp(&b.0));
        let is_taken = |path: &str| {
            routes
                .binary_search_by(|(known, _)| known.as_str().cmp(path))
                .is_ok()
        };
        let twice = routes
            .windows(2)
            .find(|pair| pair[0].0 == pair[1].0)
            .map(|pair| pair[0].0.as_str());
        match twice.or_else(|| {
            self.content
                .shown
                .groups()
                .map(|kinds| kinds[0].group.as_str())
                .find(|folder| is_taken(folder))
        }) {
            Some(path) => Err(Diagnostic::error(format!(
                "two parts of the site would both be {path}"
            ))
            .hint("leave one kind out with `excludeKinds`, or rename the page")),
            None => Ok(routes),
        }
    }

    pub(super) fn render(&self, path: &str, route: &Route) -> Result<Vec<u8>, Diagnostic> {
        let subject = |place: &Place| {
            let edition = &self.editions[place.edition];
            let kind = &edition.shown.kinds()[place.kind];
            Subject {
                edition,
                kind,
                version: &kind.versions[place.version],
            }
        };
        let text = match route {
            Route::Index { edition } => self.index_page(path, &self.editions[*edition]),
            Route::Group(place) => self.group_page(path, subject(place)),
            Route::DefaultVersion(place) => self.redirect_page(subject(place).kind),
            Route::Page(place) => self.kind_page(path, subject(place)),
            Route::Markdown(place) => self.kind_markdown(subject(place)),
            Route::Example(place) => Ok(self.example(subject(place)).to_yaml()),
            Route::Schema(place) => {
                // A hidden field is still a valid one.
                let Subject {
                    edition,
                    kind,
                    version,
                } = subject(place);
                return Ok(json_schema::render(
                    kind,
                    edition.complete.counterpart(kind, version),
                ));
            }
            Route::Guide(index) => self.guide_page(&self.guides.pages[*index]),
            Route::Attachment(file) => return crate::source::read_file(file),
            Route::Asset(name) => return Ok(self.theme.assets[name].bytes.clone()),
            Route::Changes => self.changes_page(),
            Route::Coverage => self.coverage("coverage.html"),
            Route::Badge => self.coverage("badge.svg"),
            Route::NotFound => self.not_found_page(),
            Route::LlmsText => self.llms_text(),
            Route::Sitemap => self.sitemap(),
            Route::Empty => Ok(String::new()),
        };
        text.map(String::into_bytes)
    }
}

fn edition_routes(number: usize, edition: &Edition, routes: &mut Vec<(String, Route)>) {
    let mut add = |path: String, route| routes.push((edition.prefix.clone() + &path, route));
    add(urls::HOME.to_owned(), Route::Index { edition: number });
    let kinds = edition.shown.kinds();
    for (index, kind) in kinds.iter().enumerate() {
        let place = Place {
            edition: number,
            kind: index,
            version: 0,
        };
        if index == 0 || kinds[index - 1].group != kind.group {
            add(urls::group(&kind.group), Route::Group(place));
        }
        add(urls::kind(kind), Route::DefaultVersion(place));
        for (index, version) in kind.versions.iter().enumerate() {
            let place = Place {
                version: index,
                ..place
            };
            add(urls::page(kind, version), Route::Page(place));
            add(urls::markdown(kind, version), Route::Markdown(place));
            add(urls::example(kind, version), Route::Example(place));
            add(urls::schema(kind, version), Route::Schema(place));
        }
    }
}
