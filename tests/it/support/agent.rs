//! A running `crdbook mcp`, and the little of a client that tests need.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::{Run, Sandbox, assert_has};

pub struct Agent {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Agent {
    /// Starts the server with these arguments, and greets it.
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut agent = Self::without_greeting(sandbox, arguments);
        agent.greet();
        agent
    }

    pub fn without_greeting(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut server = sandbox
            .command(&format!("mcp {arguments}"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        Self { server, replies }
    }

    pub fn greet(&mut self) {
        let client = json!({"name": "test", "version": "1"});
        let greeting =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        let reply = self.request("initialize", greeting);
        assert_eq!(reply["result"]["serverInfo"]["name"], "crdbook");
    }

    pub fn send_line(&mut self, line: &[u8]) {
        let input = self.server.stdin.as_mut().unwrap();
        input.write_all(&[line, b"\n"].concat()).unwrap();
    }

    /// It passes over the complaints about earlier lines, which have no id.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let request = json!({"jsonrpc": "2.0", "id": "own", "method": method, "params": params});
        self.send_line(request.to_string().as_bytes());

        let lines = (&mut self.replies).lines();
        let mut replies = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        let reply = replies.find(|reply| reply["id"] == "own");
        reply.expect("the server has ended")
    }

    /// Calls a tool, and expects an answer.
    #[track_caller]
    pub fn ask(&mut self, tool: &str, arguments: Value) -> String {
        self.call(tool, arguments, json!(false))
    }

    /// Calls a tool, and expects a refusal with these words.
    #[track_caller]
    pub fn is_refused(&mut self, tool: &str, arguments: Value, words: &[&str]) -> String {
        let text = self.call(tool, arguments, json!(true));
        assert_has(&text, words);
        text
    }

    pub fn hang_up(self) -> Run {
        Run::from(self.server.wait_with_output().unwrap())
    }

    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value, is_error: Value) -> String {
        let reply = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        assert_eq!(reply["result"]["isError"], is_error, "{reply}");

        let text = reply["result"]["content"][0]["text"].as_str().unwrap();
        assert!(text.chars().count() <= 8_000, "{text}");
        text.to_owned()
    }
}
