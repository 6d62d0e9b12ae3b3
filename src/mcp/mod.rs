//! The Model Context Protocol on standard input and output. It knows the tools, but not their answers.
//!
//! The SDK and its async runtime live on one thread here. All else is plain code on the command's
//! thread.

mod handler;
mod paging;
mod request;
mod tools;
mod transport;

use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::limits;
use rmcp::service::ServerInitializeError;

pub use paging::{Answer, PAGE_LENGTH};
pub use tools::{Changes, Example, Explain, Find, Question, Validate};

use handler::{Call, Handler};

/// It talks to the client on a thread of its own. So the client is greeted while the CRDs still load.
pub struct Server {
    calls: Receiver<Call>,
    thread: JoinHandle<Result<(), Diagnostic>>,
}

impl Server {
    pub fn start() -> Result<Self, Diagnostic> {
        let (to_call, calls) = mpsc::channel();
        let thread = std::thread::Builder::new()
            .stack_size(limits::STACK_BYTES)
            .spawn(|| talk(Handler { to_call }))
            .map_err(cannot_serve)?;
        Ok(Self { calls, thread })
    }

    /// Answers one call after the other, until the client hangs up.
    pub fn run(self, mut answer: impl FnMut(&Question) -> Answer) -> Result<(), Diagnostic> {
        let mut last: Option<(Question, Answer)> = None;
        for Call { request, reply } in self.calls {
            // The pages of one answer must fit together, even if a source has changed in between.
            let kept = last.filter(|(asked, _)| request.page > 1 && *asked == request.question);
            let whole = match kept {
                Some((_, whole)) => whole,
                None => answer(&request.question),
            };

            // The client may have cancelled the call.
            reply.send(whole.page(request.page)).ok();
            last = Some((request.question, whole));
        }

        let ended = self.thread.join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn talk(handler: Handler) -> Result<(), Diagnostic> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .map_err(cannot_serve)?;

    let result = runtime.block_on(async {
        match rmcp::serve_server(handler, transport::standard_streams()).await {
            Ok(session) => session.waiting().await.map(drop).map_err(cannot_serve),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(cannot_serve(error)),
        }
    });
    // A read of standard input cannot be called off, so nothing must wait for it.
    runtime.shutdown_background();
    result
}

fn cannot_serve(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot talk to the MCP client: {cause}"))
}
