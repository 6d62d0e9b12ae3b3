//! Puts whole documents together.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::model::{Catalog, Kind, Version};
use crdbook_project::config::Flavor;
use crdbook_project::loaded::Extras;
use rayon::prelude::*;

use super::opening::{IndexLink, Opening};
use super::plan::{KindVersion, Plan, VersionSection};
use super::section::{self, Manifests, SectionContext};
use super::table::TableWriter;
use super::{Reference, type_entry};

/// Gives the manifests to show for a version.
pub type ExtrasOf<'a> = &'a (dyn Fn(&Kind, &Version) -> Extras<'a> + Sync);

#[derive(Default)]
pub struct Document {
    pub text: String,
    /// The anchors of the old tool that this flavour cannot carry.
    pub lost_anchors: Vec<String>,
}

/// What stands around the reference in its file.
#[derive(Clone, Copy)]
pub enum Setting<'a> {
    Alone {
        title: &'a str,
    },
    /// It is part of someone's own document, which has these headings.
    Among {
        headings: &'a [String],
        /// The depth of the heading under which the reference stands.
        depth: usize,
    },
}

/// Which headings a document has above those of its kinds.
#[derive(Clone, Copy)]
pub struct Nesting {
    /// The depth of the heading under which all others stand. That of a title is 1.
    pub depth: usize,
    pub has_groups: bool,
}

/// Groups, kinds and types need three levels, and there are six in all.
const DEEPEST_START: usize = 3;
/// Sections are rendered this many at a time, so that the text is not held twice.
const BATCH: usize = 32;
const AMPLE_ROW_BYTES: usize = 1024;

impl Reference<'_> {
    /// Writes one file with an index and every kind.
    pub fn single_file(
        self,
        setting: Setting<'_>,
        catalog: &Catalog,
        extras_of: ExtrasOf<'_>,
    ) -> Result<Document, Diagnostic> {
        let subjects = subjects_of(catalog);
        let (opening, other_headings, depth) = match setting {
            Setting::Alone { title } => (Opening::Main { title }, self.taken_by_title(title), 1),
            Setting::Among { headings, depth } => (Opening::Untitled, headings.to_vec(), depth),
        };

        // The plan is one long job, so the examples are made meanwhile.
        let (plan, manifests) = rayon::join(
            || Plan::new(&subjects, self.settings, &other_headings),
            || self.manifests_of(&subjects, extras_of),
        );

        let opening = self.opening(opening, &index_links(&plan, ""))?;
        let nesting = Nesting {
            depth: depth.min(DEEPEST_START),
            has_groups: true,
        };
        self.document(opening, &plan, &manifests, nesting)
    }

    /// A title in Markdown gets an anchor, and one in AsciiDoc does not.
    pub(super) fn taken_by_title(self, title: &str) -> Vec<String> {
        match self.settings.flavor {
            Flavor::Asciidoc => Vec::new(),
            Flavor::Github | Flavor::Portable => vec![title.to_owned()],
        }
    }

    /// Writes the twin of an HTML page. `notes` are the maintainer's, as Markdown.
    pub fn twin(
        self,
        kind: &Kind,
        version: &Version,
        extras: &Extras<'_>,
        notes: &str,
    ) -> Result<String, Diagnostic> {
        let plan = Plan::new(&[KindVersion { kind, version }], self.settings, &[]);
        let context = SectionContext {
            depth: 1,
            group_heading: None,
            notes,
        };
        let tables = TableWriter {
            reference: self,
            plan: &plan,
        };
        let manifests = Manifests::new(extras, self.markup());
        section::render(&plan.sections[0], &manifests, context, tables)
    }

    pub(super) fn manifests_of(
        self,
        subjects: &[KindVersion<'_>],
        extras_of: ExtrasOf<'_>,
    ) -> Vec<Manifests> {
        subjects
            .par_iter()
            .map(|subject| Manifests::new(&extras_of(subject.kind, subject.version), self.markup()))
            .collect()
    }

    /// Puts the sections of a plan after its opening. `manifests` are those of each section.
    pub(super) fn document(
        self,
        opening: String,
        plan: &Plan<'_>,
        manifests: &[Manifests],
        nesting: Nesting,
    ) -> Result<Document, Diagnostic> {
        let tables = TableWriter {
            reference: self,
            plan,
        };

        // Room that is never written to costs nothing, and growing would copy the whole text.
        let mut text = opening;
        text.reserve(count_rows(plan) * AMPLE_ROW_BYTES);
        let mut waiting = Vec::new();
        for (sections, manifests) in plan.sections.chunks(BATCH).zip(manifests.chunks(BATCH)) {
            // One batch joins the text while the next is rendered.
            let (longer, rendered) = rayon::join(
                || followed_by(text, &waiting),
                || render_sections(sections, manifests, nesting, tables),
            );
            text = longer;
            waiting = rendered?;
        }
        text = followed_by(text, &waiting);

        for appendix in &plan.appendices {
            let part = type_entry::render_appendix(appendix, nesting.depth + 1, tables)?;
            text = followed_by(text, &[part]);
        }

        let old_anchors = plan.entries().iter().flat_map(|entry| &entry.old_anchors);
        let lost_anchors = old_anchors.filter(|anchor| !self.markup().can_add_anchor(anchor));
        Ok(Document {
            text,
            lost_anchors: lost_anchors.cloned().collect(),
        })
    }
}

fn count_rows(plan: &Plan<'_>) -> usize {
    let tables = plan.entries().iter().filter_map(|entry| entry.table());
    tables.map(|table| table.rows.len()).sum()
}

fn render_sections(
    sections: &[VersionSection<'_>],
    manifests: &[Manifests],
    nesting: Nesting,
    tables: TableWriter<'_>,
) -> Result<Vec<String>, Diagnostic> {
    let Nesting { depth, has_groups } = nesting;
    let texts = sections
        .par_iter()
        .zip(manifests)
        .map(|(section, manifests)| {
            let context = SectionContext {
                depth: if has_groups { depth + 2 } else { depth + 1 },
                group_heading: section.group_heading.as_ref().filter(|_| has_groups),
                notes: "",
            };
            section::render(section, manifests, context, tables)
        });
    texts.collect()
}

pub fn subjects_of(catalog: &Catalog) -> Vec<KindVersion<'_>> {
    let mut subjects = Vec::new();
    for kind in catalog.kinds() {
        for version in &kind.versions {
            subjects.push(KindVersion { kind, version });
        }
    }
    subjects
}

/// Links to each section of a plan, which is written to `file`. That is empty for the same file.
pub fn index_links<'a>(plan: &Plan<'a>, file: &str) -> Vec<IndexLink<'a>> {
    let links = plan.sections.iter().map(|section| IndexLink {
        subject: section.subject,
        url: format!("{file}#{}", plan[section.root].heading.anchor),
    });
    links.collect()
}

/// Puts a blank line before each part.
pub fn followed_by(mut opening: String, parts: &[String]) -> String {
    opening.reserve(parts.iter().map(|part| part.len() + 1).sum());
    for part in parts {
        opening.push('\n');
        opening.push_str(part);
    }
    opening
}
