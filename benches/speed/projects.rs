//! A site of many projects, beside the baseline B. Their releases are in `FOLDER/PROJECT/RELEASE/`.

use std::path::{Path, PathBuf};

use serde_json::{Map, json};

use crate::commands::baseline;
use crate::files;
use crate::generate::Shape;
use crate::measure::{self, Cost, cost, crdbook};

const ROUNDS: usize = 3;
const RELEASES_OF_GENERATED: usize = 4;

struct Round {
    baseline_seconds: f64,
    first: Cost,
    again: Cost,
    with_new_release: Cost,
}

pub fn run(folder: &Path, scratch: &Path) {
    let mut projects = Vec::from_iter(
        folder
            .read_dir()
            .expect("a folder")
            .flatten()
            .map(|entry| entry.path()),
    );
    projects.retain(|project| !files::manifests(project).is_empty());
    projects.sort();
    let manifests = files::manifests(folder);

    // The smallest project gets the new release, so it is copied to where it may be changed.
    let size_of = |project: &&mut PathBuf| {
        files::all(project)
            .iter()
            .map(|file| files::size(file))
            .sum::<u64>()
    };
    let smallest = projects.iter_mut().min_by_key(size_of).expect("a project");
    let copy = scratch
        .join("copy")
        .join(smallest.file_name().expect("a name"));
    files::copy_folder(smallest, &copy);
    smallest.clone_from(&copy);
    write_config(&projects, scratch);

    let rounds = Vec::from_iter((0..ROUNDS).map(|_| measure_round(&manifests, &copy, scratch)));

    let seconds = measure::median(rounds.iter().map(|round| round.baseline_seconds));
    println!(
        "{} projects, {:.0} MB. B = {seconds:.1} s.",
        projects.len(),
        files::megabytes(&manifests)
    );
    print_line("the first build", &rounds, |round| round.first);
    print_line("again", &rounds, |round| round.again);
    print_line("with one new release", &rounds, |round| {
        round.with_new_release
    });
    println!(
        "The site takes {:.0} MB.",
        files::megabytes(&files::all(&scratch.join("site")))
    );
}

/// Writes projects of eight kinds with a few releases each, and their config. Returns their folder.
pub fn generate(count: usize, place: &Path) -> PathBuf {
    let folder = place.join("projects");
    let shape = Shape {
        kinds: 8,
        ..Shape::LARGE
    };
    let originals = files::manifests(&shape.write(&place.join("originals")));

    let projects =
        Vec::from_iter((0..count).map(|number| folder.join(format!("operator{number}"))));
    for (number, project) in projects.iter().enumerate() {
        for release in 0..RELEASES_OF_GENERATED {
            let folder = project.join(format!("v1.{release}.0"));
            for (kind, original) in originals.iter().enumerate() {
                // No two projects share a group, or the description of a field.
                let text = files::read(original).replace("group0", &format!("group{number}"));
                let file = folder.join(format!("{kind}.yaml"));
                files::write(&file, &text.replace(" bucket", &format!(" bucket{number}")));
            }
            files::add_field(&folder.join("0.yaml"), &format!("added{release}"));
        }
    }
    write_config(&projects, place);
    folder
}

fn write_config(projects: &[PathBuf], place: &Path) {
    let entries = projects.iter().map(|project| {
        let name = project.file_name().expect("a name").display().to_string();
        (name, json!({"releases": {"folders": project.join("*")}}))
    });
    let config = json!({"projects": Map::from_iter(entries)});
    files::write(&place.join("crdbook.yaml"), &config.to_string());
}

fn measure_round(manifests: &[PathBuf], small_project: &Path, scratch: &Path) -> Round {
    let new_release = small_project.join("v999.0.0");
    for leftover in [&scratch.join("site"), &new_release] {
        std::fs::remove_dir_all(leftover).ok();
    }
    let build = || cost(crdbook(scratch).arg("build"));

    let baseline_seconds = baseline(manifests);
    let first = build();
    let again = build();

    let last = files::manifests(small_project).pop().expect("a manifest");
    files::write(&new_release.join("crds.yaml"), &files::read(&last));
    Round {
        baseline_seconds,
        first,
        again,
        with_new_release: build(),
    }
}

fn print_line(label: &str, rounds: &[Round], cost_of: fn(&Round) -> Cost) {
    let Cost {
        seconds, mebibytes, ..
    } = measure::summary(&Vec::from_iter(rounds.iter().map(cost_of)));
    let ratio = measure::median(
        rounds
            .iter()
            .map(|round| cost_of(round).seconds / round.baseline_seconds),
    );
    println!("{label:22} {seconds:6.2} s {ratio:6.3} B {mebibytes:5.0} MiB");
}
