//! A field without a description leaves its reader to guess.
//!
//! There can be thousands, so what has one cause is one finding: a structure that repeats, a large
//! subtree without any description, and a whole CRD without any.

use crdbook_core::model::{FieldPattern, Kind, Schema};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::text::{count, thousands};
use foldhash::HashMap;

use crate::lint::coverage::Coverage;
use crate::lint::fields::{self, LintedField, Next};
use crate::lint::finding::{Finding, Level};
use crate::lint::go_types;
use crate::lint::rule::{Check, Linted, Rule};

pub static RULE: Rule = Rule {
    id: "undescribed-field",
    level: Level::Warning,
    summary: "A field has no description",
    check: Check::Loaded(check),
};

/// A subtree with at least this many fields, of which none is described, is one finding.
const LARGE_SUBTREE: usize = 20;

fn check(subject: &Linted<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut distinct = DistinctFields::default();
    for kind in subject.kinds() {
        if Coverage::of(kind, subject.ignored).described == 0 {
            findings.extend(finding_for_whole_kind(kind, subject.ignored));
        } else {
            fields::walk(kind, subject.ignored, |field| distinct.check(field));
        }
    }

    findings.extend(distinct.into_findings());
    findings
}

fn finding_for_whole_kind(kind: &Kind, ignored: &[FieldPattern]) -> Option<Finding> {
    let mut first = None;
    let mut total = 0;
    fields::walk(kind, ignored, |field| {
        if !field.is_section() && !go_types::is_from_other_module(field) {
            first.get_or_insert_with(|| RULE.undescribed(field));
            total += 1;
        }
        Next::IntoItsFields
    });

    let mut finding = first?;
    if total > 1 {
        finding.count = total;
        finding.message = format!(
            "none of the {} fields of {} has a description, starting with `{}`",
            thousands(total),
            kind.name,
            finding.path
        );
        if kind
            .versions
            .iter()
            .any(|version| go_types::has_commented_field(&version.schema))
        {
            finding.message += ", though the Go types have comments";
            finding.help = go_types::fill_hint(kind);
        } else if kind.origin.from_controller_gen {
            let likely_cause = "drop `maxDescLen=0` if controller-gen runs with it";
            finding.help = format!("{likely_cause}; otherwise {}", finding.help);
        }
    }
    Some(finding)
}

/// Reports a field once, however often the structure that holds it repeats.
#[derive(Default)]
struct DistinctFields {
    by_structure: HashMap<Fingerprint, Occurrences>,
}

struct Occurrences {
    /// How many other findings were made before this one.
    order: usize,
    first: Finding,
    repeats: usize,
}

impl DistinctFields {
    fn check(&mut self, field: &LintedField<'_>) -> Next {
        if go_types::is_from_other_module(field) {
            return Next::PastItsFields;
        }
        if field.is_section() || field.is_described() {
            return Next::IntoItsFields;
        }

        let below = field.schema.field_count();
        if below >= LARGE_SUBTREE && !describes_any_field(field.schema) {
            self.add(field, 1 + below, finding_for_subtree);
            Next::PastItsFields
        } else {
            self.add(field, 1, |field| RULE.undescribed(field));
            Next::IntoItsFields
        }
    }

    fn add(
        &mut self,
        field: &LintedField<'_>,
        field_count: usize,
        make_finding: fn(&LintedField<'_>) -> Finding,
    ) {
        let key = Fingerprint::of(&(field.parent.fields(), field.name));
        if let Some(known) = self.by_structure.get_mut(&key) {
            known.repeats += 1;
            known.first.count += field_count;
            return;
        }

        let first = Finding {
            count: field_count,
            ..make_finding(field)
        };
        let order = self.by_structure.len();
        self.by_structure.insert(
            key,
            Occurrences {
                order,
                first,
                repeats: 0,
            },
        );
    }

    fn into_findings(self) -> Vec<Finding> {
        let mut all: Vec<Occurrences> = self.by_structure.into_values().collect();
        all.sort_by_key(|occurrences| occurrences.order);

        let mut findings = Vec::new();
        for Occurrences {
            mut first, repeats, ..
        } in all
        {
            if repeats > 0 {
                first.message += &format!(" (the same in {})", count(repeats, "more place"));
            }
            findings.push(first);
        }
        findings
    }
}

fn finding_for_subtree(field: &LintedField<'_>) -> Finding {
    let message = format!(
        "{} has no description, nor has any of the {} fields below it",
        field.subject(),
        thousands(field.schema.field_count())
    );
    Finding {
        message,
        ..RULE.undescribed(field)
    }
}

fn describes_any_field(schema: &Schema) -> bool {
    schema
        .fields()
        .iter()
        .any(|(name, field)| fields::is_described(name, field) || describes_any_field(field))
}
