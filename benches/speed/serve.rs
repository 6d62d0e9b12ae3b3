//! The time from saving the largest file until `serve` gives its page with the edit.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::measure::{self, crdbook};

const SAVES: usize = 9;

pub fn run(folder: &Path, scratch: &Path) {
    let file = measure::copy(folder, &scratch.join("crds"))
        .into_iter()
        .max_by_key(|file| measure::size(file))
        .expect("a file");
    let mut server = crdbook(scratch)
        .args(["serve", "crds", "--port", "0"])
        .stdout(Stdio::piped())
        .spawn()
        .expect("crdbook starts");
    let greeting = BufReader::new(server.stdout.take().expect("a pipe"))
        .lines()
        .next()
        .expect("a line")
        .expect("text");
    let (root, page) = (
        greeting.trim_start_matches("Serving at "),
        measure::first_kind(&file).join("/"),
    );
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let get = |path: &str| {
        agent
            .get(format!("{root}{path}"))
            .call()
            .and_then(|mut answer| answer.body_mut().with_config().read_to_string())
            .expect("an answer")
    };
    let save = |round| {
        std::thread::sleep(Duration::from_millis(300));
        let (before, name, started) = (
            get(".crdbook/state.json"),
            format!("added{round}"),
            Instant::now(),
        );
        measure::add_field(&file, &name);
        while get(".crdbook/state.json") == before
            || !get(&format!("{page}/index.html")).contains(&name)
        {
            std::thread::sleep(Duration::from_millis(5));
        }
        started.elapsed().as_secs_f64()
    };
    let times: Vec<f64> = (0..SAVES).map(save).collect();
    server
        .kill()
        .and_then(|()| server.wait())
        .expect("crdbook ends");
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "{page} is served {:.3} s after a save (median of {SAVES}; slowest {slowest:.3} s)",
        measure::median(times)
    );
}
