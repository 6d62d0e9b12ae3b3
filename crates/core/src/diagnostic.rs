//! Errors and warnings that say what is wrong, where, and what to do.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::util::text::{count, visible_line};

/// A place in a file. Both numbers start at 1.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub fn new(line: usize, column: usize) -> Self {
        Self {
            line: u32::try_from(line).unwrap_or(u32::MAX),
            column: u32::try_from(column).unwrap_or(u32::MAX),
        }
    }

    /// Returns the position of the character that follows `text`.
    pub fn after(text: &str) -> Self {
        let last_line = text.rsplit('\n').next().unwrap_or_default();
        Self::new(
            text.matches('\n').count() + 1,
            last_line.chars().count() + 1,
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// What another program or library said, which may take many lines. It is often empty.
    pub quotation: String,
    pub file: Option<Arc<str>>,
    pub position: Option<Position>,
    pub hints: Vec<String>,
    pub outlook: Outlook,
    /// Where a file was looked for in vain. The config may name it, and `serve` waits for it.
    #[serde(skip)]
    pub sought: Box<[PathBuf]>,
}

/// Whether another attempt could end differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outlook {
    /// It follows from the input.
    Lasting,
    /// A host, a program or the disk has failed.
    MayPass,
    /// A host has answered that it has no such thing.
    Gone,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            quotation: String::new(),
            file: None,
            position: None,
            hints: Vec::new(),
            outlook: Outlook::Lasting,
            sought: Box::default(),
        }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    /// Reports a failed file operation, as in `io("read", path, error)`.
    pub fn io(verb: &str, path: &Path, error: impl fmt::Display) -> Self {
        Self::error(format!("cannot {verb} {}: {error}", path.display()))
            .with_outlook(Outlook::MayPass)
            .seeking([path.to_owned()])
    }

    pub fn seeking(self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            sought: paths.into_iter().collect(),
            ..self
        }
    }

    pub fn with_outlook(self, outlook: Outlook) -> Self {
        Self { outlook, ..self }
    }

    pub fn may_pass(&self) -> bool {
        self.outlook == Outlook::MayPass
    }

    pub fn into_warning(self) -> Self {
        Self {
            severity: Severity::Warning,
            ..self
        }
    }

    pub fn into_error(self) -> Self {
        Self {
            severity: Severity::Error,
            ..self
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn in_file(self, file: impl Into<Arc<str>>) -> Self {
        Self {
            file: Some(file.into()),
            ..self
        }
    }

    pub fn at(self, position: Position) -> Self {
        Self {
            position: Some(position),
            ..self
        }
    }

    pub fn quoting(self, quotation: impl Into<String>) -> Self {
        Self {
            quotation: quotation.into(),
            ..self
        }
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Adds "did you mean" when one of the candidates is close to what was typed.
    pub fn suggest<'a>(self, typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match did_you_mean(typed, candidates) {
            Some(hint) => self.hint(hint),
            None => self,
        }
    }

    /// Returns `file:line:column`, or as much of that as is known.
    pub fn location(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(match self.position {
            Some(Position { line, column }) => format!("{file}:{line}:{column}"),
            None => file.to_string(),
        })
    }
}

/// Returns a hint that names the candidate nearest to what was typed, if one is close.
pub fn did_you_mean<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let nearest = *nearest_names(typed, candidates).first()?;
    did_you_mean_one_of(&[nearest])
}

/// Lists the candidates that are close to what was typed. The nearest comes first, and of equals the earlier.
pub fn nearest_names<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Vec<&'a str> {
    const LEAST_LIKENESS: f64 = 0.55;

    let typed = typed.to_lowercase();
    let mut close: Vec<(f64, &str)> = candidates
        .into_iter()
        .map(|name| (likeness(&typed, &name.to_lowercase()), name))
        .filter(|(score, _)| *score >= LEAST_LIKENESS)
        .collect();
    close.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    close.into_iter().map(|(_, name)| name).collect()
}

/// Returns a hint that offers the first few of these names, if there are any.
pub fn did_you_mean_one_of(names: &[impl AsRef<str>]) -> Option<String> {
    const MOST_OFFERED: usize = 3;

    let offered = names.iter().take(MOST_OFFERED);
    let quoted = Vec::from_iter(offered.map(|name| format!("`{}`", name.as_ref())));
    Some(match quoted.split_last()? {
        (only, []) => format!("did you mean {only}?"),
        (last, others) => format!("did you mean {} or {last}?", others.join(", ")),
    })
}

/// Scores two words from 0 to 1. A word that starts the other is close, however short it is.
fn likeness(a: &str, b: &str) -> f64 {
    const LIKENESS_OF_A_PREFIX: f64 = 0.6;

    let by_spelling = strsim::normalized_damerau_levenshtein(a, b);
    let is_prefix = a.len().min(b.len()) >= 3 && (a.starts_with(b) || b.starts_with(a));
    if is_prefix {
        by_spelling.max(LIKENESS_OF_A_PREFIX)
    } else {
        by_spelling
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        // Keys and file names can hold line breaks, and must not start lines of their own.
        write!(f, "{label}: {}", visible_line(&self.message))?;
        for line in self.quotation.lines() {
            write!(f, "\n  | {line}")?;
        }
        if let Some(location) = self.location() {
            write!(f, "\n  --> {}", visible_line(&location))?;
        }
        for hint in &self.hints {
            write!(f, "\n  help: {}", visible_line(hint))?;
        }
        Ok(())
    }
}

/// Keeps the first few warnings of one kind, and counts the others as `noun`, such as "other file".
pub fn fold(warnings: impl IntoIterator<Item = Diagnostic>, noun: &str) -> Vec<Diagnostic> {
    const MOST_LISTED: usize = 3;

    fold_to(MOST_LISTED, warnings, noun)
}

/// Keeps only the first of the warnings that one change would mend, and counts the others as `noun`.
pub fn first_for_all(
    warnings: impl IntoIterator<Item = Diagnostic>,
    noun: &str,
) -> Option<Diagnostic> {
    fold_to(1, warnings, noun).pop()
}

fn fold_to(
    most: usize,
    warnings: impl IntoIterator<Item = Diagnostic>,
    noun: &str,
) -> Vec<Diagnostic> {
    let mut warnings = warnings.into_iter();
    let mut listed = Vec::from_iter(warnings.by_ref().take(most));
    let others = warnings.count();
    if let Some(last) = listed.last_mut().filter(|_| others > 0) {
        last.hints
            .push(format!("the same holds for {}", count(others, noun)));
    }
    listed
}

/// Every error of a run, so that one run reports them all.
#[derive(Clone, Debug)]
pub struct Failure(pub Vec<Diagnostic>);

impl Failure {
    pub fn unless_empty(errors: Vec<Diagnostic>) -> Result<()> {
        if errors.is_empty() {
            Ok(())
        } else {
            Err(Self(errors))
        }
    }

    /// Returns all values, or else the errors of all results that have any.
    pub fn of_all<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        let mut errors = Vec::new();
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(Self(own)) => errors.extend(own),
            }
        }
        Self::unless_empty(errors).map(|()| values)
    }

    /// Whether some file is at fault, and not just that there was nothing to find.
    pub fn blames_a_file(&self) -> bool {
        let mut errors = self.0.iter().filter(|diagnostic| diagnostic.is_error());
        errors.any(|error| error.file.is_some())
    }

    pub fn may_pass(&self) -> bool {
        self.0.iter().any(Diagnostic::may_pass)
    }

    /// A failure can hold warnings too, which this passes over.
    pub fn into_first_error(self) -> Option<Diagnostic> {
        self.0.into_iter().find(Diagnostic::is_error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;
