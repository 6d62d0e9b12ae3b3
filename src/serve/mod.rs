//! The preview server. It serves the last good site from memory.
//!
//! Pages poll for reloads, because a browser allows only six open connections to a host.

mod backend;
mod connections;
mod demand;
mod failed_pages;
mod gate;
mod http;
mod response;
mod state;
mod vanished;
mod watch;

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use crdbook_core::diagnostic::Diagnostic;

pub use demand::Demands;
pub use failed_pages::FailedPages;
pub use state::{Sites, State};
pub use watch::{Alarm, Watch, Woken};

use backend::Backend;
use demand::Shared;
use http::Audience;

const DEFAULT_PORT: u16 = 8000;
const PORTS_TO_TRY: u16 = 50;

pub struct Server {
    shared: Arc<Shared>,
    pub address: SocketAddr,
}

impl Server {
    /// Answers requests on threads of its own from now on. It rings `builder` when it has a new demand.
    pub fn start(
        first: State,
        builder: Alarm,
        failed_pages: FailedPages,
        host: &str,
        port: Option<u16>,
    ) -> Result<Self, Diagnostic> {
        let listener = listen(host, port)?;
        Self::on(
            listener,
            Arc::new(Shared::new(first, builder, failed_pages)),
        )
        .map_err(|error| Diagnostic::error(format!("cannot start the server: {error}")))
    }

    fn on(listener: TcpListener, shared: Arc<Shared>) -> io::Result<Self> {
        let address = listener.local_addr()?;

        let audience = if address.ip().is_loopback() {
            Audience::ThisMachine
        } else {
            Audience::Anyone
        };
        let for_requests = Arc::clone(&shared);
        let backend = Backend::start(Arc::new(move |request| {
            http::answer(request, &for_requests, audience);
        }))?;
        std::thread::Builder::new().spawn(move || gate::run(&listener, &Arc::new(backend)))?;

        Ok(Self { shared, address })
    }

    /// Serves these sites from now on, has the open pages reload, and returns the new state.
    pub fn publish(&self, sites: Sites) -> State {
        // This copy keeps the old sites alive, so that freeing them does not hold up requests.
        let old = self.shared.state();
        let new = old.followed_by(sites);
        self.shared.change(|state| *state = new.clone());
        new
    }

    /// Serves sites that have more projects. Open pages reload only if one of them may show an error that is gone.
    pub fn publish_quietly(&self, sites: Sites) -> State {
        let old = self.shared.state();
        let mut failed = old.sites.errors_by_root.keys();
        if failed.any(|root| !sites.errors_by_root.contains_key(root)) {
            return self.publish(sites);
        }
        let new = State {
            sites: Arc::new(sites),
            ..old.clone()
        };
        self.shared.change(|state| *state = new.clone());
        new
    }

    pub fn take_demands(&self) -> Demands {
        self.shared.take_demands()
    }

    /// Whether a site lacks a kind of the one that is being served, because its file is gone.
    pub fn would_lose_files(&self, sites: &Sites) -> bool {
        let served = self.shared.state().sites;
        served
            .beside(sites)
            .any(|(old, new)| vanished::has_lost_files(old, new))
    }

    /// Shows the errors over the last good pages.
    pub fn report(&self, errors: Vec<Diagnostic>) {
        self.shared.change(|state| state.errors = errors);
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
