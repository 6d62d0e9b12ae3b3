//! The preview of many projects.

use std::sync::{Arc, Mutex, mpsc};

use super::{CERTIFICATE, platform, replace_in, widget_with};
use crate::support::{Server, assert_has, assert_lacks, web_server_with};

const NOT_LOADED: &str = "reads this project when you open it";

fn build_of(server: &Server) -> String {
    let state = server.get(Server::STATE);
    state
        .split("\"build\":")
        .nth(1)
        .unwrap()
        .split(',')
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn a_project_is_loaded_when_it_is_first_asked_for_and_no_open_page_reloads() {
    let sandbox = platform();
    let server = Server::start(&sandbox, "--port 0");
    let build = build_of(&server);
    assert_eq!(server.get("/").matches(NOT_LOADED).count(), 3);

    assert_has(
        &server.get(&format!("/certificates/{CERTIFICATE}")),
        &["200 OK", "spec.renewBefore"],
    );
    assert_eq!(server.get("/").matches(NOT_LOADED).count(), 2);
    assert_has(&server.get("/"), &["2 breaking changes"]);
    assert_has(&server.get("/queues"), &["Location: /queues/"]);

    assert_has(
        &server.get("/search/index.js"),
        &["Certificate", "Topic", "App"],
    );
    assert_lacks(&server.get("/"), &[NOT_LOADED]);
    assert_eq!(build_of(&server), build);
}

#[test]
fn the_preview_gives_every_file_as_build_writes_it() {
    let sandbox = platform();
    sandbox.ok("build");
    let server = Server::start(&sandbox, "--port 0");
    server.get("/llms.txt");

    for (path, bytes) in sandbox.files("site") {
        let text = String::from_utf8(bytes).unwrap();
        let before_reload_script = text.split("</body>").next().unwrap();
        let is_the_list = path == ".crdbook-files.json";
        assert!(
            is_the_list
                || server
                    .get(&format!("/{path}"))
                    .contains(before_reload_script),
            "{path}"
        );
    }
}

#[test]
fn a_broken_project_leaves_the_others_alone_and_comes_back_when_it_is_mended() {
    let sandbox = platform();
    let whole = sandbox.read("apis/apps.yaml");
    sandbox.write("apis/apps.yaml", whole.replace("  names:", "  names: ["));
    let server = Server::start(&sandbox, "--port 0");

    assert_has(
        &server.get("/ours/"),
        &["500", "in the project ours", "apps.yaml"],
    );
    assert_has(&server.get("/queues/"), &["200 OK"]);
    assert_has(&server.get("/llms.txt"), &["200 OK", "Topic"]);

    sandbox.write("apis/apps.yaml", &whole);
    server.comes_to_say("/ours/", "200 OK");

    sandbox.write("apis/apps.yaml", whole.replace("  names:", "  names: ["));
    server.comes_to_say(Server::STATE, r#""only_in":["ours/"]"#);
    assert_has(&server.get("/ours/"), &["200 OK"]);
}

#[test]
fn a_new_release_an_edited_one_and_a_moved_pin_are_followed() {
    let sandbox = platform();
    let server = Server::start(&sandbox, "--port 0");
    let page = format!("/certificates/{CERTIFICATE}");
    assert_has(&server.get(&page), &["The newest is v2.0.0"]);

    sandbox.write(
        "vendor/certificates/v3.0.0/crds.yaml",
        sandbox.read("vendor/certificates/v1.1.0/crds.yaml"),
    );
    server.comes_to_say(&page, "The newest is v3.0.0");

    replace_in(
        &sandbox,
        "vendor/certificates/v1.0.0/crds.yaml",
        "keySize",
        "keyBits",
    );
    server.comes_to_say("/certificates/changes/", "spec.keyBits");

    replace_in(&sandbox, "crdbook.yaml", "pinned: v1.1.0", "pinned: v1.2.0");
    server.comes_to_say(&page, "We run v1.2.0");
}

#[test]
fn a_host_that_keeps_one_project_waiting_holds_up_no_other_and_is_asked_again_on_reload() {
    let (answer, answers) = mpsc::channel();
    let answers = Arc::new(Mutex::new(answers));
    let (notify, requests) = mpsc::channel();
    let host = web_server_with(move |_| {
        notify.send(()).unwrap();
        answers.lock().unwrap().recv().unwrap()
    });
    let sandbox = platform();
    sandbox.write(
        "crdbook.yaml",
        format!(
            "{}  slow: {{sources: 'http://{host}/a.yaml'}}",
            sandbox.read("crdbook.yaml")
        ),
    );
    let server = Server::start(&sandbox, "--port 0");

    std::thread::scope(|scope| {
        scope.spawn(|| server.comes_to_say("/slow/", "answered 503"));
        requests.recv().unwrap();
        server.comes_to_say("/queues/", "200 OK");
        answer
            .send(("503 Service Unavailable", String::new()))
            .unwrap();
    });

    answer.send(("200 OK", widget_with(&["size"]))).unwrap();
    server.comes_to_say("/slow/", "200 OK");
}

#[test]
fn the_schemas_at_the_root_follow_a_project_that_nobody_has_opened() {
    let sandbox = platform();
    let server = Server::start(&sandbox, "--port 0");
    let schema = "/schemas/platform.example.com/app_v1.json";
    assert_has(&server.get(schema), &["replicas"]);

    replace_in(&sandbox, "apis/apps.yaml", "replicas:", "numberOfCopies:");

    server.comes_to_say(schema, "numberOfCopies");
}
