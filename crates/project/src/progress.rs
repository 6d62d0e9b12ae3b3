//! A progress bar that appears only on a terminal, and only once work has lasted a second.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crdbook_core::util::text::visible_line;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

static ALLOWED: AtomicBool = AtomicBool::new(false);

pub fn allow(allowed: bool) {
    ALLOWED.store(allowed, Ordering::Relaxed);
}

/// Runs `work`, which reports its steps to the bar. Without a number of `steps`, it is a spinner.
///
/// When tracked work runs inside other tracked work, only the outer bar is shown.
pub fn track<T>(label: &str, steps: Option<usize>, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let length = steps.map(|steps| steps as u64);
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
    let may_show = ALLOWED.swap(false, Ordering::Relaxed);
    if !may_show {
        return work(&bar);
    }

    bar.set_style(style_for(steps));
    bar.set_message(visible_line(label).into_owned());

    let (finished, wait_for_finish) = mpsc::channel();
    let result = std::thread::scope(|scope| {
        scope.spawn(|| show_unless_finished_soon(&bar, wait_for_finish));
        let result = work(&bar);
        finished.send(()).ok();
        result
    });

    bar.finish_and_clear();
    allow(true);
    result
}

fn style_for(steps: Option<usize>) -> ProgressStyle {
    let template = match steps {
        Some(_) => "{msg} [{bar:30}] {pos}/{len}",
        None => "{spinner} {msg} ({elapsed})",
    };
    ProgressStyle::with_template(template)
        .expect("a valid template")
        .progress_chars("=> ")
}

fn show_unless_finished_soon(bar: &ProgressBar, finished: Receiver<()>) {
    if finished.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar.enable_steady_tick(Duration::from_millis(100));
    }
}
