//! Follows the pages that show output as a reader would, and compares what each command prints.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crdbook_testing::manual::assert_file_is;
use regex::{Captures, Regex};

use crate::support::{Run, Sandbox, assert_has, platform, read};

#[test]
fn the_tutorial_shows_what_its_commands_print() {
    let mut reader = Reader::in_sandbox(with_crdbook_to_clone());

    reader.follow("docs/tutorial.md");

    assert!(reader.sandbox.has("backup-operator/site/index.html"));
    assert_has(
        &reader.run("crdbook markdown --check"),
        &["error: api.md is not up to date"],
    );
}

#[test]
fn the_guide_on_upgrades_shows_what_its_commands_print() {
    Reader::in_sandbox(platform()).follow("docs/how-to/upgrade.md");
}

/// Sets up git so that crdbook's address leads to a repository with the sample CRDs.
fn with_crdbook_to_clone() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("sample-crds", "upstream/sample-crds");
    sandbox.git("-C upstream init --initial-branch=main");
    sandbox.git("-C upstream add --all");
    sandbox.git("-C upstream commit --message=samples");

    sandbox.git("config --global user.name reader");
    sandbox.git("config --global user.email reader@example.com");
    sandbox.git("config --global url.upstream.insteadOf https://github.com/OWNER/crdbook");
    sandbox
}

struct Reader {
    sandbox: Sandbox,
    folder: PathBuf,
}

impl Reader {
    fn in_sandbox(sandbox: Sandbox) -> Self {
        let folder = sandbox.path("");
        Self { sandbox, folder }
    }

    /// Types each block marked `console`, and makes the edit of each one marked `diff`.
    fn follow(&mut self, path: &str) {
        let page = read(path);
        let blocks = Regex::new(r#"(?ms)^```(?:console|diff title="(\S+)")\n(.*?)^```$"#).unwrap();
        assert!(blocks.is_match(&page), "{path} shows no command");

        let fresh = blocks.replace_all(&page, |block: &Captures<'_>| match block.get(1) {
            Some(file) => {
                self.edit(file.as_str(), &block[2]);
                block[0].to_owned()
            }
            None => format!("```console\n{}```", self.type_in(&block[2])),
        });
        assert_file_is(path, &fresh);
    }

    /// Runs the commands of a block, and returns the block as it should read.
    fn type_in(&mut self, block: &str) -> String {
        let mut fresh = String::new();
        for step in format!("\n{block}").split("\n$ ").skip(1) {
            let step = format!("{}\n", step.trim_end_matches('\n'));
            let (line, shown) = step.split_once('\n').unwrap();

            let printed = self.run(line);
            let is_the_same = without_what_varies(&printed) == without_what_varies(shown);
            fresh += &format!("$ {line}\n{}", if is_the_same { shown } else { &printed });
        }
        fresh
    }

    fn run(&mut self, line: &str) -> String {
        if let Some(folder) = line.strip_prefix("cd ") {
            self.folder.push(folder);
            return String::new();
        }
        if line == "crdbook serve" {
            return output_until_serving(self.shell("exec crdbook serve --port 0"));
        }

        // The pages say that a command which reports an error exits with 1.
        let run = Run::of(&mut self.shell(line), b"");
        let reports_an_error = run.stdout.lines().any(|line| line.starts_with("error"));
        run.exits(i32::from(reports_an_error)).stdout
    }

    fn shell(&self, line: &str) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_crdbook")).parent().unwrap();
        let script = format!(r#"PATH="$0:$PATH"; exec 2>&1; {line}"#);

        let mut shell = self.sandbox.program("sh");
        shell
            .current_dir(&self.folder)
            .args(["-c", &script])
            .arg(programs);
        shell
    }

    /// Makes the change that a diff shows. Its old lines must stand in the file just once.
    fn edit(&self, file: &str, diff: &str) {
        let side = |without: char| -> String {
            let lines = diff.lines().filter(|line| !line.starts_with(without));
            lines.map(|line| format!("{}\n", &line[1..])).collect()
        };
        let path = self.folder.join(file);
        let text = std::fs::read_to_string(&path).unwrap();

        assert_eq!(text.matches(&side('+')).count(), 1, "{diff}");
        std::fs::write(path, text.replace(&side('+'), &side('-'))).unwrap();
    }
}

/// Starts the server, and stops it once it has printed its address.
fn output_until_serving(mut command: Command) -> String {
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();

    let mut printed = String::new();
    for line in BufReader::new(process.stdout.take().unwrap()).lines() {
        printed += &(line.unwrap() + "\n");
        if printed.contains("http://") {
            break;
        }
    }

    process.kill().unwrap();
    process.wait().unwrap();
    printed
}

/// Times and the port differ from run to run.
fn without_what_varies(output: &str) -> String {
    let varying = Regex::new(r"in [\d.]+ s|127\.0\.0\.1:\d+").unwrap();
    varying.replace_all(output, "").into_owned()
}
