//! Bounds the open connections, so that clients cannot use up the process's descriptors.

use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crdbook_core::util::memo::locked;

const MOST_CONNECTIONS: usize = 512;
/// When all places are taken, a connection this old has to make room. It is idle, or very slow.
const GRACE: Duration = Duration::from_secs(2);
const RECHECK: Duration = Duration::from_millis(50);

pub struct Connections {
    capacity: usize,
    /// The oldest comes first.
    open: Mutex<Vec<Open>>,
    closed_one: Condvar,
}

struct Open {
    stream: Arc<TcpStream>,
    since: Instant,
}

/// One client's connection. Dropping it closes it and frees its place.
pub struct Connection {
    stream: Arc<TcpStream>,
    all: Arc<Connections>,
}

impl Connections {
    pub fn new() -> Arc<Self> {
        // The other half is for the server behind the gate, the watcher and rebuilds.
        let capacity = (descriptor_limit() / 2).clamp(1, MOST_CONNECTIONS);
        Arc::new(Self {
            capacity,
            open: Mutex::default(),
            closed_one: Condvar::new(),
        })
    }

    /// Waits for a free place. Further clients wait meanwhile in the system's queue.
    pub fn admit(self: &Arc<Self>, stream: TcpStream) -> Connection {
        let mut open = locked(&self.open);
        while open.len() >= self.capacity {
            if open[0].since.elapsed() >= GRACE {
                // This wakes the connection's thread, which then drops it.
                open[0].stream.shutdown(Shutdown::Both).ok();
            }
            open = self
                .closed_one
                .wait_timeout(open, RECHECK)
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }

        let stream = Arc::new(stream);
        open.push(Open {
            stream: Arc::clone(&stream),
            since: Instant::now(),
        });
        Connection {
            stream,
            all: Arc::clone(self),
        }
    }
}

impl Connection {
    pub fn stream(&self) -> &TcpStream {
        &self.stream
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        locked(&self.all.open).retain(|open| !Arc::ptr_eq(&open.stream, &self.stream));
        self.all.closed_one.notify_one();
    }
}

#[cfg(unix)]
fn descriptor_limit() -> usize {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Nofile).current;
    limit
        .and_then(|limit| usize::try_from(limit).ok())
        .unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn descriptor_limit() -> usize {
    usize::MAX
}
