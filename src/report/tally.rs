//! Says what `validate` has looked at, and what not.

use crdbook_core::util::text::{count, first_few, thousands};
use crdbook_project::deployed::Tally;

/// Returns words such as "3 manifests in 2 files, and skipped 1 of other groups".
pub fn extent(tally: &Tally) -> String {
    let sorts = [
        (tally.files, "file"),
        (tally.overlays, "overlay"),
        (tally.charts, "chart"),
    ];
    let used = sorts.iter().filter(|(number, _)| *number > 0);
    let places = Vec::from_iter(used.map(|(number, noun)| count(*number, noun)));

    let mut work = count(tally.checked, "manifest");
    if !places.is_empty() {
        work += &format!(" in {}", places.join(" and "));
    }
    if !tally.foreign.is_empty() {
        let objects = thousands(tally.foreign.values().sum());
        work += &format!(", and skipped {objects} of other groups");
    }
    if tally.passed_over.count() > 0 {
        work += &format!(
            ", and could not read {}",
            thousands(tally.passed_over.count())
        );
    }
    work
}

/// Says what else was not judged.
pub fn gaps(tally: &Tally) -> Vec<String> {
    const MOST_NAMED: usize = 30;

    let mut lines = Vec::new();
    if !tally.foreign.is_empty() {
        let kinds = tally
            .foreign
            .iter()
            .map(|(kind, objects)| format!("{kind} ({objects})"));
        let kinds = first_few(&Vec::from_iter(kinds), MOST_NAMED);
        lines.push(format!("No schema for {kinds}"));
    }
    if tally.stand_ins > 0 {
        let values = count(tally.stand_ins, "value");
        lines.push(format!(
            "Left {values} unchecked that Flux substitutes or SOPS decrypts"
        ));
    }
    lines
}
