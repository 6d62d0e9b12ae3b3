//! Answers `explain --find`.

use crdbook_analysis::find::{self, Haystack, Query};
use crdbook_core::diagnostic::{Diagnostic, did_you_mean_one_of};
use crdbook_core::util::text::{first_few, thousands};

use super::{ApiVersion, Apis};
use crate::report::hits;

/// To look for names that are spelled alike takes longer than the search, so only so many words get them.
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
            let words = first_few(&lacking, lacking.len());
            remarks.push(format!(
                "Nothing has every word. The first line lacks: {words}."
            ));
        }
        for word in lacking.iter().take(MOST_CORRECTED_WORDS) {
            remarks.extend(correction(word, &haystacks));
        }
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
            return Err(Diagnostic::error("no kind has this API version"));
        }
        Ok(haystacks)
    }
}

/// A word that stands in a name is no slip, although it does not go with the others.
fn correction(word: &str, haystacks: &[Haystack<'_>]) -> Option<String> {
    let nearest = find::words_like(word, haystacks);
    if nearest.first()? == word {
        return None;
    }
    Some(format!("For `{word}`, {}", did_you_mean_one_of(&nearest)?))
}
