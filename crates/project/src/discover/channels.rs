//! Tells from their names which sets of CRDs are channels of another.
//!
//! Content alone cannot tell a channel from a copy of an older release. So one set must be called
//! what projects call their main set, and the others must differ from it in just that word.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::config;
use crate::source::folder;

const WORDS_FOR_MAIN: [&str; 3] = ["standard", "stable", "default"];
const SEPARATORS: [char; 4] = ['-', '_', '.', '/'];

/// The sources of each channel, by its name.
pub type Proposal = BTreeMap<String, BTreeSet<String>>;

/// The name of a main set, without the word that says so.
struct Mould<'a> {
    before: &'a str,
    after: &'a str,
}

impl<'a> Mould<'a> {
    fn of(path: &'a str) -> Option<Self> {
        let mut start = 0;
        let mut mould = None;
        for word in path.split(SEPARATORS) {
            let end = start + word.len();
            if WORDS_FOR_MAIN.contains(&word.to_lowercase().as_str()) {
                mould = Some(Self {
                    before: &path[..start],
                    after: &path[end..],
                });
            }
            start = end + 1;
        }
        mould
    }

    /// Returns the word that another path has in place of the main set's.
    fn channel_of<'p>(&self, path: &'p str) -> Option<&'p str> {
        let word = path.strip_prefix(self.before)?.strip_suffix(self.after)?;
        let is_channel = !word.contains(SEPARATORS)
            && !WORDS_FOR_MAIN.contains(&word.to_lowercase().as_str())
            && config::is_channel_name(word);
        is_channel.then_some(word)
    }
}

/// Names the channel that `other` is of `main`, as with `crd/standard` and `crd/experimental`.
pub fn channel_beside<'a>(main: &str, other: &'a str) -> Option<&'a str> {
    Mould::of(main)?.channel_of(other)
}

/// Finds channels whose files lie among the main set's, as `a-preview.yaml` beside `a-default.yaml`.
///
/// `are_rivals` tells whether two files define the same kind.
pub fn add_channels_inside(
    source: &str,
    root: &Path,
    are_rivals: impl Fn(&Path, &Path) -> bool,
    proposal: &mut Proposal,
) {
    let place = root.join(source);
    let files = folder::list(&place).files;
    let names: Vec<String> = files
        .iter()
        .filter(|file| file.parent() == Some(&place))
        .map(|file| folder::display_below(&place, file))
        .collect();

    for main in &names {
        let Some(mould) = Mould::of(main) else {
            continue;
        };
        for other in &names {
            if let Some(channel) = mould.channel_of(other)
                && are_rivals(&place.join(main), &place.join(other))
            {
                // The pattern also takes in the kinds that only the channel has.
                let files = match mould.before.chars().last() {
                    Some(separator) => format!("*{separator}{channel}{}", mould.after),
                    None => other.clone(),
                };
                let sources = proposal.entry(channel.to_owned()).or_default();
                sources.insert(format!("{source}/{files}"));
            }
        }
    }
}
