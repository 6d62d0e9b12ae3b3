//! Answers one request. Only what the site lists can be served, so no path reaches the disk.

use std::io::Write;
use std::net::IpAddr;

use crdbook_core::diagnostic::Diagnostic;
use percent_encoding::percent_decode_str;
use tiny_http::{Method, Request};

use super::demand::Shared;
use super::failed_pages::FailedPages;
use super::response::Response;
use super::state::{State, overlay_text};
use crate::markup::html::escape;
use crate::panics::catch_panic;
use crate::view::urls;

const RELOAD_SCRIPT: &str = include_str!("../../themes/reload.js");
const FAILURE_PAGE: &str = include_str!("../../themes/failure.html");
const WAITING_PAGE: &str = include_str!("../../themes/waiting.html");
const RELOAD_SCRIPT_PATH: &str = ".crdbook/reload.js";
const STATE_PATH: &str = ".crdbook/state.json";

/// Who may read the preview.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    ThisMachine,
    Anyone,
}

pub fn answer(request: Request, shared: &Shared, audience: Audience) {
    let mut state = shared.state();
    let mut response = refusal(&request, audience)
        .unwrap_or_else(|| or_failure_page(|| response_for(request.url(), shared, &mut state)));
    let stand_in = if response.is_ok() {
        ""
    } else {
        " data-stand-in"
    };
    response.add_to_page(&format!(
        "<script src=\"/{RELOAD_SCRIPT_PATH}\" data-build=\"{}\"{stand_in} defer></script>\n",
        state.build
    ));

    let mut bytes = response.head().into_bytes();
    if *request.method() != Method::Head {
        bytes.extend(response.body);
    }

    // A client that has gone away needs no answer.
    let mut writer = request.into_writer();
    writer.write_all(&bytes).and_then(|()| writer.flush()).ok();
}

fn refusal(request: &Request, audience: Audience) -> Option<Response> {
    let host = request
        .headers()
        .iter()
        .find(|header| header.field.equiv("Host"));
    if audience == Audience::ThisMachine
        && host.is_some_and(|host| !is_local_name(host.value.as_str()))
    {
        let message = "This preview answers only to localhost. See `crdbook serve --host`.\n";
        return Some(Response::text("403 Forbidden", message));
    }

    if !matches!(request.method(), Method::Get | Method::Head) {
        return Some(Response::text(
            "405 Method Not Allowed",
            "Only GET and HEAD are allowed.\n",
        ));
    }
    None
}

/// Any other name could be a web page's own, pointed at this machine to read the preview.
fn is_local_name(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        // The colons of `[::1]` are not followed by a port.
        Some((name, port)) if !port.ends_with(']') => name,
        _ => host,
    };
    let top_level = name.rsplit('.').next().unwrap_or_default();
    top_level.eq_ignore_ascii_case("localhost")
        || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

fn or_failure_page(respond: impl FnOnce() -> Response) -> Response {
    catch_panic("show this page", respond).unwrap_or_else(|error| failure_page(&[error]))
}

/// Moves `state` on if it has to wait for a later one.
fn response_for(url: &str, shared: &Shared, state: &mut State) -> Response {
    let written_path = url.split(['?', '#']).next().unwrap_or_default();

    // The site answers under the path of its base URL too, because 404.html links there.
    let base_url = state.sites.top().project().config.site.base_url.clone();
    let base_path = base_url.as_deref().map_or("/", urls::base_path);
    for prefix in ["/", base_path] {
        let Some(written) = written_path.strip_prefix(prefix) else {
            continue;
        };
        let path = percent_decode_str(written).decode_utf8_lossy();
        *state = shared.state_for(&path);
        if let Some(response) = find(&path, state, &shared.failed_pages) {
            return response;
        }
    }

    let page = state.sites.top().file(urls::NOT_FOUND).and_then(Result::ok);
    Response::html("404 Not Found", page.unwrap_or_default())
}

fn find(path: &str, state: &State, failed: &FailedPages) -> Option<Response> {
    match path {
        RELOAD_SCRIPT_PATH => Some(Response::file(path, RELOAD_SCRIPT)),
        STATE_PATH => Some(Response::file(path, state.to_json().to_string())),
        _ if let Some(errors) = state.errors_in_place_of(path) => Some(failure_page(errors)),
        _ if state.unmet_demand(path).is_some() => {
            Some(Response::html("503 Service Unavailable", WAITING_PAGE))
        }
        _ if path.is_empty() || path.ends_with('/') => {
            site_file(&format!("{path}{}", urls::HOME), state, failed)
        }
        _ if is_folder(path, state) => {
            Some(Response::redirect(format!("/{}/", urls::encode(path))))
        }
        _ => site_file(path, state, failed),
    }
}

fn is_folder(path: &str, state: &State) -> bool {
    state
        .site_for(path)
        .has_page(&format!("{path}/{}", urls::HOME))
}

fn site_file(path: &str, state: &State, failed: &FailedPages) -> Option<Response> {
    let response = match state.site_for(path).file(path)? {
        Ok(bytes) => Response::file(path, bytes),
        Err(error) => {
            failed.note(&error, path, &state.build);
            failure_page(&[error])
        }
    };
    Some(response)
}

fn failure_page(errors: &[Diagnostic]) -> Response {
    Response::html(
        "500 Internal Server Error",
        FAILURE_PAGE.replace("ERROR", &escape(&overlay_text(errors).unwrap_or_default())),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_that_panics_is_a_500_with_the_reason() {
        let response = or_failure_page(|| panic!("no <row>"));

        assert!(response.head().starts_with("HTTP/1.1 500 "));
        let page = String::from_utf8(response.body).unwrap();
        assert!(page.contains("cannot show this page"), "{page}");
        assert!(page.contains("no &lt;row&gt;"), "{page}");
    }
}
