//! A build with 100 tags, each of which adds a field to one CRD. Ten tags make a minor line.

use std::path::Path;
use std::process::Command;

use crate::files;
use crate::measure::{self, Cost, cost, crdbook};

const TAGS: usize = 100;
const ROUNDS: usize = 3;

pub fn run(folder: &Path, scratch: &Path) {
    make_repository(folder, scratch);

    let costs: Vec<Cost> = (0..ROUNDS).map(|round| build(round, scratch)).collect();

    let Cost {
        seconds, mebibytes, ..
    } = measure::summary(&costs);
    let megabytes = files::megabytes(&files::all(&scratch.join("site-0")));
    println!("{TAGS} tags: {seconds:.2} s, {mebibytes:.0} MiB, a site of {megabytes:.0} MB");
}

fn make_repository(folder: &Path, repository: &Path) {
    let manifests = files::copy_manifests(folder, &repository.join("crds"));
    git(repository, &["init", "--quiet", "--initial-branch=main"]);

    for number in 0..TAGS {
        let file = &manifests[number % manifests.len()];
        files::add_field(file, &format!("added{number}"));

        let tag = format!("v1.{}.{}", number / 10, number % 10);
        git(repository, &["add", "crds"]);
        git(repository, &["commit", "--quiet", "--message=Add a field"]);
        git(repository, &["tag", &tag]);
    }
}

fn git(repository: &Path, arguments: &[&str]) {
    let status = Command::new("git")
        .current_dir(repository)
        .args(["-c", "user.name=bench"])
        .args(["-c", "user.email=bench@example.com"])
        .args(["-c", "commit.gpgSign=false"])
        .args(["-c", "tag.gpgSign=false"])
        .args(arguments)
        .status()
        .expect("git starts");
    assert!(status.success(), "git {arguments:?} failed");
}

fn build(round: usize, repository: &Path) -> Cost {
    let site = format!("site-{round}");
    cost(crdbook(repository).args(["build", "crds", "--tags", "v*", "--output", &site]))
}
