//! The preview server. It serves the last good site from memory.

mod backend;
mod connections;
mod gate;
mod http;
mod inputs;
mod panics;
mod response;
mod state;
mod vanished;
mod watch;

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, Mutex};

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::memo::locked;

use crate::site::Site;

pub use panics::catch_panic;
pub use state::State;
pub use watch::Watch;

use backend::Backend;
use http::Audience;

const DEFAULT_PORT: u16 = 8000;
const PORTS_TO_TRY: u16 = 50;

pub struct Server {
    state: Arc<Mutex<State>>,
    pub address: SocketAddr,
}

impl Server {
    /// Answers requests on threads of its own from now on.
    pub fn start(first: State, host: &str, port: Option<u16>) -> Result<Self, Diagnostic> {
        let listener = listen(host, port)?;
        Self::on(listener, first)
            .map_err(|error| Diagnostic::error(format!("cannot start the server: {error}")))
    }

    fn on(listener: TcpListener, first: State) -> io::Result<Self> {
        let address = listener.local_addr()?;
        let state = Arc::new(Mutex::new(first));

        let audience = if address.ip().is_loopback() {
            Audience::ThisMachine
        } else {
            Audience::Anyone
        };
        let shared_state = Arc::clone(&state);
        let backend = Backend::start(Arc::new(move |request| {
            let current = locked(&shared_state).clone();
            http::answer(request, &current, audience);
        }))?;
        std::thread::Builder::new().spawn(move || gate::run(&listener, &Arc::new(backend)))?;

        Ok(Self { state, address })
    }

    /// Serves this site from now on, and returns the new state.
    pub fn publish(&self, site: Site, warnings: &[Diagnostic]) -> State {
        // This copy keeps the old site alive, so that freeing it does not hold up requests.
        let old = locked(&self.state).clone();
        let new = old.followed_by(site, warnings);
        *locked(&self.state) = new.clone();
        new
    }

    /// Whether a site lacks a kind of the one that is being served, because its file is gone.
    pub fn would_lose_files(&self, site: &Site) -> bool {
        let served = Arc::clone(&locked(&self.state).site);
        vanished::has_lost_files(&served, site)
    }

    /// Shows the errors over the last good pages.
    pub fn report(&self, errors: Vec<Diagnostic>) {
        locked(&self.state).errors = errors;
    }
}

/// A port that was asked for is the only one tried.
fn listen(host: &str, port: Option<u16>) -> Result<TcpListener, Diagnostic> {
    let host = host.trim_matches(['[', ']']);
    let last = port.unwrap_or(DEFAULT_PORT + PORTS_TO_TRY);
    let mut port = port.unwrap_or(DEFAULT_PORT);
    loop {
        match TcpListener::bind((host, port)) {
            Ok(listener) => return Ok(listener),
            Err(error) if error.kind() == ErrorKind::AddrInUse && port < last => port += 1,
            Err(error) => {
                let error =
                    Diagnostic::error(format!("cannot listen on {host}, port {port}: {error}"));
                return Err(
                    error.hint("choose another --host or --port; port 0 takes any that is free")
                );
            }
        }
    }
}
