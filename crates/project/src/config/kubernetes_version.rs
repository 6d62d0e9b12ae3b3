//! A release of Kubernetes, as the key `kubernetes` and the source `kubernetes:` name it.

use std::fmt;

use crdbook_core::validate::cel::ServerVersion;
use regex::regex;

#[derive(Clone, Copy, Debug, Hash)]
pub struct KubernetesVersion {
    minor: u16,
    patch: Option<u16>,
}

impl KubernetesVersion {
    /// Reads `1.34`, `v1.34` or `1.34.2`.
    pub fn parse(text: &str) -> Option<Self> {
        let numbers = regex!(r"^v?1\.([0-9]{1,3})(?:\.([0-9]{1,3}))?$").captures(text)?;
        let number = |place| numbers.get(place)?.as_str().parse().ok();
        Some(Self {
            minor: number(1)?,
            patch: number(2),
        })
    }

    /// Does the same for the value of the key `kubernetes`, which may be written as a source.
    pub fn named_by(text: &str) -> Option<Self> {
        Self::parse(text.strip_prefix("kubernetes:").unwrap_or(text))
    }

    /// Returns a name such as `1.34`.
    pub fn minor(self) -> String {
        format!("1.{}", self.minor)
    }

    pub fn as_server(self) -> ServerVersion {
        ServerVersion::new(self.minor)
    }

    /// Returns its git tag. The API is that of the first release for all of a minor version.
    pub fn tag(self) -> String {
        format!("v1.{}.{}", self.minor, self.patch.unwrap_or(0))
    }
}

impl fmt::Display for KubernetesVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.minor())?;
        match self.patch {
            Some(patch) => write!(f, ".{patch}"),
            None => Ok(()),
        }
    }
}
