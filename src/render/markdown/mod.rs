//! `api.md`, its split form, and the Markdown twin of each page.

mod escape;
mod prose;

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::Map;
use tera::Value;

use super::theme::{Theme, context, record};
use crate::config::{self, Flavor, KubernetesTypes};
use crate::diagnostic::Diagnostic;
use crate::example::Example;
use crate::memo::{Fingerprint, Memo};
use crate::model::{Catalog, Kind, Version};
use crate::prose::Inline;
use crate::view::fields::{Field, Need};
use crate::view::tables::{Plan, Table};
use crate::view::{code, facts, kinds, urls};
use crate::yaml;

pub use prose::Writer;

/// The manifests to show for a version: the maintainer's own, and the generated one.
pub struct Extras<'a> {
    pub notes: &'a str,
    pub samples: Vec<&'a str>,
    pub example: Arc<Example>,
}

pub type ExtrasOf<'a> = &'a (dyn Fn(&Kind, &Version) -> Extras<'a> + Sync);

pub struct Markdown {
    settings: config::Markdown,
    writer: Writer,
    /// The row of each distinct field.
    rows: Memo<Value>,
}

impl Markdown {
    pub fn new(settings: config::Markdown) -> Self {
        Self {
            writer: Writer::new(settings.flavor),
            settings,
            rows: Memo::default(),
        }
    }

    /// For the twins of HTML pages, which hold every field.
    pub fn for_site() -> Self {
        Self::new(config::Markdown {
            kubernetes_types: KubernetesTypes::Expand,
            ..config::Markdown::default()
        })
    }

    /// One file with an index and every kind.
    pub fn single(
        &self,
        theme: &Theme,
        title: &str,
        catalog: &Catalog,
        extras: ExtrasOf<'_>,
    ) -> Result<String, Diagnostic> {
        let versions: Vec<_> = catalog.versions().collect();
        // The plan is one long job, so make the examples meanwhile.
        let (plan, extras) = rayon::join(
            || Plan::new(versions.clone(), self.settings.kubernetes_types, &[title]),
            || {
                versions
                    .par_iter()
                    .map(|(kind, version)| extras(kind, version))
                    .collect::<Vec<_>>()
            },
        );
        let mut anchors = plan
            .tables
            .iter()
            .map(|table| format!("#{}", table.heading.anchor));
        let mut text = self.index(theme, title, catalog, &mut |_, _| {
            anchors.next().unwrap_or_default()
        })?;
        let section = |(index, extras): (usize, Extras<'_>)| {
            let group = plan.versions[index].0.group.as_str();
            let opens_group = index == 0 || plan.versions[index - 1].0.group != group;
            self.section(
                theme,
                &plan,
                index,
                "###",
                opens_group.then(|| plan.groups[group].text.as_str()),
                extras,
            )
        };
        let sections: Vec<String> = extras
            .into_par_iter()
            .enumerate()
            .map(section)
            .collect::<Result<_, _>>()?;
        text.reserve(sections.iter().map(|section| section.len() + 1).sum());
        sections
            .into_iter()
            .for_each(|section| text.extend(["\n", &section]));
        Ok(text)
    }

    /// The index of `--split`.
    pub fn split_index(
        &self,
        theme: &Theme,
        title: &str,
        catalog: &Catalog,
    ) -> Result<String, Diagnostic> {
        let anchor = |kind: &Kind, version: &Version| {
            crate::view::headings::slug(&format!("{} {}", kind.name, version.name))
        };
        self.index(
            theme,
            title,
            catalog,
            &mut |kind, version| match kind.versions.len() {
                1 => urls::split_file(kind),
                _ => format!("{}#{}", urls::split_file(kind), anchor(kind, version)),
            },
        )
    }

    /// One file of `--split`, which links to no other.
    pub fn split_file(
        &self,
        theme: &Theme,
        kind: &Kind,
        extras: ExtrasOf<'_>,
    ) -> Result<String, Diagnostic> {
        let plan = Plan::new(
            kind.versions
                .iter()
                .map(|version| (kind, version))
                .collect(),
            self.settings.kubernetes_types,
            &[&kind.name],
        );
        let opening = self.opening(theme, &kind.name, Vec::new())?;
        (0..plan.versions.len()).try_fold(opening, |text, index| {
            Ok(text
                + "\n"
                + &self.section(
                    theme,
                    &plan,
                    index,
                    "##",
                    None,
                    extras(kind, &kind.versions[index]),
                )?)
        })
    }

    pub fn twin(
        &self,
        theme: &Theme,
        kind: &Kind,
        version: &Version,
        extras: Extras<'_>,
    ) -> Result<String, Diagnostic> {
        self.section(
            theme,
            &Plan::new(vec![(kind, version)], self.settings.kubernetes_types, &[]),
            0,
            "#",
            None,
            extras,
        )
    }

    fn index(
        &self,
        theme: &Theme,
        title: &str,
        catalog: &Catalog,
        url: &mut dyn FnMut(&Kind, &Version) -> String,
    ) -> Result<String, Diagnostic> {
        let cell = self.writer.in_cell();
        let entry = |kind: &Arc<Kind>| {
            let urls: Vec<String> = kind
                .versions
                .iter()
                .map(|version| url(kind, version))
                .collect();
            let default = kind
                .versions
                .iter()
                .position(|version| version.name == kind.default_version().name)
                .unwrap_or(0);
            let versions = kind.versions.iter().zip(&urls).map(|(version, url)| {
                record! { name: cell.text(&version.name), url: url.as_str(), served: version.served, deprecated: version.deprecated }
            });
            record! {
                name: cell.text(&kind.name),
                group: cell.text(&kind.group),
                url: urls[default].as_str(),
                summary: cell.text(&kinds::summary(kind)),
                versions: versions.collect::<Vec<_>>(),
            }
        };
        self.opening(theme, title, catalog.kinds().iter().map(entry).collect())
    }

    fn opening(&self, theme: &Theme, title: &str, kinds: Vec<Value>) -> Result<String, Diagnostic> {
        let front_matter = self.settings.front_matter.as_ref().map(|stated| {
            let mut values = Map::from_iter([("title".to_owned(), title.into())]);
            // A stated title is the index's. Each kind's file keeps its own.
            values.extend(
                stated
                    .clone()
                    .into_iter()
                    .filter(|(key, _)| key != "title" || !kinds.is_empty()),
            );
            yaml::write::to_string(&values.into())
        });
        let title = self.writer.text(&crate::text::visible_line(title));
        theme.render(
            "index.md",
            &context! { title, front_matter, kinds, github: self.settings.flavor == Flavor::Github },
        )
    }

    fn section(
        &self,
        theme: &Theme,
        plan: &Plan<'_>,
        index: usize,
        level: &str,
        group_heading: Option<&str>,
        extras: Extras<'_>,
    ) -> Result<String, Diagnostic> {
        let ((kind, version), writer) = (plan.versions[index], self.writer);
        let about = kinds::about(version);
        let description: Vec<_> = about
            .iter()
            .flat_map(|level| &level.description)
            .map(|blocks| writer.blocks(blocks))
            .collect();
        let facts: Vec<_> = kinds::resource(kind, version)
            .iter()
            .chain(about.iter().flat_map(|level| &level.facts))
            .map(|fact| writer.fact(fact))
            .collect();
        let notices: Vec<_> = kinds::notices(kind, version)
            .iter()
            .map(|notice| record! { label: notice.label, text: writer.inlines(&notice.value) })
            .collect();
        let columns: Vec<_> = kinds::columns(version)
            .iter()
            .map(|(name, shows)| {
                writer.line(&[&[Inline::Text(format!("{name}: "))], &shows[..]].concat())
            })
            .collect();
        let samples: Vec<_> = extras
            .samples
            .iter()
            .map(|sample| writer.fenced(sample, "yaml"))
            .collect();
        let tables: Vec<_> = plan
            .section(index)
            .into_iter()
            .map(|table| self.table(plan, table))
            .collect();
        let (description, example) = (
            description.join("\n\n"),
            writer.fenced(&extras.example.to_yaml(), "yaml"),
        );
        theme.render("kind.md", &context! { level, group_heading, notices, description, notes: extras.notes, facts, columns, samples, example, tables })
    }

    fn table(&self, plan: &Plan<'_>, table: &Table) -> Value {
        let link = |index: &usize| record! { heading: plan.tables[*index].heading.text.as_str(), anchor: plan.tables[*index].heading.anchor.as_str() };
        let row = |(field, link): (Field<'_>, &Option<usize>)| {
            let row = self.row(&field);
            let Some(table) = link else { return row };
            let cell = |name| row.get_from_path(name).cloned();
            record! { name: cell("name"), type: cell("type"), description: cell("description"), anchor: plan.tables[*table].heading.anchor.as_str() }
        };
        record! {
            heading: table.heading.text.as_str(),
            // A heading keeps only the letters that give the same anchor in every engine.
            path: (!table.heading.text.contains(table.path.as_str())).then(|| self.writer.inlines(&[code(table.path.as_str())])),
            appears_in: table.users.iter().map(link).collect::<Vec<_>>(),
            rows: table.node.fields().into_iter().zip(&table.links).map(row).collect::<Vec<_>>(),
        }
    }

    /// Without a link to the field's own table, which differs from one document to the next.
    fn row(&self, field: &Field<'_>) -> Value {
        self.rows.get_or(Fingerprint::of(&(&field.node.schema, field.name, field.need, field.is_standard)), || {
            let cell = self.writer.in_cell();
            let (outer, inner) = field.type_name();
            let inner = field.kubernetes_type().map_or_else(|| inner.to_owned(), |known| format!("[{inner}]({})", known.url));
            let marks = [
                (field.need == Need::Required, ", **required**"),
                (field.need == Need::ByRule, ", **required** by a rule"),
                (field.is_immutable(), ", immutable"),
                (field.is_deprecated(), ", **deprecated**"),
            ];
            let marks: String = marks.into_iter().filter(|(applies, _)| *applies).map(|(_, mark)| mark).collect();
            let name: Inline = code(if field.name.is_empty() { "\"\"" } else { field.name });
            record! { name: cell.in_link().inlines(&[name]), type: outer + &inner + &marks, description: cell.cell(&facts::describe(&field.node.schema)) }
        })
    }
}
