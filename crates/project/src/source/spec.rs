//! The syntax of a SOURCE argument, and how messages show one.

use std::fmt;
use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Diagnostic;

use super::address::Address;
use super::fetched::Fetched;
use super::git::{Remote, Tree};
use super::helm::RemoteChart;
use crate::config::{Config, KubernetesVersion};

#[derive(Clone, Debug, Hash)]
pub enum Source {
    Stdin,
    /// A file, a folder or a chart.
    Path(PathBuf),
    Kustomize(PathBuf),
    Git(Tree),
    Remote(Remote),
    Url(Address),
    Cluster(Option<String>),
    /// The OpenAPI document of a release of Kubernetes.
    Kubernetes(KubernetesVersion),
    /// A chart in a Helm repository or an OCI registry.
    Chart(RemoteChart),
    /// The copy of a download or a chart. Nobody types this one.
    Fetched(Fetched),
}

impl Source {
    /// Reads a SOURCE as someone typed it. Its paths start at `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Self, Diagnostic> {
        let source = if text == "-" {
            Self::Stdin
        } else if let Some(rest) = text.strip_prefix("git+") {
            Self::Remote(Remote::parse(rest)?)
        } else if let Some(rest) = text.strip_prefix("helm:") {
            Self::Chart(RemoteChart::parse(rest)?)
        } else if text.starts_with("oci://") {
            Self::Chart(RemoteChart::parse(text)?)
        } else if text.contains("://") {
            Self::Url(web_address(text)?)
        } else if let Some(rest) = text.strip_prefix("git:") {
            let (reference, path) = rest.split_once(':').unwrap_or((rest, ""));
            Self::Git(Tree::new(folder, reference, path)?)
        } else if let Some(path) = text.strip_prefix("kustomize:") {
            Self::Kustomize(joined(folder, path))
        } else if let Some(context) = text.strip_prefix("cluster:") {
            Self::Cluster((!context.is_empty()).then(|| context.to_owned()))
        } else if let Some(version) = text.strip_prefix("kubernetes:") {
            Self::Kubernetes(kubernetes_version(version)?)
        } else {
            Self::Path(joined(folder, text))
        };
        Ok(source)
    }

    /// Returns the source that the key `kubernetes` names.
    pub fn of_kubernetes(config: &Config) -> Result<Option<Self>, Diagnostic> {
        let Some(text) = &config.kubernetes else {
            return Ok(None);
        };

        let is_a_number = text
            .trim_start_matches('v')
            .chars()
            .all(|own| own.is_ascii_digit() || own == '.');
        let source = if is_a_number && !text.starts_with('.') {
            kubernetes_version(text).map(Self::Kubernetes)
        } else {
            Self::parse(text, &config.kubernetes_folder)
        };
        source.map(Some)
    }

    pub fn parse_all(texts: &[String], folder: &Path) -> Result<Vec<Self>, Diagnostic> {
        texts.iter().map(|text| Self::parse(text, folder)).collect()
    }

    pub(crate) fn is_plain_folder(&self) -> bool {
        matches!(self, Self::Path(path) if path.is_dir() && !super::is_chart(path))
    }

    /// Whether it is fetched into the cache, and may be another each time.
    pub fn is_on_another_host(&self) -> bool {
        matches!(self, Self::Remote(_) | Self::Url(_) | Self::Chart(_))
    }

    /// Whether it reads files that can change while `serve` runs.
    pub fn is_local(&self) -> bool {
        matches!(self, Self::Path(_) | Self::Kustomize(_))
    }
}

/// Joins two paths, of which either may be empty, into one that reads well in a message.
fn joined(folder: &Path, path: &str) -> PathBuf {
    let is_current_folder = folder.as_os_str().is_empty();
    match path {
        "" if is_current_folder => PathBuf::from("."),
        "" | "." if !is_current_folder => folder.to_owned(),
        _ => folder.join(path),
    }
}

fn kubernetes_version(text: &str) -> Result<KubernetesVersion, Diagnostic> {
    KubernetesVersion::parse(text).ok_or_else(|| {
        Diagnostic::error(format!("{text:?} is not a version of Kubernetes"))
            .hint("write a version such as 1.34")
    })
}

pub(super) fn web_address(text: &str) -> Result<Address, Diagnostic> {
    let address = Address::parse(text)?;
    if matches!(address.0.scheme(), "http" | "https") {
        return Ok(address);
    }
    // Without a scheme, the user name passes for one, and the password would be shown.
    if !text.contains("://") {
        return Err(Diagnostic::error(
            "an address must start with https:// or http://",
        ));
    }
    Err(Diagnostic::error(format!(
        "cannot read {address}: only http and https addresses are downloaded"
    ))
    .hint("name a git repository as git+URL@REF#PATH, and a chart as oci://HOST/CHART or helm:URL/CHART"))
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
            Self::Kubernetes(version) => write!(f, "kubernetes:{version}"),
            Self::Chart(chart) => chart.fmt(f),
            Self::Fetched(fetched) => fetched.fmt(f),
            Self::Cluster(context) => {
                write!(f, "cluster:{}", context.as_deref().unwrap_or_default())
            }
        }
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
        assert_eq!(
            shown("https://me:secret@example.com/a.yaml?token=x"),
            "https://example.com/a.yaml"
        );
        assert_eq!(
            shown("https://example.com:8443/pkg@1/a.yaml"),
            "https://example.com:8443/pkg@1/a.yaml"
        );
        assert_eq!(
            shown("git+https://token@example.com/a.git@release/1#crds"),
            "git+https://example.com/a.git@release/1#crds"
        );
        assert_eq!(
            shown("git+git@example.com:a/b.git@v1"),
            "git+example.com:a/b.git@v1"
        );
    }

    #[test]
    fn a_url_that_does_not_parse_is_not_quoted() {
        for text in [
            "https://me:se/cret@example.com/a.yaml",
            "git+https://me:se/cret@example.com/a.git",
        ] {
            let error = Source::parse(text, Path::new("")).unwrap_err().to_string();
            assert!(error.contains("%2F"), "{error}");
            assert!(!error.contains("cret"), "{error}");
        }
    }
}
