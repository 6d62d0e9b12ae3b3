//! What `crdbook serve` answers, and how it follows edits.

use std::io::Write;
use std::net::TcpListener;
#[cfg(unix)]
use std::net::TcpStream;
use std::time::Duration;

use regex::Regex;
use serde_json::json;

use crate::support::{Sandbox, Server, assert_has, gadget, plain_widget, widget, with_pages, yaml};

const PAGE: &str = "/example.com/Widget/v1/";
const GADGET_PAGE: &str = "/example.com/Gadget/v1/";
const STATE: &str = Server::STATE;

/// Returns the file of a Widget whose one field has this description.
fn described(words: &str) -> String {
    let field = json!({"type": "integer", "description": words});
    yaml(&widget(json!({"size": field})))
}

#[test]
fn it_serves_what_build_writes() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("build");
    let mut files = sandbox.files("site");
    files.remove(".crdbook-files.json");
    let reload_tag = Regex::new("<script src=\"/.crdbook/reload.js\".*\n").unwrap();

    let server = Server::start(&sandbox, "--port 0");

    for (name, bytes) in files {
        let response = server.get(&format!("/{name}"));
        let (_head, body) = response.split_once("\r\n\r\n").unwrap();
        assert_eq!(reload_tag.replace(body, "").as_bytes(), bytes, "{name}");
    }
}

#[test]
fn it_serves_nothing_from_outside_the_site() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::start(&sandbox, "--port 0");

    for path in [
        "/crds/widget.yaml",
        "/../crds/widget.yaml",
        "/%2e%2e/crds/widget.yaml",
        "/assets/..%2f..%2fcrds/widget.yaml",
        "/%ff",
    ] {
        let response = server.get(path);

        assert!(response.contains("404 Not Found"), "{path}: {response}");
        assert!(response.contains("Page not found"), "{path}: {response}");
    }
}

#[test]
fn a_folder_without_its_slash_is_redirected() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::start(&sandbox, "--port 0");

    let response = server.get("/example.com/Widget");

    assert_has(&response, &["302", "Location: /example.com/Widget/\r\n"]);
}

/// Sends this request to a new server, and returns the response.
fn response_to(request: &str) -> String {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::start(&sandbox, "--port 0");
    server.send(request)
}

#[test]
fn a_request_for_a_foreign_host_is_forbidden() {
    let response = response_to("GET / HTTP/1.1\r\nHost: rebound.example\r\n\r\n");

    assert_has(&response, &["403"]);
}

#[test]
fn a_huge_content_length_is_ignored() {
    let response = response_to("GET / HTTP/1.1\r\nContent-Length: 99999999999999\r\n\r\n");

    assert_has(&response, &["200 OK"]);
}

#[test]
fn a_method_that_writes_is_not_allowed() {
    let response = response_to("DELETE / HTTP/1.1\r\nHost: localhost\r\n\r\n");

    assert_has(&response, &["405"]);
}

#[test]
fn every_way_of_saving_is_noticed_by_watching() {
    assert_every_save_is_noticed("crds --port 0");
}

#[test]
fn every_way_of_saving_is_noticed_by_polling() {
    assert_every_save_is_noticed("crds --port 0 --poll");
}

/// Makes all saves under one server, since each of them could break the watch for the next.
fn assert_every_save_is_noticed(arguments: &str) {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::start(&sandbox, arguments);

    sandbox.write("crds/widget.yaml", described("In place."));
    server.comes_to_say(PAGE, "In place.");

    for words in ["Renamed once.", "Renamed twice."] {
        sandbox.write("crds/.draft", described(words));
        sandbox.rename("crds/.draft", "crds/widget.yaml");
        server.comes_to_say(PAGE, words);
    }

    sandbox.write("crds/new/folder/gadget.yaml", yaml(&gadget()));
    server.comes_to_say(GADGET_PAGE, "200 OK");

    std::fs::remove_dir_all(sandbox.path("crds")).unwrap();
    sandbox.write("crds/widget.yaml", described("Generated afresh."));
    server.comes_to_say(GADGET_PAGE, "404 Not Found");

    sandbox.write("crds/widget.yaml", described("And again."));
    server.comes_to_say(PAGE, "And again.");
}

/// Starts a server, and only then gives it a config that names a page and a theme.
fn configured_while_running(sandbox: &Sandbox) -> Server {
    sandbox.write("docs/index.md", "First words.");
    sandbox.write("theme/templates/header.html", "First header.");
    let server = Server::start(sandbox, "crds --port 0");

    sandbox.write("crdbook.yaml", "site: {pages: docs, theme: theme}");
    server.comes_to_say("/", "First words.");
    server
}

#[test]
fn shortcodes_data_redirects_and_the_settings_of_a_folder_are_watched() {
    let settings =
        "theme: theme, data: data, redirects: _redirects, movedFrom: {generator: mkdocs}";
    let sandbox = with_pages(
        settings,
        &[
            ("docs/in/a.md", "{{< hello >}}"),
            ("theme/shortcodes/hello.md", "Hello, {{ data.names[0] }}."),
            ("data/names.yaml", "[Ada]"),
            ("_redirects", ""),
        ],
    );
    let server = Server::start(&sandbox, "--port 0");
    let page = "/guides/in/a.html";

    sandbox.write("data/names.yaml", "[Grace]");
    server.comes_to_say(page, "Hello, Grace.");

    sandbox.write("theme/shortcodes/hello.md", "Goodbye.");
    server.comes_to_say(page, "Goodbye.");

    sandbox.write("docs/in/.pages", "title: Within");
    server.comes_to_say(page, "Within");

    sandbox.write("_redirects", "/old /in/a");
    server.comes_to_say("/old/", "../guides/in/a.html");
}

#[test]
fn the_pages_that_a_new_config_names_are_watched() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = configured_while_running(&sandbox);

    sandbox.write("docs/index.md", "Second words.");

    server.comes_to_say("/", "Second words.");
}

#[test]
fn a_template_that_breaks_is_reported_and_keeps_the_last_good_page() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = configured_while_running(&sandbox);

    sandbox.write("theme/templates/header.html", "{{ broken.variable }}");

    server.comes_to_say(STATE, "header.html");
    assert_has(&server.get("/"), &["First header."]);
}

#[test]
fn a_dead_link_at_the_start_is_shown_until_it_is_mended() {
    let sandbox = with_pages("", &[("docs/a.md", "[b](b.md)")]);
    let server = Server::start(&sandbox, "--port 0");
    assert_has(&server.get(STATE), &["has no `b.md`"]);
    assert_has(&server.get("/guides/a.html"), &["200 OK"]);

    sandbox.write("docs/b.md", "Here now.");

    server.comes_to_say("/guides/b.html", "Here now.");
    assert_has(&server.get(STATE), &["\"error\":null"]);
}

#[test]
fn a_template_that_fails_on_one_kind_gives_a_page_that_says_so() {
    let header = "{% if page.title == 'Widget v1' %}{{ broken.variable }}{% endif %}";
    let sandbox = with_pages(
        "theme: theme",
        &[("theme/templates/header.html", header), ("docs/a.md", "")],
    );
    sandbox.write("crds/gadget.yaml", yaml(&gadget()));

    let response = Server::start(&sandbox, "--port 0").get(PAGE);

    assert_has(
        &response,
        &[
            "500",
            "<h1>This page cannot be made",
            "header.html",
            "reload.js",
        ],
    );
}

#[test]
fn an_included_file_is_watched() {
    let files = [
        ("docs/a.md", "--8<-- \"parts/b.md\""),
        ("parts/b.md", "First."),
    ];
    let sandbox = with_pages("", &files);
    let server = Server::start(&sandbox, "--port 0");

    sandbox.write("parts/b.md", "Second.");

    server.comes_to_say("/guides/a.html", "Second.");
}

#[test]
fn the_readme_beside_a_sample_is_watched() {
    let manifest =
        |name| format!("apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: {name}}}");
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "{sources: crds, examples: samples}");
    sandbox.write("samples/a/widget.yaml", manifest("a"));
    sandbox.write("samples/b/widget.yaml", manifest("b"));
    let server = Server::start(&sandbox, "--port 0");

    sandbox.write("samples/a/README.md", "# A small one");

    server.comes_to_say("/example.com/Widget/v1/index.html", "A small one");
}

fn save_a_broken_file(sandbox: &Sandbox, server: &Server) {
    sandbox.write("crds/widget.yaml", described("Broken.") + "x: [\n");
    server.comes_to_say(STATE, "crds/widget.yaml:");
}

#[test]
fn a_broken_save_keeps_the_last_good_page() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::start(&sandbox, "--port 0");

    save_a_broken_file(&sandbox, &server);

    assert_has(&server.get(PAGE), &["200 OK", "How large."]);
}

#[test]
fn a_mended_file_clears_the_error() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::start(&sandbox, "--port 0");
    save_a_broken_file(&sandbox, &server);

    sandbox.write("crds/widget.yaml", described("Mended."));

    server.comes_to_say(PAGE, "Mended.");
    assert_has(&server.get(STATE), &[r#""error":null"#]);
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
    let server = Server::start(&sandbox, "--port 0");
    let mut idle = Vec::new();

    for _burst in 0..10 {
        std::thread::scope(|scope| {
            for _request in 0..10 {
                idle.push(server.connect());
                scope.spawn(|| assert_has(&server.get(PAGE), &["200 OK", "</html>"]));
            }
        });

        // One socket of each burst stops in the middle of a request.
        idle.last().unwrap().write_all(b"GET / HT").unwrap();
    }
}

#[test]
fn a_busy_default_port_is_passed_over() {
    let sandbox = Sandbox::with(&plain_widget());
    let first = Server::start(&sandbox, "");

    let second = Server::start(&sandbox, "");

    assert_ne!(second.address, first.address);
    assert!(
        second.address.starts_with("127.0.0.1:80"),
        "{}",
        second.address
    );
}

#[test]
fn a_busy_port_that_was_asked_for_is_an_error() {
    let sandbox = Sandbox::with(&plain_widget());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();

    sandbox.refuses(&format!("serve --port {port}"), &["cannot listen"]);
}

#[test]
fn a_kind_that_leaves_its_file_keeps_its_page_until_the_file_goes() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crds/gadget.yaml", yaml(&gadget()));
    let server = Server::start(&sandbox, "--port 0");

    sandbox.write("crds/widget.yaml", "# Nothing yet.\n");
    server.comes_to_say(STATE, "Widget is no longer defined");
    assert_has(&server.get(PAGE), &["200 OK", "How large."]);

    sandbox.remove("crds/widget.yaml");
    server.comes_to_say(PAGE, "404 Not Found");
    assert_has(&server.get(STATE), &[r#""error":null"#]);
}

#[cfg(unix)]
#[test]
fn more_clients_than_descriptors_do_not_stop_the_server() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::with_few_descriptors(&sandbox);

    let mut clients: Vec<TcpStream> = (0..236).map(|_| server.connect()).collect();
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

    let _idle: Vec<TcpStream> = (0..200).map(|_| server.connect()).collect();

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

#[test]
fn a_wrong_path_in_the_config_is_shown_with_its_line_and_key() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "sources: crds\n");
    let server = Server::start(&sandbox, "--port 0");

    sandbox.write("crdbook.yaml", "sources: crds\nsite:\n  logo: lgo.svg\n");

    server.comes_to_say(STATE, "crdbook.yaml:3:9");
    server.comes_to_say(STATE, "`site.logo` names this path");
}

#[test]
fn a_file_that_comes_after_the_page_that_names_it_is_taken_up() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.git("init");
    sandbox.write("crdbook.yaml", "sources: crds\nsite: {pages: docs}\n");
    let page = "# A\n\n![a](../art/new/a.svg) ![b](/b.svg)\n\n--8<-- \"parts/c.md\"\n";
    sandbox.write("docs/a.md", page);
    let server = Server::start(&sandbox, "--port 0");

    for (file, sign) in [
        ("art/new/a.svg", "media/art/new/a.svg"),
        ("static/b.svg", "media/static/b.svg"),
        ("parts/c.md", "Here at last"),
    ] {
        sandbox.write(file, "Here at last");

        server.comes_to_say("/guides/a.html", sign);
    }
}

#[test]
fn a_tag_comes_and_goes_without_a_restart() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "sources: crds\nreleases: {tags: 'v*'}\n");
    sandbox.tag("v1.0.0");
    sandbox.git("pack-refs --all");
    let server = Server::start(&sandbox, "--port 0");

    sandbox.git("tag v1.1.0");
    server.comes_to_say("/changes/", "v1.1.0");

    sandbox.git("tag --delete v1.0.0");
    server.comes_to_say("/releases/v1.0.0/", "404 Not Found");
}

#[test]
fn a_template_that_fails_for_only_some_pages_is_named_once_in_the_terminal() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crds/gadget.yaml", yaml(&gadget()));
    let footer = r#"{% if page.title == "Widget v1" %}{{ no_such_thing }}{% endif %}"#;
    sandbox.write("theme/templates/footer.html", footer);
    let server = Server::with_log(&sandbox, "crds --port 0 --theme ./theme");
    assert_has(&server.get(GADGET_PAGE), &["200 OK"]);

    for _ in 0..2 {
        assert_has(&server.get(PAGE), &["500 Internal Server Error"]);
    }

    let log = sandbox.read("log");
    assert_has(&log, &["footer.html", "no_such_thing"]);
    let page = "this keeps /example.com/Widget/v1/index.html from being shown";
    assert_eq!(log.matches(page).count(), 1, "{log}");
}
