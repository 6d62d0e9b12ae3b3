use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::{Sandbox, assert_has, crd_of, object, plain_widget, widget, yaml};

/// Only so that a fault fails and does not hang.
const PATIENCE: Duration = Duration::from_secs(30);
const PAGE: &str = "/example.com/Widget/v1/";
const STATE: &str = "/.crdbook/state.json";

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::spawn(&mut sandbox.command(&format!("serve --quiet {arguments}")))
    }

    #[cfg(unix)]
    fn with_few_descriptors(sandbox: &Sandbox) -> Self {
        let script = "ulimit -n 256; exec \"$0\" serve --quiet --port 0";
        Self::spawn(
            sandbox
                .program("sh")
                .args(["-c", script, env!("CARGO_BIN_EXE_crdbook")]),
        )
    }

    fn spawn(command: &mut Command) -> Self {
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let greeting = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            process,
            address: greeting.split('/').nth(2).unwrap().to_owned(),
        }
    }

    fn send(&self, request: &str) -> String {
        let (mut stream, mut response) =
            (TcpStream::connect(&self.address).unwrap(), String::new());
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.send(&format!(
            "GET {path} HTTP/1.1\r\nHost: {}\r\nConnection: keep-alive\r\n\r\n",
            self.address
        ))
    }

    #[track_caller]
    fn comes_to_say(&self, path: &str, words: &str) {
        let started = Instant::now();
        while !self.get(path).contains(words) {
            assert!(
                started.elapsed() < PATIENCE,
                "{words:?} never came to {path}:\n{}",
                self.get(STATE)
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process
            .kill()
            .and_then(|()| self.process.wait())
            .unwrap();
    }
}

fn described(words: &str) -> String {
    yaml(&widget(
        json!({"size": {"type": "integer", "description": words}}),
    ))
}

#[test]
fn it_serves_what_build_writes_and_nothing_else() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("build");
    let server = Server::start(&sandbox, "--port 0");
    let reload_tag = regex::Regex::new("<script src=\"/.crdbook/reload.js\".*\n").unwrap();
    for (name, bytes) in sandbox
        .files("site")
        .into_iter()
        .filter(|(name, _)| name != ".crdbook-files.json")
    {
        let response = server.get(&format!("/{name}"));
        assert_eq!(
            reload_tag
                .replace(response.split_once("\r\n\r\n").unwrap().1, "")
                .as_bytes(),
            bytes,
            "{name}"
        );
    }
    for path in [
        "/crds/widget.yaml",
        "/../crds/widget.yaml",
        "/%2e%2e/crds/widget.yaml",
        "/assets/..%2f..%2fcrds/widget.yaml",
        "/%ff",
    ] {
        assert_has(&server.get(path), &["404 Not Found", "Page not found"]);
    }
    assert_has(
        &server.get("/example.com/Widget"),
        &["302", "Location: /example.com/Widget/\r\n"],
    );
    assert_has(
        &server.send("GET / HTTP/1.1\r\nHost: rebound.example\r\n\r\n"),
        &["403"],
    );
    assert_has(
        &server.send("GET / HTTP/1.1\r\nContent-Length: 99999999999999\r\n\r\n"),
        &["200 OK"],
    );
    assert_has(
        &server.send("DELETE / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
        &["405"],
    );
}

#[test]
fn every_way_of_saving_is_noticed() {
    for arguments in ["crds --port 0", "crds --port 0 --poll"] {
        let sandbox = Sandbox::with(&plain_widget());
        let server = Server::start(&sandbox, arguments);
        sandbox.write("crds/widget.yaml", described("In place."));
        server.comes_to_say(PAGE, "In place.");
        for words in ["Renamed once.", "Renamed twice."] {
            sandbox.write("crds/.draft", described(words));
            std::fs::rename(
                sandbox.path("crds/.draft"),
                sandbox.path("crds/widget.yaml"),
            )
            .unwrap();
            server.comes_to_say(PAGE, words);
        }
        sandbox.write(
            "crds/new/folder/gadget.yaml",
            yaml(&crd_of("Gadget", object(json!({})))),
        );
        server.comes_to_say("/example.com/Gadget/v1/", "200 OK");
        std::fs::remove_dir_all(sandbox.path("crds")).unwrap();
        sandbox.write("crds/widget.yaml", described("Generated afresh."));
        server.comes_to_say("/example.com/Gadget/v1/", "404 Not Found");
        sandbox.write("crds/widget.yaml", described("And again."));
        server.comes_to_say(PAGE, "And again.");
    }
}

#[test]
fn the_config_pages_and_templates_are_watched() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("docs/index.md", "First words.");
    sandbox.write("theme/templates/header.html", "First header.");
    let server = Server::start(&sandbox, "crds --port 0");
    sandbox.write("crdbook.yaml", "site: {pages: docs, theme: theme}");
    server.comes_to_say("/", "First words.");
    sandbox.write("docs/index.md", "Second words.");
    server.comes_to_say("/", "Second words.");
    sandbox.write("theme/templates/header.html", "{{ broken.variable }}");
    server.comes_to_say(STATE, "header.html");
    assert_has(&server.get("/"), &["First header."]);
}

#[test]
fn a_broken_save_keeps_the_last_good_page() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::start(&sandbox, "--port 0");
    sandbox.write("crds/widget.yaml", described("Broken.") + "x: [\n");
    server.comes_to_say(STATE, "crds/widget.yaml:");
    assert_has(&server.get(PAGE), &["200 OK", "How large."]);
    sandbox.write("crds/widget.yaml", described("Mended."));
    server.comes_to_say(PAGE, "Mended.");
    assert_has(&server.get(STATE), &[r#""error":null"#]);
}

#[test]
fn tags_are_not_read_again_on_a_save() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.tag("v1.0.0");
    let server = Server::start(&sandbox, "crds --port 0 --tags v*");
    sandbox.git("tag --delete v1.0.0");
    sandbox.crd(&widget(json!({})));
    server.comes_to_say("/changes/", "field removed");
    assert_has(
        &server.get(&format!("/releases/v1.0.0{PAGE}")),
        &["How large."],
    );
}

#[test]
fn a_local_release_is_watched_even_beside_a_file_that_never_rests() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::start(&sandbox, "--port 0 --release v1=crds");
    sandbox.write("crds/widget.yaml", described("Edited."));
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| server.comes_to_say(PAGE, "Edited."));
        while !waiting.is_finished() {
            sandbox.write("crds/busy.log", "line");
            std::thread::sleep(Duration::from_millis(5));
        }
    });
}

#[test]
fn a_burst_beside_idle_sockets_stalls_no_request() {
    let sandbox = Sandbox::with(&plain_widget());
    let (server, mut idle) = (Server::start(&sandbox, "--port 0"), Vec::new());
    for _ in 0..10 {
        std::thread::scope(|scope| {
            for _ in 0..10 {
                idle.push(TcpStream::connect(&server.address).unwrap());
                scope.spawn(|| assert_has(&server.get(PAGE), &["200 OK", "</html>"]));
            }
        });
        idle.last().unwrap().write_all(b"GET / HT").unwrap();
    }
}

#[test]
fn a_busy_port_is_passed_over_unless_it_was_asked_for() {
    let sandbox = Sandbox::with(&plain_widget());
    let (first, second) = (Server::start(&sandbox, ""), Server::start(&sandbox, ""));
    assert!(first.address != second.address && second.address.starts_with("127.0.0.1:80"));
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    sandbox.refuses(
        &format!("serve --port {}", taken.local_addr().unwrap().port()),
        &["cannot listen"],
    );
}

#[test]
fn a_kind_that_leaves_its_file_keeps_its_page_under_a_message() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crds/gadget.yaml",
        yaml(&crd_of("Gadget", object(json!({})))),
    );
    let server = Server::start(&sandbox, "--port 0");

    sandbox.write("crds/widget.yaml", "# Nothing yet.\n");
    server.comes_to_say(STATE, "Widget is no longer defined");
    assert_has(&server.get(PAGE), &["200 OK", "How large."]);

    std::fs::remove_file(sandbox.path("crds/widget.yaml")).unwrap();
    server.comes_to_say(PAGE, "404 Not Found");
    assert_has(&server.get(STATE), &[r#""error":null"#]);
}

#[cfg(unix)]
#[test]
fn more_clients_than_descriptors_do_not_stop_the_server() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::with_few_descriptors(&sandbox);

    let mut clients: Vec<TcpStream> = (0..236)
        .map(|_| TcpStream::connect(&server.address).unwrap())
        .collect();
    for client in &mut clients {
        // The server may have closed a waiting client to make room.
        client
            .write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            .ok();
    }

    assert_has(&server.get(PAGE), &["200 OK"]);
    sandbox.write("crds/widget.yaml", described("Still watching."));
    server.comes_to_say(PAGE, "Still watching.");
}

#[cfg(unix)]
#[test]
fn idle_clients_make_room_for_a_request() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::with_few_descriptors(&sandbox);

    let _idle: Vec<TcpStream> = (0..200)
        .map(|_| TcpStream::connect(&server.address).unwrap())
        .collect();

    assert_has(&server.get(PAGE), &["200 OK"]);
}

#[cfg(unix)]
#[test]
fn what_is_not_http_1_is_refused_and_leaks_nothing() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::with_few_descriptors(&sandbox);

    for _ in 0..300 {
        assert_has(&server.send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"), &["505"]);
        assert_has(&server.send("GET / HTTP/1.1\r\nno colon\r\n\r\n"), &["400"]);
    }

    assert_has(&server.get(PAGE), &["200 OK"]);
}
