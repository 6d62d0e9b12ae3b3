//! A chart in a Helm repository or an OCI registry, which the user's own `helm` fetches.

use std::fmt;
use std::process::Command;

use crdbook_core::diagnostic::Diagnostic;

use crate::config::Helm;
use crate::source::address::Address;
use crate::source::{Found, folder, program, scratch_folder};

#[derive(Clone, Debug, Hash)]
pub struct RemoteChart {
    home: Home,
    /// In a registry, the name may end in a tag or a digest.
    name: String,
    version: Option<String>,
}

#[derive(Clone, Debug, Hash)]
enum Home {
    Registry(Address),
    Repository(Address),
    /// A repository under the name that `helm repo add` gave it.
    Alias(String),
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

    pub fn open(&self, settings: &Helm) -> Result<Found, Diagnostic> {
        let scratch = scratch_folder()?;
        let mut helm = Command::new("helm");
        helm.arg("pull").arg("--destination").arg(scratch.path());
        self.add_arguments(&mut helm, settings);
        program::run(&mut helm, &format!("fetch the chart {self}"))
            .map_err(|error| self.explain(error.into()))?;

        match folder::every_file(scratch.path()).first() {
            Some(archive) => super::render(archive, &self.to_string(), settings),
            None => Err(Diagnostic::error(format!(
                "helm fetched nothing for {self}"
            ))),
        }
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

    fn explain(&self, error: Diagnostic) -> Diagnostic {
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
