//! Renders the nested fields of a page, with `field.html` for each.
//!
//! Most rows differ only in their name, description and path. The built-in template prints those
//! without looking at them. So it is rendered with gaps, to a stencil that many rows share. A
//! theme's own template may look, so it gets the real values every time.
//!
//! What a description mentions depends on the place too. So a row whose mentions lead somewhere is
//! worked out once more for each distinct set of links.

use std::mem;
use std::sync::Arc;

use crdbook_analysis::history::Timeline;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::prose::{Mention, MentionLink};
use crdbook_core::model::FieldPath;
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;

use super::row::{FieldVariables, Location, RowContext};
use super::stencil::{Gap, Stencil};
use crate::markup::html::{Html, push_escaped, with_breaks};
use crate::site::book::Book;
use crate::site::edition::Edition;
use crate::view::fields::{Field, Node};
use crate::view::mentions::{Mentionable, add_links, mentions_in};
use crate::view::page::KindPage;
use crate::view::place::{PathFacts, Place};
use crate::view::row::Row;
use crate::view::urls;

/// Most rows repeat only within their API group, which seldom has more than these.
const RECENT_ROWS: usize = 8192;
const USUAL_ROW_BYTES: usize = 512;
/// `field.html`, and the templates that it includes.
const ROW_TEMPLATES: [&str; 3] = ["field.html", "details.html", "values.html"];

/// One cache serves all pages of a site.
pub struct RowCache {
    rows: Memo<Result<Arc<CachedRow>, Diagnostic>>,
    stencils: Memo<Result<Arc<Stencil>, Diagnostic>>,
}

/// What a row has wherever it stands.
struct CachedRow {
    stencil: Arc<Stencil>,
    name_html: String,
    description: Html,
    mentions: Vec<Mention>,
    /// Whether it is a type inside itself, whose link differs from place to place.
    links_upwards: bool,
}

impl Default for RowCache {
    fn default() -> Self {
        Self {
            rows: Memo::of_recent(RECENT_ROWS),
            stencils: Memo::of_recent(RECENT_ROWS),
        }
    }
}

pub fn render(
    book: &Book,
    edition: &Edition,
    page: &KindPage<'_>,
    timeline: &Timeline<'_>,
    mentionable: &Mentionable<'_>,
) -> Result<Html, Diagnostic> {
    let KindPage { root, version, .. } = page;
    let can_leave_gaps = ROW_TEMPLATES
        .iter()
        .all(|name| book.theme.is_built_in(name));
    let writer = FieldWriter {
        book,
        context: RowContext {
            page,
            types: &edition.types,
            links: &book.config().links,
        },
        mentionable,
        can_leave_gaps,
    };

    let mut html = String::with_capacity(root.schema.field_count() * USUAL_ROW_BYTES);
    writer.write_fields(
        root,
        &Place::root(version, timeline),
        &mut FieldPath::default(),
        &mut html,
    )?;
    Ok(Html::trusted(&html))
}

struct FieldWriter<'a> {
    book: &'a Book,
    context: RowContext<'a>,
    mentionable: &'a Mentionable<'a>,
    can_leave_gaps: bool,
}

impl FieldWriter<'_> {
    /// `place` and `path` are those of the parent.
    fn write_fields(
        &self,
        parent: &Node,
        place: &Place<'_>,
        path: &mut FieldPath,
        html: &mut String,
    ) -> Result<(), Diagnostic> {
        for field in parent.fields() {
            path.within(field.row.name, |path| {
                let place = place.of_field(field.row, path);
                if self.can_leave_gaps {
                    self.write_from_cache(&field, &place, path, html)
                } else {
                    self.write_afresh(&field, &place, path, html)
                }
            })?;
        }
        Ok(())
    }

    fn write_afresh(
        &self,
        field: &Field<'_>,
        place: &Place<'_>,
        path: &mut FieldPath,
        html: &mut String,
    ) -> Result<(), Diagnostic> {
        let mut inner_fields = String::new();
        self.write_fields(&field.node, place, path, &mut inner_fields)?;

        let location = Location {
            path: path.as_str(),
            anchor: &urls::encode(path.as_str()),
            fields: Html::trusted(&inner_fields),
        };
        let mut levels = field.row.levels();
        self.mentionable.link_all(&mut levels, path);
        if let Some(fields_up) = field.row.schema.fields_up_to_itself() {
            levels.link_repeat(path, fields_up);
        }

        let variables = self
            .context
            .variables(field.row, levels, place.facts, location);
        html.push_str(&self.book.theme.render("field.html", &variables)?);
        Ok(())
    }

    fn write_from_cache(
        &self,
        field: &Field<'_>,
        place: &Place<'_>,
        path: &mut FieldPath,
        html: &mut String,
    ) -> Result<(), Diagnostic> {
        let mut row = self.cached_row(field.row, place.facts, &[])?;
        if row.links_upwards {
            return self.write_afresh(field, place, path, html);
        }
        let links = self.mentionable.links(&row.mentions, path);
        if !links.is_empty() {
            row = self.cached_row(field.row, place.facts, &links)?;
        }

        for (before, gap) in &row.stencil.gaps {
            html.push_str(before);
            match gap {
                Gap::Name => html.push_str(&row.name_html),
                Gap::Description => html.push_str(row.description.as_str()),
                Gap::Path => push_escaped(path.as_str(), html),
                Gap::Anchor => html.push_str(&urls::encode(path.as_str())),
                Gap::Fields => self.write_fields(&field.node, place, path, html)?,
            }
        }
        html.push_str(&row.stencil.ending);
        Ok(())
    }

    fn cached_row(
        &self,
        row: Row<'_>,
        facts: PathFacts<'_>,
        links: &[MentionLink],
    ) -> Result<Arc<CachedRow>, Diagnostic> {
        let key = Fingerprint::of(&(row, facts, links, self.context.types.unusual_paths));
        let rows = &self.book.html_rows.rows;
        rows.get_or(key, || self.new_row(row, facts, links).map(Arc::new))
    }

    fn new_row(
        &self,
        row: Row<'_>,
        facts: PathFacts<'_>,
        links: &[MentionLink],
    ) -> Result<CachedRow, Diagnostic> {
        let mut levels = row.levels();
        let mentions = mentions_in(&mut levels);
        add_links(&mut levels, links);

        let anywhere = Location {
            path: Gap::Path.marker(),
            anchor: Gap::Anchor.marker(),
            fields: Html::trusted(Gap::Fields.marker()),
        };
        let mut variables = self.context.variables(row, levels, facts, anywhere);
        let name = mem::replace(&mut variables.name, Gap::Name.marker().into());
        let description = mem::replace(
            variables.own_description(),
            Html::trusted(Gap::Description.marker()),
        );

        Ok(CachedRow {
            stencil: self.stencil(&variables)?,
            name_html: with_breaks(&name),
            description,
            mentions,
            links_upwards: row.schema.fields_up_to_itself().is_some(),
        })
    }

    fn stencil(&self, with_markers: &FieldVariables<'_>) -> Result<Arc<Stencil>, Diagnostic> {
        let stencils = &self.book.html_rows.stencils;
        stencils.get_or(Fingerprint::of(with_markers), || {
            let html = self.book.theme.render("field.html", with_markers)?;
            Ok(Arc::new(Stencil::cut_from(&html)))
        })
    }
}
