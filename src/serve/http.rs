//! One request into one response. Only what the site lists can be served, so no path reaches the disk.

use std::io::Write;
use std::net::IpAddr;

use percent_encoding::percent_decode_str;
use tiny_http::{Method, Request};

use super::state::State;
use crate::render::html::escape;
use crate::view::urls;

const RELOAD_SCRIPT: &str = include_str!("../../themes/reload.js");

struct Response {
    status: &'static str,
    /// A file name whose extension says what the body is.
    name: String,
    location: Option<String>,
    body: Vec<u8>,
}

impl Response {
    fn new(status: &'static str, name: &str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            status,
            name: name.to_owned(),
            location: None,
            body: body.into(),
        }
    }
}

pub fn answer(request: Request, state: &State, is_private: bool) {
    let host = request
        .headers()
        .iter()
        .find(|header| header.field.equiv("Host"))
        .map(|header| header.value.as_str());
    let is_head = *request.method() == Method::Head;
    let mut response = if is_private && host.is_some_and(|host| !is_local_name(host)) {
        Response::new(
            "403 Forbidden",
            "a.txt",
            "This preview answers only to localhost. See `crdbook serve --host`.\n",
        )
    } else if !is_head && *request.method() != Method::Get {
        Response::new(
            "405 Method Not Allowed",
            "a.txt",
            "Only GET and HEAD are allowed.\n",
        )
    } else {
        respond(request.url(), state)
    };
    if response.name.ends_with(".html") {
        let tag = format!(
            "<script src=\"/.crdbook/reload.js\" data-build=\"{}\" defer></script>\n",
            state.build
        );
        let at = memchr::memmem::rfind(&response.body, b"</body>").unwrap_or(response.body.len());
        response.body.splice(at..at, tag.into_bytes());
    }
    // tiny_http's own responses drop `Connection: close`, and add a delay.
    let location = response
        .location
        .map(|target| format!("Location: {target}\r\n"))
        .unwrap_or_default();
    let mut bytes = format!(
        "HTTP/1.1 {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n{location}\
         Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
        response.status,
        content_type(&response.name),
        response.body.len(),
    )
    .into_bytes();
    bytes.extend(if is_head { Vec::new() } else { response.body });
    let mut writer = request.into_writer();
    writer.write_all(&bytes).and_then(|()| writer.flush()).ok();
}

fn respond(url: &str, state: &State) -> Response {
    let written = url.split(['?', '#']).next().unwrap_or_default();
    // The site answers under the path of its base URL too, to which 404.html links.
    let base = state.site.base_url().map_or("/", urls::base_path);
    let decoded = |prefix| {
        written
            .strip_prefix(prefix)
            .map(|path| percent_decode_str(path).decode_utf8_lossy())
    };
    [decoded("/"), decoded(base)]
        .into_iter()
        .flatten()
        .find_map(|path| find(&path, state))
        .unwrap_or_else(|| {
            Response::new(
                "404 Not Found",
                urls::NOT_FOUND,
                state
                    .site
                    .file(urls::NOT_FOUND)
                    .and_then(Result::ok)
                    .unwrap_or_default(),
            )
        })
}

fn find(path: &str, state: &State) -> Option<Response> {
    let path = match path {
        ".crdbook/reload.js" => return Some(Response::new("200 OK", path, RELOAD_SCRIPT)),
        ".crdbook/state.json" => {
            return Some(Response::new("200 OK", path, state.to_json().to_string()));
        }
        _ if path.is_empty() || path.ends_with('/') => &format!("{path}{}", urls::HOME),
        _ if state
            .site_for(path)
            .has_page(&format!("{path}/{}", urls::HOME)) =>
        {
            let location = Some(format!("/{}/", urls::encode(path)));
            return Some(Response {
                location,
                ..Response::new("302 Found", "a.txt", "")
            });
        }
        _ => path,
    };
    Some(match state.site_for(path).file(path)? {
        Ok(bytes) => Response::new("200 OK", path, bytes),
        Err(error) => Response::new(
            "500 Internal Server Error",
            "a.html",
            format!("<pre>{}</pre>", escape(&error.to_string())),
        ),
    })
}

/// Any other name could be a web page's own, pointed at this machine to read the preview.
fn is_local_name(host: &str) -> bool {
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| !port.ends_with(']'))
        .map_or(host, |(name, _)| name);
    name.rsplit('.')
        .next()
        .is_some_and(|last| last.eq_ignore_ascii_case("localhost"))
        || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

fn content_type(name: &str) -> String {
    // As plain text, a browser shows these and does not download them.
    let is_for_reading = name.ends_with(".md") || name.ends_with(".yaml");
    let guess =
        mime_guess::from_path(if is_for_reading { "a.txt" } else { name }).first_or_octet_stream();
    if guess.type_() == "text" {
        format!("{guess}; charset=utf-8")
    } else {
        guess.to_string()
    }
}
