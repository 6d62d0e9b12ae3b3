//! Descriptions that are missing or were never finished.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;
use serde::Serialize;

use super::Finding;
use crate::diagnostic::Position;
use crate::memo::Fingerprint;
use crate::model::{
    Catalog, FieldPath, FieldPattern, Format, Keyword, Kind, LintRule, STANDARD_FIELDS, Schema,
    Shared, Version,
};
use crate::prose;
use crate::text::{count, thousands};

/// A subtree of this many fields, none described, is one finding.
const LARGE_SUBTREE: usize = 20;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Coverage {
    pub fields: usize,
    pub described: usize,
}

impl Coverage {
    /// Rounded down to a tenth, so that 100 means all.
    pub fn percent(self) -> f64 {
        (self.described * 1000)
            .checked_div(self.fields)
            .map_or(100.0, |tenths| tenths as f64 / 10.0)
    }
}

impl std::iter::Sum for Coverage {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            fields: sum.fields + part.fields,
            described: sum.described + part.described,
        })
    }
}

/// kubectl shows the description of a list's items too, but no title.
fn is_described(schema: &Schema) -> bool {
    prose::has_words(&schema.description)
        || schema
            .element()
            .is_some_and(|element| is_described(element))
}

struct Field<'a> {
    path: &'a FieldPath,
    name: &'a str,
    schema: &'a Shared,
    parent: &'a Shared,
    position: Position,
    depth: usize,
}

/// Visits the fields that the maintainer must describe. `visit` returns whether to go on below the field.
fn walk(
    kind: &Kind,
    version: &Version,
    ignored: &[FieldPattern],
    visit: &mut dyn FnMut(Field<'_>) -> bool,
) {
    struct Walk<'a, 'v> {
        ignored: Vec<&'a FieldPattern>,
        positions: &'a [Position],
        names: Vec<&'a str>,
        visit: &'v mut dyn FnMut(Field<'_>) -> bool,
    }
    fn descend<'a>(
        walk: &mut Walk<'a, '_>,
        parent: &'a Shared,
        path: &mut FieldPath,
        mut index: usize,
    ) {
        for (name, schema) in parent.fields() {
            walk.names.push(name);
            let is_standard = path.is_root() && STANDARD_FIELDS.contains(&name.as_str());
            if !is_standard
                && !walk
                    .ignored
                    .iter()
                    .any(|pattern| pattern.covers(&walk.names))
            {
                let (position, depth) = (
                    walk.positions.get(index).copied().unwrap_or_default(),
                    walk.names.len(),
                );
                path.within(name, |path| {
                    if (walk.visit)(Field {
                        path,
                        name,
                        schema,
                        parent,
                        position,
                        depth,
                    }) {
                        descend(walk, schema, path, index + 1);
                    }
                });
            }
            walk.names.pop();
            index += 1 + schema.field_count();
        }
    }
    let ignored = ignored
        .iter()
        .filter(|pattern| pattern.applies_to(kind))
        .collect();
    descend(
        &mut Walk {
            ignored,
            positions: &version.field_positions,
            names: Vec::new(),
            visit,
        },
        &version.schema,
        &mut FieldPath::default(),
        0,
    );
}

pub fn coverage(kind: &Kind, ignored: &[FieldPattern]) -> Coverage {
    let mut coverage = Coverage::default();
    for version in &kind.versions {
        walk(kind, version, ignored, &mut |field| {
            coverage.fields += 1;
            coverage.described += usize::from(is_described(field.schema));
            true
        });
    }
    coverage
}

pub fn undescribed_kinds(catalog: &Catalog) -> Vec<&Kind> {
    catalog
        .kinds()
        .iter()
        .map(|kind| &**kind)
        .filter(|kind| {
            kind.versions
                .iter()
                .any(|version| !prose::has_words(&version.schema.description))
        })
        .collect()
}

pub fn check(catalog: &Catalog, ignored: &[FieldPattern]) -> Vec<Finding> {
    let mut checker = Checker::default();
    // A claim has its composite's schema, at the same lines.
    for kind in catalog
        .kinds()
        .iter()
        .filter(|kind| !matches!(kind.origin.format, Format::Claim(_)))
    {
        let is_bare = coverage(kind, ignored).described == 0;
        let first = checker.findings.len();
        for version in &kind.versions {
            checker.root(kind, version);
            walk(kind, version, ignored, &mut |field| {
                checker.field(kind, version, &field, is_bare)
            });
        }
        if is_bare {
            checker.fold_all_since(first, kind);
        }
    }
    for (index, repeats) in checker
        .repeats
        .into_values()
        .filter(|(_, repeats)| *repeats > 0)
    {
        checker.findings[index].message +=
            &format!(" (the same in {})", count(repeats, "more place"));
    }
    checker.findings
}

#[derive(Default)]
struct Checker {
    findings: Vec<Finding>,
    /// For a field of a structure: the index of its finding, and how often it came again.
    repeats: HashMap<Fingerprint, (usize, usize)>,
}

impl Checker {
    fn root(&mut self, kind: &Kind, version: &Version) {
        let subject = format!("{} {}", kind.name, version.name);
        if !prose::has_words(&version.schema.description) {
            let help = where_it_goes(
                kind,
                &format!("`type {} struct`", kind.name),
                "`openAPIV3Schema`",
            );
            let message =
                format!("{subject} has no description, so `kubectl explain` prints <empty>");
            self.findings.push(
                Finding::new(
                    LintRule::UndescribedKind,
                    kind,
                    version.position,
                    message,
                    help,
                )
                .about(&version.name, &FieldPath::default()),
            );
        }
        self.placeholder(
            kind,
            version,
            &version.schema,
            &FieldPath::default(),
            version.position,
        );
    }

    fn field(&mut self, kind: &Kind, version: &Version, field: &Field<'_>, is_bare: bool) -> bool {
        self.placeholder(kind, version, field.schema, field.path, field.position);
        if is_described(field.schema) {
            return true;
        }
        let is_section = field.depth == 1 && matches!(field.name, "spec" | "status");
        let below = field.schema.field_count();
        let folded = if !is_section
            && !is_bare
            && below >= LARGE_SUBTREE
            && !describes_any_field(field.schema)
        {
            below
        } else {
            0
        };
        if !is_section && !is_bare {
            let key = Fingerprint::of(&(field.parent.fields(), field.name));
            if let Some((index, repeats)) = self.repeats.get_mut(&key) {
                *repeats += 1;
                self.findings[*index].count += 1 + folded;
                return folded == 0;
            }
            self.repeats.insert(key, (self.findings.len(), 0));
        }
        let mut message = format!(
            "`{}` of {} {} has no description",
            field.path, kind.name, version.name
        );
        if folded > 0 {
            message += &format!(", nor has any of the {} fields below it", thousands(folded));
        } else if field.schema.get(&Keyword::Title).is_some() {
            message += ", only a title, which kubectl does not show";
        }
        let help = where_it_goes(
            kind,
            &format!("the Go field tagged `json:\"{}\"`", field.name),
            &format!("`{}`", field.name),
        );
        let rule = if is_section {
            LintRule::UndescribedSection
        } else {
            LintRule::UndescribedField
        };
        self.findings.push(Finding {
            count: 1 + folded,
            ..Finding::new(rule, kind, field.position, message, help)
                .about(&version.name, field.path)
        });
        folded == 0
    }

    /// Makes one finding of those on the fields of a CRD that describes none.
    fn fold_all_since(&mut self, first: usize, kind: &Kind) {
        let fields: Vec<_> = self
            .findings
            .extract_if(first.., |finding| {
                finding.rule == LintRule::UndescribedField
            })
            .collect();
        let total = fields.len();
        self.findings
            .extend(fields.into_iter().next().map(|finding| match total {
                1 => finding,
                _ => Finding {
                    message: format!(
                        "none of the {} fields of {} has a description, starting with `{}`",
                        thousands(total),
                        kind.name,
                        finding.path
                    ),
                    help: if kind.origin.from_controller_gen {
                        format!(
                            "drop `maxDescLen=0` if controller-gen runs with it; otherwise {}",
                            finding.help
                        )
                    } else {
                        finding.help.clone()
                    },
                    count: total,
                    ..finding
                },
            }));
    }

    fn placeholder(
        &mut self,
        kind: &Kind,
        version: &Version,
        schema: &Schema,
        path: &FieldPath,
        position: Position,
    ) {
        static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
            let scaffolding = r#"INSERT ADDITIONAL|EDIT THIS FILE|[Ff]oo is an example field|Important: Run "[a-z -]+" to regenerate"#;
            Regex::new(&format!(
                r"(?-u:\b)(?:TODO|FIXME|TBD)(?-u:\b)|{scaffolding}"
            ))
            .expect("a valid pattern")
        });
        let levels = std::iter::successors(Some(schema), |schema| {
            schema.element().map(|element| &**element)
        });
        let Some(found) = levels
            .filter_map(|schema| PLACEHOLDER.find(&schema.description))
            .next()
        else {
            return;
        };
        let subject = if path.is_root() {
            String::new()
        } else {
            format!("`{path}` of ")
        };
        let message = format!(
            "the description of {subject}{} {} is unfinished: it says \"{}\"",
            kind.name,
            version.name,
            found.as_str()
        );
        let help = if kind.origin.from_controller_gen {
            "rewrite the Go doc comment; controller-gen leaves out what follows a line of `---`"
        } else {
            "replace the note with what the field does"
        };
        self.findings.push(
            Finding::new(
                LintRule::PlaceholderDescription,
                kind,
                position,
                message,
                help.to_owned(),
            )
            .about(&version.name, path),
        );
    }
}

fn describes_any_field(schema: &Schema) -> bool {
    schema
        .fields()
        .iter()
        .any(|(_, field)| is_described(field) || describes_any_field(field))
}

fn where_it_goes(kind: &Kind, in_go: &str, in_yaml: &str) -> String {
    if kind.origin.from_controller_gen {
        format!("controller-gen wrote this file: put a doc comment above {in_go}")
    } else {
        format!("add a `description` key under {in_yaml}, beside its `type`")
    }
}
