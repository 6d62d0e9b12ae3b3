//! The time from saving the largest file until `serve` gives its page with the edit.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::files;
use crate::measure::{self, crdbook};

const SAVES: usize = 9;
const STATE: &str = ".crdbook/state.json";

pub fn run(folder: &Path, scratch: &Path) {
    let copies = files::copy_manifests(folder, &scratch.join("crds"));
    let largest = copies
        .iter()
        .max_by_key(|file| files::size(file))
        .expect("a file");
    let names = files::first_kind(largest);
    let page = format!("{}/{}/{}", names.group, names.kind, names.version);

    let server = Server::start(scratch);
    let times: Vec<f64> = (0..SAVES)
        .map(|round| seconds_until_served(&server, largest, &page, &format!("added{round}")))
        .collect();

    let slowest = times.iter().copied().fold(0.0, f64::max);
    let median = measure::median(times);
    println!(
        "{page} is served {median:.3} s after a save (median of {SAVES}; slowest {slowest:.3} s)"
    );
}

/// Adds a field to the file, and waits until the server has rebuilt and the page shows it.
fn seconds_until_served(server: &Server, file: &Path, page: &str, field: &str) -> f64 {
    // The pause lets the server finish with the save before this one.
    std::thread::sleep(Duration::from_millis(300));
    let state_before = server.get(STATE);
    let html = format!("{page}/index.html");

    let started = Instant::now();
    files::add_field(file, field);
    while server.get(STATE) == state_before || !server.get(&html).contains(field) {
        std::thread::sleep(Duration::from_millis(5));
    }
    started.elapsed().as_secs_f64()
}

/// The server runs until this value is dropped.
struct Server {
    process: Child,
    root_url: String,
    client: ureq::Agent,
}

impl Server {
    fn start(folder: &Path) -> Self {
        let mut process = crdbook(folder)
            .args(["serve", "crds", "--port", "0"])
            .stdout(Stdio::piped())
            .spawn()
            .expect("crdbook starts");

        let stdout = BufReader::new(process.stdout.take().expect("a pipe"));
        let greeting = stdout.lines().next().expect("a line").expect("text");

        Self {
            process,
            root_url: greeting.trim_start_matches("Serving at ").to_owned(),
            client: ureq::Agent::config_builder().proxy(None).build().into(),
        }
    }

    fn get(&self, path: &str) -> String {
        let url = format!("{}{path}", self.root_url);
        let mut answer = self.client.get(url).call().expect("an answer");
        // Without `with_config`, the size of the body would be limited.
        let body = answer.body_mut().with_config();
        body.read_to_string().expect("text")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().expect("crdbook can be stopped");
        self.process.wait().expect("crdbook ends");
    }
}
