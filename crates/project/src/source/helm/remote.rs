//! A chart in a Helm repository or an OCI registry, which the user's own `helm` fetches.

use std::fmt;
use std::process::Command;

use crdbook_core::diagnostic::Diagnostic;

use crate::config::Helm;
use crate::source::address::Address;
use crate::source::fetched::Fetched;
use crate::source::{folder, program, read_file, scratch_folder};

#[derive(Clone, Debug, Hash)]
pub struct RemoteChart {
    pub(super) home: Home,
    /// In a registry, the name may end in a tag or a digest.
    pub(super) name: String,
    pub(super) version: Option<String>,
}

#[derive(Clone, Debug, Hash)]
pub(super) enum Home {
    Registry(Address),
    Repository(Address),
    /// A repository under the name that `helm repo add` gave it.
    Alias(String),
}

pub(super) struct Archive {
    /// Helm makes it of the chart's name and its version.
    pub file_name: String,
    pub bytes: Vec<u8>,
}

impl RemoteChart {
    /// Reads `HOME/CHART` or `HOME/CHART@VERSION`.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        // The errors do not quote the text, which may hold a password.
        let malformed = || {
            Diagnostic::error("a source names no chart").hint(
                "write helm:URL/CHART@VERSION, helm:REPOSITORY/CHART@VERSION or oci://HOST/CHART@VERSION",
            )
        };
        let (home, last) = text.rsplit_once('/').ok_or_else(malformed)?;
        let (name, version) = match last.split_once('@') {
            Some((name, version)) if !version.starts_with("sha256:") => (name, Some(version)),
            _ => (last, None),
        };
        if name.is_empty() || home.is_empty() || home.ends_with(":/") || version == Some("") {
            return Err(malformed());
        }

        let home = match home.split_once("://") {
            Some(("oci", _)) => Home::Registry(registry(home)?),
            Some(_) => Home::Repository(Address::parse(home)?),
            None => Home::Alias(home.to_owned()),
        };
        Ok(Self {
            home,
            name: name.to_owned(),
            version: version.map(str::to_owned),
        })
    }

    pub fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    /// Returns the same chart at another version, or at a range of them.
    pub(super) fn at(&self, version: Option<&str>) -> Self {
        let bare_name = self.name.split([':', '@']).next().unwrap_or_default();
        Self {
            home: self.home.clone(),
            name: bare_name.to_owned(),
            version: version.map(str::to_owned),
        }
    }

    /// Says where the cache keeps its archive. A new `edition` means a new archive.
    pub(in crate::source) fn place_in_cache(&self, edition: &str) -> Result<Fetched, Diagnostic> {
        Fetched::chart(self.to_string(), &format!("{self} {edition}"))
    }

    /// Returns its archive.
    pub(in crate::source) fn pull(&self, settings: &Helm) -> Result<Vec<u8>, Diagnostic> {
        Ok(self.pull_with(Command::new("helm"), settings)?.bytes)
    }

    pub(super) fn pull_with(
        &self,
        mut helm: Command,
        settings: &Helm,
    ) -> Result<Archive, Diagnostic> {
        let scratch = scratch_folder()?;
        helm.arg("pull").arg("--destination").arg(scratch.path());
        self.add_arguments(&mut helm, settings);
        program::run(&mut helm, &format!("fetch the chart {self}"))
            .map_err(|error| self.explain(error.into()))?;

        let Some(file) = folder::every_file(scratch.path()).pop() else {
            return Err(Diagnostic::error(format!(
                "helm fetched nothing for {self}"
            )));
        };
        Ok(Archive {
            file_name: folder::display_below(scratch.path(), &file),
            bytes: read_file(&file)?,
        })
    }

    fn add_arguments(&self, helm: &mut Command, settings: &Helm) {
        if let Some(version) = &self.version {
            helm.arg(format!("--version={version}"));
        }
        if settings.plain_http {
            helm.arg("--plain-http");
        }

        let reference = match &self.home {
            Home::Registry(address) => self.below(&address.to_string()),
            Home::Alias(alias) => self.below(alias),
            Home::Repository(address) => {
                helm.arg(format!("--repo={}", address.0));
                self.name.clone()
            }
        };
        helm.arg("--").arg(reference);
    }

    fn below(&self, home: &str) -> String {
        format!("{}/{}", home.trim_end_matches('/'), self.name)
    }

    pub(super) fn explain(&self, error: Diagnostic) -> Diagnostic {
        match &self.home {
            Home::Repository(address) => address.redact(error),
            Home::Registry(_) if error.quotation.contains("HTTP response to HTTPS client") => {
                error.hint("for a registry without TLS, set `helm.plainHttp: true` in crdbook.yaml")
            }
            Home::Registry(_) | Home::Alias(_) => error,
        }
    }
}

fn registry(text: &str) -> Result<Address, Diagnostic> {
    let address = Address::parse(text)?;
    if address.without_login() != address.0 {
        let error = Diagnostic::error("the address of a registry takes no user or password");
        return Err(error.hint("run `helm registry login` first"));
    }
    Ok(address)
}

impl fmt::Display for RemoteChart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.home {
            Home::Registry(address) => f.write_str(&self.below(&address.to_string()))?,
            Home::Repository(address) => write!(f, "helm:{}", self.below(&address.to_string()))?,
            Home::Alias(alias) => write!(f, "helm:{}", self.below(alias))?,
        }
        match &self.version {
            Some(version) => write!(f, "@{version}"),
            None => Ok(()),
        }
    }
}
