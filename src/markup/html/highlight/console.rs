//! Colours a session in a terminal, in which only the lines after a prompt are commands.

use crate::markup::html::escape;

const PROMPT: &str = "$ ";

/// Without any prompt, all of the code is taken for commands.
pub fn session(code: &str, as_shell: impl Fn(&str) -> Option<String>) -> Option<String> {
    if !code.lines().any(|line| line.starts_with(PROMPT)) {
        return as_shell(code);
    }

    let mut html = String::new();
    let mut lines = code.split_inclusive('\n');
    while let Some(line) = lines.next() {
        let Some(start) = line.strip_prefix(PROMPT) else {
            html += &format!("<span class=\"hl-output\">{}</span>", escape(line));
            continue;
        };

        let command = as_shell(&whole_command(start, &mut lines))?;
        html += &format!("<span class=\"hl-prompt\">{PROMPT}</span>");
        html += &format!("<span class=\"hl-command\">{command}</span>");
    }
    Some(html)
}

/// A command goes on after a backslash, and to the end of its here document.
fn whole_command<'a>(start: &str, lines: &mut impl Iterator<Item = &'a str>) -> String {
    let mut command = start.to_owned();
    while command.trim_end().ends_with('\\')
        && let Some(line) = lines.next()
    {
        command += line;
    }

    if let Some(end) = end_of_here_document(&command) {
        for line in lines {
            command += line;
            if line.trim() == end {
                break;
            }
        }
    }
    command
}

fn end_of_here_document(command: &str) -> Option<String> {
    let (_, after) = command.split_once("<<")?;
    let word = after.trim_start_matches(['-', ' ', '\'', '"']);
    let end = word
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .next()?;
    (!end.is_empty()).then(|| end.to_owned())
}
