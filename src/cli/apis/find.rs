//! Answers `explain --find`.

use crdbook_analysis::find::{self, Haystack, Query};
use crdbook_core::diagnostic::{Diagnostic, did_you_mean_one_of, nearest_names};
use crdbook_core::util::text::thousands;

use super::{ApiVersion, Apis};
use crate::report::hits;

/// More hints than these would bury the lines.
const MOST_CORRECTED_WORDS: usize = 2;

pub struct Found {
    /// It is empty if nothing has any of the words.
    pub lines: String,
    /// These say what the lines lack.
    pub remarks: Vec<String>,
}

impl Apis {
    /// Looks in the default version of each kind, or else only in `api_version`.
    pub fn find(
        &self,
        words: &str,
        api_version: Option<&str>,
        most_lines: usize,
    ) -> Result<Found, Diagnostic> {
        let query = Query::parse(words)?;
        let haystacks = self.haystacks(api_version.map(ApiVersion::parse))?;
        let hits = find::find(&query, &haystacks);
        let (listed, rest) = hits.split_at(hits.len().min(most_lines));

        let mut remarks = Vec::new();
        let lacking = query.apart_from(hits.first().map(|best| best.words).unwrap_or_default());
        if hits.is_empty() {
            remarks.push("No kind or field has any of these words.".to_owned());
        } else if !lacking.is_empty() {
            let words = lacking.join(", ");
            remarks.push(format!(
                "Nothing has every word. The best result lacks: {words}."
            ));
        }
        remarks.extend(corrections(&lacking, &haystacks));
        if !rest.is_empty() {
            remarks.push(format!(
                "These are the best {} of {}. To see others, add a word, such as a kind or a parent field.",
                listed.len(),
                thousands(hits.len())
            ));
        }

        Ok(Found {
            lines: hits::lines(listed, &self.shown),
            remarks,
        })
    }

    fn haystacks(&self, wanted: Option<ApiVersion<'_>>) -> Result<Vec<Haystack<'_>>, Diagnostic> {
        let mut haystacks = Vec::new();
        for kind in self.shown.kinds() {
            let version = match &wanted {
                None => Some(kind.default_version()),
                Some(wanted) if wanted.group.is_some_and(|group| group != kind.group) => None,
                Some(wanted) => kind.version(wanted.version),
            };
            haystacks.extend(version.map(|version| Haystack {
                kind,
                version,
                project: self.owners.of(kind.key()),
            }));
        }

        if haystacks.is_empty() && wanted.is_some() {
            let error = Diagnostic::error("no kind has this API version");
            return Err(
                error.hint("leave it out, to look in the highest served version of each kind")
            );
        }
        Ok(haystacks)
    }
}

fn corrections(lacking: &[&str], haystacks: &[Haystack<'_>]) -> Vec<String> {
    if lacking.is_empty() {
        return Vec::new();
    }
    let known = find::words_in_names(haystacks);

    // A word that stands in a name is no slip, although it does not go with the others.
    let slips = lacking.iter().filter(|word| !known.contains(**word));
    let hints = slips.take(MOST_CORRECTED_WORDS).filter_map(|word| {
        let nearest = nearest_names(word, known.iter().map(String::as_str));
        Some(format!("For `{word}`, {}", did_you_mean_one_of(&nearest)?))
    });
    hints.collect()
}
