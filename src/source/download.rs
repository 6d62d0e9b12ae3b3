//! A file behind an http or https address.

use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use super::spec::Url;
use super::{Found, Input, helm, read_limited};
use crate::config::Helm;
use crate::diagnostic::Diagnostic;

const TIMEOUT_VARIABLE: &str = "CRDBOOK_HTTP_TIMEOUT";
const DEFAULT_TIMEOUT_SECONDS: u64 = 30;

pub fn open(url: &Url, name: &str, helm: &Helm) -> Result<Found, Diagnostic> {
    let bytes = download(url, name).map_err(|error| Diagnostic { message: url.redact(&error.message), ..error })?;
    if helm::is_archive(name) { helm::render_archive(&bytes, name, helm) } else { Ok(Input::whole(name, bytes).into()) }
}

fn download(url: &Url, name: &str) -> Result<Vec<u8>, Diagnostic> {
    let failed = |cause: &str| Diagnostic::error(format!("cannot download {name}: {cause}"));
    let mut response = agent().get(&url.0).call().map_err(|error| match error {
        ureq::Error::StatusCode(404) => {
            failed("the server answered 404 Not Found").hint("check the address, and the release's tag in it")
        }
        ureq::Error::StatusCode(status @ (401 | 403)) => {
            failed(&format!("the server answered {status}")).hint("it needs other credentials")
        }
        ureq::Error::StatusCode(status) => failed(&format!("the server answered {status}")),
        ureq::Error::Timeout(_) => failed("it timed out").hint(format!("set {TIMEOUT_VARIABLE} to more seconds")),
        // These can quote an address, and that of a redirect may be signed.
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => {
            failed("the address, or one that it redirects to, is not valid")
        }
        other => failed(&other.to_string()),
    })?;
    let body = response.body_mut();
    let size = body.content_length().unwrap_or(0);
    let bytes = read_limited(body.as_reader(), size, name)?;
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(512)]).to_ascii_lowercase();
    if ["<!doctype", "<html", "<head", "<body", "<!--"]
        .iter()
        .any(|tag| opening.trim_start_matches('\u{feff}').trim_start().starts_with(tag))
    {
        return Err(failed("it is an HTML page, not YAML or JSON")
            .hint("use the address of the raw file; the page may also be a login form"));
    }
    Ok(bytes)
}

/// The default agent takes its proxy from the environment and follows ten redirects.
fn agent() -> ureq::Agent {
    let seconds = std::env::var(TIMEOUT_VARIABLE)
        .ok()
        .and_then(|text| text.parse::<u32>().ok())
        .map_or(DEFAULT_TIMEOUT_SECONDS, u64::from);
    let timeout = Duration::from_secs(seconds);
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("crdbook/", env!("CARGO_PKG_VERSION")))
        .redirect_auth_headers(ureq::config::RedirectAuthHeaders::SameHost)
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_recv_response(Some(timeout))
        .timeout_recv_body(Some(timeout * 10));
    config.build().into()
}
