//! Renders the nested fields of a page, with `field.html` for each.
//!
//! Most fields repeat, and differ only in their path. The built-in template prints the path without
//! looking at it. So it is rendered once for each distinct row, with gaps that are then filled for
//! each place. A theme's own template may look, so it gets the real values every time.
//!
//! What a description mentions depends on the place too. So a row whose mentions lead somewhere is
//! rendered once more for each distinct set of links.

use std::borrow::Cow;
use std::sync::Arc;

use crdbook_analysis::history::Timeline;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::prose::{Mention, MentionLink};
use crdbook_core::model::{FieldPath, Keyword};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;
use crdbook_core::util::text::visible_line;
use crdbook_core::yaml;
use serde::Serialize;

use crate::markup::html::{Html, push_escaped};
use crate::site::book::Book;
use crate::site::edition::Edition;
use crate::site::pages::details::{self, LevelVariables};
use crate::view::fact::Label;
use crate::view::fields::{Field, Node};
use crate::view::levels::Levels;
use crate::view::mentions::{Mentionable, add_links, mentions_in};
use crate::view::page::KindPage;
use crate::view::place::{PathFacts, Place};
use crate::view::row::{Marks, Row};
use crate::view::types::TypeIndex;
use crate::view::urls;

/// A default with more characters than this moves from the head of its row to the facts.
const LONGEST_DEFAULT: usize = 32;
const USUAL_ROW_BYTES: usize = 512;
/// `field.html`, and the templates that it includes.
const ROW_TEMPLATES: [&str; 3] = ["field.html", "details.html", "values.html"];

// Control characters can mark the gaps, because none is left in the text of a CRD.
const PATH_GAP: u8 = 1;
const ANCHOR_GAP: u8 = 2;
const FIELDS_GAP: u8 = 3;

/// The variables of `field.html`.
#[derive(Serialize)]
struct FieldVariables<'a> {
    name: Cow<'a, str>,
    #[serde(rename = "type")]
    type_name: String,
    kubernetes_url: Option<String>,
    /// The address that the config gives a named type from outside the project.
    external_url: Option<String>,
    /// The way from the page to that of the field's named type.
    type_url: Option<String>,
    /// The default as JSON, if it is short.
    default: Option<String>,
    /// Whether it is an `apiVersion`, `kind` or `metadata` with nothing of its own to say.
    is_boilerplate: bool,
    /// The one value that an `apiVersion` or a `kind` can have.
    fixed_value: Option<String>,
    levels: Vec<LevelVariables>,
    /// The number of fields right below this one.
    field_count: usize,
    #[serde(flatten)]
    marks: Marks<'a>,
    #[serde(flatten)]
    path_facts: PathFacts<'a>,
    #[serde(flatten)]
    gaps: Gaps<'a>,
}

/// The three variables that differ for nearly every place of a field.
#[derive(Serialize)]
struct Gaps<'a> {
    path: &'a str,
    /// The path, encoded for a link.
    anchor: &'a str,
    /// The fields below this one.
    fields: Html,
}

/// The rows that were rendered with gaps. One cache serves all pages of a site.
#[derive(Default)]
pub struct RowCache(Memo<Result<Arc<RowWithGaps>, Diagnostic>>);

struct RowWithGaps {
    html: String,
    mentions: Vec<Mention>,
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
        page,
        mentionable,
        types: &edition.types,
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
    page: &'a KindPage<'a>,
    mentionable: &'a Mentionable<'a>,
    types: &'a TypeIndex,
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

        let gaps = Gaps {
            path: path.as_str(),
            anchor: &urls::encode(path.as_str()),
            fields: Html::trusted(&inner_fields),
        };
        let mut levels = field.row.levels();
        self.mentionable.link_all(&mut levels, path);

        html.push_str(&self.render_row(field.row, levels, place.facts, gaps)?);
        Ok(())
    }

    fn write_from_cache(
        &self,
        field: &Field<'_>,
        place: &Place<'_>,
        path: &mut FieldPath,
        html: &mut String,
    ) -> Result<(), Diagnostic> {
        let mut cached = self.row_with_gaps(field.row, place.facts, &[])?;
        let links = self.mentionable.links(&cached.mentions, path);
        if !links.is_empty() {
            cached = self.row_with_gaps(field.row, place.facts, &links)?;
        }
        let row = &cached.html;

        let mut copied_up_to = 0;
        for gap in memchr::memchr3_iter(PATH_GAP, ANCHOR_GAP, FIELDS_GAP, row.as_bytes()) {
            html.push_str(&row[copied_up_to..gap]);
            copied_up_to = gap + 1;
            match row.as_bytes()[gap] {
                PATH_GAP => push_escaped(path.as_str(), html),
                ANCHOR_GAP => html.push_str(&urls::encode(path.as_str())),
                _ => self.write_fields(&field.node, place, path, html)?,
            }
        }
        html.push_str(&row[copied_up_to..]);
        Ok(())
    }

    fn row_with_gaps(
        &self,
        row: Row<'_>,
        facts: PathFacts<'_>,
        links: &[MentionLink],
    ) -> Result<Arc<RowWithGaps>, Diagnostic> {
        let key = (row, facts, links, self.types.unusual_paths);
        self.book.html_rows.0.get_or(Fingerprint::of(&key), || {
            let mut levels = row.levels();
            let mentions = mentions_in(&mut levels);
            add_links(&mut levels, links);

            let [path, anchor, fields] =
                [PATH_GAP, ANCHOR_GAP, FIELDS_GAP].map(|gap| char::from(gap).to_string());
            let gaps = Gaps {
                path: &path,
                anchor: &anchor,
                fields: Html::trusted(&fields),
            };
            let html = self.render_row(row, levels, facts, gaps)?;
            Ok(Arc::new(RowWithGaps { html, mentions }))
        })
    }

    fn render_row(
        &self,
        row: Row<'_>,
        mut levels: Levels,
        path_facts: PathFacts<'_>,
        gaps: Gaps<'_>,
    ) -> Result<String, Diagnostic> {
        let default = short_default(row);
        if default.is_some() {
            levels
                .own
                .facts
                .retain(|fact| fact.label != Label::Default || !fact.only_in.is_empty());
        }

        let links = &self.book.config().links;
        let type_name = row.type_name();
        let type_entry = type_name.named_type.and_then(|own| self.types.get(own));
        let variables = FieldVariables {
            name: visible_line(row.name),
            type_name: type_name.to_string(),
            kubernetes_url: type_name.kubernetes_url(links),
            external_url: type_name.configured_url(links),
            type_url: type_entry.map(|entry| urls::from_page(&entry.path)),
            default,
            is_boilerplate: self.page.is_boilerplate(row),
            fixed_value: self.page.fixed_value(row),
            levels: details::levels(&levels),
            field_count: row.schema.fields().len(),
            marks: row.marks(),
            path_facts,
            gaps,
        };
        self.book.theme.render("field.html", &variables)
    }
}

fn short_default(row: Row<'_>) -> Option<String> {
    let default = yaml::write::json(row.schema.get(&Keyword::Default)?);
    (default.chars().count() <= LONGEST_DEFAULT).then_some(default)
}
