//! `git+URL@REF#PATH`: one commit of another repository, fetched into a scratch folder.

use std::fmt;
use std::path::Path;

use super::{Repository, Tree, refuse_option};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::source::spec::Url;
use crate::source::{Found, scratch_folder};

#[derive(Clone, Debug, Hash)]
pub struct Remote {
    url: Url,
    reference: Option<String>,
    path: String,
}

impl Remote {
    pub(in crate::source) fn parse(text: &str) -> Result<Self, Diagnostic> {
        let (address, path) = text.rsplit_once('#').unwrap_or((text, ""));
        // The `@` of a user name is not the one before the ref.
        let without_user = Url(address.to_owned()).to_string();
        let reference = without_user.rsplit_once('@').map(|(_, reference)| reference.to_owned());
        let url =
            reference.as_ref().and_then(|reference| address.strip_suffix(&format!("@{reference}"))).unwrap_or(address);
        refuse_option("address", &without_user).and(refuse_option("address", url.get(..1).unwrap_or_default()))?;
        if let Some(reference) = &reference {
            refuse_option("ref", reference)?;
        }
        Ok(Self { url: Url(url.to_owned()), reference, path: path.to_owned() })
    }

    pub fn open(&self, config: &Config) -> Result<Found, Diagnostic> {
        let scratch = scratch_folder()?;
        let repository = Repository { folder: scratch.path().to_owned(), is_scratch: true };
        repository.ask(&["init", "--quiet", "--bare"], "create a scratch repository")?;
        let reference = self
            .fetch(&repository)
            .map_err(|error| Diagnostic { message: self.url.redact(&error.message), ..error })?;
        let label = format!("{}#", Self { path: String::new(), ..self.clone() });
        Tree { repository, reference, path: self.path.clone(), kustomized: false, label }.open(config, &|_| false)
    }

    /// Returns the name under which the commit is then known.
    fn fetch(&self, repository: &Repository) -> Result<String, Diagnostic> {
        let local = Path::new(&self.url.0).canonicalize().map(|path| path.display().to_string());
        let (url, task) = (local.as_deref().unwrap_or(&self.url.0), format!("fetch {self}"));
        let wanted = self.reference.as_deref().unwrap_or("HEAD");
        let fetch = |options: &[&str], refspec| {
            repository.ask(
                &[&["-c", "protocol.ext.allow=never", "fetch", "--quiet"], options, &["--", url, refspec]].concat(),
                &task,
            )
        };
        match fetch(&["--depth=1", "--no-tags"], wanted) {
            Ok(_) => Ok("FETCH_HEAD".to_owned()),
            // A plain web server cannot send a shallow copy, and no server takes a shortened commit id.
            Err(error) if error.message.contains("shallow") => {
                fetch(&["--no-tags"], wanted).map(|_| "FETCH_HEAD".to_owned())
            }
            Err(_) if wanted.len() >= 7 && wanted.bytes().all(|b| b.is_ascii_hexdigit()) => {
                fetch(&["--tags"], "+refs/heads/*:refs/remotes/origin/*").map(|_| wanted.to_owned())
            }
            Err(error) => Err(error),
        }
    }
}

impl fmt::Display for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "git+{}", self.url)?;
        self.reference.iter().try_for_each(|reference| write!(f, "@{reference}"))?;
        if self.path.is_empty() { Ok(()) } else { write!(f, "#{}", self.path) }
    }
}
