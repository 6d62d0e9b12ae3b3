//! What reading the Go types adds to `markdown`.

use std::path::Path;

use crate::measure::{cost, crdbook, summary};

const RUNS: usize = 9;

pub fn run(crds: &Path, go_sources: &Path, scratch: &Path) {
    let mut without_go = Vec::new();
    let mut with_go = Vec::new();
    for _ in 0..RUNS {
        let mut markdown = crdbook(scratch);
        markdown.arg("markdown").arg(crds).args(["--output", "-"]);
        without_go.push(cost(&mut markdown));
        with_go.push(cost(markdown.arg("--go").arg(go_sources)));
    }

    for (name, costs) in [("markdown", without_go), ("markdown --go", with_go)] {
        let cost = summary(&costs);
        println!(
            "{name:<16}{:>8.3} s{:>5.0} MiB",
            cost.seconds, cost.mebibytes
        );
    }
}
