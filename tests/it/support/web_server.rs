//! A web server on loopback for crdbook to download from. It is also a proxy to itself.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use crdbook_testing::openapi::swagger;

use super::{plain_widget, yaml};

/// This is the `Authorization` of the user `me` with the password `hunter@2`.
const LOGIN: &str = "Basic bWU6aHVudGVyQDI=";

/// Starts a server that runs until the tests end, and returns its `host:port`.
///
/// | Path | Answer |
/// | --- | --- |
/// | `/crds.yaml` | The plain Widget |
/// | `/private.yaml` | The same, but only with the login |
/// | `/proxied.yaml` | The same, but only through the proxy |
/// | `/latest` | A redirect to `/crds.yaml` |
/// | `/to/HOST/FILE` | A redirect to `http://HOST/FILE` |
/// | `/circle` | A redirect to itself |
/// | `/direct.yaml` | The plain Widget, but not through the proxy |
/// | `/mirror/v1.34.0/…` | The small OpenAPI document, where Kubernetes' repository has its own |
/// | `/cut/v1.34.0/…` | The first half of it |
/// | `/page` | An HTML page |
/// | `/silent` | None, until the client gives up |
pub fn web_server() -> String {
    listen(answer)
}

/// Starts a server whose status and body for each path are the caller's.
pub fn web_server_with(
    respond: impl Fn(&str) -> (&'static str, String) + Clone + Send + 'static,
) -> String {
    listen(move |mut stream| {
        let request = Request::read(&mut BufReader::new(stream))?;
        let (status, body) = respond(&request.target);
        stream.write_all(response(status, &body).as_bytes())
    })
}

fn listen(answer: impl Fn(&TcpStream) -> io::Result<()> + Clone + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();

    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let answer = answer.clone();
            thread::spawn(move || answer(&stream));
        }
    });
    address
}

fn answer(mut stream: &TcpStream) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    let mut request = Request::read(&mut reader)?;

    // A client asks a proxy either for a tunnel or for a whole URL.
    let is_proxied = request.method == "CONNECT" || request.target.starts_with("http");
    if request.method == "CONNECT" {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        request = Request::read(&mut reader)?;
    }

    let definition = yaml(&plain_widget());
    let response = match request.target.as_str() {
        "/crds.yaml" => response("200 OK", &definition),
        "/private.yaml" if request.has_login => response("200 OK", &definition),
        target if is_proxied && target.ends_with("/proxied.yaml") => {
            response("200 OK", &definition)
        }
        "/latest" => response("302 Found\r\nLocation: /crds.yaml", ""),
        target if let Some(address) = target.strip_prefix("/to/") => {
            response(&format!("302 Found\r\nLocation: http://{address}"), "")
        }
        "/circle" => response("302 Found\r\nLocation: /circle", ""),
        "/direct.yaml" if !is_proxied => response("200 OK", &definition),
        "/mirror/v1.34.0/api/openapi-spec/swagger.json" => {
            response("200 OK", &swagger().to_string())
        }
        "/cut/v1.34.0/api/openapi-spec/swagger.json" => {
            let text = format!("{:#}", swagger());
            response("200 OK", &text[..text.len() / 2])
        }
        "/page" => response("200 OK", "<!DOCTYPE html><html></html>"),
        "/silent" => return wait_until_closed(&mut reader),
        _ => response("404 Not Found", ""),
    };
    stream.write_all(response.as_bytes())
}

struct Request {
    method: String,
    /// The target is a path or a whole URL, without its query.
    target: String,
    has_login: bool,
}

impl Request {
    fn read(reader: &mut impl BufRead) -> io::Result<Self> {
        let mut head = reader
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty());
        let request_line = head.next().ok_or(io::ErrorKind::UnexpectedEof)?;
        let headers: Vec<String> = head.collect();

        let mut words = request_line.split([' ', '?']);
        Ok(Self {
            method: words.next().unwrap().to_owned(),
            target: words.next().unwrap().to_owned(),
            has_login: headers.iter().any(|header| header.ends_with(LOGIN)),
        })
    }
}

/// Returns a whole response. `head` is its status, which further headers may follow.
fn response(head: &str, body: &str) -> String {
    let length = body.len();
    format!("HTTP/1.1 {head}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
}

fn wait_until_closed(reader: &mut impl BufRead) -> io::Result<()> {
    io::copy(reader, &mut io::sink())?;
    Ok(())
}
