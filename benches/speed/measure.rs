//! The wall time, CPU time and peak memory of runs of crdbook.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub mebibytes: f64,
}

/// Returns the binary to measure. `CRDBOOK` may name another than the one that Cargo has built.
pub fn binary() -> PathBuf {
    let named = std::env::var_os("CRDBOOK");
    let binary = named.unwrap_or(env!("CARGO_BIN_EXE_crdbook").into());
    std::path::absolute(binary).expect("a path")
}

/// Prepares a quiet run of crdbook in this folder.
pub fn crdbook(folder: &Path) -> Command {
    let mut command = Command::new(binary());
    command.current_dir(folder).arg("--quiet");
    command.env("XDG_CACHE_HOME", folder.join(".cache"));
    command
}

/// Runs the command to its end. It may report findings, but it must not fail.
pub fn cost(command: &mut Command) -> Cost {
    // On Linux a child starts with the peak of its parent, which this resets.
    std::fs::write("/proc/self/clear_refs", "5").ok();

    let started = Instant::now();
    let child = command
        .stdout(Stdio::null())
        .spawn()
        .expect("crdbook starts");
    let usage = child.wait4().expect("crdbook ends");

    assert_has_worked(command, usage.status);
    Cost {
        seconds: started.elapsed().as_secs_f64(),
        cpu_seconds: (usage.rusage.utime + usage.rusage.stime).as_secs_f64(),
        mebibytes: usage.rusage.maxrss as f64 / 1_048_576.0,
    }
}

/// Runs the command to its end, and returns its standard output.
pub fn report(command: &mut Command) -> String {
    let output = command.output().expect("crdbook ends");

    assert_has_worked(command, output.status);
    String::from_utf8(output.stdout).expect("a report is text")
}

fn assert_has_worked(command: &Command, status: ExitStatus) {
    assert!(matches!(status.code(), Some(0 | 1)), "{command:?} failed");
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Returns the median times, and the highest peak of memory.
pub fn summary(costs: &[Cost]) -> Cost {
    Cost {
        seconds: median(costs.iter().map(|cost| cost.seconds)),
        cpu_seconds: median(costs.iter().map(|cost| cost.cpu_seconds)),
        mebibytes: costs.iter().map(|cost| cost.mebibytes).fold(0.0, f64::max),
    }
}
