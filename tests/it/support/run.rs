//! What a finished command printed, and assertions about it.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// A failed assertion quotes the arguments, to tell apart the cases of a loop.
    arguments: Vec<String>,
}

impl From<Output> for Run {
    /// No test may take a crash for a result, whatever else it looks at.
    #[track_caller]
    fn from(output: Output) -> Self {
        let run = Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            arguments: Vec::new(),
        };
        let has_ended_in_order = matches!(run.status, Some(0..=2));
        assert!(has_ended_in_order, "{}\n{}", output.status, run.stderr);
        run
    }
}

impl Run {
    /// Runs the command to its end, with `input` on its standard input.
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();

        let mut run = Self::from(child.wait_with_output().unwrap());
        run.arguments = command
            .get_args()
            .map(|argument| argument.display().to_string())
            .collect();
        run
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.transcript());
        self
    }

    /// Asserts that standard error holds these words, with `/` in paths on every system.
    #[track_caller]
    pub fn says(self, words: &[&str]) -> Self {
        let stderr = self.stderr.replace('\\', "/");
        for part in words {
            assert!(
                stderr.contains(part),
                "{part:?} is not on standard error.\n{}",
                self.transcript()
            );
        }
        self
    }

    /// Asserts that standard output holds these words.
    #[track_caller]
    pub fn prints(self, words: &[&str]) -> Self {
        for part in words {
            assert!(
                self.stdout.contains(part),
                "{part:?} is not on standard output.\n{}",
                self.transcript()
            );
        }
        self
    }

    /// Asserts that neither stream holds any of these words.
    #[track_caller]
    pub fn never_mentions(self, words: &[&str]) -> Self {
        for part in words {
            assert!(
                !self.both_streams().contains(part),
                "{part:?} was written.\n{}",
                self.transcript()
            );
        }
        self
    }

    /// Returns standard output, followed by standard error.
    pub fn both_streams(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    /// Parses standard output.
    #[track_caller]
    pub fn json(&self) -> Value {
        let Ok(value) = serde_json::from_str(&self.stdout) else {
            panic!("the output is no JSON.\n{}", self.transcript());
        };
        value
    }

    fn transcript(&self) -> String {
        format!(
            "arguments: {}\nstandard output:\n{}\nstandard error:\n{}",
            self.arguments.join(" "),
            self.stdout,
            self.stderr
        )
    }
}
