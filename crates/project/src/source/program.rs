//! Runs the user's own programs, directly and never through a shell.

use std::io::{ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};

use crdbook_core::decode::decode;
use crdbook_core::diagnostic::{Diagnostic, Outlook};

use super::read_limited;

pub enum Error {
    Missing(Diagnostic),
    Failed(Diagnostic),
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        let (Error::Missing(diagnostic) | Error::Failed(diagnostic)) = error;
        diagnostic
    }
}

/// Returns the program's standard output. In an error, `task` follows the word "cannot".
pub fn run(command: &mut Command, task: &str) -> Result<Vec<u8>, Error> {
    run_with(command, Stdio::piped(), task)
}

/// Does the same with this as its standard input.
pub fn run_with(command: &mut Command, stdin: Stdio, task: &str) -> Result<Vec<u8>, Error> {
    let name = format!("the output of {}", command.get_program().display());
    run_to_end(command.stdin(stdin), task, &[], |output| {
        read_limited(output, 0, &name)
    })
}

/// Feeds `input` to the program while `read` consumes its output.
pub fn converse<T>(
    command: &mut Command,
    task: &str,
    input: &[u8],
    read: impl FnOnce(&mut dyn Read) -> Result<T, Diagnostic>,
) -> Result<T, Error> {
    run_to_end(command.stdin(Stdio::piped()), task, input, read)
}

fn run_to_end<T>(
    command: &mut Command,
    task: &str,
    input: &[u8],
    read: impl FnOnce(&mut dyn Read) -> Result<T, Diagnostic>,
) -> Result<T, Error> {
    let program = command.get_program().display().to_string();
    let mut child = start(command, &program, task)?;

    let mut complaint = Vec::new();
    let result = exchange(&mut child, input, read, &mut complaint);
    let status = child
        .wait()
        .map_err(|error| Error::Failed(cannot(task, error)))?;

    let output = result.map_err(Error::Failed)?;
    if !status.success() {
        let error = cannot(task, format!("`{program}` failed ({status})"));
        return Err(Error::Failed(error.quoting(decode(&complaint).text.trim())));
    }
    Ok(output)
}

fn start(command: &mut Command, program: &str, task: &str) -> Result<Child, Error> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().map_err(|error| {
        if error.kind() == ErrorKind::NotFound {
            Error::Missing(
                cannot(task, format!("`{program}` is not on the PATH")).hint(install_hint(program)),
            )
        } else {
            Error::Failed(cannot(task, format!("`{program}` does not start: {error}")))
        }
    })
}

/// Serves the program's three streams at once, so that none can fill up and block it.
fn exchange<T>(
    child: &mut Child,
    input: &[u8],
    read: impl FnOnce(&mut dyn Read) -> Result<T, Diagnostic>,
    complaint: &mut Vec<u8>,
) -> Result<T, Diagnostic> {
    let stdin = child.stdin.take();
    let mut stdout = child.stdout.take().expect("it is piped");
    let mut stderr = child.stderr.take().expect("it is piped");

    std::thread::scope(|scope| {
        // A program that stops reading has failed, and its exit status will say so.
        scope.spawn(move || stdin?.write_all(input).ok());
        scope.spawn(|| stderr.read_to_end(complaint).ok());

        let result = read(&mut stdout);
        drop(stdout);
        if result.is_err() {
            child.kill().ok();
        }
        result
    })
}

fn cannot(task: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot {task}: {cause}")).with_outlook(Outlook::MayPass)
}

fn install_hint(program: &str) -> &'static str {
    match program {
        "helm" => "install Helm: https://helm.sh/docs/intro/install/",
        "git" => "install git: https://git-scm.com/downloads",
        "kustomize" => {
            "install kustomize, or kubectl, which has it built in: \
            https://kubernetes.io/docs/tasks/tools/"
        }
        _ => "install kubectl: https://kubernetes.io/docs/tasks/tools/",
    }
}
