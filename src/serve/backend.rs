//! The tiny_http servers behind the gate, which answer one request each at a time.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crdbook_core::limits;
use crdbook_core::util::memo::locked;
use tiny_http::Request;

const WORKERS: usize = 4;
const PATIENCE: Duration = Duration::from_secs(60);

pub type Handler = Arc<dyn Fn(Request) + Send + Sync>;

pub struct Backend {
    handler: Handler,
    idle: Mutex<Receiver<Worker>>,
    returns: Sender<Worker>,
}

/// A server on a loopback port of its own, with a thread that answers its requests.
struct Worker {
    server: Arc<tiny_http::Server>,
    address: SocketAddr,
}

impl Backend {
    pub fn start(handler: Handler) -> io::Result<Self> {
        let (returns, idle) = mpsc::channel();
        for _ in 0..WORKERS {
            returns.send(Worker::start(&handler)?).ok();
        }
        Ok(Self {
            handler,
            idle: Mutex::new(idle),
            returns,
        })
    }

    /// Waits for an idle worker, and returns its whole response. So a slow client holds none up.
    pub fn ask(&self, request: &str) -> io::Result<Vec<u8>> {
        let mut worker = locked(&self.idle).recv().map_err(io::Error::other)?;
        let mut response = worker.ask(request);

        // tiny_http stops for good after a single failure to accept, so a new worker takes over.
        if response.is_err()
            && let Ok(successor) = Worker::start(&self.handler)
        {
            worker = successor;
            response = worker.ask(request);
        }
        self.returns.send(worker).ok();
        response
    }
}

impl Worker {
    fn start(handler: &Handler) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind("127.0.0.1:0")?;
        let address = listener.local_addr()?;
        let server =
            Arc::new(tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?);

        let requests = Arc::clone(&server);
        let handler = Arc::clone(handler);
        std::thread::Builder::new()
            .stack_size(limits::STACK_BYTES)
            .spawn(move || {
                for request in requests.incoming_requests() {
                    handler(request);
                }
            })?;
        Ok(Self { server, address })
    }

    fn ask(&self, request: &str) -> io::Result<Vec<u8>> {
        let mut stream = TcpStream::connect(self.address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.write_all(request.as_bytes())?;
        stream.shutdown(Shutdown::Write)?;

        let mut response = Vec::new();
        stream.read_to_end(&mut response)?;
        if response.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(response)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.server.unblock();
    }
}
