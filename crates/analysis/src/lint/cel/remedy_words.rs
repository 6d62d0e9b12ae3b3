//! Says which bounds to set, and where.

use crdbook_core::model::GoDeclaration;
use crdbook_core::util::text::capitalized;
use crdbook_core::validate::cel::cost::{Bound, Part};

use super::Installed;
use super::expressions::path_of;
use super::remedy::{Goal, Remedy};

pub fn help(installed: &Installed<'_>, remedy: &Remedy, goal: Goal<'_>) -> String {
    if !remedy.has_reached(goal) {
        return without_remedy(remedy, goal);
    }

    let mut steps = Vec::new();
    for (place, bound) in remedy.consulted_for(goal) {
        if let Some(value) = remedy.bounds.get(&place)
            && Some(*value) != bound.stated
        {
            steps.push(step(installed, &place, &bound, *value));
        }
    }
    let closing = match steps.len() {
        _ if remedy.has_given_up() => "larger values may fit too",
        1 => "that is the largest value that fits",
        _ => "none can be larger unless another is smaller",
    };
    format!("{}; {closing}", steps.join("; "))
}

fn without_remedy(remedy: &Remedy, goal: Goal<'_>) -> String {
    let mut estimates = goal.expressions.iter();
    match estimates.find_map(|own| own.estimate(&remedy.bounds, remedy.server).endless) {
        Some(value) => format!(
            "no bound helps, since the server cannot tell the size of {value}; \
             work on the fields themselves, and put values into a text with `format()`"
        ),
        None if remedy.has_given_up() => {
            "give the lists, maps and strings `maxItems`, `maxProperties` and `maxLength`"
                .to_owned()
        }
        None => "no bound is small enough; simplify the rules".to_owned(),
    }
}

fn step(installed: &Installed<'_>, place: &[Part], bound: &Bound, value: u64) -> String {
    let keyword = bound.keyword.name();
    let subject = subject(place);
    let mut words = match bound.stated {
        Some(stated) => format!("lower `{keyword}: {stated}` of {subject} to {value}"),
        None => format!("add `{keyword}: {value}` to {subject}"),
    };

    let path = path_of(place);
    if path
        .names()
        .first()
        .is_some_and(|first| first == "metadata")
    {
        words += " (it counts only if `apiVersion`, `kind`, `metadata.name` and \
            `metadata.generateName` are all declared)";
    } else if installed.kind.origin.is_written_in_go() {
        let marker = format!("{}={value}", capitalized(keyword));
        words += &format!(
            " ({})",
            in_go(place, &marker, declaration_at(installed, place))
        );
    }
    words
}

/// Returns words such as "the items of `spec.hosts`".
fn subject(place: &[Part]) -> String {
    match place.split_last() {
        Some((Part::Items, outer)) => format!("the items of {}", subject(outer)),
        Some((Part::Values, outer)) => format!("the values of {}", subject(outer)),
        _ => format!("`{}`", path_of(place)),
    }
}

fn declaration_at<'a>(installed: &Installed<'a>, place: &[Part]) -> Option<&'a GoDeclaration> {
    let field = installed.version.schema.field_at(&path_of(place).names())?;
    field.go.as_ref()?.declaration.as_ref()
}

/// This is equal for all bounds that the same marker in Go would set.
pub fn marker_at<'a>(installed: &Installed<'a>, place: &[Part]) -> Option<impl Ord + use<'a>> {
    let declaration = declaration_at(installed, place)?;
    let inside_field = place
        .iter()
        .rev()
        .take_while(|part| !matches!(part, Part::Field(_)));
    Some((
        &declaration.file,
        declaration.position,
        inside_field.count(),
    ))
}

fn in_go(place: &[Part], marker: &str, declaration: Option<&GoDeclaration>) -> String {
    let go_field = match declaration {
        Some(GoDeclaration {
            name,
            file,
            position,
        }) => {
            format!("`{name}` at {file}:{}", position.line)
        }
        None => "its Go field".to_owned(),
    };

    match place {
        [.., Part::Field(_), Part::Items] => {
            format!("`// +kubebuilder:validation:items:{marker}` above {go_field}")
        }
        // No marker on a field reaches further in.
        [.., Part::Items | Part::Values] => {
            format!(
                "`// +kubebuilder:validation:{marker}` above a named type for them, in {go_field}"
            )
        }
        _ => format!("`// +kubebuilder:validation:{marker}` above {go_field}"),
    }
}
