//! Runs the user's own programs, directly and never through a shell.

use std::io::{ErrorKind, Read, Write};
use std::process::{Command, Stdio};

use super::read_limited;
use crate::decode::decode;
use crate::diagnostic::Diagnostic;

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

/// The program's standard output. `task` completes "cannot …".
pub fn run(command: &mut Command, task: &str) -> Result<Vec<u8>, Error> {
    let name = format!("the output of {}", command.get_program().display());
    converse(command, task, &[], |output| read_limited(output, 0, &name))
}

/// Feeds `input` to the program while `read` consumes its output.
pub fn converse<T>(
    command: &mut Command,
    task: &str,
    input: &[u8],
    read: impl FnOnce(&mut dyn Read) -> Result<T, Diagnostic>,
) -> Result<T, Error> {
    let program = command.get_program().display().to_string();
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Error::Missing(
            Diagnostic::error(format!("cannot {task}: `{program}` is not on the PATH"))
                .hint(install_hint(&program)),
        ),
        _ => Error::Failed(Diagnostic::error(format!(
            "cannot {task}: `{program}` does not start: {error}"
        ))),
    })?;
    let (Some(mut stdin), Some(mut stdout), Some(mut stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three streams are piped");
    };
    let mut complaint = Vec::new();
    let result = std::thread::scope(|scope| {
        // A program that stops reading has failed, and its exit status will say so.
        scope.spawn(move || stdin.write_all(input).ok());
        scope.spawn(|| stderr.read_to_end(&mut complaint).ok());
        let result = read(&mut stdout);
        drop(stdout);
        if result.is_err() {
            child.kill().ok();
        }
        result
    });
    let status = child
        .wait()
        .map_err(|error| Error::Failed(Diagnostic::error(format!("cannot {task}: {error}"))))?;
    let result = result.map_err(Error::Failed)?;
    if status.success() {
        return Ok(result);
    }
    let error = Diagnostic::error(format!("cannot {task}: `{program}` failed ({status})"));
    Err(Error::Failed(error.quoting(decode(&complaint).text.trim())))
}

fn install_hint(program: &str) -> &'static str {
    match program {
        "helm" => "install Helm: https://helm.sh/docs/intro/install/",
        "git" => "install git: https://git-scm.com/downloads",
        "kustomize" => {
            "install kustomize, or kubectl, which has it built in: https://kubernetes.io/docs/tasks/tools/"
        }
        _ => "install kubectl: https://kubernetes.io/docs/tasks/tools/",
    }
}
