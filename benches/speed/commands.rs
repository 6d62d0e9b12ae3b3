//! Each command beside the baseline B: one thread parsing the same files with serde_yaml 0.9.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use serde::Deserialize;
use serde_yaml_baseline::{Deserializer, Value};

use crate::files;
use crate::measure::{self, Cost, cost, crdbook};

const ROUNDS: usize = 5;
/// This file holds all the CRDs.
const BUNDLE: &str = "bundle.yaml";

/// The input is a folder of CRDs.
struct Input<'a> {
    folder: &'a Path,
    manifests: Vec<PathBuf>,
    /// `explain` is asked about this kind, which is in the middle of the folder.
    subject: String,
}

/// A round runs the baseline and each command once.
///
/// They take turns, so that a change in the machine's speed meets both sides of a ratio.
struct Round {
    baseline_seconds: f64,
    build: Cost,
    build_again: Cost,
    markdown: Cost,
    lint: Cost,
    lint_bundle: Cost,
    explain: Cost,
    site_megabytes: f64,
}

pub fn run(folder: &Path, scratch: &Path) {
    let manifests = files::manifests(folder);
    write_bundle(&manifests, &scratch.join(BUNDLE));
    let (first_half, second_half) = manifests.split_at(manifests.len() / 2);
    let mut from_middle = second_half.iter().chain(first_half);
    let middle = from_middle.find_map(|file| files::first_kind(file));
    let middle = middle.expect("a CRD in the folder");
    let input = Input {
        folder,
        manifests,
        subject: format!("{}.{}", middle.kind, middle.group),
    };

    let rounds: Vec<Round> = (0..ROUNDS)
        .map(|number| measure_round(number, &input, scratch))
        .collect();

    print_report(&input, &rounds);
}

fn write_bundle(manifests: &[PathBuf], path: &Path) {
    let mut bundle = std::fs::File::create(path).expect("room to write");
    for file in manifests {
        writeln!(bundle, "---\n{}", files::read(file)).expect("room to write");
    }
}

fn measure_round(number: usize, input: &Input, scratch: &Path) -> Round {
    let baseline_seconds = baseline(&input.manifests);

    let site = scratch.join("site");
    let mut build_command = crdbook(scratch);
    build_command
        .arg("build")
        .arg(input.folder)
        .arg("--output")
        .arg(&site);
    let build = cost(&mut build_command);

    let before = modification_times(&site);
    let build_again = cost(&mut build_command);
    assert!(
        modification_times(&site) == before,
        "a build with nothing changed rewrote a file"
    );

    // Left in place, each round's site would still be on its way to the disk during the next.
    let site_megabytes = files::megabytes(&files::all(&site));
    std::fs::remove_dir_all(&site).expect("the site is ours to remove");

    let api_md = format!("api-{number}.md");
    let markdown = cost(
        crdbook(scratch)
            .args(["markdown", "--output", &api_md])
            .arg(input.folder),
    );
    let lint = cost(crdbook(scratch).arg("lint").arg(input.folder));
    let lint_bundle = cost(crdbook(scratch).args(["lint", BUNDLE]));
    let explain = cost(
        crdbook(scratch)
            .args(["explain", &input.subject, "-f"])
            .arg(input.folder),
    );

    Round {
        baseline_seconds,
        build,
        build_again,
        markdown,
        lint,
        lint_bundle,
        explain,
        site_megabytes,
    }
}

pub fn baseline(manifests: &[PathBuf]) -> f64 {
    let started = Instant::now();
    for file in manifests {
        let text = files::read(file);
        for document in Deserializer::from_str(&text) {
            // A release may hold a template or a broken file, at which the parser stops.
            let Ok(value) = Value::deserialize(document) else {
                break;
            };
            std::hint::black_box(value);
        }
    }
    started.elapsed().as_secs_f64()
}

fn modification_times(folder: &Path) -> Vec<SystemTime> {
    files::all(folder)
        .iter()
        .map(|file| file.metadata().expect("the file exists"))
        .map(|metadata| metadata.modified().expect("a modification time"))
        .collect()
}

fn print_report(input: &Input, rounds: &[Round]) {
    println!(
        "{} files, {:.1} MB. B = {:.3} s. Medians of {ROUNDS} runs.\n",
        input.manifests.len(),
        files::megabytes(&input.manifests),
        median_baseline(rounds)
    );

    print_row("build", rounds, |round| round.build);
    print_row("build again", rounds, |round| round.build_again);
    print_row("markdown", rounds, |round| round.markdown);
    print_row("lint", rounds, |round| round.lint);
    print_row("lint bundle", rounds, |round| round.lint_bundle);
    print_row("explain", rounds, |round| round.explain);

    println!("\nThe site takes {:.0} MB.", rounds[0].site_megabytes);
}

fn print_row(name: &str, rounds: &[Round], cost_in: fn(&Round) -> Cost) {
    let costs: Vec<Cost> = rounds.iter().map(cost_in).collect();
    let Cost {
        seconds, mebibytes, ..
    } = measure::summary(&costs);
    let ratio = seconds / median_baseline(rounds);

    println!("{name:12} {seconds:7.3} s {ratio:6.2} B {mebibytes:6.0} MiB");
}

fn median_baseline(rounds: &[Round]) -> f64 {
    measure::median(rounds.iter().map(|round| round.baseline_seconds))
}
