//! Stands between browsers and tiny_http, and passes on only whole requests.
//!
//! tiny_http can queue a new connection behind a thread that waits on an idle one, and browsers keep idle
//! connections open. Behind this gate, every connection that it sees has one request and then ends.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

const LONGEST_HEAD: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(60);

pub fn run(listener: &TcpListener, inner: SocketAddr) {
    for client in listener.incoming() {
        let started = client.and_then(|client| std::thread::Builder::new().spawn(move || relay(&client, inner).ok()));
        if started.is_err() {
            // Out of descriptors or threads: give some time to end.
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn relay(mut client: &TcpStream, inner: SocketAddr) -> io::Result<()> {
    client.set_read_timeout(Some(PATIENCE))?;
    client.set_write_timeout(Some(PATIENCE))?;
    client.set_nodelay(true)?;
    let (mut reader, mut head) = (BufReader::new(client.take(LONGEST_HEAD)), Vec::new());
    while !head.ends_with(b"\r\n\r\n") {
        let mut line = Vec::new();
        if reader.read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        // No other header matters here, and tiny_http would allocate whatever length one declares.
        if head.is_empty() || line == b"\r\n" || line.to_ascii_lowercase().starts_with(b"host:") {
            head.append(&mut line);
        }
    }
    let mut server = TcpStream::connect(inner)?;
    server.write_all(&head)?;
    server.shutdown(Shutdown::Write)?;
    // Taking the whole answer first keeps a slow reader from holding up a worker.
    let mut response = Vec::new();
    server.read_to_end(&mut response)?;
    client.write_all(&response)
}
