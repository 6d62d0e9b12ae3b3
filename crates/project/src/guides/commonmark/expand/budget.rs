//! Ends a circle of includes or shortcodes, and a tree of them that doubles at each level.

use crdbook_core::diagnostic::Diagnostic;

const DEEPEST_LEVEL: usize = 8;
const MOST_INCLUDES: usize = 1000;
const MOST_CALLS: usize = 10_000;
const MOST_BYTES: usize = 32 << 20;

/// What one page has used up.
#[derive(Default)]
pub struct Budget {
    pub depth: usize,
    includes: usize,
    calls: usize,
    bytes: usize,
    /// After one include or shortcode past a limit, the page gets no others.
    pub is_spent: bool,
}

impl Budget {
    pub fn count_include(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.includes += 1;
        self.count_bytes(bytes).map_err(|limit| {
            Diagnostic::warning(format!(
                "the includes of this page pass the limit of {limit}"
            ))
            .hint("look for a file that includes itself")
        })
    }

    /// `bytes` are those that the call gave, and those that had to be searched for it.
    pub fn count_call(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.calls += 1;
        self.count_bytes(bytes).map_err(|limit| {
            Diagnostic::error(format!(
                "the shortcodes of this page pass the limit of {limit}"
            ))
            .hint("look for one that calls itself")
        })
    }

    /// Fails with the limit that is passed.
    fn count_bytes(&mut self, bytes: usize) -> Result<(), &'static str> {
        self.bytes += bytes;
        let limit = if self.depth >= DEEPEST_LEVEL {
            "8 levels"
        } else if self.includes > MOST_INCLUDES {
            "1,000 files"
        } else if self.calls > MOST_CALLS {
            "10,000 calls"
        } else if self.bytes > MOST_BYTES {
            "32 MiB"
        } else {
            return Ok(());
        };
        self.is_spent = true;
        Err(limit)
    }
}
