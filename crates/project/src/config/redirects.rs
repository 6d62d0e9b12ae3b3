//! Reads `site.redirects`, and the `_redirects` files that it names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::yaml::Node;

use super::nav;

#[derive(Clone, Debug, Default)]
pub struct Redirects {
    pub rules: Vec<RedirectRule>,
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct RedirectRule {
    /// An address from the root of the site, or the name of a page that is gone.
    pub from: String,
    /// The target, which is written like that of a link.
    pub to: String,
    /// Where it was written. The config's own rules have no file.
    pub file: Option<Arc<str>>,
    pub position: Position,
}

impl Redirects {
    /// Takes a file, a mapping from old addresses to new ones, or a list of both.
    pub fn of(node: &Node<'_>) -> Result<Self, Diagnostic> {
        let mut redirects = Self::default();
        for entry in
            nav::entries(node).map_err(|error| no_rule(error.position.unwrap_or_default()))?
        {
            match (entry.title, entry.target) {
                (None, Some(file)) => redirects.files.push(file.into()),
                (Some(from), Some(to)) => redirects.rules.push(RedirectRule {
                    from,
                    to,
                    file: None,
                    position: entry.position,
                }),
                (_, None) => return Err(no_rule(entry.position)),
            }
        }
        Ok(redirects)
    }
}

fn no_rule(position: Position) -> Diagnostic {
    Diagnostic::error("an entry of `site.redirects` needs an old address and one new one")
        .at(position)
        .hint("write `/old/page/: new/page.md`, or the path of a `_redirects` file")
}

/// Reads the lines `FROM TO [STATUS]` of Netlify and Cloudflare. Any other line gives a warning.
pub fn in_file(text: &str, file: &Path) -> Vec<Result<RedirectRule, Diagnostic>> {
    let file = Arc::<str>::from(file.display().to_string());
    let mut rules = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let position = Position::new(number, 1);
        let words = line
            .split_whitespace()
            .take_while(|word| !word.starts_with('#'));
        let (from, to) = match Vec::from_iter(words)[..] {
            [] => continue,
            [from, to] => (from, to),
            [from, to, status] if status.starts_with("30") => (from, to),
            _ => {
                let warning = Diagnostic::warning(
                    "only a host can follow this rule, so the site has no page for it",
                );
                rules.push(Err(warning.in_file(Arc::clone(&file)).at(position)));
                continue;
            }
        };
        rules.push(Ok(RedirectRule {
            from: from.to_owned(),
            to: to.to_owned(),
            file: Some(Arc::clone(&file)),
            position,
        }));
    }
    rules
}
