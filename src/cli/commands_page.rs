//! Generates `docs/commands.md` from the definitions of the commands.

use clap::{Arg, Command, CommandFactory};
use crdbook_testing::manual::assert_generated_part_is;

use super::Arguments;

/// A flag that this many commands take with the same help is described once, after all commands.
const SHARED_FROM: usize = 2;
const TABLE_HEAD: &str = "| Argument | Meaning |\n| --- | --- |\n";

#[test]
fn the_manual_describes_every_command_and_flag() {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let commands = Vec::from_iter(
        program
            .get_subcommands()
            .filter(|command| !command.is_hide_set()),
    );

    let mut page = String::new();
    for command in &commands {
        page += &section(command, &commands);
    }
    page += &format!(
        "\n## Shared arguments\n\n{TABLE_HEAD}{}",
        shared_rows(&commands)
    );
    page += &format!(
        "\nEvery command takes these too:\n\n{TABLE_HEAD}{}\n",
        global_rows(&program)
    );

    assert_generated_part_is("docs/commands.md", &page);
}

fn section(command: &Command, all: &[&Command]) -> String {
    let about = command.get_about().unwrap();
    let mut text = format!("\n## {}\n\n{about}.", command.get_name());

    let (shared, own): (Vec<&Arg>, Vec<&Arg>) =
        arguments(command).partition(|argument| is_shared(argument, all));
    if !shared.is_empty() {
        let names = Vec::from_iter(
            shared
                .into_iter()
                .map(|argument| format!("`{}`", short_name(argument))),
        );
        text += &format!(
            " It takes the [shared](#shared-arguments) {}.",
            names.join(", ")
        );
    }
    text += "\n";

    if !own.is_empty() {
        text += &format!(
            "\n{TABLE_HEAD}{}",
            String::from_iter(own.into_iter().map(row))
        );
    }
    text
}

fn shared_rows(commands: &[&Command]) -> String {
    let mut rows = Vec::new();
    for argument in commands.iter().flat_map(|command| arguments(command)) {
        if is_shared(argument, commands) && !rows.contains(&row(argument)) {
            rows.push(row(argument));
        }
    }
    rows.concat()
}

fn global_rows(program: &Command) -> String {
    let all = program.get_arguments();
    all.filter(|argument| argument.is_global_set())
        .map(row)
        .collect()
}

fn arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|argument| {
        !argument.is_hide_set() && !argument.is_global_set() && argument.get_id() != "help"
    })
}

fn is_shared(argument: &Arg, commands: &[&Command]) -> bool {
    let all = commands.iter().flat_map(|command| arguments(command));
    all.filter(|other| row(other) == row(argument)).count() >= SHARED_FROM
}

fn short_name(argument: &Arg) -> String {
    match argument.get_long() {
        Some(long) => format!("--{long}"),
        None => argument.to_string(),
    }
}

fn row(argument: &Arg) -> String {
    let name = match argument.get_short() {
        Some(short) => format!("-{short}, {argument}"),
        None => argument.to_string(),
    };
    format!(
        "| `{}` | {} |\n",
        in_cell(&name),
        in_cell(&meaning(argument))
    )
}

fn meaning(argument: &Arg) -> String {
    let mut text = argument
        .get_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    if !argument.get_action().takes_values() || argument.is_hide_possible_values_set() {
        return text;
    }

    let choices = argument.get_possible_values();
    if !choices.is_empty() {
        let names = Vec::from_iter(
            choices
                .iter()
                .map(|choice| format!("`{}`", choice.get_name())),
        );
        text += &format!(" ({})", names.join(", "));
    }
    if let [default] = argument.get_default_values() {
        text += &format!(" [default: {}]", default.display());
    }
    text
}

fn in_cell(text: &str) -> String {
    text.replace('|', "\\|")
}
