//! A build with 100 tags, each of which adds a field to one CRD. Ten tags make a minor line.

use std::path::Path;
use std::process::Command;

use crate::measure::{self, Cost, cost, crdbook};

const TAGS: usize = 100;

pub fn run(folder: &Path, scratch: &Path) {
    let files = measure::copy(folder, &scratch.join("crds"));
    let git = |arguments: &[&str]| {
        let identity = [
            "-c",
            "user.name=bench",
            "-c",
            "user.email=bench@example.com",
            "-c",
            "commit.gpgSign=false",
            "-c",
            "tag.gpgSign=false",
        ];
        assert!(
            Command::new("git")
                .current_dir(scratch)
                .args(identity)
                .args(arguments)
                .status()
                .expect("git starts")
                .success()
        );
    };
    git(&["init", "--quiet", "--initial-branch=main"]);
    for tag in 0..TAGS {
        measure::add_field(&files[tag % files.len()], &format!("added{tag}"));
        git(&["add", "crds"]);
        git(&["commit", "--quiet", "--message=Add a field"]);
        git(&["tag", &format!("v1.{}.{}", tag / 10, tag % 10)]);
    }
    let run = |round| {
        cost(crdbook(scratch).args([
            "build",
            "crds",
            "--tags",
            "v*",
            "--output",
            &format!("site-{round}"),
        ]))
    };
    let Cost { seconds, mebibytes } = measure::summary(&(0..3).map(run).collect::<Vec<_>>());
    println!(
        "{TAGS} tags: {seconds:.2} s, {mebibytes:.0} MiB, a site of {:.0} MB",
        measure::megabytes(&measure::files(&scratch.join("site-0")))
    );
}
