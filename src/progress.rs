//! A progress bar that appears only on a terminal, and only once work has lasted a second.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

static ALLOWED: AtomicBool = AtomicBool::new(false);

pub fn allow(allowed: bool) {
    ALLOWED.store(allowed, Ordering::Relaxed);
}

/// Runs `work`, which reports its steps to the bar. Inside other tracked work, the outer bar stays alone.
pub fn track<T>(label: &str, steps: Option<usize>, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = ProgressBar::with_draw_target(
        steps.map(|steps| steps as u64),
        ProgressDrawTarget::hidden(),
    );
    if !ALLOWED.swap(false, Ordering::Relaxed) {
        return work(&bar);
    }
    let template = if steps.is_some() {
        "{msg} [{bar:30}] {pos}/{len}"
    } else {
        "{spinner} {msg} ({elapsed})"
    };
    bar.set_style(
        ProgressStyle::with_template(template)
            .expect("a valid template")
            .progress_chars("=> "),
    );
    bar.set_message(crate::text::visible_line(label).into_owned());
    let (done, waiting) = mpsc::channel::<()>();
    let result = std::thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            if waiting.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        let _done = done;
        work(bar)
    });
    bar.finish_and_clear();
    allow(true);
    result
}
