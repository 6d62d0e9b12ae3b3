//! The time from saving a CRD, a Go file or a guide until `serve` gives a page with the edit.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::files;
use crate::measure::{self, crdbook};

const SAVES: usize = 9;
const STATE: &str = ".crdbook/state.json";

pub fn run(folder: &Path, go_sources: Option<&Path>, pages: Option<&Path>, scratch: &Path) {
    let copies = files::copy_manifests(folder, &scratch.join("crds"));
    let largest = copies.iter().max_by_key(|file| files::size(file));
    let largest = largest.expect("a file");
    let names = files::first_kind(largest).expect("the largest file holds a CRD");
    let page = format!(
        "{}/{}/{}/index.html",
        names.group, names.kind, names.version
    );

    let mut config = String::new();
    if let Some(go_sources) = go_sources {
        files::copy_folder(go_sources, &scratch.join("go"));
        config += "go: {sources: go}\n";
    }
    let guide = scratch.join("docs/edited.md");
    if let Some(pages) = pages {
        files::copy_folder(pages, &scratch.join("docs"));
        files::write(&guide, "");
        config += "site: {pages: docs, deadLinks: warning}\n";
    }
    files::write(&scratch.join("crdbook.yaml"), &config);

    let server = Server::start(scratch);
    report("CRD", &server, &page, |word| {
        files::add_field(largest, word)
    });
    if go_sources.is_some() {
        let declaration = format!("type {}Spec struct", names.kind);
        let file = file_with(&declaration, &scratch.join("go"));
        report("Go file", &server, &page, |word| {
            let commented = format!("// It has {word}.\n{declaration}");
            files::write(&file, &files::read(&file).replace(&declaration, &commented));
        });
    }
    if pages.is_some() {
        report("guide", &server, "guides/edited.html", |word| {
            files::write(&guide, word)
        });
    }
}

fn file_with(declaration: &str, folder: &Path) -> PathBuf {
    let mut all = files::all(folder).into_iter();
    let is_go = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "go");
    all.find(|file| is_go(file) && files::read(file).contains(declaration))
        .expect("the Go sources declare the kind's spec")
}

/// `save` puts a word into a file, from where it reaches the page.
fn report(what: &str, server: &Server, page: &str, save: impl Fn(&str)) {
    let mut times = Vec::new();
    for round in 0..SAVES {
        // The pause lets the server finish with the save before this one.
        std::thread::sleep(Duration::from_millis(300));
        let word = format!("added{}{round}", what.len());
        let state_before = server.get(STATE);

        let started = Instant::now();
        save(&word);
        while server.get(STATE) == state_before || !server.get(page).contains(&word) {
            assert!(
                started.elapsed().as_secs() < 30,
                "{page} never showed the edit"
            );
            std::thread::sleep(Duration::from_millis(5));
        }
        times.push(started.elapsed().as_secs_f64());
    }

    let slowest = times.iter().copied().fold(0.0, f64::max);
    let median = measure::median(times);
    println!(
        "A saved {what} is served after {median:.3} s (median of {SAVES}; slowest {slowest:.3} s)"
    );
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
