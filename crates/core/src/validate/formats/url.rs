//! Addresses as Go's `net/url` takes them apart. The url crate would mend and normalise them.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

/// Beside letters and digits, these may stand in a host, in the user's part, and in a path.
const IN_HOST: &str = "-_.~!$&'()*+,;=:[]<>\"%";
const IN_USER: &str = "-_.~!$&'()*+,;=:%@";
const IN_PATH: &str = "-_.~!$&'()*+,;=:%@[]/";

/// What Go escapes when it has to spell a path anew.
const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~')
    .remove(b'$')
    .remove(b'&')
    .remove(b'+')
    .remove(b',')
    .remove(b'/')
    .remove(b':')
    .remove(b';')
    .remove(b'=')
    .remove(b'@');

/// Each part is as it was written, apart from the scheme and the host.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Url {
    /// The scheme is in lower case.
    pub scheme: String,
    /// What follows the scheme where no `/` does, as in `mailto:a@example.com`.
    opaque: String,
    pub user: Option<String>,
    /// The host has its port, and its escapes are decoded.
    pub host: String,
    path: String,
    pub query: String,
    pub fragment: String,
}

/// Whether the text is an absolute address or an absolute path. A `#` is nothing special here.
pub fn is_request_uri(text: &str) -> bool {
    Url::without_fragment(text).is_some()
}

impl Url {
    /// Reads an absolute address or an absolute path.
    pub fn parse(text: &str) -> Option<Self> {
        let (address, fragment) = text.split_once('#').unwrap_or((text, ""));
        if !is_request_uri(text) || !has_valid_escapes(fragment) {
            return None;
        }

        // Go checks `//a/b` as a path, but then takes `a` for the host.
        let names_only_host = address.starts_with("//") && !address.starts_with("///");
        let mut url = Self::without_fragment(address)?;
        if names_only_host {
            url.split_authority_from_path()?;
        }
        url.fragment = fragment.to_owned();
        Some(url)
    }

    fn without_fragment(text: &str) -> Option<Self> {
        if text.contains(|c: char| c.is_ascii_control()) {
            return None;
        }
        let (scheme, rest) = text
            .split_once(':')
            .filter(|(scheme, _)| is_scheme(scheme))
            .unwrap_or(("", text));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut url = Self {
            scheme: scheme.to_ascii_lowercase(),
            query: query.to_owned(),
            ..Self::default()
        };

        if !rest.starts_with('/') && text != "*" {
            url.opaque = rest.to_owned();
            return (!scheme.is_empty()).then_some(url);
        }
        url.path = rest.to_owned();
        if !scheme.is_empty() && rest.starts_with("//") {
            url.split_authority_from_path()?;
        }
        has_valid_escapes(&url.path).then_some(url)
    }

    /// Moves the user and the host out of a path that starts with `//`, if they are valid.
    fn split_authority_from_path(&mut self) -> Option<()> {
        let rest = self.path.strip_prefix("//")?;
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (user, host) = match authority.rsplit_once('@') {
            Some((user, host)) => (Some(user), host),
            None => (None, authority),
        };
        let is_user = user.is_none_or(|user| has_only(IN_USER, user) && has_valid_escapes(user));
        if !is_user || !is_host(host) {
            return None;
        }

        self.user = user.map(str::to_owned);
        self.host = decoded(host).into_owned();
        self.path = path.to_owned();
        Some(())
    }

    /// Counts the bytes of all parts.
    pub fn length(&self) -> usize {
        let parts = [
            &self.scheme,
            &self.opaque,
            &self.host,
            &self.path,
            &self.query,
            &self.fragment,
        ];
        parts.into_iter().chain(&self.user).map(String::len).sum()
    }

    /// Returns the host without its port, and without the brackets of an IPv6 address.
    pub fn hostname(&self) -> &str {
        let name = split_port(&self.host).map_or(&*self.host, |(name, _)| name);
        let inside_brackets = name
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        inside_brackets.unwrap_or(name)
    }

    pub fn port(&self) -> &str {
        split_port(&self.host).map_or("", |(_, port)| port)
    }

    pub fn escaped_path(&self) -> String {
        if has_only(IN_PATH, &self.path) {
            return self.path.clone();
        }
        let bytes: Vec<u8> = percent_decode_str(&self.path).collect();
        percent_encode(&bytes, ESCAPED_IN_PATH).to_string()
    }

    /// Lists the keys and values of the query. Go skips a pair that it cannot read.
    pub fn query_pairs(&self) -> Vec<(String, String)> {
        self.query
            .split('&')
            .filter(|pair| !pair.contains(';') && has_valid_escapes(pair))
            .flat_map(|pair| url::form_urlencoded::parse(pair.as_bytes()).into_owned())
            .collect()
    }
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && has_only("+-.", text)
}

fn is_host(host: &str) -> bool {
    let after_name = match host.rsplit_once('[') {
        Some((_, rest)) => match rest.rsplit_once(']') {
            Some((address, port)) if is_bracketed_address(address) => port,
            _ => return false,
        },
        None => host.rfind(':').map_or("", |colon| &host[colon..]),
    };
    let has_valid_port = after_name.is_empty() || after_name.strip_prefix(':').is_some_and(is_port);

    // Only a percent sign, and the bytes of a letter beyond ASCII, may be escaped.
    let mut escapes = host.split('%').skip(1);
    let escapes_no_ascii = escapes.all(|rest| rest.starts_with("25") || rest >= "8");
    let ascii = host.replace(|c: char| !c.is_ascii(), "");
    has_valid_port && has_valid_escapes(host) && escapes_no_ascii && has_only(IN_HOST, &ascii)
}

/// An IPv6 address may name a zone, as `fe80::1%25eth0` does.
fn is_bracketed_address(text: &str) -> bool {
    let address = text.split_once("%25").map_or(text, |(address, _)| address);
    address.parse::<std::net::Ipv6Addr>().is_ok()
}

fn split_port(host: &str) -> Option<(&str, &str)> {
    host.rsplit_once(':').filter(|(_, port)| is_port(port))
}

fn is_port(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_only(symbols: &str, text: &str) -> bool {
    text.chars()
        .all(|c| c.is_ascii_alphanumeric() || symbols.contains(c))
}

fn has_valid_escapes(text: &str) -> bool {
    text.split('%').skip(1).all(|rest| {
        let digits = rest.as_bytes().get(..2);
        digits.is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
    })
}

fn decoded(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}
