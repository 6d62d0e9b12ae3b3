//! Turns a panic into an error, so that a bug in one page or one rebuild does not end the preview.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crdbook_core::diagnostic::Diagnostic;

/// Runs `work`. In the error for a panic, `task` follows the word "cannot".
///
/// What outlives the work is still whole: a cache takes a value only once that is computed, and
/// [`locked`](crdbook_core::util::memo::locked) takes a lock that a panic has poisoned.
pub fn catch_panic<T>(task: &str, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        Diagnostic::error(format!("cannot {task}, because of a bug in crdbook"))
            .quoting(message_of(&*panic))
            .hint("please report it, with the input that causes it")
    })
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let literal = panic.downcast_ref::<&str>().copied();
    formatted.or(literal).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use rayon::prelude::*;

    use super::*;
    use crdbook_core::util::fingerprint::Fingerprint;
    use crdbook_core::util::memo::{Memo, locked};

    #[test]
    fn a_panic_on_another_core_becomes_an_error_with_its_words() {
        let work = || {
            let numbers = (0..100).into_par_iter();
            numbers.for_each(|number| assert!(number != 70, "it is {number}"));
        };

        let error = catch_panic("count", work).unwrap_err();

        assert_eq!(error.message, "cannot count, because of a bug in crdbook");
        assert_eq!(error.quotation, "it is 70");
    }

    #[test]
    fn caches_and_locks_work_after_a_panic() {
        let key = Fingerprint::of("page");
        let cache = Memo::default();
        let lock = Mutex::new(1);

        let failed = catch_panic("count", || {
            let _held = locked(&lock);
            cache.get_or(key, || panic!("no value"))
        });

        assert_eq!(failed.unwrap_err().quotation, "no value");
        assert_eq!(cache.get_or(key, || 2), 2);
        assert_eq!(*locked(&lock), 1);
    }

    /// Tests always unwind, so none of the others would notice.
    #[test]
    fn the_release_profile_unwinds() {
        assert!(include_str!("../Cargo.toml").contains(r#"panic = "unwind""#));
    }
}
