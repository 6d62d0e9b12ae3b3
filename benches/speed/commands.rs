//! Each command beside the baseline B: one thread parsing the same files with serde_yaml 0.9.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Deserialize;

use crate::measure::{self, Cost, cost, crdbook};

const ROUNDS: usize = 5;

pub fn run(folder: &Path, scratch: &Path) {
    let files = measure::manifests(folder);
    let [group, kind, _] = measure::first_kind(&files[files.len() / 2]);
    let subject = format!("{kind}.{group}");
    let (mut baselines, mut costs) = (Vec::new(), vec![Vec::<Cost>::new(); 5]);
    let mut site_size = 0.0;
    // Interleaved, so that a change in the machine's speed meets both sides of a ratio.
    for round in 0..ROUNDS {
        baselines.push(baseline(&files));
        let site = scratch.join("site");
        let build = || {
            cost(
                crdbook(scratch)
                    .arg("build")
                    .arg(folder)
                    .arg("--output")
                    .arg(&site),
            )
        };
        let stamps = || {
            measure::files(&site)
                .iter()
                .map(|file| file.metadata().and_then(|found| found.modified()).ok())
                .collect::<Vec<_>>()
        };
        costs[0].push(build());
        let before = stamps();
        costs[1].push(build());
        assert!(
            stamps() == before,
            "a build with nothing changed rewrote a file"
        );
        // Left in place, each round's site would still be on its way to the disk during the next.
        site_size = measure::megabytes(&measure::files(&site));
        std::fs::remove_dir_all(&site).expect("the site is ours to remove");
        costs[2].push(cost(
            crdbook(scratch)
                .arg("markdown")
                .arg(folder)
                .arg("--output")
                .arg(format!("api-{round}.md")),
        ));
        costs[3].push(cost(crdbook(scratch).arg("lint").arg(folder)));
        costs[4].push(cost(
            crdbook(scratch)
                .args(["explain", &subject, "-f"])
                .arg(folder),
        ));
    }
    let b = measure::median(baselines);
    println!(
        "{} files, {:.1} MB. B = {b:.3} s. Medians of {ROUNDS} runs.\n",
        files.len(),
        measure::megabytes(&files)
    );
    for (name, costs) in ["build", "build again", "markdown", "lint", "explain"]
        .into_iter()
        .zip(costs)
    {
        let Cost { seconds, mebibytes } = measure::summary(&costs);
        println!(
            "{name:12} {seconds:7.3} s {:6.2} B {mebibytes:6.0} MiB",
            seconds / b
        );
    }
    println!("\nThe site takes {site_size:.0} MB.");
}

fn baseline(files: &[PathBuf]) -> f64 {
    let started = Instant::now();
    for file in files {
        let text = std::fs::read_to_string(file).expect("a readable file");
        for document in serde_yaml_baseline::Deserializer::from_str(&text) {
            std::hint::black_box(
                serde_yaml_baseline::Value::deserialize(document).expect("valid YAML"),
            );
        }
    }
    started.elapsed().as_secs_f64()
}
