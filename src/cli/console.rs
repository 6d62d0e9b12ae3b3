//! Results go to standard output, and everything else to standard error.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::Instant;

use anstyle::AnsiColor;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::{visible, visible_line, without_log_commands};
use crdbook_core::yaml;

#[derive(Clone)]
pub struct Console {
    quiet: bool,
    started: Instant,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            started: Instant::now(),
        }
    }

    pub fn say(&self, line: &str) {
        if !self.quiet {
            writeln!(
                anstream::stderr(),
                "{}",
                without_log_commands(&visible_line(line))
            )
            .ok();
        }
    }

    /// Prints the last line of a command, with the time that it took.
    pub fn summary(&self, line: &str) {
        self.say(&format!(
            "{line} in {:.2} s",
            self.started.elapsed().as_secs_f64()
        ));
    }

    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            if diagnostic.is_error() || !self.quiet {
                print_diagnostic(diagnostic);
            }
        }
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics(&[diagnostic]);
    }
}

fn print_diagnostic(diagnostic: &Diagnostic) {
    let colour = if diagnostic.is_error() {
        AnsiColor::Red
    } else {
        AnsiColor::Yellow
    };
    let style = colour.on_default().bold();

    let text = diagnostic.to_string();
    let (label, rest) = text.split_once(':').unwrap_or_default();
    let rest = without_log_commands(&visible(rest));
    writeln!(anstream::stderr(), "{style}{label}{style:#}:{rest}").ok();
}

/// Whether a path is `-`, which stands for standard input or standard output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Prints exactly this text.
pub fn print(text: &str) -> Result<(), Diagnostic> {
    write(std::io::stdout().lock(), text)
}

/// Prints text that is for people to read. Only a terminal gets its colours.
pub fn print_report(text: &str) -> Result<(), Diagnostic> {
    write(anstream::stdout().lock(), &without_log_commands(text))
}

pub fn print_json(value: &serde_json::Value) -> Result<(), Diagnostic> {
    let json = yaml::write::escape_unprintable(format!("{value:#}"));
    print(&format!("{json}\n"))
}

fn write(mut stream: impl Write, text: &str) -> Result<(), Diagnostic> {
    match stream
        .write_all(text.as_bytes())
        .and_then(|()| stream.flush())
    {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Diagnostic::io(
            "write to",
            Path::new("standard output"),
            error,
        )),
        _ => Ok(()),
    }
}
