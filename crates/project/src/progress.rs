//! Tells of long work: in lines, or in a bar that appears on a terminal after a second.

use std::io::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crdbook_core::util::memo::locked;
use crdbook_core::util::text::{visible_line, without_log_commands};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

static ALLOWED: AtomicBool = AtomicBool::new(false);
/// The one bar that may be on the terminal.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn allow(allowed: bool) {
    ALLOWED.store(allowed, Ordering::Relaxed);
}

/// Prints a line, which also shows in a log. Unlike a bar, it cannot draw over a prompt for a password.
pub fn say(line: &str) {
    if !ALLOWED.load(Ordering::Relaxed) {
        return;
    }
    let line = without_log_commands(&visible_line(line));
    let print = || writeln!(std::io::stderr(), "{line}").ok();
    match &*locked(&BAR) {
        Some(bar) => bar.suspend(print),
        None => print(),
    };
}

/// Runs `work`, which reports its steps to the bar. Without a number of `steps`, it is a spinner.
///
/// When tracked work runs inside other tracked work, only the outer bar is shown.
pub fn track<T>(label: &str, steps: Option<usize>, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let length = steps.map(|steps| steps as u64);
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
    if !ALLOWED.load(Ordering::Relaxed) || !claim_terminal(&bar) {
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
    *locked(&BAR) = None;
    result
}

fn claim_terminal(bar: &ProgressBar) -> bool {
    let mut shown = locked(&BAR);
    let is_free = shown.is_none();
    if is_free {
        *shown = Some(bar.clone());
    }
    is_free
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
