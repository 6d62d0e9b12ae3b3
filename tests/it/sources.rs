//! Files as people save them, whole repositories, git and downloads. Helm and clusters are in the end-to-end suite.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::json;

use crate::support::{Run, Sandbox, assert_lacks, crd_of, object, plain_widget, widget, yaml};

fn expected() -> String {
    Sandbox::with(&plain_widget()).ok("markdown -o -").stdout
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let (text, expected) = (yaml(&plain_widget()), expected());
    let wide = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<u8>>()
    };
    let list =
        json!({"apiVersion": "v1", "kind": "List", "items": [plain_widget(), {"kind": "Secret"}]});
    for (name, bytes) in [
        ("bom.yaml", format!("\u{feff}{text}").into_bytes()),
        ("crlf.yaml", text.replace('\n', "\r\n").into_bytes()),
        ("little.yaml", wide(u16::to_le_bytes)),
        ("big.yaml", wide(u16::to_be_bytes)),
        (
            "tabs.json",
            format!("{:#}", plain_widget())
                .replace("  ", "\t")
                .into_bytes(),
        ),
        ("list.json", list.to_string().into_bytes()),
        ("UPPER.YML", text.clone().into_bytes()),
        ("my crds/café é.yaml", text.trim_end().into()),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, bytes);
        assert_eq!(sandbox.ok("markdown -o -").stdout, expected, "{name}");
    }
    let sandbox = Sandbox::new();
    sandbox.write("bare", &text);
    assert_eq!(sandbox.ok("markdown bare -o -").stdout, expected);
    assert_eq!(
        Run::of(&mut sandbox.command("markdown - -o -"), text.as_bytes()).stdout,
        expected
    );
}

#[test]
fn an_ambiguous_file_has_its_cause_named() {
    let text = yaml(&plain_widget());
    for (bytes, cause) in [
        ([text.as_bytes(), b"# gr\xf6\xdfe\n"].concat(), "not UTF-8"),
        (text.replace("\n  scope", "\n\tscope").into_bytes(), "tabs"),
        (
            format!("```yaml\n{text}```\n").into_bytes(),
            "Markdown fence",
        ),
        (
            text.replace("scope: ", "scope:\u{a0}").into_bytes(),
            "no-break space",
        ),
        (
            text.replace("type: integer", "maxLength: '3'").into_bytes(),
            "without quotes",
        ),
        (
            text.replace("  scope:", "<<<<<<< HEAD\n  scope:")
                .into_bytes(),
            "merge conflict",
        ),
        (
            text.replace("type: integer", "type: {{ .Values.type }}")
                .into_bytes(),
            "point crdbook at the chart",
        ),
        (
            text.replace("type: integer", "required: true").into_bytes(),
            "on the parent object",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("widget.yaml", bytes);
        sandbox.refuses("build", &["widget.yaml:", cause]);
    }
}

#[test]
fn every_broken_definition_is_reported_in_one_run() {
    let sandbox = Sandbox::with(&plain_widget());
    ["a.yaml", "b.yaml"]
        .iter()
        .for_each(|name| sandbox.write(name, yaml(&plain_widget()) + "x: [\n"));
    sandbox.refuses("build", &["a.yaml:", "b.yaml:"]);
    Sandbox::new().refuses("build", &["found no CRD in the current folder"]);
}

#[test]
fn a_whole_repository_gives_only_its_definitions() {
    let sandbox = Sandbox::with(&plain_widget());
    let gadget = yaml(&crd_of("Gadget", object(json!({}))));
    sandbox.git("init");
    sandbox.write(".gitignore", "/bin\n");
    [
        "bin/gadget.yaml",
        ".cache/gadget.yaml",
        "testdata/gadget.yaml",
    ]
    .iter()
    .for_each(|name| sandbox.write(name, &gadget));
    sandbox.write("crdbook.yaml", "excludeFiles: testdata");
    sandbox.write(
        "dist/install.yaml",
        format!("kind: Namespace\n---\n{}", yaml(&plain_widget())),
    );
    sandbox.write(
        "chart/templates/deployment.yaml",
        "{{- if .Values.x }}\nkind: Deployment\n  broken: [\n",
    );
    let run = sandbox
        .ok("build")
        .says(&["1 kind in 1 group, from 2 of 4 files"]);
    assert_lacks(&run.stderr, &["warning"]);
}

#[test]
fn of_two_copies_the_described_one_wins() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "a.yaml",
        yaml(&widget(json!({"size": {"type": "integer"}}))),
    );
    sandbox
        .ok("markdown -o -")
        .prints(&["How large."])
        .says(&["a.yaml", "crds/widget.yaml"]);
    sandbox.write(
        "a.yaml",
        yaml(&widget(json!({"first": {"type": "integer"}}))),
    );
    sandbox
        .ok("markdown -o -")
        .prints(&["`first`"])
        .says(&["defined differently"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_their_loops_end() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("links/other.txt", "");
    for (target, link) in [
        ("../crds", "links/crds"),
        (".", "links/loop"),
        ("nowhere", "links/dangling.yaml"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.tag("v1");
    for source in ["links", "git:v1:links"] {
        assert_eq!(
            sandbox.ok(&format!("markdown {source} -o -")).stdout,
            expected()
        );
    }
}

#[test]
fn git_refs_are_read_without_touching_the_work_tree() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.tag("v1.0.0");
    sandbox.crd(&widget(json!({})));
    let status = sandbox.git("status --porcelain");
    for source in [
        "git:v1.0.0",
        "git:v1.0.0:crds",
        "git:HEAD:crds/widget.yaml",
        "git+.@v1.0.0#crds",
        "git+.",
    ] {
        assert_eq!(
            sandbox.ok(&format!("markdown {source} -o -")).stdout,
            expected(),
            "{source}"
        );
    }
    assert_eq!(sandbox.git("status --porcelain"), status);
    sandbox.refuses("build git:v1.0.1", &["did you mean `v1.0.0`"]);
    sandbox.refuses("build git:HEAD:nowhere", &["does not exist"]);
    for source in ["git:--output=x", "git+--upload-pack=x", "git+.@--depth=1"] {
        sandbox.refuses(&format!("build {source}"), &["is not a git"]);
    }
}

#[test]
fn a_missing_program_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("chart/Chart.yaml", "name: a");
    for (source, program) in [
        ("chart", "helm"),
        ("kustomize:chart", "kustomize"),
        ("cluster:", "kubectl"),
        ("git:HEAD", "git"),
    ] {
        let mut command = sandbox.command(&format!("build {source}"));
        Run::of(command.env("PATH", sandbox.path("empty")), b"")
            .exits(2)
            .says(&[&format!("`{program}` is not on the PATH"), "install"]);
    }
}

/// The header for the user `me` with the password `hunter@2`.
const LOGIN: &str = "Basic bWU6aHVudGVyQDI=";

/// Serves on loopback, as a web server and as a proxy to itself. Returns its `host:port`.
fn web_server() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let answer = |mut stream: std::net::TcpStream| {
        let (mut lines, mut is_proxied) = (
            BufReader::new(stream.try_clone().unwrap())
                .lines()
                .map_while(Result::ok),
            false,
        );
        loop {
            let head: Vec<String> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
            let has_login = head.iter().any(|line| line.ends_with(LOGIN));
            let (status, body) = match head
                .first()
                .map_or("", |line| line.split([' ', '?']).nth(1).unwrap())
            {
                _ if head.first().is_some_and(|line| line.starts_with("CONNECT")) => {
                    is_proxied = true;
                    stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
                    continue;
                }
                "/crds.yaml" => ("200 OK", yaml(&plain_widget())),
                "/private.yaml" if has_login => ("200 OK", yaml(&plain_widget())),
                path if path.ends_with("/proxied.yaml")
                    && (is_proxied || path.starts_with("http")) =>
                {
                    ("200 OK", yaml(&plain_widget()))
                }
                "/latest" => ("302 Found\r\nLocation: /crds.yaml", String::new()),
                "/page" => ("200 OK", "<!DOCTYPE html><html></html>".to_owned()),
                "/silent" => return drop(lines.next()),
                _ => ("404 Not Found", String::new()),
            };
            return drop(write!(
                stream,
                "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
                body.len()
            ));
        }
    };
    std::thread::spawn(move || {
        listener
            .incoming()
            .flatten()
            .for_each(|stream| drop(std::thread::spawn(move || answer(stream))))
    });
    address
}

#[test]
fn downloads_follow_redirects_and_proxies() {
    let (sandbox, host) = (Sandbox::new(), web_server());
    for path in ["crds.yaml", "latest"] {
        assert_eq!(
            sandbox
                .ok(&format!("markdown http://{host}/{path} -o -"))
                .stdout,
            expected()
        );
    }
    let proxied = format!("markdown http://{host}/proxied.yaml -o -");
    sandbox.refuses(&proxied, &["404"]);
    assert_eq!(
        Run::of(
            sandbox
                .command(&proxied)
                .env("HTTP_PROXY", format!("http://{host}")),
            b""
        )
        .exits(0)
        .stdout,
        expected()
    );
}

#[test]
fn a_failed_download_says_why() {
    let (sandbox, host) = (Sandbox::new(), web_server());
    sandbox.refuses(&format!("build http://{host}/page"), &["HTML page"]);
    let mut silent = sandbox.command(&format!("build http://{host}/silent"));
    Run::of(silent.env("CRDBOOK_HTTP_TIMEOUT", "1"), b"")
        .exits(2)
        .says(&["timed out"]);
}

#[test]
fn credentials_reach_the_server_and_nothing_else() {
    let (sandbox, host) = (Sandbox::new(), web_server());
    let url = |path| format!("http://me:hunter%402@{host}/{path}?token=hunter3");
    let runs = [
        sandbox.ok(&format!("build {}", url("private.yaml"))),
        sandbox.ok(&format!("lint --format json {}", url("private.yaml"))),
        sandbox.refuses(&format!("build {}", url("gone")), &["404"]),
        sandbox.refuses(
            &format!("build git+http://me:hunter%402@{host}/gone.git"),
            &["cannot fetch"],
        ),
    ];
    runs.iter()
        .for_each(|run| assert_lacks(&format!("{}{}", run.stdout, run.stderr), &["hunter"]));
    sandbox
        .files("site")
        .values()
        .for_each(|bytes| assert_lacks(&String::from_utf8_lossy(bytes), &["hunter"]));
}

#[test]
fn a_git_ref_and_a_repository_may_hold_an_at_sign() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.tag("operator@1.0.0");
    sandbox.git("clone --bare . @team/operator.git");
    sandbox.git("clone --bare . @team/plain");

    for source in [
        "git:operator@1.0.0:crds",
        "git+.@operator@1.0.0#crds",
        "git+./@team/operator.git@operator@1.0.0#crds",
        "git+./@team/plain@operator@1.0.0#crds",
        "git+./@team/operator.git#crds",
    ] {
        assert_eq!(
            sandbox.ok(&format!("markdown {source} -o -")).stdout,
            expected(),
            "{source}"
        );
    }
}
