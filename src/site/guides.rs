//! The maintainer's folder of Markdown: a home page, guides, and notes on kinds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use serde::Deserialize;

use crate::diagnostic::{Diagnostic, Failure, Position, Result};
use crate::model::{Catalog, FieldPath, Kind};
use crate::render::html::guide;
use crate::render::search::Passage;
use crate::source::{folder, read_text};
use crate::view::urls;

#[derive(Default)]
pub struct Guides {
    pub home: Option<Guide>,
    /// In the order of the navigation.
    pub pages: Vec<Guide>,
    /// By group and kind.
    notes: BTreeMap<(String, String), Guide>,
    /// Images and other files, with their paths in the site.
    pub attachments: Vec<(String, PathBuf)>,
}

pub struct Guide {
    pub path: String,
    pub title: String,
    pub html: String,
    pub markdown: String,
    pub sections: Vec<guide::Section>,
    order: i64,
}

#[derive(Default, Deserialize)]
struct FrontMatter {
    title: Option<String>,
    order: Option<i64>,
}

#[derive(Clone, Copy)]
enum Role<'a> {
    Home,
    Notes(&'a Kind),
    Page,
    Attachment,
}

struct Reader<'a> {
    catalog: &'a Catalog,
    /// Where each file of the folder lands in the site.
    targets: BTreeMap<String, String>,
    errors: Vec<Diagnostic>,
    warnings: &'a mut Vec<Diagnostic>,
}

impl Guides {
    pub fn read(
        root: Option<&Path>,
        catalog: &Catalog,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let mut guides = Self::default();
        let Some(root) = root else { return Ok(guides) };
        if !root.is_dir() {
            return Err(
                Diagnostic::io("read the pages in", root, "there is no such folder").into(),
            );
        }
        let files = folder::list(root).files;
        let names: Vec<String> = files
            .iter()
            .map(|file| folder::display(file.strip_prefix(root).unwrap_or(file)))
            .collect();
        let home = ["index.md", "README.md"]
            .into_iter()
            .find(|home| names.iter().any(|name| name == home));
        let mut reader = Reader {
            catalog,
            targets: BTreeMap::new(),
            errors: Vec::new(),
            warnings,
        };
        let mut placed = Vec::new();
        for (file, name) in files.iter().zip(&names) {
            match role(name, home, catalog) {
                Ok(role) => placed.push((file, name, role)),
                Err(error) => reader.errors.push(error.in_file(folder::display(file))),
            }
        }
        let target = |name: &str, role| match role {
            Role::Home => urls::HOME.to_owned(),
            Role::Notes(kind) => urls::page(kind, kind.default_version()),
            Role::Page | Role::Attachment => urls::guide(name),
        };
        reader.targets = placed
            .iter()
            .map(|&(_, name, role)| (name.clone(), target(name, role)))
            .collect();
        for (file, name, role) in placed {
            match role {
                Role::Attachment => guides.attachments.push((urls::guide(name), file.clone())),
                Role::Home => guides.home = Some(reader.guide(file, name, "")?),
                Role::Page => guides.pages.push(reader.guide(file, name, "")?),
                Role::Notes(kind) => drop(guides.notes.insert(
                    (kind.group.clone(), kind.name.clone()),
                    reader.guide(file, name, ".")?,
                )),
            }
        }
        guides.pages.sort_by_key(|guide| guide.order);
        Failure::unless_empty(reader.errors).map(|()| guides)
    }

    pub fn passages(&self) -> Vec<Passage<'_>> {
        let guides = self.home.iter().chain(&self.pages);
        guides
            .flat_map(|guide| {
                guide.sections.iter().map(move |section| Passage {
                    title: &guide.title,
                    path: &guide.path,
                    section,
                })
            })
            .collect()
    }

    pub fn notes(&self, kind: &Kind) -> Option<&Guide> {
        self.notes.get(&(kind.group.clone(), kind.name.clone()))
    }
}

fn role<'a>(name: &str, home: Option<&str>, catalog: &'a Catalog) -> Result<Role<'a>, Diagnostic> {
    let Some((stem, _)) = name
        .rsplit_once('.')
        .filter(|(_, extension)| extension.eq_ignore_ascii_case("md"))
    else {
        return Ok(Role::Attachment);
    };
    Ok(match stem.strip_prefix("kinds/") {
        Some(kind) => Role::Notes(find_kind(kind, catalog)?.0),
        None if home == Some(name) => Role::Home,
        None => Role::Page,
    })
}

/// Takes `[GROUP/]Kind[/VERSION]`.
fn find_kind<'c, 't>(
    text: &'t str,
    catalog: &'c Catalog,
) -> Result<(&'c Kind, Option<&'t str>), Diagnostic> {
    let (group, rest) = text
        .split_once('/')
        .filter(|(group, _)| group.contains('.'))
        .map_or((None, text), |(group, rest)| (Some(group), rest));
    let (name, version) = rest
        .split_once('/')
        .map_or((rest, None), |(name, version)| (name, Some(version)));
    let names = [name.to_owned()];
    let (kind, _) = catalog
        .resolve(&names, group)
        .map_err(|error| error.hint("a group goes first, as in example.com/Widget"))?;
    Ok((kind, version))
}

impl Reader<'_> {
    fn guide(&mut self, file: &Path, name: &str, id_prefix: &str) -> Result<Guide, Diagnostic> {
        let shown_name = folder::display(file);
        let text = read_text(file)?;
        let (front_matter, start) =
            front_matter(&text).map_err(|error| error.in_file(&*shown_name))?;
        let path = self.targets[name].clone();
        let rendered = guide::render(&text, start, id_prefix, &mut |link| {
            self.resolve(link, name, &path)
        });
        for problem in rendered
            .errors
            .into_iter()
            .map(|problem| problem.in_file(&*shown_name))
        {
            if problem.is_error() {
                self.errors.push(problem)
            } else {
                self.warnings.push(problem)
            }
        }
        let stem = || file.file_stem().unwrap_or_default().display().to_string();
        let title = front_matter.title.or(rendered.title).unwrap_or_else(stem);
        Ok(Guide {
            path,
            title,
            html: rendered.html,
            markdown: rendered.markdown,
            sections: rendered.sections,
            order: front_matter.order.unwrap_or(i64::MAX),
        })
    }

    /// A link in the file `name`, as it must read on the page at `path`.
    fn resolve(&self, link: &str, name: &str, path: &str) -> Result<String, Diagnostic> {
        if let Some(reference) = link.strip_prefix("crd:") {
            return Ok(urls::root_from(path)
                + &self.field_url(&percent_decode_str(reference).decode_utf8_lossy())?);
        }
        let (file, rest) = link.split_at(link.find(['#', '?']).unwrap_or(link.len()));
        if file.is_empty()
            || file.starts_with('/')
            || file
                .split('/')
                .next()
                .is_some_and(|first| first.contains(':'))
        {
            return Ok(link.to_owned());
        }
        let (file, mut parts) = (
            percent_decode_str(file).decode_utf8_lossy(),
            name.split('/').collect::<Vec<_>>(),
        );
        parts.pop();
        for part in file.split('/').filter(|part| !matches!(*part, "" | ".")) {
            if part != ".." {
                parts.push(part);
            } else if parts.pop().is_none() {
                return Err(Diagnostic::warning(format!(
                    "the link to `{link}` leaves the pages folder, so it may not work in the site"
                ))
                .hint("use a full address"));
            }
        }
        let wanted = parts.join("/");
        let missing = || {
            Diagnostic::error(format!("the pages folder has no `{wanted}`"))
                .suggest(&wanted, self.targets.keys().map(String::as_str))
        };
        Ok(format!(
            "{}{}{rest}",
            urls::root_from(path),
            urls::encode(self.targets.get(&wanted).ok_or_else(missing)?)
        ))
    }

    /// Takes `[GROUP/]Kind[/VERSION][#FIELD.PATH]`.
    fn field_url(&self, reference: &str) -> Result<String, Diagnostic> {
        let (subject, path) = reference.split_once('#').unwrap_or((reference, ""));
        let (kind, version) = find_kind(subject, self.catalog)?;
        let version = kind.choose_version(version)?;
        kind.find_field(version, &FieldPath::split(path))?;
        Ok(urls::field(kind, version, path))
    }
}

/// Also returns where the rest of the text starts.
fn front_matter(text: &str) -> Result<(FrontMatter, usize), Diagnostic> {
    let Some(end) = text.find("\n---\n").filter(|_| text.starts_with("---\n")) else {
        return Ok((FrontMatter::default(), 0));
    };
    let values: Option<FrontMatter> = serde_yaml::from_str(&text[..end]).map_err(|error| {
        let position = error.location().map_or(Position::new(1, 1), |at| {
            Position::new(at.line(), at.column())
        });
        Diagnostic::error(format!("invalid front matter: {error}")).at(position)
    })?;
    Ok((values.unwrap_or_default(), end + "\n---\n".len()))
}
