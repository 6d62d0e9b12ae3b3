//! Puts whole Markdown documents together.

use foldhash::HashMap;
use rayon::prelude::*;

use super::opening::Opening;
use super::section::{self, Surroundings};
use super::table::{RowCache, TableWriter};
use super::writer::Writer;
use crate::config;
use crate::diagnostic::Diagnostic;
use crate::model::{Catalog, Kind, Version};
use crate::render::theme::Theme;
use crate::view::headings::slug;
use crate::view::page::{self, Extras};
use crate::view::tables::Plan;
use crate::view::urls;

/// Gives the manifests to show for a version.
pub type ExtrasOf<'a> = &'a (dyn Fn(&Kind, &Version) -> Extras<'a> + Sync);

#[derive(Clone, Copy)]
pub struct Markdown<'a> {
    pub settings: &'a config::Markdown,
    pub theme: &'a Theme,
    /// The cache must not be shared with other settings or another theme.
    pub rows: &'a RowCache,
}

impl Markdown<'_> {
    /// Writes one file with an index and every kind.
    pub fn single_file(
        self,
        title: &str,
        catalog: &Catalog,
        extras_of: ExtrasOf<'_>,
    ) -> Result<String, Diagnostic> {
        let versions: Vec<(&Kind, &Version)> = catalog
            .kinds()
            .iter()
            .flat_map(|kind| versions_of(kind))
            .collect();

        // The plan is one long job, so the examples are made meanwhile.
        let (plan, extras): (Plan<'_>, Vec<Extras<'_>>) = rayon::join(
            || {
                Plan::new(
                    versions.iter().copied(),
                    self.settings.kubernetes_types,
                    Some(title),
                )
            },
            || {
                versions
                    .par_iter()
                    .map(|(kind, version)| extras_of(kind, version))
                    .collect()
            },
        );

        let tables = self.table_writer(&plan);
        let sections = plan
            .sections
            .par_iter()
            .zip(&extras)
            .map(|(section, extras)| {
                let group_heading = section
                    .group_heading
                    .as_ref()
                    .map(|heading| heading.text.as_str());
                section::render(
                    section,
                    extras,
                    Surroundings {
                        level: "###",
                        group_heading,
                        notes: "",
                    },
                    tables,
                )
            });

        let index = self.index_of_plan(title, catalog, &plan)?;
        Ok(joined(index, &sections.collect::<Result<Vec<_>, _>>()?))
    }

    /// Writes the index of `--split`.
    pub fn split_index(self, title: &str, catalog: &Catalog) -> Result<String, Diagnostic> {
        self.opening().with_index(title, catalog, &|kind, version| {
            let file = urls::split_file(kind);
            if kind.versions.len() == 1 {
                file
            } else {
                format!("{file}#{}", slug(&page::title(kind, version)))
            }
        })
    }

    /// Writes one file of `--split`, which links to no other.
    pub fn split_file(self, kind: &Kind, extras_of: ExtrasOf<'_>) -> Result<String, Diagnostic> {
        let plan = Plan::new(
            versions_of(kind),
            self.settings.kubernetes_types,
            Some(&kind.name),
        );
        let surroundings = Surroundings {
            level: "##",
            group_heading: None,
            notes: "",
        };

        let mut sections = Vec::new();
        for section in &plan.sections {
            let extras = extras_of(kind, section.version);
            sections.push(section::render(
                section,
                &extras,
                surroundings,
                self.table_writer(&plan),
            )?);
        }
        Ok(joined(self.opening().without_index(&kind.name)?, &sections))
    }

    /// Writes the twin of an HTML page. `notes` are the maintainer's, as Markdown.
    pub fn twin(
        self,
        kind: &Kind,
        version: &Version,
        extras: &Extras<'_>,
        notes: &str,
    ) -> Result<String, Diagnostic> {
        let plan = Plan::new([(kind, version)], self.settings.kubernetes_types, None);
        let surroundings = Surroundings {
            level: "#",
            group_heading: None,
            notes,
        };
        section::render(
            &plan.sections[0],
            extras,
            surroundings,
            self.table_writer(&plan),
        )
    }

    fn index_of_plan(
        self,
        title: &str,
        catalog: &Catalog,
        plan: &Plan<'_>,
    ) -> Result<String, Diagnostic> {
        let mut anchors = HashMap::default();
        for section in &plan.sections {
            anchors.insert(
                (section.kind.key(), section.version.name.as_str()),
                &plan[section.root].heading.anchor,
            );
        }
        self.opening().with_index(title, catalog, &|kind, version| {
            format!("#{}", anchors[&(kind.key(), version.name.as_str())])
        })
    }

    fn opening(&self) -> Opening<'_> {
        Opening {
            settings: self.settings,
            theme: self.theme,
        }
    }

    fn table_writer<'p>(&'p self, plan: &'p Plan<'p>) -> TableWriter<'p> {
        TableWriter {
            plan,
            writer: Writer::new(self.settings.flavor),
            theme: self.theme,
            rows: self.rows,
        }
    }
}

fn versions_of(kind: &Kind) -> impl Iterator<Item = (&Kind, &Version)> {
    kind.versions.iter().map(move |version| (kind, version))
}

fn joined(mut opening: String, sections: &[String]) -> String {
    opening.reserve(sections.iter().map(|section| section.len() + 1).sum());
    for section in sections {
        opening.push('\n');
        opening.push_str(section);
    }
    opening
}
