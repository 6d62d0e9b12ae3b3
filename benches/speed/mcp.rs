//! How soon `crdbook mcp` gives its first answer, and how long each tool takes after that.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use crate::measure::{crdbook, median};

const STARTS: usize = 5;
/// The tools are asked about this many kinds, which are spread over the catalog.
const KINDS: usize = 40;

struct Session {
    server: Child,
    replies: BufReader<ChildStdout>,
    /// The milliseconds of each call, with its tool.
    times: Vec<(&'static str, f64)>,
}

/// `input` is a folder of CRDs, or a `crdbook.yaml`.
pub fn run(input: &Path, scratch: &Path) {
    let starts = (0..STARTS).map(|_| seconds_to_first_answer(input, scratch));
    println!("first answer: {:.2} s after the start", median(starts));

    let mut session = Session::start(input, scratch);
    let kinds = session.all_kinds();
    session.times.clear();
    for kind in kinds.iter().step_by(kinds.len().div_ceil(KINDS)) {
        session.work_on(kind);
    }

    for tool in ["find", "explain", "example", "validate"] {
        let calls = session.times.iter().filter(|(own, _)| *own == tool);
        let times = Vec::from_iter(calls.map(|(_, time)| *time));
        let slowest = times.iter().copied().fold(0.0, f64::max);
        println!(
            "{tool}: median {:.0} ms, slowest {slowest:.0} ms",
            median(times)
        );
    }
    session.end();
}

fn seconds_to_first_answer(input: &Path, scratch: &Path) -> f64 {
    let started = Instant::now();
    let mut session = Session::start(input, scratch);
    session.call("find", json!({"query": "name"}));
    let seconds = started.elapsed().as_secs_f64();

    session.end();
    seconds
}

impl Session {
    fn start(input: &Path, scratch: &Path) -> Self {
        let flag = if input.is_dir() { "-f" } else { "--config" };
        // A client starts the server in the user's project.
        let mut server = crdbook(scratch)
            .current_dir(input.parent().expect("the path is absolute"))
            .args(["mcp", flag])
            .arg(input)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("crdbook starts");
        let replies = BufReader::new(server.stdout.take().expect("it is piped"));

        let mut session = Self {
            server,
            replies,
            times: Vec::new(),
        };
        let client = json!({"name": "benchmark", "version": "1"});
        let greeting =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        session.request("initialize", greeting);
        session
    }

    fn all_kinds(&mut self) -> Vec<String> {
        let mut kinds = Vec::new();
        for page in 1.. {
            let text = self.call("find", json!({"query": "", "page": page}));
            let names = text.lines().filter_map(|line| line.split_once(" <"));
            kinds.extend(names.map(|(name, _)| name.to_owned()));
            if !text.contains("For the rest") {
                break;
            }
        }
        kinds
    }

    /// Does what an agent does to write a manifest. One of its searches has a slip, which costs most.
    fn work_on(&mut self, kind: &str) {
        let name = kind.split('.').next().unwrap_or(kind);
        self.call("find", json!({"query": format!("{name} secret name")}));
        self.call("find", json!({"query": format!("{name} tiemout")}));
        self.call("explain", json!({"field": kind}));
        self.call("explain", json!({"field": kind, "recursive": true}));

        let example = self.call(
            "example",
            json!({"kind": kind, "fields": ["metadata.labels"]}),
        );
        self.call(
            "validate",
            json!({"manifest": format!("{example}mistake: 1\n")}),
        );
    }

    fn call(&mut self, tool: &'static str, arguments: Value) -> String {
        let started = Instant::now();
        let result = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        self.times
            .push((tool, started.elapsed().as_secs_f64() * 1e3));

        assert_eq!(result["isError"], false, "{result}");
        result["content"][0]["text"]
            .as_str()
            .expect("a text")
            .to_owned()
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        let input = self.server.stdin.as_mut().expect("it is piped");
        input
            .write_all(format!("{request}\n").as_bytes())
            .expect("the server reads");

        let mut line = String::new();
        self.replies
            .read_line(&mut line)
            .expect("the server replies");
        serde_json::from_str::<Value>(&line).expect("a reply is JSON")["result"].take()
    }

    /// To wait closes the server's input, which ends it.
    fn end(mut self) {
        assert!(self.server.wait().expect("crdbook ends").success());
    }
}
