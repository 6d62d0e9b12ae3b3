//! Results go to standard output, and everything else to standard error.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::Instant;

use anstyle::AnsiColor;

use crate::diagnostic::Diagnostic;
use crate::project::Content;
use crate::text::{count, thousands, visible, visible_line, without_log_commands};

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

    /// The last line of a command, with the time that it took.
    pub fn summary(&self, line: &str) {
        self.say(&format!(
            "{line} in {:.2} s",
            self.started.elapsed().as_secs_f64()
        ));
    }

    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.is_error() || !self.quiet)
        {
            let style = if diagnostic.is_error() {
                AnsiColor::Red
            } else {
                AnsiColor::Yellow
            }
            .on_default()
            .bold();
            let text = diagnostic.to_string();
            let (label, rest) = text.split_once(':').unwrap_or_default();
            writeln!(
                anstream::stderr(),
                "{style}{label}{style:#}:{}",
                without_log_commands(&visible(rest))
            )
            .ok();
        }
    }

    pub fn warn(&self, warning: Diagnostic) {
        self.diagnostics(&[warning]);
    }
}

/// Such as "8 kinds in 2 groups, from 8 of 3,100 files".
pub fn extent(content: &Content) -> String {
    let (kinds, groups) = (
        count(content.shown.kinds().len(), "kind"),
        count(content.shown.groups().count(), "group"),
    );
    let share = if content.files_used < content.files_seen {
        format!("{} of ", thousands(content.files_used))
    } else {
        String::new()
    };
    format!(
        "{kinds} in {groups}, from {share}{}",
        count(content.files_seen, "file")
    )
}

/// Exactly this text.
pub fn print(text: &str) -> Result<(), Diagnostic> {
    write(std::io::stdout().lock(), text)
}

/// Prints text that is for people to read. Only a terminal gets its colours.
pub fn print_report(text: &str) -> Result<(), Diagnostic> {
    write(anstream::stdout().lock(), &without_log_commands(text))
}

pub fn print_json(value: &serde_json::Value) -> Result<(), Diagnostic> {
    print(&(crate::yaml::write::escape_unprintable(format!("{value:#}")) + "\n"))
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
