//! Runs the release binary and prints its figures. `docs/performance.md` gives the method.
//!
//! `cargo bench -- [commands|serve|mcp|history|projects|scaling|hard|training] [FOLDER]`
//!
//! `cargo bench -- instructions [OTHER_BINARY]`
//!
//! `cargo bench -- go [FOLDER] [GO_FOLDER]`
//!
//! `cargo bench -- validate [FOLDER] [MANIFESTS] [OTHER_RELEASE]`
//!
//! `cargo bench -- serve FOLDER GO_FOLDER PAGES`

mod commands;
mod files;
mod generate;
mod go;
mod hard;
mod history;
mod instructions;
mod mcp;
mod measure;
mod projects;
mod scaling;
mod serve;
mod training;
mod validate;

use std::path::{Path, PathBuf};

use generate::Shape;

const PARTS: [&str; 11] = [
    "commands",
    "instructions",
    "go",
    "validate",
    "serve",
    "mcp",
    "history",
    "projects",
    "scaling",
    "hard",
    "training",
];

fn main() {
    // Cargo adds `--bench` to what the user typed.
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .peekable();
    let part = arguments.next_if(|first| PARTS.contains(&first.as_str()));
    let folder = arguments.next();
    let folder = folder.as_deref();
    let mut further = arguments.map(|folder| existing(&folder));

    let scratch = tempfile::tempdir().expect("a scratch folder");
    let scratch = scratch.path();

    match part.as_deref() {
        Some("serve") => {
            let crds = crds(folder, Shape::LARGE, scratch);
            serve::run(
                &crds,
                further.next().as_deref(),
                further.next().as_deref(),
                scratch,
            );
        }
        Some("validate") => {
            let crds = existing(folder.unwrap_or("sample-crds"));
            let manifests = further.next().unwrap_or(crds.clone());
            validate::run(&crds, &manifests, further.next().as_deref(), scratch);
        }
        Some("mcp") => mcp::run(&crds(folder, Shape::LARGE, scratch), scratch),
        Some("history") => history::run(&crds(folder, Shape::FEW_BIG_KINDS, scratch), scratch),
        Some("projects") => {
            let generate = || projects::generate(25, &scratch.join("generated"));
            projects::run(&folder.map_or_else(generate, existing), scratch);
        }
        Some("scaling") => scaling::run(scratch),
        Some("go") => {
            let crds = existing(folder.unwrap_or("sample-crds"));
            go::run(&crds, &further.next().unwrap_or(crds.clone()), scratch);
        }
        Some("instructions") => instructions::run(folder.map(existing).as_deref(), scratch),
        Some("training") => training::run(scratch),
        Some("hard") => hard::run(scratch),
        _ => commands::run(&crds(folder, Shape::LARGE, scratch), scratch),
    }
}

/// Returns the folder that the user named, or else one with generated CRDs of this shape.
fn crds(folder: Option<&str>, shape: Shape, scratch: &Path) -> PathBuf {
    match folder {
        Some(folder) => existing(folder),
        None => shape.write(&scratch.join("generated")),
    }
}

fn existing(path: &str) -> PathBuf {
    let found = crdbook_project::source::real_path::of(Path::new(path));
    found.unwrap_or_else(|error| panic!("cannot find {path}: {error}"))
}
