//! The preview server: the last good site, served from memory and replaced when its files change.

mod gate;
mod http;
pub mod watch;

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::memo::locked;
use crate::site::Site;

const DEFAULT_PORT: u16 = 8000;
const PORTS_TO_TRY: u16 = 50;
const WORKERS: usize = 6;

#[derive(Clone)]
struct State {
    site: Arc<Site>,
    /// Differs for each site, across restarts too, so that a page can tell when it is out of date.
    build: String,
    /// Why the files on disk do not give a site.
    error: Option<String>,
}

impl State {
    fn of(site: Site) -> Self {
        let build = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string();
        Self { site: Arc::new(site), build, error: None }
    }
}

#[derive(Clone)]
pub struct Server {
    state: Arc<Mutex<State>>,
    pub address: SocketAddr,
}

impl Server {
    /// Answers requests on threads of its own from now on.
    pub fn start(site: Site, host: &str, port: Option<u16>) -> Result<Self, Diagnostic> {
        let failed = |error: &dyn std::fmt::Display| Diagnostic::error(format!("cannot start the server: {error}"));
        let listener = listen(host, port)?;
        let address = listener.local_addr().map_err(|error| failed(&error))?;
        let inner_listener = TcpListener::bind("127.0.0.1:0").map_err(|error| failed(&error))?;
        let inner_address = inner_listener.local_addr().map_err(|error| failed(&error))?;
        let inner = Arc::new(tiny_http::Server::from_listener(inner_listener, None).map_err(|error| failed(&error))?);
        let server = Self { state: Arc::new(Mutex::new(State::of(site))), address };
        for _ in 0..WORKERS {
            let (inner, server) = (inner.clone(), server.clone());
            limits::spawn(move || {
                for request in inner.incoming_requests() {
                    let state = locked(&server.state).clone();
                    http::answer(request, &state, address.ip().is_loopback());
                }
            });
        }
        std::thread::spawn(move || gate::run(&listener, inner_address));
        Ok(server)
    }

    pub fn publish(&self, site: Site) -> Arc<Site> {
        let state = State::of(site);
        // The old site is dropped once the lock is free again.
        let _old = std::mem::replace(&mut *locked(&self.state), state.clone());
        state.site
    }

    /// Shows the message over the last good pages.
    pub fn report(&self, message: String) {
        locked(&self.state).error = Some(message);
    }
}

/// A port that was asked for is the only one tried.
fn listen(host: &str, port: Option<u16>) -> Result<TcpListener, Diagnostic> {
    let (mut next, host) = (port.unwrap_or(DEFAULT_PORT), host.trim_matches(['[', ']']));
    loop {
        match TcpListener::bind((host, next)) {
            Ok(listener) => return Ok(listener),
            Err(error)
                if error.kind() == ErrorKind::AddrInUse && port.is_none() && next < DEFAULT_PORT + PORTS_TO_TRY =>
            {
                next += 1
            }
            Err(error) => {
                return Err(Diagnostic::error(format!("cannot listen on {host}, port {next}: {error}"))
                    .hint("choose another --host or --port; port 0 takes any that is free"));
            }
        }
    }
}
