//! `validate` and `diff --manifests` on many files, which repeat a project's own manifests.

use std::path::Path;

use crate::files;
use crate::measure::{self, Cost, cost, crdbook};

const FILES: usize = 10_000;
const ROUNDS: usize = 5;

pub fn run(crds: &Path, manifests: &Path, other_release: Option<&Path>, scratch: &Path) {
    let groups = Vec::from_iter(
        files::manifests(crds)
            .iter()
            .filter_map(|file| Some(files::first_kind(file)?.group)),
    );
    let is_of_own_group = |text: &&str| {
        groups
            .iter()
            .any(|group| text.contains(&format!("apiVersion: {group}/")))
    };

    let texts = Vec::from_iter(
        files::manifests(manifests)
            .iter()
            .map(|file| files::read(file)),
    );
    let documents = texts.iter().flat_map(|text| text.split("\n---\n"));
    let own = Vec::from_iter(documents.filter(is_of_own_group));
    assert!(!own.is_empty(), "no manifest is of the CRDs' groups");

    for (number, text) in own.iter().cycle().take(FILES).enumerate() {
        files::write(&scratch.join(format!("manifests/{number}.yaml")), text);
    }

    let mut command = crdbook(scratch);
    command.args(["validate", "manifests", "-f"]).arg(crds);
    let mut reporting = crdbook(scratch);
    reporting
        .args(command.get_args().skip(1))
        .args(["--format", "github"]);
    let findings = measure::report(&mut reporting).lines().count();
    let costs = Vec::from_iter((0..ROUNDS).map(|_| cost(&mut command)));
    let Cost {
        seconds, mebibytes, ..
    } = measure::summary(&costs);
    println!(
        "{FILES} copies of {} manifests take {seconds:.2} s and {mebibytes:.0} MiB, with {findings} findings",
        own.len()
    );

    if let Some(other) = other_release {
        let seconds_with = |flags: &[&str]| {
            let mut command = crdbook(scratch);
            command.arg("diff").args([crds, other]).args(flags);
            measure::summary(&Vec::from_iter((0..ROUNDS).map(|_| cost(&mut command)))).seconds
        };
        let (alone, with_manifests) = (
            seconds_with(&[]),
            seconds_with(&["--manifests", "manifests"]),
        );
        println!("diff takes {alone:.2} s, and with these manifests {with_manifests:.2} s");
    }
}
