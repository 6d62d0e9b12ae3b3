//! Tells the terminal of pages that fail only when a reader asks for them.
//!
//! A rebuild renders no more than one page of each sort, so a fault in a template can slip past it.

use std::sync::Mutex;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::memo::locked;

pub struct FailedPages {
    report: Box<dyn Fn(Diagnostic) + Send + Sync>,
    reported: Mutex<Reported>,
}

#[derive(Default)]
struct Reported {
    build: String,
    errors: Vec<Diagnostic>,
}

impl FailedPages {
    pub fn new(report: impl Fn(Diagnostic) + Send + Sync + 'static) -> Self {
        Self {
            report: Box::new(report),
            reported: Mutex::default(),
        }
    }

    /// Reports each error once for each build, with the first page that it spoils.
    pub fn note(&self, error: &Diagnostic, path: &str, build: &str) {
        let mut reported = locked(&self.reported);
        if reported.build != build {
            build.clone_into(&mut reported.build);
            reported.errors.clear();
        }
        if !reported.errors.contains(error) {
            reported.errors.push(error.clone());
            (self.report)(
                error
                    .clone()
                    .hint(format!("this keeps /{path} from being shown")),
            );
        }
    }
}
