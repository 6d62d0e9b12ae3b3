//! Works out where a link of the maintainer's leads in the site, and checks that it leads somewhere.

use std::borrow::Cow;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, FieldPath, Kind, lookup};
use crdbook_core::util::paths;

use crdbook_project::guides::commonmark::REF_SCHEME;
use crdbook_project::guides::{Reason, SITE_ALIAS};
use crdbook_project::source::Private;
use percent_encoding::percent_decode_str;

use super::anchors::ID_PREFIX_OF_NOTES;
use super::files::{FilePurpose, NamedKind, PageFile};
use super::moved::ReferenceAnchors;
use super::resolution::{Link, LinkAddress, LinkFault, LinkForm, REPOSITORY_HINT, Resolution};
use super::targets::{LinkTarget, Targets};
use crate::view::repository::RepositoryLinks;
use crate::view::urls;

/// More rules than this in a row are taken for a circle.
const MOST_REDIRECTS: usize = 10;

/// All that a link can lead to.
pub struct LinkResolver<'a> {
    pub catalog: &'a Catalog,
    pub targets: Targets<'a>,

    pub repository: Option<&'a RepositoryLinks<'a>>,
    /// The pages at the root of a site of many projects can link into these.
    pub projects: Vec<&'a str>,
    /// The config, as if it were a file at the top of the pages.
    pub top: &'a PageFile<'a>,
}

impl<'a> LinkResolver<'a> {
    pub fn follow(&self, link: Link<'_>, from: &'a PageFile<'a>) -> Resolution<'a> {
        self.follow_after(0, link, from)
    }

    /// `redirects` is the number of rules that have led to this link.
    fn follow_after(
        &self,
        redirects: usize,
        link: Link<'_>,
        from: &'a PageFile<'a>,
    ) -> Resolution<'a> {
        if let Some(reference) = link.target.strip_prefix("crd:") {
            return self
                .field(&decoded(reference))
                .unwrap_or_else(Resolution::failing);
        }

        let reference = link.target.strip_prefix(REF_SCHEME);
        let written = reference.unwrap_or(link.target);
        let (path, rest) = written.split_at(written.find(['#', '?']).unwrap_or(written.len()));
        if is_of_another_host(path) {
            return Resolution::default();
        }
        if path.is_empty() {
            return on_page(from, rest, LinkAddress::Complete);
        }

        let path = decoded(path);
        let target = match reference {
            Some(_) => self.targets.by_reference(&path, from),
            None if path.starts_with('/') => self.targets.absolute(&path, from),
            None if let Some(below) = path.strip_prefix(SITE_ALIAS) => {
                self.targets.above(below, from)
            }
            None if link.is_html => {
                let in_built_site = self.targets.in_built_site(&path, from);
                in_built_site.or_else(|| self.targets.relative(&path, from))
            }
            None => self.targets.relative(&path, from),
        };
        match target {
            Some(LinkTarget::Home) => {
                Resolution::leading_to(LinkAddress::InSite(format!("{}{rest}", urls::HOME)))
            }
            Some(LinkTarget::File(file))
                if let FilePurpose::OldReference(reference) = file.purpose =>
            {
                in_old_reference(reference, rest, from)
            }
            Some(LinkTarget::Redirected(_)) if redirects == MOST_REDIRECTS => Resolution::failing(
                Diagnostic::warning(format!("the redirects of `{path}` go round in a circle")),
            ),
            Some(LinkTarget::Redirected(to)) => {
                let target = &format!("{to}{}", if to.contains('#') { "" } else { rest });
                let mut resolution =
                    self.follow_after(redirects + 1, Link { target, ..link }, self.top);
                resolution
                    .address
                    .get_or_insert(LinkAddress::Complete(target.clone()));
                resolution
            }
            Some(LinkTarget::File(file)) => {
                let page = urls::encode(&file.path_in_site()).into_owned();
                on_page(file, rest, |rest| LinkAddress::InSite(page + &rest))
            }
            Some(LinkTarget::Other(path)) => self.in_repository(path, rest, link),
            Some(LinkTarget::Withheld(reason)) => {
                Resolution::failing(to_withheld_file(&path, reason))
            }
            None if let Some(address) = self.in_project(&path, from) => {
                Resolution::leading_to(LinkAddress::InSite(address + rest))
            }
            None if reference.is_some() => Resolution {
                address: Some(LinkAddress::Complete(written.to_owned())),
                ..Resolution::failing(Diagnostic::warning(format!("no page is named `{path}`")))
            },
            None => self
                .dead(&path, link, from)
                .map(|fault| fault.seeking(self.targets.places_on_disk(&path, from)))
                .map(Resolution::failing)
                .unwrap_or_default(),
        }
    }

    /// Reads `[GROUP/]Kind[/VERSION][#FIELD.PATH]`.
    fn field(&self, reference: &str) -> Result<Resolution<'a>, Diagnostic> {
        if !self.projects.is_empty() {
            let error = Diagnostic::error("`crd:` works only in the pages of a project");
            return Err(error.hint("from here, link to /PROJECT/GROUP/Kind/"));
        }
        let (subject, path) = reference.split_once('#').unwrap_or((reference, ""));
        let NamedKind { kind, version } = NamedKind::parse(subject, self.catalog)?;
        let version = lookup::version(kind, version)?;
        lookup::check_field(kind, version, &FieldPath::split(path))?;
        Ok(Resolution {
            kind: Some(kind),
            ..Resolution::leading_to(LinkAddress::InSite(urls::field(kind, version, path)))
        })
    }

    /// The rest of the path is not checked, so that these pages depend on no project's content.
    fn in_project(&self, path: &str, from: &PageFile<'_>) -> Option<String> {
        let from_top = match path.strip_prefix('/') {
            Some(rest) => paths::normalized(rest)?,
            None => paths::beside(&from.name, path)?,
        };
        let name = from_top.split('/').next()?;
        if !self.projects.contains(&name) {
            return None;
        }

        let mut address = urls::encode(&from_top).into_owned();
        if path.ends_with('/') || from_top == name {
            address += &format!("/{}", urls::HOME);
        }
        Some(address)
    }

    fn in_repository(&self, path: String, rest: &str, link: Link<'_>) -> Resolution<'a> {
        let work_tree = self.targets.work_tree;
        // The repository's own pages show a hidden file, but none that git ignores.
        if let Err(reason) = work_tree.public.check(&work_tree.root().join(&path))
            && (is_media(&path) || reason == Private::Ignored)
        {
            return Resolution::failing(reason.warning(link.target));
        }

        if is_media(&path) {
            let copy = urls::encode(&urls::media(&path)).into_owned();
            return Resolution {
                media: Some(path),
                ..Resolution::leading_to(LinkAddress::InSite(copy + rest))
            };
        }

        match self.repository {
            Some(repository) => {
                Resolution::leading_to(LinkAddress::Complete(repository.view(&path) + rest))
            }
            None => {
                let message = format!(
                    "the link to `{}` leaves the pages folder, so it may not work in the site",
                    link.target
                );
                Resolution::failing(Diagnostic::warning(message).hint(REPOSITORY_HINT))
            }
        }
    }

    /// Whether a path from the host's root leads into one of the site's own folders.
    fn is_in_reference(&self, path: &str) -> bool {
        let is_own = |folder: &str| {
            ["changes", "releases", "schemas"].contains(&folder)
                || self.catalog.group(folder).is_some()
        };
        path.split('/').take(3).any(is_own)
    }

    /// A path from the host's root may well lead to something that the host has beside the site.
    fn dead(&self, path: &str, link: Link<'_>, from: &PageFile<'_>) -> Option<Diagnostic> {
        let no_file = Diagnostic::warning(format!("the link to `{path}` leads to no file"));
        if path.starts_with('/') {
            let is_ours = link.form == LinkForm::Embedded
                || self.targets.is_meant_for_a_page(path)
                || (self.targets.has_moved && !self.is_in_reference(path));
            return is_ours.then_some(no_file);
        }
        let Some(name) = paths::beside(&from.name, path) else {
            // HTML may lead up to another part of the built site, such as the changes.
            let is_in_site = paths::beside(&from.path_in_site(), path).is_some();
            let may_work = is_in_site && link.is_html && link.form == LinkForm::Reference;
            return (!may_work).then_some(no_file);
        };

        let error = Diagnostic::error(format!("the pages folder has no `{name}`"));
        let error = match self.targets.likely_meant(path) {
            Some(file) => error.hint(format!("did you mean `/{}`?", file.name)),
            None => {
                let near = self.targets.among_pages.near(&name);
                error.suggest(&name, near.filter(|other| *other != from.name))
            }
        };
        // HTML may name a file of the built site, which is not among the pages.
        Some(if link.is_html {
            error.into_warning()
        } else {
            error
        })
    }
}

fn to_withheld_file(path: &str, reason: Reason) -> Diagnostic {
    let leads_to = |what| {
        Diagnostic::warning(format!(
            "the link to `{path}` leads to {what}, which is not published"
        ))
    };
    match reason {
        Reason::Draft => leads_to("a draft"),
        Reason::Asciidoc => leads_to("AsciiDoc"),
        _ => leads_to("a backup, a template or a part of another page")
            .hint("if it is meant for readers, list it under `site.alsoPublish`"),
    }
}

/// `rest` is the query and the anchor of the link.
fn in_old_reference<'a>(
    reference: &'a ReferenceAnchors<'a>,
    rest: &str,
    from: &PageFile<'_>,
) -> Resolution<'a> {
    let to_all_kinds = Resolution::leading_to(LinkAddress::InSite(urls::KINDS.to_owned()));
    let anchor = decoded(rest.split_once('#').unwrap_or_default().1);
    if anchor.is_empty() {
        return Resolution {
            old_reference: Some(reference),
            ..to_all_kinds
        };
    }
    if let Some(address) = reference.address_of(&anchor, &from.name, from.text) {
        return Resolution::leading_to(LinkAddress::InSite(address.to_owned()));
    }

    let warning = Diagnostic::warning(format!(
        "no kind or field has `#{anchor}` of the old reference, so the link leads to the list of kinds"
    ));
    Resolution {
        fault: Some(LinkFault::Stated(
            warning.hint("link to a field as `crd:Kind#spec.path`"),
        )),
        ..to_all_kinds
    }
}

/// `rest` is the query and the anchor of a link, and `address_with` puts them after its path.
fn on_page<'f>(
    file: &'f PageFile<'f>,
    rest: &str,
    address_with: impl FnOnce(String) -> LinkAddress,
) -> Resolution<'f> {
    let (query, anchor) = rest.split_once('#').unwrap_or((rest, ""));
    match corrected_anchor(file, &decoded(anchor)) {
        Ok(Some(id)) => {
            Resolution::leading_to(address_with(format!("{query}#{}", urls::encode(id))))
        }
        checked => Resolution {
            fault: checked.err(),
            ..Resolution::leading_to(address_with(rest.to_owned()))
        },
    }
}

/// Returns `None` if the anchor works as it is.
fn corrected_anchor<'f>(
    file: &'f PageFile<'_>,
    id: &str,
) -> Result<Option<&'f str>, LinkFault<'f>> {
    let Some(anchors) = &file.anchors else {
        return Ok(None);
    };

    let is_the_browsers = id.is_empty() || id == "top" || id.starts_with(":~:");
    let is_the_themes = id.starts_with(ID_PREFIX_OF_NOTES);
    let is_field = matches!(file.purpose, FilePurpose::Notes(kind) if has_field(kind, id));
    if is_the_browsers || is_the_themes || is_field || anchors.has(id) {
        return Ok(None);
    }
    anchors
        .alike(id)
        .map(Some)
        .ok_or_else(|| LinkFault::NoAnchor {
            id: id.to_owned(),
            page: &file.name,
            anchors,
        })
}

fn decoded(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

fn is_of_another_host(path: &str) -> bool {
    let first_name = path.split('/').next().unwrap_or_default();
    first_name.contains(':') || path.starts_with("//")
}

fn has_field(kind: &Kind, path: &str) -> bool {
    lookup::check_field(kind, kind.default_version(), &FieldPath::split(path)).is_ok()
}

fn is_media(path: &str) -> bool {
    const EXTENSIONS: [&str; 11] = [
        "png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "ico", "mp4", "webm", "mov",
    ];
    let (_, extension) = path.rsplit_once('.').unwrap_or_default();
    EXTENSIONS.contains(&extension.to_ascii_lowercase().as_str())
}
