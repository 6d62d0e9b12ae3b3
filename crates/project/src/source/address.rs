//! A URL that may hold credentials, which no message or page may show.

use std::fmt;

use base64::Engine;
use crdbook_core::diagnostic::Diagnostic;
use percent_encoding::percent_decode_str;
use url::Url;

/// Hiding anything shorter would garble ordinary words of a message.
const SHORTEST_SECRET: usize = 4;

/// An address displays without its user, password and query.
#[derive(Clone, Hash)]
pub struct Address(pub(super) Url);

impl Address {
    /// The error does not quote the text, because nobody can tell which part of it is secret.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        Url::parse(text).map(Self).map_err(|cause| {
            Diagnostic::error(format!("a source is not a valid URL: {cause}"))
                .hint("in a user name or password, write `/` as %2F, `?` as %3F and `#` as %23")
        })
    }

    pub fn without_login(&self) -> Url {
        let mut url = self.0.clone();
        // These fail only for a URL that cannot have a login.
        url.set_username("").ok();
        url.set_password(None).ok();
        url
    }

    /// Returns the value of the `Authorization` header for a request to `url`, if it gets one.
    ///
    /// A redirect takes the login neither to another host, nor from https to http.
    pub fn authorization_for(&self, url: &Url) -> Option<String> {
        let has_login = !self.0.username().is_empty() || self.0.password().is_some();
        let is_as_safe = url.scheme() == self.0.scheme() || url.scheme() == "https";
        if !has_login || !is_as_safe || url.host() != self.0.host() {
            return None;
        }
        let written = format!(
            "{}:{}",
            self.0.username(),
            self.0.password().unwrap_or_default()
        );
        let login: Vec<u8> = percent_decode_str(&written).collect();
        Some(format!(
            "Basic {}",
            base64::prelude::BASE64_STANDARD.encode(login)
        ))
    }

    /// Takes this address's credentials out of an error that quotes other code.
    pub fn redact(&self, mut error: Diagnostic) -> Diagnostic {
        let written = [self.0.query(), self.0.password(), Some(self.0.username())];
        for secret in written
            .into_iter()
            .flatten()
            .filter(|secret| secret.len() >= SHORTEST_SECRET)
        {
            let decoded = percent_decode_str(secret).decode_utf8_lossy();
            error.quotation = error
                .quotation
                .replace(secret, "***")
                .replace(&*decoded, "***");
        }
        error
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut url = self.without_login();
        url.set_query(None);
        url.fmt(f)
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_goes_only_to_its_own_host_and_never_from_https_to_http() {
        let address = Address::parse("https://me:secret@a.test/a.yaml").unwrap();
        let login_for = |url: &str| address.authorization_for(&url.parse().unwrap());

        let own = login_for("https://a.test/b.yaml");
        assert_eq!(own.as_deref(), Some("Basic bWU6c2VjcmV0"));
        assert_eq!(login_for("https://files.a.test/b.yaml"), None);
        assert_eq!(login_for("http://a.test/b.yaml"), None);
    }
}
