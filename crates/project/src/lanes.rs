//! Runs a few long jobs at a time, each on a thread of its own.
//!
//! rayon does not suit them. A job that waits for a host would keep a core idle, and a thread that
//! steals work would start one large job inside another, with no limit on memory.

use std::sync::Mutex;

use crdbook_core::limits;
use crdbook_core::util::memo::locked;

/// Returns the results in the order of the items.
pub fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    lanes: usize,
    job: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let waiting = Mutex::new(items.iter().enumerate());
    let take_next = || locked(&waiting).next();
    let done = Mutex::new(Vec::new());
    let run_lane = || {
        while let Some((place, item)) = take_next() {
            let result = job(item);
            locked(&done).push((place, result));
        }
    };

    std::thread::scope(|scope| {
        for _ in 1..lanes.min(items.len()) {
            // If the system refuses a thread, the other lanes do its share.
            let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
            thread.spawn_scoped(scope, run_lane).ok();
        }
        run_lane();
    });

    let mut done = std::mem::take(&mut *locked(&done));
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, result)| result).collect()
}
