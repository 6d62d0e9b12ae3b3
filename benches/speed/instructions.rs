//! Counts the instructions of `build` and `markdown` with valgrind, for two binaries.
//!
//! Unlike a time, the count repeats on a busy machine. So it shows a change of one in a hundred.

use std::path::Path;
use std::process::Command;

use crate::files;
use crate::generate::Shape;
use crate::measure;

const COMMANDS: [&str; 2] = ["build", "markdown"];

/// `earlier` is the binary to compare with.
pub fn run(earlier: Option<&Path>, scratch: &Path) {
    Shape::MEDIUM.write(&scratch.join("crds"));

    for command in COMMANDS {
        let now = millions(&measure::binary(), command, scratch);
        print!("{command:9} {now:6.0} million instructions");
        if let Some(earlier) = earlier {
            let before = millions(earlier, command, scratch);
            print!(
                ", {:.3} times the {before:.0} million of the other binary",
                now / before
            );
        }
        println!();
    }
}

fn millions(binary: &Path, command: &str, scratch: &Path) -> f64 {
    // Every run starts without earlier output.
    let output = tempfile::tempdir_in(scratch).expect("a scratch folder");
    let counts = scratch.join("counts");

    let run = Command::new("valgrind")
        .current_dir(scratch)
        // An idle thread spins for a while, which would count too.
        .env("RAYON_NUM_THREADS", "1")
        .args(["--tool=cachegrind", "--cache-sim=no"])
        .arg(format!("--cachegrind-out-file={}", counts.display()))
        .arg(binary)
        .args(["--quiet", command, "crds", "--output"])
        .arg(output.path())
        .output()
        .expect("valgrind is installed");
    assert!(
        run.status.success(),
        "{} {command} failed:\n{}",
        binary.display(),
        String::from_utf8_lossy(&run.stderr)
    );

    let counts = files::read(&counts);
    let total = counts
        .lines()
        .find_map(|line| line.strip_prefix("summary: "));
    let total: f64 = total
        .expect("a summary")
        .trim()
        .parse()
        .expect("one number");
    total / 1e6
}
