//! Stands between browsers and tiny_http, and passes on only whole, well-formed HTTP/1 requests.
//!
//! tiny_http can queue a new connection behind one that is idle, and browsers keep idle connections
//! open. It also never answers some malformed requests. Behind this gate, every connection that it
//! sees has one plain request and then ends.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use percent_encoding::{CONTROLS, utf8_percent_encode};

use super::backend::Backend;
use super::connections::{Connection, Connections};

const LONGEST_HEAD: usize = 64 << 10;
const MOST_HEADERS: usize = 200;
const PATIENCE: Duration = Duration::from_secs(60);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(50);

const BAD_REQUEST: &str = "400 Bad Request";
const HEAD_TOO_LARGE: &str = "431 Request Header Fields Too Large";
const UNAVAILABLE: &str = "503 Service Unavailable";
const WRONG_VERSION: &str = "505 HTTP Version Not Supported";

/// Accepts connections for ever.
pub fn run(listener: &TcpListener, backend: &Arc<Backend>) {
    let connections = Connections::new();
    for client in listener.incoming() {
        let started =
            client.and_then(|client| start_relay(connections.admit(client), Arc::clone(backend)));
        if started.is_err() {
            // The system is out of descriptors or threads, so let some connections end.
            std::thread::sleep(PAUSE_AFTER_FAILURE);
        }
    }
}

fn start_relay(connection: Connection, backend: Arc<Backend>) -> io::Result<()> {
    std::thread::Builder::new().spawn(move || relay(connection.stream(), &backend))?;
    Ok(())
}

fn relay(mut client: &TcpStream, backend: &Backend) -> io::Result<()> {
    client.set_read_timeout(Some(PATIENCE))?;
    client.set_write_timeout(Some(PATIENCE))?;
    client.set_nodelay(true)?;

    let response = match read_request(client)? {
        Parsed::Request(request) => backend
            .ask(&request)
            .unwrap_or_else(|_| refusal(UNAVAILABLE)),
        Parsed::Refused(status) => refusal(status),
    };
    client.write_all(&response)
}

enum Parsed {
    /// The request, written afresh with nothing but what the server looks at.
    Request(String),
    /// The status with which to answer.
    Refused(&'static str),
}

fn read_request(mut client: &TcpStream) -> io::Result<Parsed> {
    let mut head = Vec::new();
    let mut buffer = [0; 8192];
    while head.len() <= LONGEST_HEAD {
        let length = client.read(&mut buffer)?;
        if length == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        head.extend_from_slice(&buffer[..length]);
        if let Some(parsed) = parse(&head) {
            return Ok(parsed);
        }
    }
    Ok(Parsed::Refused(HEAD_TOO_LARGE))
}

/// Returns `None` while the head is not whole.
fn parse(head: &[u8]) -> Option<Parsed> {
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    match request.parse(head) {
        Ok(httparse::Status::Partial) => None,
        Ok(httparse::Status::Complete(_)) => {
            Some(rewrite(&request).map_or(Parsed::Refused(BAD_REQUEST), Parsed::Request))
        }
        Err(httparse::Error::Version) => Some(Parsed::Refused(WRONG_VERSION)),
        Err(httparse::Error::TooManyHeaders) => Some(Parsed::Refused(HEAD_TOO_LARGE)),
        Err(_) => Some(Parsed::Refused(BAD_REQUEST)),
    }
}

/// Writes the request again with no header but `Host`. Returns `None` if that is not ASCII.
///
/// tiny_http would allocate whatever length another header declares.
fn rewrite(request: &httparse::Request<'_, '_>) -> Option<String> {
    let path = utf8_percent_encode(request.path?, CONTROLS);
    let mut text = format!("{} {path} HTTP/1.1\r\n", request.method?);
    if let Some(host) = request
        .headers
        .iter()
        .find(|header| header.name.eq_ignore_ascii_case("host"))
    {
        let name = str::from_utf8(host.value)
            .ok()
            .filter(|name| name.is_ascii())?;
        text += &format!("Host: {name}\r\n");
    }
    Some(text + "\r\n")
}

fn refusal(status: &str) -> Vec<u8> {
    format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").into_bytes()
}
