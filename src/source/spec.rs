//! The syntax of a SOURCE argument, and how messages show one.

use std::fmt;
use std::path::{Path, PathBuf};

use super::git::{Remote, Tree};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, Hash)]
pub enum Source {
    Stdin,
    /// A file, a folder or a chart.
    Path(PathBuf),
    Kustomize(PathBuf),
    Git(Tree),
    Remote(Remote),
    Url(Url),
    Cluster(Option<String>),
}

impl Source {
    /// Paths are taken relative to `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, Diagnostic> {
        let path = |relative: &str| match (folder.as_os_str().is_empty(), relative) {
            (true, "") => PathBuf::from("."),
            (false, "" | ".") => folder.to_owned(),
            _ => folder.join(relative),
        };
        let scheme = text.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
        Ok(if text == "-" {
            Self::Stdin
        } else if let Some(rest) = text.strip_prefix("git+") {
            Self::Remote(Remote::parse(rest)?)
        } else if matches!(scheme.as_deref(), Some("http" | "https")) {
            Self::Url(Url(text.to_owned()))
        } else if scheme.is_some() {
            return Err(Diagnostic::error(format!(
                "cannot read {}: only http and https addresses are downloaded",
                Url(text.to_owned())
            ))
            .hint("name a git repository as git+URL@REF#PATH, and fetch a chart with `helm pull` first"));
        } else if let Some(rest) = text.strip_prefix("git:") {
            let (reference, inner) = rest.split_once(':').unwrap_or((rest, ""));
            Self::Git(Tree::new(folder, reference, inner)?)
        } else if let Some(rest) = text.strip_prefix("kustomize:") {
            Self::Kustomize(path(rest))
        } else if let Some(context) = text.strip_prefix("cluster:") {
            Self::Cluster((!context.is_empty()).then(|| context.to_owned()))
        } else {
            Self::Path(path(text))
        })
    }

    /// Whether it reads files that can change while `serve` runs.
    pub fn is_local(&self) -> bool {
        matches!(self, Self::Path(_) | Self::Kustomize(_))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("<stdin>"),
            Self::Path(path) => write!(f, "{}", path.display()),
            Self::Kustomize(folder) => write!(f, "kustomize:{}", folder.display()),
            Self::Git(tree) => tree.fmt(f),
            Self::Remote(remote) => remote.fmt(f),
            Self::Url(url) => url.fmt(f),
            Self::Cluster(context) => write!(f, "cluster:{}", context.as_deref().unwrap_or_default()),
        }
    }
}

/// An address that may hold credentials. It displays without its user part and its query.
#[derive(Clone, Hash)]
pub struct Url(pub(super) String);

impl Url {
    /// The scheme, the user part, the address proper and the query.
    fn parts(&self) -> (&str, &str, &str, &str) {
        let (scheme, rest) = self.0.find("://").map_or(("", self.0.as_str()), |at| self.0.split_at(at + 3));
        let authority = rest.split(['/', '?', '#']).next().unwrap_or(rest);
        // Where a port should be but is not, a password has an unescaped `/` in it.
        let has_bad_port =
            authority.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_err() && !port.ends_with(']'));
        let user_end = match (scheme, authority.rfind('@')) {
            ("", _) => rest.split_once(':').and_then(|(host, _)| host.find('@')),
            (_, None) if has_bad_port => rest.find('@'),
            (_, at) => at,
        };
        let (user, rest) = user_end.map_or(("", rest), |at| (&rest[..at], &rest[at + 1..]));
        let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
        (scheme, user, address, query)
    }

    /// Takes this address's credentials out of a message that some other code wrote.
    pub(super) fn redact(&self, message: &str) -> String {
        let (_, user, _, query) = self.parts();
        let password = user.split_once(':').map_or("", |(_, password)| password);
        let decoded = percent_encoding::percent_decode_str(password).decode_utf8_lossy();
        let message = if user.is_empty() { message.to_owned() } else { message.replace(&format!("{user}@"), "") };
        let is_secret = |text: &&str| text.len() > 3;
        [user, password, &decoded, query]
            .into_iter()
            .filter(is_secret)
            .fold(message, |message, secret| message.replace(secret, "***"))
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scheme, _, address, _) = self.parts();
        write!(f, "{scheme}{address}")
    }
}

impl fmt::Debug for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        Source::parse(text, Path::new("")).unwrap().to_string()
    }

    #[test]
    fn credentials_are_never_displayed() {
        assert_eq!(shown("https://me:secret@example.com/a.yaml?token=x"), "https://example.com/a.yaml");
        assert_eq!(shown("https://me:se/cret@example.com/a.yaml"), "https://example.com/a.yaml");
        assert_eq!(shown("https://example.com:8443/pkg@1/a.yaml"), "https://example.com:8443/pkg@1/a.yaml");
        assert_eq!(
            shown("git+https://token@example.com/a.git@release/1#crds"),
            "git+https://example.com/a.git@release/1#crds"
        );
        assert_eq!(shown("git+https://me:se/cret@example.com/a.git"), "git+https://example.com/a.git");
        assert_eq!(shown("git+git@example.com:a/b.git@v1"), "git+example.com:a/b.git@v1");
    }
}
