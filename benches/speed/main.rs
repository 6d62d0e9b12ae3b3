//! Runs the release binary and prints its figures. `docs/performance.md` gives the method.
//!
//! `cargo bench -- [commands|serve|history|scaling|hard] [FOLDER]`

mod commands;
mod generate;
mod hard;
mod history;
mod measure;
mod scaling;
mod serve;

use std::path::PathBuf;

use generate::Shape;

fn main() {
    let mut arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let names_part = arguments.first().is_some_and(|first| {
        ["commands", "serve", "history", "scaling", "hard"].contains(&first.as_str())
    });
    let part = if names_part {
        arguments.remove(0)
    } else {
        "commands".to_owned()
    };
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let folder = |shape: Shape| match arguments.first() {
        Some(folder) => PathBuf::from(folder)
            .canonicalize()
            .expect("the folder exists"),
        None => shape.write(&scratch.path().join("generated")),
    };
    match part.as_str() {
        "serve" => serve::run(&folder(Shape::LARGE), scratch.path()),
        "history" => history::run(
            &folder(Shape {
                kinds: 10,
                fields: 1200,
                ..Shape::LARGE
            }),
            scratch.path(),
        ),
        "scaling" => scaling::run(scratch.path()),
        "hard" => hard::run(scratch.path()),
        _ => commands::run(&folder(Shape::LARGE), scratch.path()),
    }
}
