//! Gathers the markers that crdbook could not use, and words the warnings about them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::util::grouping::group_by;
use crdbook_core::util::text::{count, first_few, shorten};

use super::vocabulary;
use crate::go::marker::Marker;
use crate::go::syntax::File;

const LONGEST_QUOTED_MARKER: usize = 80;
const MOST_LISTED_PLACES: usize = 3;

/// Why a marker cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkerFault {
    Unknown,
    /// The words say what its argument must be, such as "a number".
    MustBe(&'static str),
    /// The words say what it can stand on, such as "a list".
    OnlyFor(&'static str),
    UnknownOption,
    MissingOption(&'static str),
    UnreadableDefault,
    UnreadableEnum,
}

/// A type may be met many times, so each marker is kept once, under its place.
#[derive(Default)]
pub struct BadMarkers(BTreeMap<(Arc<str>, Position), BadMarker>);

struct BadMarker {
    text: String,
    fault: MarkerFault,
}

impl BadMarkers {
    /// Keeps the marker if using it failed.
    pub fn note(&mut self, marker: &Marker, file: &File, outcome: Result<(), MarkerFault>) {
        if let Err(fault) = outcome {
            let place = (Arc::clone(&file.name), marker.position);
            self.0.entry(place).or_insert_with(|| BadMarker {
                text: marker.text.clone(),
                fault,
            });
        }
    }

    /// Gives one warning for each fault, at the first marker that has it.
    pub fn into_warnings(self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for alike in group_by(self.0, |(_, marker)| marker.fault) {
            let ((file, position), first) = &alike[0];
            let mut warning = first.warning().in_file(Arc::clone(file)).at(*position);

            let others: Vec<String> = alike[1..]
                .iter()
                .map(|((file, position), _)| format!("{file}:{}", position.line))
                .collect();
            if !others.is_empty() {
                warning = warning.hint(format!(
                    "the same goes for {}: {}",
                    count(others.len(), "more marker"),
                    first_few(&others, MOST_LISTED_PLACES)
                ));
            }
            warnings.push(warning);
        }
        warnings
    }
}

impl BadMarker {
    fn warning(&self) -> Diagnostic {
        let text = shorten(&self.text, LONGEST_QUOTED_MARKER);
        let warning =
            Diagnostic::warning(format!("the marker `+{text}` is left out: {}", self.fault));
        match self.fault {
            MarkerFault::Unknown => warning.suggest(
                vocabulary::misspelt_validation(&self.text),
                vocabulary::validation_names(),
            ),
            MarkerFault::UnreadableEnum => warning.hint(
                "any value is taken for allowed; list them with `+kubebuilder:validation:Enum`",
            ),
            _ => warning,
        }
    }
}

impl fmt::Display for MarkerFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => write!(f, "crdbook does not know it"),
            Self::MustBe(expected) => write!(f, "its value must be {expected}"),
            Self::OnlyFor(subject) => write!(f, "it is only for {subject}"),
            Self::UnknownOption => write!(f, "crdbook does not know one of its options"),
            Self::MissingOption(name) => write!(f, "it lacks `{name}`"),
            Self::UnreadableDefault => write!(f, "crdbook cannot read the constant that it names"),
            Self::UnreadableEnum => write!(f, "crdbook cannot read all constants of the type"),
        }
    }
}
