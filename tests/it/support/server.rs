//! A running `crdbook serve`, and a plain HTTP client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::Sandbox;

/// No test should wait this long. The limit makes a fault fail, where it would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(30);

/// The server runs until this value is dropped.
pub struct Server {
    process: Child,
    /// The address has the form `127.0.0.1:8000`.
    pub address: String,
}

impl Server {
    /// The server gives the state of its last build at this path.
    pub const STATE: &str = "/.crdbook/state.json";

    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::spawn(
            sandbox.command(&format!("serve --quiet {arguments}")),
            Stdio::null(),
        )
    }

    /// Writes what the server says in its terminal to the sandbox's `log`.
    pub fn with_log(sandbox: &Sandbox, arguments: &str) -> Self {
        let log = std::fs::File::create(sandbox.path("log")).unwrap();
        Self::spawn(sandbox.command(&format!("serve {arguments}")), log.into())
    }

    /// Starts a server that may have only 256 files and sockets open.
    #[cfg(unix)]
    pub fn with_few_descriptors(sandbox: &Sandbox) -> Self {
        Self::spawn(
            sandbox.limited_command("ulimit -n 256", "serve --quiet --port 0"),
            Stdio::null(),
        )
    }

    fn spawn(mut command: Command, log: Stdio) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();

        // The first line reads `Serving at http://127.0.0.1:8000/`.
        let stdout = BufReader::new(process.stdout.take().unwrap());
        let greeting = stdout.lines().next().unwrap().unwrap();
        let address = greeting.split('/').nth(2).unwrap().to_owned();

        Self { process, address }
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(&self.address).unwrap()
    }

    /// Sends the request just as it is written, and returns the whole response.
    pub fn send(&self, request: &str) -> String {
        let mut stream = self.connect();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();

        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// Returns the whole response, with its status line and headers.
    pub fn get(&self, path: &str) -> String {
        let host = &self.address;
        self.send(&format!(
            "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: keep-alive\r\n\r\n"
        ))
    }

    /// Asks for `path` again and again, until the response holds these words.
    #[track_caller]
    pub fn comes_to_say(&self, path: &str, words: &str) {
        let started = Instant::now();
        while !self.get(path).contains(words) {
            assert!(
                started.elapsed() < PATIENCE,
                "{words:?} never came to {path}:\n{}",
                self.get(Self::STATE)
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
