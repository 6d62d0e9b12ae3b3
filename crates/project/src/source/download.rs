//! Downloads a file from an http or https address.

use std::sync::Arc;
use std::time::Duration;

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::{Diagnostic, Outlook};
use ureq::Body;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use url::Url;

use super::address::Address;
use super::fetched::Fetched;
use super::{helm, proxy, read_limited};

const TIMEOUT_VARIABLE: &str = "CRDBOOK_HTTP_TIMEOUT";
const DEFAULT_TIMEOUT_SECONDS: u32 = 30;
const MOST_REDIRECTS: usize = 10;
const NOT_VALID: &str = "the address, or one that it redirects to, is not valid";
const HTML_OPENINGS: [&str; 5] = ["<!doctype", "<html", "<head", "<body", "<!--"];

/// Says where the cache keeps what this address gives. A new `edition` means new content there.
pub fn place_in_cache(address: &Address, edition: &str) -> Result<Fetched, Diagnostic> {
    // A query may choose the file, but a login does not.
    let key = format!("{} {edition}", address.without_login());
    if helm::is_archive(address.0.path()) {
        Fetched::chart(address.to_string(), &key)
    } else {
        Fetched::file(address.to_string(), &key)
    }
}

pub fn download(address: &Address) -> Result<Vec<u8>, Diagnostic> {
    let mut response = follow_redirects(address)?;

    let body = response.body_mut();
    let size = body.content_length().unwrap_or(0);
    let bytes = read_limited(body.as_reader(), size, &address.to_string())?;

    if is_html(&bytes) {
        let error = failure(address, "it is an HTML page, not YAML or JSON");
        return Err(
            error.hint("use the address of the raw file; the page may also be a login form")
        );
    }
    Ok(bytes)
}

/// ureq would keep the first proxy, but each address on the way may need another.
fn follow_redirects(address: &Address) -> Result<Response<Body>, Diagnostic> {
    let agent = agent();
    let mut url = address.without_login();
    for _ in 0..=MOST_REDIRECTS {
        let response = request(&agent, &url, address)?;
        if !response.status().is_redirection() {
            return Ok(response);
        }
        url = destination(&response, &url).ok_or_else(|| failure(address, NOT_VALID))?;
    }
    Err(failure(address, "it redirects more than ten times"))
}

/// `url` is the address itself, or one to which it redirects.
fn request(
    agent: &ureq::Agent,
    url: &Url,
    address: &Address,
) -> Result<Response<Body>, Diagnostic> {
    // The message does not quote the variable, which may hold a password.
    let proxy = proxy::for_url(url).map_err(|variable| {
        failure(
            address,
            &format!("{variable} is not the address of a proxy"),
        )
        .hint("write it as in http://proxy.example.com:3128")
    })?;

    let mut request = agent.get(url.as_str()).config().proxy(proxy).build();
    if let Some(authorization) = address.authorization_for(url) {
        request = request.header("Authorization", authorization);
    }
    request.call().map_err(|error| explain(address, &error))
}

fn destination(redirect: &Response<Body>, from: &Url) -> Option<Url> {
    let location = redirect.headers().get("Location")?;
    from.join(str::from_utf8(location.as_bytes()).ok()?).ok()
}

fn explain(address: &Address, error: &ureq::Error) -> Diagnostic {
    match error {
        ureq::Error::StatusCode(404) => failure(address, "the server answered 404 Not Found")
            .hint("check the address, and the release's tag in it")
            .with_outlook(Outlook::Gone),
        ureq::Error::StatusCode(status @ (401 | 403)) => {
            failure(address, &format!("the server answered {status}"))
                .hint("it needs other credentials")
        }
        ureq::Error::StatusCode(status) => {
            failure(address, &format!("the server answered {status}"))
                .with_outlook(Outlook::MayPass)
        }
        ureq::Error::Timeout(_) => failure(address, "it timed out")
            .hint(format!("set {TIMEOUT_VARIABLE} to more seconds"))
            .with_outlook(Outlook::MayPass),
        // These can quote an address, and that of a redirect may be signed.
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => failure(address, NOT_VALID),
        other => address
            .redact(failure(address, "the request failed").quoting(other.to_string()))
            .with_outlook(Outlook::MayPass),
    }
}

fn failure(address: &Address, cause: &str) -> Diagnostic {
    Diagnostic::error(format!("cannot download {address}: {cause}"))
}

fn is_html(bytes: &[u8]) -> bool {
    let opening = decode(&bytes[..bytes.len().min(512)])
        .text
        .to_ascii_lowercase();
    HTML_OPENINGS
        .iter()
        .any(|tag| opening.trim_start().starts_with(tag))
}

fn agent() -> ureq::Agent {
    let stated_seconds = std::env::var(TIMEOUT_VARIABLE)
        .ok()
        .and_then(|text| text.parse::<u32>().ok());
    let timeout = Duration::from_secs(stated_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS).into());
    // ureq's own choice, aws-lc, would be a seventh of the whole time to compile.
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, which no server demands"
    )]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(cryptography)
        .root_certs(RootCerts::PlatformVerifier)
        .build();

    ureq::Agent::config_builder()
        .tls_config(tls)
        .user_agent(concat!("crdbook/", env!("CARGO_PKG_VERSION")))
        .max_redirects(0)
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_recv_response(Some(timeout))
        .timeout_recv_body(Some(timeout * 10))
        .build()
        .into()
}
