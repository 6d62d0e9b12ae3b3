//! `crdbook mcp`.

mod change_report;
mod changes;
mod hidden;
mod kept;
mod library;
mod look_up;
mod validate;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::load::Loader;
use crdbook_project::project::{Project, Selection};

use super::kind_options::ApiSources;
use super::{Context, Exit, options};
use crate::mcp::{Answer, Question, Server};
use crate::panics::catch_panic;

use kept::KeptLibrary;
use library::Library;

/// Answer a coding agent's questions, as an MCP server on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook mcp --config platform/crdbook.yaml
  crdbook mcp -f config/crd

An MCP client starts this command. Its tools are find, explain, example, validate and changes.")]
pub struct Arguments {
    #[command(flatten)]
    sources: ApiSources,
    /// Where the site is published, so that `explain` can link to it
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
}

/// What lasts from one call to the next.
struct Session<'a> {
    arguments: &'a Arguments,
    context: &'a Context,
    kept: KeptLibrary,
    /// It keeps the releases that `changes` has read.
    release_loader: Loader,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    // A client shows a server that does not start more plainly than one whose every answer is an error.
    let selection = arguments.selection(context)?;
    let server = Server::start()?;
    context
        .console
        .say("Serving MCP on standard input and output");

    let mut session = Session {
        arguments,
        context,
        kept: KeptLibrary::default(),
        release_loader: Loader::for_history(),
    };
    session.kept.update(Ok(selection), context);
    server.run(|question| session.answer(question))?;

    session.kept.library()?;
    Ok(Exit::Done)
}

impl Arguments {
    fn selection(&self, context: &Context) -> Result<Selection> {
        let mut selection = self.sources.selection(context)?;
        if selection.projects.iter().any(Project::reads_standard_input) {
            let error =
                Diagnostic::error("standard input cannot hold both the protocol and the CRDs");
            return Err(error.hint("name a file or a folder").into());
        }

        options::set_base_url(&mut selection.top_mut().site, self.base_url.as_ref())?;
        Ok(selection)
    }
}

impl Session<'_> {
    fn answer(&mut self, question: &Question) -> Answer {
        let outcome = catch_panic("answer", || {
            let selection = self.arguments.selection(self.context);
            self.kept.update(selection, self.context);
            self.answer_from(self.kept.library()?, question)
        });

        let mut answer = match outcome.unwrap_or_else(|error| Err(error.into())) {
            Ok(text) => Answer::of(&text),
            Err(failure) => Answer::refusal(&failure),
        };
        answer.text.insert_str(0, &self.kept.notice());
        answer
    }

    fn answer_from(&self, library: &Library, question: &Question) -> Result<String> {
        Ok(match question {
            Question::Find(call) => look_up::find(call, library)?,
            Question::Explain(call) => look_up::explain(call, library)?,
            Question::Example(call) => look_up::example(call, library)?,
            Question::Validate(call) => validate::answer(call, library)?,
            Question::Changes(call) => changes::answer(call, library, &self.release_loader)?,
        })
    }
}
